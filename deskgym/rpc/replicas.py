"""Keeps a stream open to every replica behind some addresses."""

import asyncio
from collections.abc import Callable, Sequence

from deskgym.errors import DeskgymError, NotAllowed, Unavailable
from deskgym.rpc.address import Address
from deskgym.rpc.stream import Owner, Stream
from deskgym.rpc.upkeep import upkeep

# Seconds between look-ups of the names and attempts to connect: with a replica to use, and without.
_LOOK_EVERY = 2.0
_LOOK_EVERY_WHILE_DOWN = 0.1
# A load balancer never moves an open stream, so each is replaced after this many seconds.
_STREAM_AGE = 300.0


class Replicas:
    """`ready` holds the streams that take calls now. `changed` is told when that changes."""

    def __init__(
        self, link: Owner, addresses: Sequence[Address], changed: Callable[[Stream], None]
    ) -> None:
        self.ready: list[Stream] = []
        self.streams: set[Stream] = set()
        names = ", ".join(map(str, addresses))
        self.last_error: DeskgymError = Unavailable(
            f"the {link.contract.title} at {names} did not answer"
        )
        self._link = link
        self._changed = changed
        self._up_at = link.now
        self._latest: dict[Address, dict[Address, Stream]] = {name: {} for name in addresses}
        self._unheard = set(addresses)
        self._followers = [upkeep(self._follow(name)) for name in self._latest]

    def tasks(self) -> list[asyncio.Task[None]]:
        return self._followers + [stream.task for stream in self.streams]

    def abort(self) -> None:
        for task in self._followers:
            task.cancel()
        for stream in list(self.streams):
            stream.on_end("the stream was closed")

    def refusal(self) -> DeskgymError | None:
        """Why we are not let in, if a replica refused us and no other may yet let us in."""
        if self.streams or self._unheard:
            return None
        latest = [stream for streams in self._latest.values() for stream in streams.values()]
        refusals = [stream.ended for stream in latest if stream.is_refused]
        # Replicas share their tokens, but one that is down may come back as the right service.
        if len(refusals) == len(latest) or any(isinstance(r, NotAllowed) for r in refusals):
            return next(iter(refusals), None)
        return None

    async def _follow(self, name: Address) -> None:
        latest = self._latest[name]
        while True:
            try:
                replicas = await name.resolve()
            except (OSError, UnicodeError) as error:
                self.last_error = Unavailable(f"can't look up {name}: {error}")
                replicas = list(latest)
            for gone in latest.keys() - replicas:
                self._retire(latest.pop(gone))
            for replica in replicas:
                stream = latest.get(replica)
                if not stream or stream.ended or stream.retired or self._is_old(stream):
                    latest[replica] = Stream(self._link, replica, name, self._on_change)
                    self.streams.add(latest[replica])
            self._unheard.discard(name)
            looked_at = self._link.now
            await asyncio.sleep(_LOOK_EVERY_WHILE_DOWN)
            while self._link.now - looked_at < self._pause():
                await asyncio.sleep(_LOOK_EVERY_WHILE_DOWN)

    def _pause(self) -> float:
        """The seconds until the next look, which grow with the length of an outage.

        So the end of a short outage is seen at once, and a long one brings no storm of connections.
        """
        if self.ready:
            return _LOOK_EVERY
        return min(_LOOK_EVERY, (self._link.now - self._up_at) / 20)

    def _is_old(self, stream: Stream) -> bool:
        return stream.is_due_for_replacing or self._link.now - stream.opened_at > _STREAM_AGE

    def _retire(self, stream: Stream) -> None:
        stream.retired = True
        self._on_change(stream)

    def _on_change(self, stream: Stream) -> None:
        if self.ready:
            self._up_at = self._link.now
        if stream.ended:
            self.streams.discard(stream)
            self.last_error = stream.ended
        elif not stream.retired:
            for old in self.ready:
                if old.replica == stream.replica and old is not stream:
                    old.retired = True
        usable = (s for s in self.streams if s.ready and not s.retired)
        self.ready = sorted(usable, key=lambda s: str(s.replica))
        self._changed(stream)
