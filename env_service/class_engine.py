"""Plays the `tools` family: an author's tools run in our workers, and `grade` in the grader's."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from deskgym.actions import FINISH, unknown_tool
from deskgym.authoring.definition import empty_split
from deskgym.authoring.draws import instance_key, step_key
from deskgym.errors import (
    EnvironmentFailed,
    EpisodeLost,
    InvalidRequest,
    Unavailable,
)
from deskgym.limits import MAX_TIMEOUT
from deskgym.runtime import jobs
from deskgym.runtime.code import CodeGone, Plugin
from deskgym.runtime.host import Host
from deskgym.runtime.live.seat import MakeStart, Seat
from deskgym.runtime.player import Point, PointLog
from deskgym.service.errands import new_answer, wait_for_room
from deskgym.v1.env_service_pb2 import REFERENCE_NONE
from deskgym.v1.episode_pb2 import Action, Solution
from deskgym.v1.log_pb2 import Head, Holder, Record
from deskgym.v1.tools_pb2 import ToolCall
from env_service.class_grading import ClassGrading
from env_service.class_inputs import generated_for, generated_in, history_of
from env_service.code_choice import also_naming, plugin_for, plugin_to_go_on
from env_service.engine import Drawn, Wanted
from env_service.episode import Episode
from env_service.episodes import Episodes, id_taken
from env_service.live_episodes import LiveEpisodes
from env_service.workspaces import Workspaces, files_gone
from env_service.worlds.shared import stored_world
from env_service.worlds.tools import ToolState, ToolWorld

# A class is scored by its own `grade`, whatever judge the grader has.
_AUTHORS_GRADE = "rubrics"
# How often a call starts again because its code has gone, before the caller is told to retry.
_TRIES = 3


class ClassEngine:
    def __init__(
        self,
        host: Host,
        episodes: Episodes,
        grading: ClassGrading,
        workspaces: Workspaces,
        lives: LiveEpisodes,
        holder: Holder,
        secret: str,
        other_names: Callable[[], list[str]],
    ) -> None:
        """`holder` is this service, and `other_names` gives the typed scenarios."""
        self.host, self._lives, self._holder = host, lives, holder
        self._episodes, self._secret = episodes, secret
        self._grading, self._workspaces = grading, workspaces
        self._other_names = other_names
        # The rollouts of a group ask for one instance at about the same time, and share it.
        self._drawing: dict[tuple[str, bytes], list[Any]] = {}
        self._drawn: WeakValueDictionary[tuple[str, bytes], ToolWorld] = WeakValueDictionary()

    async def begin(self, wanted: Wanted, head: Head, deadline: float) -> Drawn:
        if wanted.version:
            plugin = self.host.loaded.get((wanted.name, wanted.version))
        else:
            plugin = self.host.newest.get(wanted.name)
        for _ in range(_TRIES):
            plugin = plugin or await plugin_for(self.host, wanted, self._other_names)
            key = self._key(plugin, wanted)
            try:
                if plugin.is_live:
                    drawn = await self._start_live(plugin, wanted, key, deadline)
                else:
                    drawn = await self._shared_draw(plugin, wanted, key, deadline)
                    if plugin.has_workspace:
                        drawn = await self._with_folder_kept(plugin, wanted, drawn, key, deadline)
            except CodeGone:
                plugin = None
                continue
            except EnvironmentFailed as error:
                plugin.log_crash(jobs.BEGIN, error, seed=wanted.seed, split=wanted.split)
                raise
            assert isinstance(drawn.world, ToolWorld)
            head.rules_version, head.scenario_version = plugin.version, plugin.rules_version
            head.draws_key, head.grader = key, _AUTHORS_GRADE
            head.task_hash, head.timeout_seconds = drawn.world.task_hash, plugin.timeout
            if plugin.has_more_for_heads:
                self._describe(plugin, head)
            head.has_fields = drawn.world.has_fields
            return drawn
        raise _keeps_going(wanted.name)

    async def step(
        self, episode: Episode, record: Record, answers: bytes | None, deadline: float
    ) -> ToolState:
        world: Any = episode.world
        call = record.action.tools
        tool = call.tool
        if tool not in world.offered and tool != FINISH.tool:
            raise unknown_tool(tool, world.offered)
        earlier_codes, _arrow, code = episode.scenario_version.rpartition("->")
        plugin = self.host.loaded.get((world.scenario, code))
        for tried in range(_TRIES):
            if tried:
                record.ClearField("effect")
                record.truncated = False
            plugin = plugin or await plugin_to_go_on(self.host, episode, code)
            is_other = code != plugin.rules_version and code != plugin.former_rules_version
            try:
                played = await self._play(
                    plugin, episode, tool, record, answers, is_other, deadline
                )
                state: ToolState = world.record(episode.state, tool, call.arguments, played, record)
                new_chunks: Sequence[bytes] | None = ()
                if plugin.has_workspace and state.folder != episode.state.folder:
                    new_chunks = await self._workspaces.keep(plugin, episode.id, state.folder)
                if new_chunks is None:
                    raise files_gone()
                graded = await self._grading.grade_step(
                    plugin, episode, state, played, new_chunks, deadline
                )
            except CodeGone:
                plugin = None
                continue
            except (EnvironmentFailed, EpisodeLost) as error:
                step_id, shown = f"{episode.id}/{episode.length}", f"{tool} {call.arguments[:500]}"
                plugin.log_crash(tool, error, step_id=step_id, seed=episode.seed, call=shown)
                raise
            except Unavailable as error:
                if error.reason != "grader_mismatch":
                    raise
                # The grader may have been restarted, and lost the code that a reload replaced.
                current = await self.host.find(world.scenario, episode.rules_version)
                if current in (plugin, None):
                    raise
                plugin = current
                continue
            record.grade.CopyFrom(graded.grade)
            if played.ended:
                record.grade.terminated = True
            if plugin.asks_models:
                record.effect.grade_answers.extend(graded.answers)
            if is_other:
                record.scenario_version = also_naming(episode, plugin.rules_version)
            elif earlier_codes:
                record.scenario_version = episode.scenario_version
            return state
        raise _keeps_going(world.scenario)

    async def solve(self, wanted: Wanted, deadline: float) -> Solution:
        for _ in range(_TRIES):
            try:
                return await self._solve(
                    await plugin_for(self.host, wanted, self._other_names), wanted, deadline
                )
            except CodeGone:
                continue
        raise _keeps_going(wanted.name)

    # Beginning

    def _key(self, plugin: Plugin, wanted: Wanted) -> bytes:
        size = plugin.sizes[wanted.split]
        if size == 0:
            raise empty_split(plugin.name, wanted.split)
        return instance_key(plugin.name, wanted.seed, wanted.split, size, self._secret)

    async def _shared_draw(
        self, plugin: Plugin, wanted: Wanted, key: bytes, deadline: float
    ) -> Drawn:
        if not plugin.can_replay or wanted.answers is not None:
            return await self._draw(plugin, wanted, key, deadline)
        plugin.check_usable()
        name = plugin.rules_version, key
        world = self._drawn.get(name)
        if world and (instance := world.data or await self._episodes.instance_of(world)):
            return Drawn(world, instance)
        if name in self._drawing:
            self._drawing[name].append(answer := new_answer())
            return await answer or await self._draw(plugin, wanted, key, deadline)
        waiting = self._drawing[name] = []
        shared = None
        try:
            drawn = await self._draw(plugin, wanted, key, deadline)
            assert isinstance(drawn.world, ToolWorld)
            if not drawn.world.has_answers:  # Each rollout gets its own words from a model.
                shared, self._drawn[name] = drawn, drawn.world
            return drawn
        finally:
            del self._drawing[name]
            for answer in waiting:
                if not answer.done():
                    answer.set_result(shared)

    async def _draw(self, plugin: Plugin, wanted: Wanted, key: bytes, deadline: float) -> Drawn:
        job = jobs.Begin(
            plugin.name, plugin.version, wanted.seed, wanted.split, key, wanted.answers
        )
        return _drawn_of(await plugin.run(jobs.BEGIN, job, deadline, home=key))

    async def _with_folder_kept(
        self, plugin: Plugin, wanted: Wanted, drawn: Drawn, key: bytes, deadline: float
    ) -> Drawn:
        for _ in range(_TRIES):
            root = drawn.world.first_folder
            if not root or await self._workspaces.keep(plugin, wanted.episode_id, root) is not None:
                return drawn
            # The draw was an old one, so `start` has to write its files again.
            self._drawn.pop((plugin.rules_version, key), None)
            drawn = await self._shared_draw(plugin, wanted, key, deadline)
        raise files_gone()

    async def _start_live(
        self, plugin: Plugin, wanted: Wanted, key: bytes, deadline: float
    ) -> Drawn:
        # A reset that is sent again must neither run `start` again nor disturb the process.
        if stored := await self._episodes.find(wanted.episode_id):
            if stored.head.draws_key != key:
                raise id_taken(wanted.episode_id)
            return Drawn(await stored.world(), await stored.instance())
        make_start = _start_maker(plugin, wanted, key)
        return _drawn_of(
            await self._lives.start(plugin, wanted.episode_id, key, make_start, deadline)
        )

    def _describe(self, plugin: Plugin, head: Head) -> None:
        listing = plugin.listing
        if listing.HasField("score_range"):
            head.score_range.CopyFrom(listing.score_range)
        head.models.update(listing.models)
        if listing.refuses_forks:
            head.holder.CopyFrom(self._holder)

    # Stepping

    async def _play(
        self,
        plugin: Plugin,
        episode: Episode,
        tool: str,
        record: Record,
        answers: bytes | None,
        is_from_other_code: bool,
        deadline: float,
    ) -> jobs.Played:
        if tool not in plugin.kinds:
            raise EnvironmentFailed(
                f"{plugin.name} no longer has the tool {tool}", "environment_refused"
            )
        world: Any = episode.world
        before: ToolState = episode.state
        arguments, number = record.action.tools.arguments, episode.length + 1
        key, is_last = step_key(episode.draws_key, number), number == world.max_steps
        if plugin.is_live != bool(before.trail):
            raise EnvironmentFailed(
                f"{plugin.name} has changed between Environment and LiveEnvironment: load the"
                " earlier code to finish the episode",
                "environment_refused",
            )
        if before.folder and not plugin.has_workspace:
            raise EnvironmentFailed(
                f"{plugin.name} no longer has a Workspace: load the earlier code to finish the"
                " episode",
                "environment_refused",
            )
        if plugin.is_live:
            turn = jobs.Turn(tool, arguments, key, is_last, answers)
            return await self._lives.play(plugin, episode, turn, deadline)
        job = jobs.Play(
            plugin.name,
            plugin.version,
            world.hash,
            world.small_instance,
            before.data,
            key,
            await history_of(self._episodes, episode) if plugin.reads_history else None,
            tool,
            arguments,
            is_last,
            is_from_other_code,
            answers,
            before.folder,
        )
        size = episode.state_memory
        # Any worker will do for a job that brings all that it needs.
        home = None if job.instance and job.history is None else episode.draws_key
        if job.folder:
            home = episode.id.encode()
        while True:
            outcome = await plugin.run(tool, job, deadline, size, home)
            if type(outcome) is jobs.Played:
                return outcome
            if type(outcome) is jobs.NeedsInstance:
                await wait_for_room(size := size + world.size)
                job.instance = await generated_for(self._episodes, episode)
            elif type(outcome) is jobs.NeedsChunks:
                await self._workspaces.fetch(plugin, episode.id, outcome.digests)
            else:
                plugin.reads_history = True
                job.history = await history_of(self._episodes, episode, outcome.start)

    # Solving

    async def _solve(self, plugin: Plugin, wanted: Wanted, deadline: float) -> Solution:
        if plugin.listing.reference == REFERENCE_NONE:
            raise InvalidRequest(f"{plugin.name} has no `solve`, so its best play is not known")
        key = self._key(plugin, wanted)
        try:
            if plugin.is_live:
                work = partial(_solve_live, plugin, wanted, key)
                drawn, solved = await self._lives.solve(plugin, work, deadline)
            else:
                # No store has a solution's folder, so `start` has to write its files again.
                draw = self._draw if plugin.has_workspace else self._shared_draw
                drawn = await draw(plugin, wanted, key, deadline)
                solved = await _solve_in_worker(plugin, drawn, key, deadline)
        except EnvironmentFailed as error:
            plugin.log_crash(jobs.SOLVE, error, seed=wanted.seed, split=wanted.split)
            raise
        score = await self._grading.score_solution(plugin, drawn, key, solved, deadline)
        calls = [ToolCall(tool=step.tool, arguments=step.arguments) for step in solved.steps]
        return Solution(score=score, actions=[Action(tools=call) for call in calls])


def _drawn_of(begun: jobs.Begun) -> Drawn:
    world: Any = stored_world(begun.instance_hash, begun.instance)
    world.task_hash = begun.task_hash
    return Drawn(world, begun.instance)


def _start_maker(plugin: Plugin, wanted: Wanted, key: bytes) -> MakeStart:
    """`generate` runs in a worker, since a replay has the instance and won't run it again."""

    async def make_start() -> jobs.Start:
        job = jobs.Generate(plugin.name, plugin.version, wanted.seed, wanted.split, key)
        generated = await plugin.run(jobs.BEGIN, job, time.monotonic() + MAX_TIMEOUT)
        return jobs.Start(plugin.name, plugin.version, generated.instance, key, wanted.answers)

    return make_start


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
    solved = await plugin.run(jobs.SOLVE, job, deadline, world.size, key)
    if not isinstance(solved, jobs.Solved):
        raise files_gone()
    return solved


async def _solve_live(
    plugin: Plugin, wanted: Wanted, key: bytes, seat: Seat
) -> tuple[Drawn, jobs.Solved]:
    begun = await seat.start(key, _start_maker(plugin, wanted, key))
    point = Point.first(wanted.seed, wanted.split, begun)
    solved = await seat.solve(PointLog(point, key), jobs.SolveLive(point.offered, key))
    return _drawn_of(begun), solved


def _keeps_going(name: str) -> Unavailable:
    return Unavailable(f"the code of {name} keeps changing or dying", "environment_unavailable")
