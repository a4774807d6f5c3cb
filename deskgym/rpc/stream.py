"""One batch stream to one replica."""

import asyncio
import os
import ssl
from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

from google.protobuf.message import Message
from msgspec import Struct

from deskgym.errors import DeskgymError, NotAllowed, Unavailable, from_wire
from deskgym.limits import MAX_BATCH_BYTES, MAX_TIMEOUT
from deskgym.rpc import http2
from deskgym.rpc.address import Address
from deskgym.rpc.contract import BATCH_SIZE, Contract
from deskgym.rpc.upkeep import upkeep

# Seconds of silence, while calls wait, before we ask for a sign of life and before we give up.
_PROBE_AFTER = 1.0
_DEAD_AFTER = 5.0
# gRPC's threads answer an HTTP/2 ping whatever the service's loop does. If only the ping is
# answered, the loop may just be busy, and sending the calls again would add to its work.
_HUNG_AFTER = 20.0

# A call that is cut short this often, with a stream almost to itself, will never get through.
_MAX_CUTS = 3
_LEAST_ALLOWANCE = 8 * 1024


class Call(Struct):
    """A request that has no answer yet. Its times are on its link's clock."""

    id: int
    method: str
    request: Message
    answer: Any
    """A future, or anything else that has `done`, `set_result` and `set_exception`."""
    deadline: float
    route: int
    traceparent: str | None
    failures: int = 0
    error: DeskgymError | None = None
    not_before: float = 0.0
    waiting_since: float = 0.0
    sent_bytes: int = 0
    cuts: int = 0


class Owner(Protocol):
    """What a stream needs from its link."""

    contract: Contract
    credentials: ssl.SSLContext | None
    token: str | None
    now: float
    allowance: int | None

    def failed(self, call: Call, error: DeskgymError) -> None: ...


class Stream:
    """Sends whatever calls are waiting as one batch, with no timer, and hands out the results."""

    def __init__(
        self, link: Owner, replica: Address, name: Address, changed: Callable[["Stream"], None]
    ) -> None:
        self.replica = replica
        self.opened_at = link.now
        self.ready = False
        self.retired = False
        self.is_due_for_replacing = False
        self.is_refused = False
        """Whether it ended for a cause that another try would not mend."""
        self.ended: DeskgymError | None = None
        self.calls: dict[int, Call] = {}
        self._link = link
        self._name = name
        self._changed = changed
        self._unsent: deque[Call] = deque()
        self._loop = asyncio.get_running_loop()
        self._wire = http2.Http2Call(self._headers(), self)
        self._heard, self._heard_at = 0, link.now
        self._probed = False
        self._sent_bytes = 0
        # This stays True when the calls time out, or short timeouts would hide a dead stream.
        self._owes_answer = True
        self.task = upkeep(self._run())

    def send(self, call: Call) -> None:
        call.sent_bytes = 0
        self.calls[call.id] = call
        self._unsent.append(call)
        if len(self._unsent) == 1:
            self._loop.call_soon(self.on_room)
        elif len(self._unsent) == BATCH_SIZE:
            self.on_room()

    def watch(self) -> None:
        """Ends the stream if it has gone silent, or has been retired and has finished its work."""
        now = self._link.now
        self.on_room()
        if self.retired and not self.calls:
            self.on_end("it is stopping")
        elif self._heard != self._wire.progress or not self._owes_answer:
            self._heard, self._heard_at, self._probed = self._wire.progress, now, False
            self._owes_answer = bool(self.calls) or not self.ready
        elif not self._probed:
            if now - self._heard_at > _PROBE_AFTER:
                self._probed = True
                self._wire.ping()
                if self.ready:
                    self._wire.send(b"")
        else:
            limit = _DEAD_AFTER if self._wire.is_pinged else _HUNG_AFTER
            if now - self._heard_at > limit:
                self.on_end(f"silent for {limit:g} s")

    def end(self, cause: DeskgymError, is_refusal: bool = False) -> None:
        if self.ended is None:
            self.ended, self.is_refused = cause, is_refusal
            self._unsent.clear()
            self._wire.cancel()
            self.task.cancel()
            self._changed(self)

    def on_end(self, why: str, grpc_status: str | None = None) -> None:
        title = self._link.contract.title
        match grpc_status:
            case http2.UNAUTHENTICATED:
                self.end(NotAllowed(why), True)
            case http2.PERMISSION_DENIED:
                self.end(NotAllowed(why, "permission_denied"), True)
            case http2.UNIMPLEMENTED:
                self.end(Unavailable(f"the server at {self._name} is no Deskgym {title}"), True)
            case _:
                outage = Unavailable(f"the {title} at {self._name} is unavailable: {why}")
                self.end(outage, grpc_status == http2.UNKNOWN and not self.ready)

    def on_goaway(self) -> None:
        # A proxy that sends GOAWAY before the stream is ready would do so on a new one too.
        self.is_due_for_replacing = self.ready

    def on_cut_short(self) -> None:
        """Lowers what may be in flight, after a proxy has reset the stream.

        To a proxy a stream is one request, so its limit on a body holds for all the calls together.
        With less in flight at a time, each new stream gets some calls answered before it is cut.
        """
        why = "it reset the stream"
        in_flight = self._bytes_in_flight()
        if in_flight > _LEAST_ALLOWANCE:
            self._link.allowance = max(in_flight // 4, _LEAST_ALLOWANCE)
            why += (
                f" after {self._sent_bytes:,} bytes (does a proxy limit the size of a request?"
                " nginx needs `client_max_body_size 0`)"
            )
            for call in list(self.calls.values()):
                if call.sent_bytes > self._sent_bytes - _LEAST_ALLOWANCE:  # It was almost alone.
                    call.cuts += 1
                if call.cuts >= _MAX_CUTS and not call.answer.done():
                    call.answer.set_exception(Unavailable(f"{self._name} refused the call: {why}"))
        self.on_end(why)

    def on_room(self) -> None:
        # While the service is behind, calls wait here, so those that time out cost it nothing.
        while self._unsent and not self._wire.held_back:
            room = self._room()
            if room <= 0:
                return
            self._owes_answer = True
            data = self._next_batch(room).SerializeToString()
            self._sent_bytes += len(data)
            self._wire.send(data)

    def _room(self) -> int:
        """The bytes at which the next batch is cut."""
        allowance = self._link.allowance
        if allowance is None:
            return MAX_BATCH_BYTES
        if self._sent_bytes > 16 * allowance:  # The proxy's limit must be higher, or gone.
            self._link.allowance = 2 * allowance if allowance < MAX_BATCH_BYTES else None
        return min(MAX_BATCH_BYTES, allowance - self._bytes_in_flight())

    def _bytes_in_flight(self) -> int:
        return sum(call.sent_bytes for call in self.calls.values())

    def _headers(self) -> list[tuple[str, str]]:
        link = self._link
        return [
            (":method", "POST"),
            (":scheme", "https" if link.credentials else "http"),
            (":path", f"/{link.contract.name}/Batch"),
            (":authority", "localhost" if self._name.port is None else str(self._name)),
            ("content-type", "application/grpc"),
            ("te", "trailers"),
            *([("authorization", f"Bearer {link.token}")] if link.token else []),
        ]

    async def _run(self) -> None:
        try:
            await self._connect()
            await asyncio.Event().wait()
        except ssl.SSLCertVerificationError as error:
            self.end(NotAllowed(f"can't trust {self._name}: {error.verify_message}"), True)
        except ssl.SSLError as error:
            self.on_end(f"the TLS handshake failed (does it use TLS?): {error.reason}")
        except OSError as error:
            self.on_end(os.strerror(error.errno) if error.errno else "it closed the connection")
        except asyncio.CancelledError:  # as at the end of `asyncio.run`
            self.on_end("the stream was closed")
            raise

    async def _connect(self) -> None:
        host, port = self.replica
        tls: dict[str, Any] = {}
        if self._link.credentials:
            # The certificate names the host as the user wrote it, not what it resolved to.
            name = "localhost" if port is None else self._name.host
            tls = {"ssl": self._link.credentials, "server_hostname": name}
        if port is None:
            await self._loop.create_unix_connection(lambda: self._wire, host, **tls)
        else:
            await self._loop.create_connection(lambda: self._wire, host, port, **tls)

    def on_message(self, message: bytes) -> None:
        batch = self._link.contract.batch_response.FromString(message)
        if batch.draining or not self.ready:
            self.ready = True
            self.retired |= batch.draining
            self._changed(self)
        for result in batch.results[:]:
            call = self.calls.pop(result.id, None)
            if call is None or call.answer.done():
                continue
            if result.HasField(call.method):
                call.answer.set_result(getattr(result, call.method))
            else:
                self._link.failed(call, from_wire(result.error))
        if self._link.allowance:
            self.on_room()

    def _next_batch(self, room: int) -> Any:
        contract = self._link.contract
        batch = contract.outgoing_calls()
        add, unsent, now = batch.calls.add, self._unsent, self._link.now
        count = size = timeout_ms = 0
        deadline = None
        while unsent and count < BATCH_SIZE and size < room:
            call = unsent.popleft()
            if call.answer.done():
                self.calls.pop(call.id, None)
                continue
            data = call.request.SerializeToString()
            own = len(data)
            if own > contract.max_call_bytes:
                # It is refused here, since the service might end the whole stream over it.
                del self.calls[call.id]
                call.answer.set_exception(contract.too_large(call.method, call.request, own))
                continue
            entry = add()
            entry.id = call.id
            if call.deadline != deadline:  # Calls of one tick mostly share it.
                deadline = call.deadline
                timeout_ms = max(1, int(min(deadline - now, MAX_TIMEOUT) * 1000))
            entry.timeout_ms = timeout_ms
            if call.traceparent:
                entry.traceparent = call.traceparent
            setattr(entry, call.method, data)
            count += 1
            size += own
            call.sent_bytes = own
        return batch
