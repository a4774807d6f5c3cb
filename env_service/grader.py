"""The environment service's side of the hop to the graders."""

import asyncio
import math
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from google.protobuf.message import Message

from deskgym.errors import DeskgymError, InvalidRequest, NotAllowed, Unavailable
from deskgym.rpc.address import Address
from deskgym.rpc.contract import GRADER
from deskgym.rpc.link import Link
from deskgym.rpc.tls import Tls, client_credentials
from deskgym.rpc.trace_context import current_traceparent
from deskgym.service.errands import new_answer
from deskgym.service.metrics import Metrics
from deskgym.settings import EnvSettings, tokens_in
from deskgym.v1 import grader_service_pb2 as pb
from deskgym.v1.episode_pb2 import Instance, Solution
from env_service.episode import Episode

# Seconds that a call waits when no grader is up. Waiting longer is the client's choice to make.
_PATIENCE = 1.0
_IDENTIFY_SECONDS = 3.0
# Seconds by which a call to the grader ends before the deadline of the agent's call.
_MARGIN = 0.5


class Grader:
    def __init__(self, settings: EnvSettings, metrics: Metrics | None) -> None:
        tls = Tls(settings.grader_tls_ca, settings.grader_tls_cert, settings.grader_tls_key)
        self._link = Link(
            GRADER,
            Address.parse_all(settings.grader),
            token=next(iter(tokens_in(settings.grader_token or settings.operator_token)), None),
            credentials=None if tls == Tls() else client_credentials(tls),
            retried=(),
            patience=_PATIENCE,
        )
        self._metrics = metrics
        self._identity = ""
        self._identified_in = -1
        self._identifying = asyncio.Lock()

    async def identify(self) -> None:
        """Asks a grader who it is. Raises `Unavailable` if none answers."""
        deadline = time.monotonic() + _IDENTIFY_SECONDS
        try:
            self._identity = (await self._call("identify", pb.IdentifyRequest(), deadline)).grader
        finally:
            self._identified_in = self._link.generation

    async def check_health(self) -> None:
        """Raises `Unavailable` if no grader is up. One that is only slow to answer counts as up."""
        try:
            await self.identify()
        except Unavailable:
            if not self._link.is_up:
                raise

    async def identity(self) -> str:
        """Who scores a new episode: the grader that is up, or else the last one that was."""
        if not self._identity:
            await self.identify()
        elif self._identified_in != self._link.generation:  # A grader has come or gone since.
            async with self._identifying:
                if self._identified_in != self._link.generation:
                    with suppress(Unavailable):
                        await self.identify()
        return self._identity

    def request(self, episode: Episode, rules_version: int) -> pb.GradeStepRequest:
        """The request to grade the episode's next step, without the move."""
        request = pb.GradeStepRequest()
        request.step_id = f"{episode.id}/{episode.length}"
        request.rules_version, request.previous_score = rules_version, episode.score
        world = episode.world
        if world.rules:  # A class's `grade` needs none of these.
            request.grader, request.rules = episode.grader, world.rules
            request.step, request.max_steps = episode.length + 1, world.max_steps
        return request

    async def grade(
        self,
        request: pb.GradeStepRequest,
        deadline: float,
        low: float = 0,
        high: float = 1,
        *,
        affinity: str | None = None,
    ) -> pb.GradeStepResponse:
        """Gives a score from `low` to `high` or, for a `ToolMove`, the reason why there is none."""
        began = time.monotonic()
        try:
            response: pb.GradeStepResponse = await self._send(
                "grade_step", request, deadline - began, affinity
            )
        except DeskgymError as error:
            raise _as_ours(error) from None
        finally:
            if self._metrics:
                self._metrics.hop_seconds.labels("grader").observe(time.monotonic() - began)
        grade = response.grade
        is_whole = grade.HasField("reward") and grade.HasField("score")
        if is_whole and math.isfinite(grade.reward) and low <= grade.score <= high:
            return response
        is_answer = response.needs_instance or response.needs_history or response.refused
        if request.HasField("tools") and (is_answer or response.needs_chunks):
            return response
        raise Unavailable("the grader sent no valid reward and score", "grader_unavailable")

    async def deliver(
        self, request: pb.GradeStepRequest, deadline: float, affinity: str | None
    ) -> None:
        """Sends chunks of a folder. Calls with the same `affinity` go to the same replica."""
        await self._call("grade_step", request, deadline, affinity)

    async def solve(self, instance: Instance, rules_version: int, deadline: float) -> Solution:
        request = pb.FindOptimumRequest(instance=instance, rules_version=rules_version)
        solution: Solution = (await self._call("find_optimum", request, deadline)).solution
        return solution

    async def close(self) -> None:
        await self._link.close()

    async def _call(
        self, method: str, request: Message, deadline: float, affinity: str | None = None
    ) -> Any:
        try:
            return await self._send(method, request, deadline - time.monotonic(), affinity)
        except DeskgymError as error:
            raise _as_ours(error) from None

    def _send(
        self, method: str, request: Message, seconds: float, affinity: str | None
    ) -> Awaitable[Any]:
        # We give up before our own caller does, so that it hears that the grader was late.
        timeout = seconds - _MARGIN if seconds > 5 * _MARGIN else 0.8 * seconds
        return self._link.call(
            method, request, timeout, affinity, current_traceparent(), new_answer()
        )


def _as_ours(error: DeskgymError) -> DeskgymError:
    """The error for the agent, who must not be told that its own call was refused or malformed."""
    if isinstance(error, NotAllowed | InvalidRequest):
        return Unavailable(f"the grader refused: {error}", "grader_unavailable")
    if error.reason == "service_unavailable":
        return Unavailable(str(error), "grader_unavailable")
    return error
