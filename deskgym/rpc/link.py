"""Calls to a service: joined into batches, spread over its replicas, retried until a deadline."""

import asyncio
import copy
import itertools
import math
import random
import ssl
from collections.abc import Collection, Sequence
from typing import Any

from google.protobuf.message import Message

from deskgym.errors import DeskgymError, Unavailable
from deskgym.rpc.address import Address
from deskgym.rpc.contract import Contract
from deskgym.rpc.replicas import Replicas
from deskgym.rpc.stream import Call, Stream
from deskgym.rpc.upkeep import upkeep

# One timer serves every deadline and back-off, which is far cheaper than one for each call.
_TICK = 0.05
_FIRST_BACKOFF = 0.025
_MAX_BACKOFF = 2.0


class Link:
    """The way to one service and all its replicas. It belongs to the event loop that made it.

    A call that meets an error whose reason is in `retried`, or whose stream breaks, is sent again,
    to another replica if there is one. With no replica at all it waits for `patience` seconds.
    """

    def __init__(
        self,
        contract: Contract,
        addresses: Sequence[Address],
        *,
        token: str | None,
        credentials: ssl.SSLContext | None,
        retried: Collection[str],
        patience: float = math.inf,
    ) -> None:
        self.contract = contract
        self.credentials = credentials
        self.token = token
        # The clock of all deadlines: the seconds for which the loop has been running. It stands
        # still while an agent blocks the loop, or calls would time out with their answers unread.
        self.now = 0.0
        # Goes up whenever a stream opens or ends, so that callers can tell what may be stale.
        self.generation = 0
        # The bytes that a stream may have in flight. It is None until a proxy cuts a stream short.
        self.allowance: int | None = None
        self._retried = retried
        self._patience = patience
        # A generator of our own, so that a retry doesn't shift the draws of a seeded program.
        self._jitter = random.Random().uniform
        self._ids = itertools.count(1)
        self._waiting: list[Call] = []
        self._loop = asyncio.get_running_loop()
        self._replicas = Replicas(self, addresses, self._on_change)
        self.ticker = upkeep(self._tick())

    @property
    def is_up(self) -> bool:
        """Whether a replica takes calls and shows signs of life, however slow its answers are."""
        return bool(self._replicas.ready)

    def call(
        self,
        method: str,
        request: Message,
        timeout: float,
        affinity: str | None = None,
        traceparent: str | None = None,
        answer: Any = None,
    ) -> asyncio.Future[Any]:
        """Calls with the same `affinity` prefer the same replica, whose cache is then warm.

        The response goes to `answer`, which is a new future unless the caller has its own kind.
        """
        answer = answer or self._loop.create_future()
        number = next(self._ids)
        route = number if affinity is None else hash(affinity)
        self._send(Call(number, method, request, answer, self.now + timeout, route, traceparent))
        return answer  # type: ignore[no-any-return]

    def abort(self) -> None:
        self.ticker.cancel()
        self._replicas.abort()
        self._give_up(Unavailable(f"the connection to the {self.contract.title} was closed"))

    async def close(self) -> None:
        tasks = [self.ticker, *self._replicas.tasks()]
        self.abort()
        await asyncio.wait(tasks)

    def failed(self, call: Call, error: DeskgymError) -> None:
        """Gives the caller the error, or sends the call again after a pause."""
        if error.reason not in self._retried:
            call.answer.set_exception(error)
            return
        backoff = min(_MAX_BACKOFF, _FIRST_BACKOFF * 2 ** min(call.failures, 10))
        call.not_before = self.now + max(backoff, error.retry_after or 0) * self._jitter(1, 1.5)
        call.error = error
        call.failures += 1
        self._wait(call)

    def _send(self, call: Call) -> None:
        ready = self._replicas.ready
        if ready:  # Each failure moves the call on to the next replica.
            ready[(call.route + call.failures) % len(ready)].send(call)
        else:
            self._wait(call)

    def _wait(self, call: Call) -> None:
        call.waiting_since = self.now
        self._waiting.append(call)

    def _on_change(self, stream: Stream) -> None:
        if stream.ready:
            self.generation += 1
        if stream.ended:
            for call in stream.calls.values():
                call.error = stream.ended
                call.failures += 1
                self._wait(call)
            refusal = self._replicas.refusal()
            if refusal:
                self._give_up(refusal)
        self._send_waiting()

    def _give_up(self, error: DeskgymError) -> None:
        calls, self._waiting = self._waiting, []
        for call in calls:
            _fail(call, error)

    def _send_waiting(self) -> None:
        calls, self._waiting = self._waiting, []
        is_up, now = bool(self._replicas.ready), self.now
        for call in calls:
            if call.answer.done():
                continue
            if not is_up and now > min(call.deadline + _TICK, call.waiting_since + self._patience):
                _fail(call, self._replicas.last_error)
            elif now > call.deadline + _TICK:
                _fail(call, call.error or self._late())
            elif is_up and now >= call.not_before:
                self._send(call)
            else:
                self._waiting.append(call)

    def _late(self) -> Unavailable:
        return Unavailable(f"the {self.contract.title} did not answer in time")

    async def _tick(self) -> None:
        while True:
            before = self._loop.time()
            await asyncio.sleep(_TICK)
            self.now += min(self._loop.time() - before, 10 * _TICK)
            overdue = self.now - _TICK
            for stream in list(self._replicas.streams):
                for call in [call for call in stream.calls.values() if call.deadline < overdue]:
                    stream.calls.pop(call.id, None)
                    _fail(call, call.error or self._late())
                stream.watch()
            self._send_waiting()


def _fail(call: Call, error: DeskgymError) -> None:
    if not call.answer.done():
        # A copy, since an exception that many callers raise would collect all their tracebacks.
        call.answer.set_exception(copy.copy(error))
