"""A service's gRPC methods: the unary ones and the batch stream, over one dispatcher."""

import asyncio
import time
from functools import partial
from typing import Any, NoReturn

import grpc
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from deskgym.errors import DeskgymError, InvalidRequest, status_name, to_wire
from deskgym.limits import SMALL_BYTES
from deskgym.service.access import Access
from deskgym.service.batches import BatchStream
from deskgym.service.dispatch import Dispatcher, deadline_of
from deskgym.service.errands import claim_of_task
from deskgym.service.gathering import Gathering
from deskgym.service.room import Claim

_WATCH_EVERY = 1.0


class Endpoints:
    def __init__(self, dispatcher: Dispatcher, access: Access) -> None:
        self._dispatcher = dispatcher
        self._access = access
        self._streams: set[BatchStream] = set()
        self._gathering = Gathering()
        self._is_draining = False

    def handler(self) -> grpc.GenericRpcHandler:
        contract = self._dispatcher.contract
        handlers: dict[str, grpc.RpcMethodHandler[Any, Any]] = {
            method.name: grpc.unary_unary_rpc_method_handler(
                partial(self._unary, name, GetMessageClass(method.input_type))
            )
            for name, method in contract.methods.items()
        }
        handlers["Batch"] = grpc.stream_stream_rpc_method_handler(self._batch)
        return grpc.method_handlers_generic_handler(contract.name, handlers)

    @property
    def is_busy(self) -> bool:
        return bool(self._streams or self._dispatcher.in_flight or self._gathering.calls_held)

    def drain(self) -> None:
        self._is_draining = True
        for stream in self._streams:
            stream.drain()

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(_WATCH_EVERY)
            for stream in self._streams:
                stream.watch()

    async def _unary(self, method: str, kind: type[Message], data: bytes, context: Any) -> bytes:
        dispatcher = self._dispatcher
        metadata = dict(context.invocation_metadata())
        deadline = deadline_of(context.time_remaining() or 0, time.monotonic())
        claim = Claim(dispatcher.room, deadline)
        claim_of_task.set(claim)
        context.add_done_callback(lambda _: claim.hold(0))
        try:
            role = self._access.role_of(metadata.get("authorization", ""))
            traceparent = metadata.get("traceparent", "")
            if method in dispatcher.in_batches:
                await self._gathering.join(dispatcher.in_flight)
            answer = dispatcher.begin(
                method, _parse(kind, data), len(data), role, deadline, traceparent
            )
            if not isinstance(answer, Message):
                try:
                    answer = await answer
                finally:
                    dispatcher.end(len(data))
        except Exception as error:
            await _abort(context, dispatcher.explain(method, error))
        reply = answer.SerializeToString()
        claim.hold(len(reply) if len(reply) > SMALL_BYTES else 0)
        return reply

    async def _batch(self, _requests: object, context: Any) -> None:
        try:
            await self._serve(dict(context.invocation_metadata()).get("authorization", ""), context)
        except DeskgymError as error:
            await _abort(context, self._dispatcher.explain("batch", error))
        except grpc.aio.InternalError:
            return  # The caller went away in the middle of a write.

    async def _serve(self, authorization: str, context: Any) -> None:
        stream = BatchStream(self._dispatcher, self._access.role_of(authorization), context)
        self._streams.add(stream)
        if self._is_draining:
            stream.drain()
        try:
            await stream.serve()
        finally:
            self._streams.remove(stream)


def _parse(kind: type[Message], data: bytes) -> Message:
    try:
        request = kind.FromString(data)
    except DecodeError as error:
        raise InvalidRequest(f"the request can't be read: {error}") from None
    request.DiscardUnknownFields()
    return request


async def _abort(context: Any, error: DeskgymError) -> NoReturn:
    wire = to_wire(error)
    trailers = [("deskgym-reason", error.reason)]
    if wire.HasField("retry_after_ms"):
        trailers.append(("retry-after-ms", str(wire.retry_after_ms)))
    await context.abort(grpc.StatusCode[status_name(error)], wire.message, tuple(trailers))
    raise AssertionError("abort returned")
