"""The grader's calls."""

import asyncio
import time
from collections.abc import Awaitable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import structlog

from deskgym.errors import InvalidRequest, Unavailable, quoted
from deskgym.rpc.contract import GRADER
from deskgym.rules import RULES_VERSIONS
from deskgym.service.metrics import Metrics
from deskgym.v1 import grader_service_pb2 as pb
from deskgym.v1.episode_pb2 import Grade, Rules
from grader_service.families import rubric_of, solver_of

if TYPE_CHECKING:
    from grader_service.judge import Judge

log = structlog.get_logger()


class GraderServicer:
    contract = GRADER
    for_agents: Collection[str] = ()

    def __init__(self, judge: "Judge | None", metrics: Metrics | None, log_steps: bool) -> None:
        self._identity = judge.identity if judge else "rubrics"
        self._judge = judge
        self._metrics = metrics
        self._log_steps = log_steps
        # A search runs beside the event loop, so that it holds back no step.
        self._solver = ThreadPoolExecutor(1, "solver")

    async def check_health(self) -> None:
        """Always healthy: without its judge, a grader can still grade two of the families."""

    def identify(self, request: pb.IdentifyRequest, deadline: float) -> pb.IdentifyResponse:
        return pb.IdentifyResponse(grader=self._identity)

    def grade_step(
        self, request: pb.GradeStepRequest, deadline: float
    ) -> pb.GradeStepResponse | Awaitable[pb.GradeStepResponse]:
        family = _known(request.WhichOneof("move"), request.rules, request.rules_version)
        if request.grader not in (self._identity, ""):
            raise Unavailable(
                f"the episode is scored by {quoted(request.grader)}, and this grader is"
                f" {quoted(self._identity)}",
                "grader_mismatch",
            )
        if self._judge and family == "life":
            return self._ask_judge(self._judge, request, deadline)
        return self._respond(request, rubric_of(family)(request))

    async def find_optimum(
        self, request: pb.FindOptimumRequest, deadline: float
    ) -> pb.FindOptimumResponse:
        instance = request.instance
        family = _known(instance.WhichOneof("family"), instance.rules, request.rules_version)
        search = asyncio.wrap_future(self._solver.submit(solver_of(family), instance))
        try:
            solution = await asyncio.wait_for(search, deadline - time.monotonic())
        except TimeoutError:
            raise Unavailable("the grader found no optimum in time", "grader_unavailable") from None
        return pb.FindOptimumResponse(solution=solution)

    async def _ask_judge(
        self, judge: "Judge", request: pb.GradeStepRequest, deadline: float
    ) -> pb.GradeStepResponse:
        from grader_service.rubrics import life

        began = time.monotonic()
        try:
            # A little early, so that the caller still hears which part was late.
            async with asyncio.timeout(0.9 * (deadline - began)):
                reading = await judge.read(request.life)
        except TimeoutError:
            raise Unavailable("the judge gave no verdict in time", "judge_unavailable") from None
        if self._metrics:
            self._metrics.hop_seconds.labels("judge").observe(time.monotonic() - began)
        return self._respond(request, life.grade(request, reading))

    def _respond(self, request: pb.GradeStepRequest, grade: Grade) -> pb.GradeStepResponse:
        if self._log_steps:
            log.debug("graded", step_id=request.step_id, reward=grade.reward)
        if self._metrics:
            self._metrics.steps.inc()
        response = pb.GradeStepResponse()
        response.grade.CopyFrom(grade)
        return response


def _known(family: str | None, rules: Rules.ValueType, version: int) -> str:
    """The family, if this grader has that version of its rules."""
    ours = RULES_VERSIONS.get((family or "", rules))
    if family is None or ours is None:
        raise InvalidRequest("the request needs a family's message and `rules`")
    if version != ours:
        raise Unavailable(
            f"this grader has version {ours} of the {family} rules, not {version}",
            "grader_mismatch",
        )
    return family
