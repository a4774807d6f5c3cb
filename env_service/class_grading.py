"""Has a class's states graded, and sends the grader any input that it asks for."""

from collections.abc import Awaitable, Sequence
from typing import Any

from deskgym.authoring.draws import step_key
from deskgym.errors import Unavailable
from deskgym.runtime import jobs
from deskgym.runtime.code import Plugin
from deskgym.service.errands import wait_for_room
from deskgym.v1.grader_service_pb2 import GradeStepRequest, GradeStepResponse
from deskgym.v1.tools_pb2 import ToolMove
from env_service.class_inputs import generated_for, generated_in, history_of
from env_service.engine import Drawn
from env_service.episode import Episode
from env_service.episodes import Episodes
from env_service.grader import Grader
from env_service.workspaces import Workspaces
from env_service.worlds.tools import ToolState


class ClassGrading:
    def __init__(self, grader: Grader, episodes: Episodes, workspaces: Workspaces) -> None:
        self._grader, self._episodes, self._workspaces = grader, episodes, workspaces

    async def grade_step(
        self,
        plugin: Plugin,
        episode: Episode,
        state: ToolState,
        played: jobs.Played,
        new_chunks: Sequence[bytes],
        deadline: float,
    ) -> GradeStepResponse:
        """Has the state after a step graded, in as many calls as the grader needs.

        `new_chunks` are chunks that the step added to its folder. They go with the first call.
        """
        world: Any = episode.world
        number = episode.length + 1
        done = played.ended or played.truncated or number == world.max_steps
        request = self._grader.request(episode, plugin.version)
        move = request.tools
        move.scenario, move.code = plugin.name, plugin.rules_version
        needs: jobs.Needs | None = None
        low, high = plugin.score_range
        # A folder reaches the grader in several calls, which must all go to one replica.
        affinity = episode.id if state.folder else None
        if done or not plugin.is_graded_at_end:
            move.instance_hash, move.state, move.done = world.hash, state.data, done
            move.draws_key = step_key(episode.draws_key, number)
            if done and not played.ended:
                move.truncated = True
            if state.folder:
                move.folder = state.folder
                move.chunks.extend(new_chunks)
            if world.small_instance:
                move.instance = world.small_instance
            elif world.data and (number == 1 or plugin.is_graded_at_end):
                # This is the episode's first grade, so the grader is likely to lack the instance.
                move.instance = await generated_for(self._episodes, episode)
            if plugin.reads_history:  # The grader has the steps that it has graded before.
                needs = jobs.NeedsHistory(0 if plugin.is_graded_at_end else max(0, number - 2))
        else:  # The score stays 0 until the end, even where the class's range leaves 0 out.
            low = high = 0
        while True:
            if isinstance(needs, jobs.NeedsInstance):
                await wait_for_room(len(state.data) + world.size)
                move.instance = await generated_for(self._episodes, episode)
            elif isinstance(needs, jobs.NeedsHistory):
                plugin.reads_history = True
                history = await history_of(self._episodes, episode, needs.start)
                _add_history(move, history.log, history.start, [*history.steps, state.last])
            elif needs:
                await self._deliver(plugin, episode.id, needs.digests, affinity, deadline)
            response = await self._grader.grade(request, deadline, low, high, affinity=affinity)
            needs = _needs_in(response, plugin)
            if needs is None:
                return response

    async def score_solution(
        self, plugin: Plugin, drawn: Drawn, key: bytes, solved: jobs.Solved, deadline: float
    ) -> float:
        """The score of the state in which `solve` ended."""
        move = ToolMove(
            scenario=plugin.name,
            code=plugin.rules_version,
            instance_hash=drawn.world.hash,
            instance=generated_in(drawn.instance),
            state=solved.state,
            done=True,
            truncated=solved.truncated,
            draws_key=step_key(key, len(solved.steps)),
            folder=solved.folder,
        )
        request = GradeStepRequest(rules_version=plugin.version, tools=move)
        needs: jobs.Needs | None = jobs.NeedsHistory() if plugin.reads_history else None
        affinity = solved.folder.hex() or None
        while True:
            if isinstance(needs, jobs.NeedsChunks):
                await self._deliver(plugin, None, needs.digests, affinity, deadline)
            elif needs:
                _add_history(request.tools, "", 0, solved.steps)
            response = await self._grader.grade(
                request, deadline, *plugin.score_range, affinity=affinity
            )
            needs = _needs_in(response, plugin)
            if needs is None:
                return response.grade.score

    async def _deliver(
        self,
        plugin: Plugin,
        episode_id: str | None,
        digests: Sequence[bytes],
        affinity: str | None,
        deadline: float,
    ) -> None:
        """Sends the grader the chunks of a folder that it has asked for."""

        def send(chunks: list[bytes]) -> Awaitable[None]:
            move = ToolMove(
                scenario=plugin.name, code=plugin.rules_version, chunks=chunks, only_delivers=True
            )
            request = GradeStepRequest(rules_version=plugin.version, tools=move)
            return self._grader.deliver(request, deadline, affinity)

        await self._workspaces.pass_on(plugin, episode_id, digests, send)


def _needs_in(response: GradeStepResponse, plugin: Plugin) -> jobs.Needs | None:
    """The input that the grader asks for, or None after a grade. Raises if its code differs."""
    if response.code != plugin.rules_version:
        raise Unavailable("the grader doesn't say which code it ran: upgrade it", "grader_mismatch")
    if response.HasField("grade"):
        return None
    if response.refused:  # The grader saw the class change shared data, so we refuse it too.
        plugin.refuse(response.refused)
        plugin.check_usable()
    if response.needs_instance:
        return jobs.NeedsInstance()
    if response.needs_chunks:
        return jobs.NeedsChunks(list(response.needs_chunks))
    return jobs.NeedsHistory(response.history_start)


def _add_history(move: ToolMove, log: str, start: int, steps: list[jobs.Past]) -> None:
    move.has_history, move.log, move.history_start = True, log, start
    del move.history[:]
    for step in steps:
        exchange = move.history.add(result=step.result, is_error=step.is_error)
        exchange.call.tool, exchange.call.arguments = step.tool, step.arguments
