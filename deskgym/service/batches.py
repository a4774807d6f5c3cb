"""The serving side of one batch stream."""

import asyncio
from collections import deque
from collections.abc import Awaitable
from typing import Any

import grpc
from google.protobuf.message import DecodeError, Message

from deskgym.errors import InvalidRequest, to_wire
from deskgym.limits import MAX_BATCH_BYTES, MAX_BATCH_CALLS
from deskgym.rpc.contract import BATCH_SIZE
from deskgym.service.access import Role
from deskgym.service.dispatch import Dispatcher

# A caller that does not read its results is not read from either, once this many wait.
_MAX_UNSENT = 1024


class BatchStream:
    """Starts each call by itself, and sends whatever results are ready as one batch."""

    def __init__(self, dispatcher: Dispatcher, role: Role, context: Any) -> None:
        self._dispatcher = dispatcher
        self._role = role
        self._context = context
        self._unsent: deque[tuple[int, str, Message]] = deque()
        self._running = 0
        self._draining = False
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
                await self._context.write(self._next_batch())
        finally:
            self._reader.cancel()
        if not self._reader.cancelled():
            self._reader.result()

    def drain(self) -> None:
        self._draining = True
        self._reader.cancel()

    async def _read(self) -> None:
        dispatcher = self._dispatcher
        while (data := await self._context.read()) is not grpc.aio.EOF:
            try:
                calls = dispatcher.contract.batch_request.FromString(data).calls
            except DecodeError as error:
                raise InvalidRequest(f"the batch can't be read: {error}") from None
            if len(calls) > MAX_BATCH_CALLS:
                raise InvalidRequest(f"a batch holds at most {MAX_BATCH_CALLS} calls")
            if not calls:
                self._has_news.set()
            elif dispatcher.metrics:
                dispatcher.metrics.batch_size.labels("calls").observe(len(calls))
            for call in calls:
                self._begin(call)
            while len(self._unsent) > _MAX_UNSENT:
                self._has_room.clear()
                await self._has_room.wait()

    def _begin(self, call: Any) -> None:
        method = call.WhichOneof("request") or "unknown"
        try:
            answer = self._dispatcher.begin(
                method,
                getattr(call, method, None),
                self._role,
                call.timeout_ms / 1000,
                call.traceparent,
            )
        except Exception as error:
            self._refuse(call.id, method, error)
            return
        if isinstance(answer, Message):
            self._unsent.append((call.id, method, answer))
            self._has_news.set()
        else:
            self._running += 1
            self._dispatcher.in_flight += 1
            # Whatever the task waits for holds it, and it ends by its deadline even if we are gone.
            self._reader.get_loop().create_task(self._finish(call.id, method, answer))

    async def _finish(self, number: int, method: str, answer: Awaitable[Message]) -> None:
        try:
            self._unsent.append((number, method, await answer))
            self._has_news.set()
        except Exception as error:
            self._refuse(number, method, error)
        finally:
            self._running -= 1
            self._dispatcher.in_flight -= 1

    def _refuse(self, number: int, method: str, error: Exception) -> None:
        self._unsent.append((number, "error", to_wire(self._dispatcher.explain(method, error))))
        self._has_news.set()

    def _next_batch(self) -> Any:
        batch = self._dispatcher.contract.batch_response(draining=self._draining)
        add, unsent = batch.results.add, self._unsent
        count = size = 0
        while unsent and count < BATCH_SIZE:
            number, field, message = unsent[0]
            size += message.ByteSize()
            if count and size > MAX_BATCH_BYTES:
                break
            # Passed to `add`, the message would be serialized and parsed, at twice the cost.
            result = add()
            result.id = number
            getattr(result, field).CopyFrom(message)
            unsent.popleft()
            count += 1
        if not unsent:
            self._has_news.clear()
        self._has_room.set()
        return batch
