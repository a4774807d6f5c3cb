"""Plays a class's `solve`, and has its end graded. Nothing is stored."""

from functools import partial
from typing import Any

from deskgym.errors import (
    EnvironmentFailed,
    InvalidRequest,
)
from deskgym.runtime import jobs
from deskgym.runtime.code import Plugin
from deskgym.runtime.live.seat import Seat
from deskgym.runtime.player import Point, PointLog
from deskgym.service.errands import wait_for_room
from deskgym.v1.env_service_pb2 import REFERENCE_NONE
from deskgym.v1.episode_pb2 import Action, Solution
from deskgym.v1.tools_pb2 import ToolCall
from env_service.class_grading import ClassGrading
from env_service.class_inputs import generated_in
from env_service.class_starts import ClassStarts, drawn_of, start_maker
from env_service.engine import Drawn, Wanted
from env_service.live_episodes import LiveEpisodes
from env_service.workspaces import files_gone


class ClassSolving:
    def __init__(self, starts: ClassStarts, grading: ClassGrading, lives: LiveEpisodes) -> None:
        self._starts, self._grading, self._lives = starts, grading, lives

    async def solve(self, plugin: Plugin, wanted: Wanted, deadline: float) -> Solution:
        if plugin.listing.reference == REFERENCE_NONE:
            raise InvalidRequest(f"{plugin.name} has no `solve`, so its best play is not known")
        key = self._starts.key_of(plugin, wanted)
        try:
            if plugin.is_live:
                work = partial(_solve_live, plugin, wanted, key)
                drawn, solved = await self._lives.solve(plugin, work, deadline)
            else:
                # No store has a solution's folder, so `start` has to write its files again.
                draw = self._starts.fresh if plugin.has_workspace else self._starts.shared
                drawn = await draw(plugin, wanted, key, deadline)
                solved = await _solve_in_worker(plugin, drawn, key, deadline)
        except EnvironmentFailed as error:
            plugin.log_crash(jobs.SOLVE, error, seed=wanted.seed, split=wanted.split)
            raise
        score = await self._grading.score_solution(plugin, drawn, key, solved, deadline)
        calls = [ToolCall(tool=step.tool, arguments=step.arguments) for step in solved.steps]
        return Solution(score=score, actions=[Action(tools=call) for call in calls])


async def _solve_in_worker(
    plugin: Plugin, drawn: Drawn, key: bytes, deadline: float
) -> jobs.Solved:
    world: Any = drawn.world
    await wait_for_room(world.size)
    generated, offered = generated_in(drawn.instance), list(world.offered)
    job = jobs.Solve(
        plugin.name, plugin.version, world.hash, generated, world.start.data, key, None, offered
    )
    job.folder = world.first_folder
    solved = await plugin.run(job, deadline, world.size, key)
    if not isinstance(solved, jobs.Solved):
        raise files_gone()
    return solved


async def _solve_live(
    plugin: Plugin, wanted: Wanted, key: bytes, seat: Seat
) -> tuple[Drawn, jobs.Solved]:
    begun = await seat.start(key, start_maker(plugin, wanted, key))
    point = Point.first(wanted.seed, wanted.split, begun)
    solved = await seat.solve(PointLog(point, key), jobs.SolveLive(point.offered, key))
    return drawn_of(begun), solved
