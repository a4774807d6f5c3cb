"""The grader's calls."""

import asyncio
import time
from collections.abc import Awaitable, Collection, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING

import structlog

from deskgym.errors import InvalidRequest, Unavailable, quoted
from deskgym.families.rules import RULES_VERSIONS
from deskgym.rpc.contract import GRADER
from deskgym.runtime.host import Host
from deskgym.service.errands import leave_batch
from deskgym.service.metrics import Metrics
from deskgym.v1 import grader_service_pb2 as pb
from deskgym.v1.episode_pb2 import Grade, Rules, Solution
from grader_service.classes import grade_by_author
from grader_service.families import rubric_of
from grader_service.own_workers import OwnWorkers, Read, Solve

if TYPE_CHECKING:
    from grader_service.judge.client import Judge

log = structlog.get_logger()


class GraderServicer:
    contract = GRADER
    for_agents: Collection[str] = ()
    for_operators: Mapping[str, str] = MappingProxyType({})
    health_checks: Collection[str] = ("identify",)
    in_batches: Collection[str] = ("grade_step",)

    def __init__(
        self,
        workers: OwnWorkers,
        host: Host,
        judge: "Judge | None",
        metrics: Metrics | None,
        log_steps: bool,
    ) -> None:
        self._workers, self._host = workers, host
        self._identity = judge.identity if judge else "rubrics"
        self._accepted = {self._identity, "", *(judge.earlier_identities if judge else ())}
        self._judge = judge
        self._metrics = metrics
        self._log_steps = log_steps

    async def check_health(self) -> None:
        """Always healthy: without its judge, a grader can still grade all but life."""

    def identify(self, request: pb.IdentifyRequest, deadline: float) -> pb.IdentifyResponse:
        return pb.IdentifyResponse(grader=self._identity)

    def grade_step(
        self, request: pb.GradeStepRequest, deadline: float
    ) -> pb.GradeStepResponse | Awaitable[pb.GradeStepResponse]:
        """Gives the grade at once where that takes no waiting, and otherwise a coroutine."""
        move = request.WhichOneof("move")
        if move == "tools":
            if self._log_steps or self._metrics:
                return self._ask_author(request, deadline)
            return grade_by_author(self._host, request, deadline)
        family = _known(move, request.rules, request.rules_version)
        if request.grader not in self._accepted:
            raise Unavailable(
                f"the episode is scored by {quoted(request.grader)}, and this grader is"
                f" {quoted(self._identity)}",
                "grader_mismatch",
            )
        if family != "life":  # A few sums, which cost less than the trip to a worker.
            return self._respond(request, rubric_of(family)(request))
        if self._judge:
            return self._ask_judge(self._judge, request, deadline)
        return self._read(request, deadline)

    async def find_optimum(
        self, request: pb.FindOptimumRequest, deadline: float
    ) -> pb.FindOptimumResponse:
        instance = request.instance
        family = _known(instance.WhichOneof("family"), instance.rules, request.rules_version)
        solution = await self._workers.run(Solve(family, instance.SerializeToString()), deadline)
        return pb.FindOptimumResponse(solution=Solution.FromString(solution))

    async def _read(
        self, request: pb.GradeStepRequest, deadline: float, verdict: str | None = None
    ) -> pb.GradeStepResponse:
        """Grades a step of life in a worker, which reads the agent's free text."""
        grade = await self._workers.run(Read(request.SerializeToString(), verdict), deadline)
        return self._respond(request, Grade.FromString(grade))

    async def _ask_author(
        self, request: pb.GradeStepRequest, deadline: float
    ) -> pb.GradeStepResponse:
        """As `grade_by_author`, and also logs and counts the step."""
        response = await grade_by_author(self._host, request, deadline)
        if response.HasField("grade"):
            self._count(request, response.grade)
        return response

    async def _ask_judge(
        self, judge: "Judge", request: pb.GradeStepRequest, deadline: float
    ) -> pb.GradeStepResponse:
        await leave_batch()
        began = time.monotonic()
        try:
            # A little early, so that the caller still hears that the judge was late.
            async with asyncio.timeout(0.9 * (deadline - began)):
                verdict = await judge.ask(request.life)
        except TimeoutError:
            raise Unavailable("the judge gave no verdict in time", "judge_unavailable") from None
        if self._metrics:
            self._metrics.hop_seconds.labels("judge").observe(time.monotonic() - began)
        return await self._read(request, deadline, verdict)

    def _respond(self, request: pb.GradeStepRequest, grade: Grade) -> pb.GradeStepResponse:
        self._count(request, grade)
        response = pb.GradeStepResponse()
        response.grade.CopyFrom(grade)
        return response

    def _count(self, request: pb.GradeStepRequest, grade: Grade) -> None:
        if self._log_steps:
            log.debug("graded", step_id=request.step_id, reward=grade.reward)
        if self._metrics:
            self._metrics.steps.inc()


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
