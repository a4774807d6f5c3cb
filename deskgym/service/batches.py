"""The serving side of one batch stream."""

import asyncio
import time
from collections import deque
from types import CoroutineType
from typing import Any

import grpc
from google.protobuf.message import DecodeError, Message

from deskgym.errors import InvalidRequest, Overloaded, to_wire
from deskgym.limits import MAX_BATCH_BYTES, MAX_BATCH_CALLS, SMALL_BYTES
from deskgym.rpc.contract import BATCH_SIZE
from deskgym.service.access import Role
from deskgym.service.dispatch import Dispatcher, deadline_of
from deskgym.service.errands import Errand
from deskgym.service.room import Claim

# Once this many results or bytes wait for a caller to read them, its new calls are not started.
_MAX_UNSENT = 1024
_MAX_UNSENT_BYTES = 8 * 1024 * 1024
# After this many seconds, such a caller's large replies are dropped if other calls need the room.
_STUCK_AFTER = 10.0
# Seconds for which one stream's calls may run before the event loop gets a round.
_SLICE = 0.005

# A call's id, the result's field and its bytes, and the room that it holds if it is large.
_Result = tuple[int, str, bytes, Claim | None]


class BatchStream:
    """Starts the calls of each batch, and sends whatever results are ready as one batch."""

    def __init__(self, dispatcher: Dispatcher, role: Role, context: Any) -> None:
        self._dispatcher = dispatcher
        self._role = role
        self._context = context
        self._unsent: deque[_Result] = deque()
        self._unsent_bytes = 0
        self._leaving: list[Claim] = []
        self._writing_since: float | None = None
        self._running = 0
        self._is_draining = self._is_starting_calls = self._is_over = False
        self._has_news = asyncio.Event()
        self._has_room = asyncio.Event()
        self._reader = asyncio.create_task(self._read())
        self._reader.add_done_callback(lambda _: self._has_news.set())

    async def serve(self) -> None:
        """Returns when no more calls will come and all are answered."""
        try:
            self._has_news.set()  # the empty batch that opens the stream
            while not self._reader.done() or self._running or self._has_news.is_set():
                await self._has_news.wait()
                self._writing_since = time.monotonic()
                await self._context.write(self._next_batch())
                self._writing_since = None
                self._release_leaving()
        finally:
            self._is_over = True
            self._reader.cancel()
            self._drop_large_results()
        if not self._reader.cancelled():
            self._reader.result()

    def drain(self) -> None:
        """Takes no more calls. Those that have started are still answered."""
        self._is_draining = True
        if not self._is_starting_calls:
            self._reader.cancel()

    def watch(self) -> None:
        """Called every second."""
        if self._is_starting_calls:
            # No request for a sign of life is read meanwhile, so one is sent unasked.
            self._has_news.set()
        since = self._writing_since
        if since and self._dispatcher.room.waiting and time.monotonic() > since + _STUCK_AFTER:
            self._drop_large_results()

    async def _read(self) -> None:
        while not self._is_draining and (data := await self._context.read()) is not grpc.aio.EOF:
            self._is_starting_calls = True
            await self._start_all(data)
            self._is_starting_calls = False
            del data  # or an idle stream would keep its last batch

    async def _start_all(self, data: bytes) -> None:
        dispatcher, arrived = self._dispatcher, time.monotonic()
        try:
            batch = dispatcher.contract.batch_request.FromString(data)
        except DecodeError as error:
            raise InvalidRequest(f"the batch can't be read: {error}") from None
        calls = batch.calls
        count = len(calls)
        if not count:  # An empty batch asks for a sign of life.
            self._has_news.set()
            return
        if count > MAX_BATCH_CALLS:
            raise InvalidRequest(f"a batch holds at most {MAX_BATCH_CALLS} calls")
        if dispatcher.metrics:
            dispatcher.metrics.batch_size.labels("calls").observe(count)
        size, is_small = len(data) // count, len(data) <= SMALL_BYTES
        if is_small:
            batch.DiscardUnknownFields()
        for first in range(0, count, BATCH_SIZE):
            while len(self._unsent) > _MAX_UNSENT or self._unsent_bytes > _MAX_UNSENT_BYTES:
                self._has_room.clear()
                await self._has_room.wait()
            await dispatcher.turns.take(min(count - first, BATCH_SIZE))
            pause_at = time.monotonic() + _SLICE
            for call in calls[first : first + BATCH_SIZE]:
                if time.monotonic() > pause_at:
                    await asyncio.sleep(0)
                    pause_at = time.monotonic() + _SLICE
                if not is_small:
                    if count > 1:
                        call, size = _detached_copy(call)
                    call.DiscardUnknownFields()
                self._start(call, size, arrived)

    def _start(self, call: Any, size: int, arrived: float) -> None:
        dispatcher, method = self._dispatcher, call.WhichOneof("request") or "unknown"
        deadline = deadline_of(call.timeout_ms / 1000, arrived)
        try:
            work: Any = dispatcher.begin(
                method, getattr(call, method, None), size, self._role, deadline, call.traceparent
            )
        except Exception as error:
            self._answer(call.id, "error", self._explain(method, error), None)
            return
        if type(work) is not CoroutineType:
            self._answer(call.id, method, work, None)
            return
        self._running += 1
        errand = Errand(work, self._finish, call.id, method, size, deadline, dispatcher.room)
        if method in dispatcher.in_batches:
            errand.resume()
        else:
            errand.go_alone()

    def _finish(self, errand: Errand, outcome: Message | Exception) -> None:
        self._running -= 1
        self._dispatcher.end(errand.size)
        if isinstance(outcome, Exception):
            self._answer(
                errand.number, "error", self._explain(errand.method, outcome), errand.claim
            )
        else:
            self._answer(errand.number, errand.method, outcome, errand.claim)

    def _explain(self, method: str, error: Exception) -> Message:
        return to_wire(self._dispatcher.explain(method, error))

    def _answer(self, number: int, field: str, message: Message, claim: Claim | None) -> None:
        data = b"" if self._is_over else message.SerializeToString()
        size = len(data)
        if size > SMALL_BYTES:  # A large reply holds its room until it has been written.
            claim = claim or Claim(self._dispatcher.room, 0)
            claim.hold(size)
        else:
            if claim and claim.size:
                claim.hold(0)
            claim = None
        if not self._is_over:
            if not self._unsent:
                self._has_news.set()
            self._unsent.append((number, field, data, claim))
            self._unsent_bytes += size

    def _next_batch(self) -> bytes:
        batch = self._dispatcher.contract.outgoing_results(draining=self._is_draining)
        add, unsent = batch.results.add, self._unsent
        count = total = 0
        while unsent and count < BATCH_SIZE:
            number, field, data, claim = unsent[0]
            size = len(data)
            if total + size > MAX_BATCH_BYTES and count:
                break
            result = add()
            result.id = number
            setattr(result, field, data)
            if claim:
                self._leaving.append(claim)
            unsent.popleft()
            count += 1
            total += size
        self._unsent_bytes -= total
        if not unsent:
            self._has_news.clear()
        self._has_room.set()
        written: bytes = batch.SerializeToString()
        return written

    def _release_leaving(self) -> None:
        while self._leaving:
            self._leaving.pop().hold(0)

    def _drop_large_results(self) -> None:
        """Sends `Overloaded` in place of each large reply. Every call is safe to repeat."""
        self._release_leaving()
        refusal = to_wire(Overloaded("the reply was dropped, since earlier ones were not read"))
        large = [result for result in self._unsent if result[3]]
        self._unsent = deque(result for result in self._unsent if not result[3])
        for number, _, data, claim in large:
            self._unsent_bytes -= len(data)
            self._answer(number, "error", refusal, claim)


def _detached_copy(call: Message) -> tuple[Message, int]:
    """A copy and its size. The original would keep its whole batch in memory while it runs."""
    data = call.SerializeToString()
    return call.FromString(data), len(data)
