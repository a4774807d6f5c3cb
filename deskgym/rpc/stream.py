"""One batch stream to one replica."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

import grpc
from google.protobuf.message import Message

from deskgym.errors import DeskgymError, NotAllowed, Unavailable, from_wire
from deskgym.limits import MAX_BATCH_BYTES, MAX_RESPONSE_BYTES, MAX_TIMEOUT
from deskgym.rpc.address import Address
from deskgym.rpc.contract import BATCH_SIZE, Contract

# Seconds of silence, while calls wait, before we ask for a sign of life and before we give up.
# gRPC's own pings are not enough: its threads answer them even when the service's loop hangs.
_PROBE_AFTER = 1.0
_DEAD_AFTER = 5.0

_OPTIONS = (
    ("grpc.max_receive_message_length", MAX_RESPONSE_BYTES),
    # A connection of its own, with no back-off left over from earlier ones.
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.enable_retries", 0),
    ("grpc.enable_http_proxy", 0),
    # Keeps an idle stream's entry alive in NATs and load balancers.
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.http2.max_pings_without_data", 0),
)


@dataclass(slots=True)
class Call:
    """A request that has no answer yet. Its times are on its link's clock."""

    id: int
    method: str
    request: Message
    answer: asyncio.Future[Any]
    deadline: float
    route: int
    traceparent: str | None
    failures: int = 0
    error: DeskgymError | None = None
    not_before: float = 0.0
    waiting_since: float = 0.0


class Owner(Protocol):
    """What a stream needs from its link."""

    contract: Contract
    credentials: grpc.ChannelCredentials | None
    metadata: tuple[tuple[str, str], ...]
    now: float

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
        self.ended: DeskgymError | None = None
        self.calls: dict[int, Call] = {}
        self._link = link
        self._name = name
        self._changed = changed
        self._unsent: deque[Call] = deque()
        self._has_unsent = asyncio.Event()
        self._heard_at = link.now
        self._probed = False
        self.task = asyncio.create_task(self._run())

    def send(self, call: Call) -> None:
        self.calls[call.id] = call
        self._unsent.append(call)
        self._has_unsent.set()

    def watch(self) -> None:
        """Ends the stream if it has gone silent, or has been retired and has finished its work."""
        if self.retired and not self.calls:
            self.end(self._unavailable("the stream was closed"))
        elif self.ready and not self.calls:
            self._heard_at = self._link.now
        elif self._link.now - self._heard_at > _DEAD_AFTER:
            self.end(self._unavailable(f"silent for {_DEAD_AFTER:g} s"))
        elif self.ready and self._link.now - self._heard_at > _PROBE_AFTER and not self._probed:
            self._probed = True
            self._has_unsent.set()

    def end(self, cause: DeskgymError) -> None:
        if self.ended is None:
            self.ended = cause
            self.task.cancel()
            self._changed(self)

    def _unavailable(self, why: str | None) -> Unavailable:
        return Unavailable(f"the {self._link.contract.title} at {self._name} is unavailable: {why}")

    async def _run(self) -> None:
        cause: DeskgymError = self._unavailable("it ended the stream")
        try:
            async with self._channel() as channel:
                await self._talk(channel)
        except grpc.aio.AioRpcError as error:
            if error.code() == grpc.StatusCode.UNAUTHENTICATED:
                cause = NotAllowed(error.details() or "the token was refused")
            else:
                cause = self._unavailable(error.details())
        finally:
            self.end(cause)

    def _channel(self) -> grpc.aio.Channel:
        if self._link.credentials is None:
            return grpc.aio.insecure_channel(str(self.replica), _OPTIONS)
        # The certificate names the host as the user wrote it, not the address that it resolved to.
        options = (*_OPTIONS, ("grpc.ssl_target_name_override", self._name.host))
        return grpc.aio.secure_channel(str(self.replica), self._link.credentials, options)

    async def _talk(self, channel: grpc.aio.Channel) -> None:
        contract = self._link.contract
        rpc: Any = channel.stream_stream(
            f"/{contract.name}/Batch",
            contract.batch_request.SerializeToString,
            contract.batch_response.FromString,
        )(metadata=self._link.metadata)
        writer = asyncio.create_task(self._write(rpc))
        try:
            while (batch := await rpc.read()) is not grpc.aio.EOF:
                self._heard_at, self._probed = self._link.now, False
                if batch.draining or not self.ready:
                    self.ready = True
                    self.retired |= batch.draining
                    self._changed(self)
                self._deliver(batch)
        finally:
            writer.cancel()

    def _deliver(self, batch: Any) -> None:
        for result in batch.results:
            call = self.calls.pop(result.id, None)
            if call is None or call.answer.done():
                continue
            if result.HasField(call.method):
                call.answer.set_result(getattr(result, call.method))
            else:
                self._link.failed(call, from_wire(result.error))

    async def _write(self, rpc: Any) -> None:
        # The reader meets the same failure, with its status.
        with suppress(grpc.RpcError, asyncio.InvalidStateError):
            while True:
                await self._has_unsent.wait()
                await rpc.write(self._next_batch())

    def _next_batch(self) -> Any:
        batch = self._link.contract.batch_request()
        add, unsent, now = batch.calls.add, self._unsent, self._link.now
        count = size = 0
        while unsent and count < BATCH_SIZE and size < MAX_BATCH_BYTES:
            call = unsent.popleft()
            if call.answer.done():
                self.calls.pop(call.id, None)
                continue
            add(
                id=call.id,
                timeout_ms=max(1, int(min(call.deadline - now, MAX_TIMEOUT) * 1000)),
                traceparent=call.traceparent,
                **{call.method: call.request},
            )
            count += 1
            size += call.request.ByteSize()
        if not unsent:
            self._has_unsent.clear()
        return batch
