"""The one path that every call takes, unary or batched: role, admission, handler, error."""

import time
from collections.abc import Callable, Collection, Coroutine, Mapping
from contextlib import nullcontext
from types import CoroutineType
from typing import TYPE_CHECKING, Any

import structlog
from google.protobuf.message import Message

from deskgym.errors import DeskgymError, InvalidRequest, NotAllowed, Overloaded, Unavailable
from deskgym.limits import DEFAULT_TIMEOUT, MAX_TIMEOUT, SMALL_BYTES
from deskgym.rpc.contract import Contract
from deskgym.service.access import Role
from deskgym.service.metrics import Metrics
from deskgym.service.room import Room
from deskgym.service.turns import Turns

if TYPE_CHECKING:
    from deskgym.service.tracing import Tracing

log = structlog.get_logger()

# A handler takes a request and the `time.monotonic()` at which its caller stops waiting.
# One that has nothing to wait for returns its response at once, which spares it a task.
Handler = Callable[[Any, float], Message | Coroutine[Any, Any, Message]]

_RETRY_AFTER = 0.1
_MAX_BYTES_IN_FLIGHT = 128 * 1024 * 1024


def deadline_of(timeout: float, arrived: float) -> float:
    if timeout > MAX_TIMEOUT:
        return arrived + MAX_TIMEOUT
    return arrived + (timeout or DEFAULT_TIMEOUT)


class Dispatcher:
    """Runs the servicer's method of the same name as the call's field in a batch."""

    def __init__(
        self,
        contract: Contract,
        servicer: object,
        *,
        for_agents: Collection[str],
        for_operators: Mapping[str, str],
        health_checks: Collection[str],
        in_batches: Collection[str],
        max_in_flight: int,
        metrics: Metrics | None,
        tracing: "Tracing | None",
    ) -> None:
        self.contract = contract
        # A span belongs to a task, so a traced call has one from its start.
        self.in_batches = () if tracing else in_batches
        self.in_flight = 0
        self.metrics = metrics
        self.room = Room()
        self.turns = Turns()
        self._bytes_in_flight = 0
        self._handlers: dict[str, Handler] = {
            method: getattr(servicer, method) for method in contract.methods
        }
        self._for_agents, self._for_operators = for_agents, for_operators
        self._health_checks = health_checks
        self._max_in_flight = max_in_flight
        self._tracing = tracing
        self._logged_at: dict[str, float] = {}
        if metrics:
            metrics.in_flight.set_function(lambda: self.in_flight)

    def begin(
        self, method: str, request: Any, size: int, role: Role, deadline: float, traceparent: str
    ) -> Message | Coroutine[Any, Any, Message]:
        """Admits a call, and gives its response or a coroutine. After a coroutine, call `end`."""
        handler = self._handlers.get(method)
        if handler is None:
            raise InvalidRequest("the call holds no request that this service knows")
        if role is Role.AGENT:
            self._check_agent(method, request)
        if size > SMALL_BYTES:
            self._admit_large(method, request, size)
        if self.in_flight >= self._max_in_flight and method not in self._health_checks:
            raise self._overloaded(f"{self._max_in_flight} calls in flight (--max-in-flight)")
        answer = (
            self._observed(method, request, deadline, traceparent)
            if self.metrics or self._tracing
            else handler(request, deadline)
        )
        if type(answer) is CoroutineType:
            self.in_flight += 1
            self._bytes_in_flight += size
        return answer

    def end(self, size: int) -> None:
        self.in_flight -= 1
        self._bytes_in_flight -= size

    def explain(self, method: str, error: Exception) -> DeskgymError:
        """Counts and logs a failure, and gives what the caller may know of it."""
        if isinstance(error, DeskgymError):
            known = error
        else:  # An unplanned error's text could hold anything, even an answer key.
            known = DeskgymError(f"the {self.contract.title} failed at {method}: see its log")
        if self.metrics:
            self.metrics.errors.labels(method, known.reason).inc()
        is_our_fault = known is not error or isinstance(known, Unavailable | Overloaded)
        now = time.monotonic()
        # An outage fails thousands of calls a second, and one line says as much as all of them.
        if is_our_fault and now > self._logged_at.get(known.reason, -1) + 1:
            self._logged_at[known.reason] = now
            if known is error:
                log.warning("call failed", method=method, reason=known.reason, error=str(error))
            else:
                log.error("call failed", method=method, reason=known.reason, exc_info=error)
        return known

    def _check_agent(self, method: str, request: Message) -> None:
        if method not in self._for_agents:
            raise NotAllowed(f"{method} needs an operator's token", "permission_denied")
        field = self._for_operators.get(method)
        if field and request.HasField(field):
            raise NotAllowed(f"{field}: only an operator's token may set it", "permission_denied")

    def _admit_large(self, method: str, request: Message, size: int) -> None:
        if size > self.contract.max_call_bytes:
            raise self.contract.too_large(method, request, size)
        if self._bytes_in_flight + size > _MAX_BYTES_IN_FLIGHT:
            raise self._overloaded(f"{_MAX_BYTES_IN_FLIGHT >> 20} MiB of requests in flight")

    def _overloaded(self, limit: str) -> Overloaded:
        return Overloaded(
            f"the {self.contract.title} is at its limit of {limit}", retry_after=_RETRY_AFTER
        )

    async def _observed(
        self, method: str, request: Any, deadline: float, traceparent: str
    ) -> Message:
        """Runs the handler in a span, and times it for the metrics."""
        began = time.perf_counter()
        name = f"{self.contract.name}/{self.contract.methods[method].name}"
        try:
            tracing = None if method in self._health_checks else self._tracing
            with tracing.span(name, traceparent) if tracing else nullcontext():
                answer = self._handlers[method](request, deadline)
                return answer if isinstance(answer, Message) else await answer
        finally:
            if self.metrics:
                self.metrics.call_seconds.labels(method).observe(time.perf_counter() - began)
