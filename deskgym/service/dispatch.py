"""The one path that every call takes, unary or batched: role, admission, handler, error."""

import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import structlog
from google.protobuf.message import Message

from deskgym.errors import DeskgymError, InvalidRequest, NotAllowed, Overloaded, Unavailable
from deskgym.limits import DEFAULT_TIMEOUT, MAX_TIMEOUT
from deskgym.rpc.contract import Contract
from deskgym.service.access import Role
from deskgym.service.metrics import Metrics

if TYPE_CHECKING:
    from deskgym.service.tracing import Tracing

log = structlog.get_logger()

# A handler takes a request and the `time.monotonic()` at which its caller stops waiting.
# One that has nothing to wait for returns its response at once, which spares it a task.
Handler = Callable[[Any, float], Message | Awaitable[Message]]

_RETRY_AFTER = 0.1


class Dispatcher:
    """Runs the servicer's method of the same name as the call's field in a batch."""

    def __init__(
        self,
        contract: Contract,
        servicer: object,
        *,
        for_agents: Collection[str],
        max_in_flight: int,
        metrics: Metrics | None,
        tracing: "Tracing | None",
    ) -> None:
        self.contract = contract
        self.in_flight = 0
        self.metrics = metrics
        self._handlers: dict[str, Handler] = {
            method: getattr(servicer, method) for method in contract.methods
        }
        self._for_agents = for_agents
        self._max_in_flight = max_in_flight
        self._tracing = tracing
        self._logged_at: dict[str, float] = {}
        if metrics:
            metrics.in_flight.set_function(lambda: self.in_flight)

    def begin(
        self, method: str, request: Any, role: Role, timeout: float, traceparent: str
    ) -> Message | Awaitable[Message]:
        """Admits a call and starts it. The caller counts it in `in_flight` while it waits."""
        handler = self._handlers.get(method)
        if handler is None:
            raise InvalidRequest("the call holds no request that this service knows")
        if role is Role.AGENT and method not in self._for_agents:
            raise NotAllowed(f"{method} needs an operator's token", "permission_denied")
        # A busy grader still says who it is, or every environment service would turn unhealthy.
        if self.in_flight >= self._max_in_flight and method != "identify":
            raise Overloaded(
                f"the {self.contract.title} is at its limit of {self._max_in_flight} calls in"
                " flight (--max-in-flight)",
                retry_after=_RETRY_AFTER,
            )
        deadline = time.monotonic() + min(timeout or DEFAULT_TIMEOUT, MAX_TIMEOUT)
        if self.metrics or self._tracing:
            return self._observed(method, request, deadline, traceparent)
        return handler(request, deadline)

    def explain(self, method: str, error: Exception) -> DeskgymError:
        """Counts and logs a failure, and gives what the caller may know of it."""
        known = (
            error
            if isinstance(error, DeskgymError)
            # An unplanned error's text could hold anything, an answer key too.
            else DeskgymError(f"the {self.contract.title} failed at {method}: see its log")
        )
        if self.metrics:
            self.metrics.errors.labels(method, known.reason).inc()
        ours = known is not error or isinstance(known, Unavailable | Overloaded)
        # An outage fails thousands of calls a second, and one line says as much as all of them.
        if ours and (now := time.monotonic()) > self._logged_at.get(known.reason, -1) + 1:
            self._logged_at[known.reason] = now
            if known is error:
                log.warning("call failed", method=method, reason=known.reason, error=str(error))
            else:
                log.error("call failed", method=method, reason=known.reason, exc_info=error)
        return known

    async def _observed(
        self, method: str, request: Any, deadline: float, traceparent: str
    ) -> Message:
        began = time.perf_counter()
        name = f"{self.contract.name}/{self.contract.methods[method].name}"
        try:
            # `identify` is the health check, which would start a trace every second.
            tracing = self._tracing if method != "identify" else None
            with tracing.span(name, traceparent) if tracing else nullcontext():
                answer = self._handlers[method](request, deadline)
                return answer if isinstance(answer, Message) else await answer
        finally:
            if self.metrics:
                self.metrics.call_seconds.labels(method).observe(time.perf_counter() - began)
