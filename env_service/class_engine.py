"""Plays the `tools` family: an author's tools run in our workers, and `grade` in the grader's."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any
from weakref import WeakValueDictionary

from deskgym.actions import FINISH, unknown_tool
from deskgym.authoring.definition import empty_split
from deskgym.authoring.draws import instance_key, step_key
from deskgym.errors import (
    EnvironmentFailed,
    InvalidRequest,
    Unavailable,
    UnknownScenario,
    quoted,
)
from deskgym.runtime import jobs
from deskgym.runtime.code import REFUSED, CodeGone, Plugin
from deskgym.runtime.host import Host
from deskgym.service.errands import new_answer, wait_for_room
from deskgym.v1.env_service_pb2 import REFERENCE_NONE
from deskgym.v1.episode_pb2 import Action, Grade, Instance, Solution
from deskgym.v1.grader_service_pb2 import GradeStepRequest, GradeStepResponse
from deskgym.v1.log_pb2 import Head, Record
from deskgym.v1.tools_pb2 import ToolCall, ToolMove
from env_service.engine import Drawn, Wanted
from env_service.episode import Episode
from env_service.episodes import Episodes
from env_service.grader import Grader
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
        grader: Grader,
        secret: str,
        other_names: Callable[[], list[str]],
    ) -> None:
        """`other_names` gives the typed scenarios, for the hint at a mistyped name."""
        self.host = host
        self._episodes, self._grader, self._secret = episodes, grader, secret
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
            plugin = plugin or await self._plugin_for(wanted)
            key = self._key(plugin, wanted)
            try:
                drawn = await self._shared_draw(plugin, wanted, key, deadline)
            except CodeGone:
                plugin = None
                continue
            assert isinstance(drawn.world, ToolWorld)
            head.rules_version, head.scenario_version = plugin.version, plugin.rules_version
            head.draws_key, head.grader = key, _AUTHORS_GRADE
            head.task_hash, head.timeout_seconds = drawn.world.task_hash, plugin.timeout
            return drawn
        raise _keeps_going(wanted.name)

    async def step(self, episode: Episode, record: Record, deadline: float) -> ToolState:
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
            plugin = plugin or await self._plugin_to_go_on(episode, code)
            is_other = code != plugin.rules_version and code != plugin.former_rules_version
            try:
                state, ended = await self._play(plugin, episode, tool, record, is_other, deadline)
                grade = await self._grade_step(plugin, episode, state, ended, deadline)
            except CodeGone:
                plugin = None
                continue
            except EnvironmentFailed as error:
                if error.reason == "environment_refused" and REFUSED in str(error):
                    plugin.refuse(str(error))  # The grader may have seen it. The listing shows it.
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
            if ended:
                grade.terminated = True
            record.grade.CopyFrom(grade)
            if is_other:
                record.scenario_version = _also_naming(episode, plugin.rules_version)
            elif earlier_codes:
                record.scenario_version = episode.scenario_version
            return state
        raise _keeps_going(world.scenario)

    async def solve(self, wanted: Wanted, deadline: float) -> Solution:
        for _ in range(_TRIES):
            try:
                return await self._solve(await self._plugin_for(wanted), wanted, deadline)
            except CodeGone:
                continue
        raise _keeps_going(wanted.name)

    # Which code

    async def _plugin_for(self, wanted: Wanted) -> Plugin:
        name, version = wanted.name, wanted.version
        number, has_hash, _ = version.partition("+")
        if version and not (number.isascii() and number.isdigit() and len(number) <= 10):
            raise UnknownScenario(f"{quoted(version)} is no version: use one such as {name}@1")
        plugin = await self.host.find(name, int(number) if version else None)
        if has_hash:
            plugin = self.host.loaded.get((name, version))
        if plugin:
            return plugin
        if name in self.host.newest:
            has = {it.rules_version for it in self.host.loaded.values() if it.name == name}
            raise UnknownScenario(
                f"{name} has no version {version[:40]}: use {', '.join(sorted(has))}"
            )
        nearest = get_close_matches(
            name[:200].lower(), [*self._other_names(), *self.host.newest], 3, 0
        )
        message = f"unknown scenario {quoted(name)}: try {', '.join(nearest)}"
        if self.host.failures:
            message += " (an environment failed to load: see the log)"
        raise UnknownScenario(message)

    async def _plugin_to_go_on(self, episode: Episode, code: str) -> Plugin:
        """The code that took the episode's last step, or else today's of the same version."""
        world: Any = episode.world
        name, version = world.scenario, episode.rules_version
        plugin = await self.host.find_code(name, code) or await self.host.find(name, version)
        if plugin is None:
            raise EnvironmentFailed(
                f"the environment service has no version {version} of {name}: add that class to"
                " --environments",
                "environment_refused",
            )
        return plugin

    # Beginning

    def _key(self, plugin: Plugin, wanted: Wanted) -> bytes:
        size = plugin.sizes[wanted.split]
        if size == 0:
            raise empty_split(plugin.name, wanted.split)
        return instance_key(plugin.name, wanted.seed, wanted.split, size, self._secret)

    async def _shared_draw(
        self, plugin: Plugin, wanted: Wanted, key: bytes, deadline: float
    ) -> Drawn:
        if not plugin.is_deterministic:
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
        drawn = None
        try:
            drawn = await self._draw(plugin, wanted, key, deadline)
            self._drawn[name] = drawn.world  # type: ignore[assignment]
            return drawn
        finally:
            del self._drawing[name]
            for answer in waiting:
                if not answer.done():
                    answer.set_result(drawn)

    async def _draw(self, plugin: Plugin, wanted: Wanted, key: bytes, deadline: float) -> Drawn:
        job = jobs.Begin(plugin.name, plugin.version, wanted.seed, wanted.split, key)
        try:
            begun: jobs.Begun = await plugin.run(jobs.BEGIN, job, deadline, home=key)
        except EnvironmentFailed as error:
            plugin.log_crash(jobs.BEGIN, error, seed=wanted.seed, split=wanted.split)
            raise
        world: Any = stored_world(begun.instance_hash, begun.instance)
        world.task_hash = begun.task_hash
        return Drawn(world, begun.instance)

    # Stepping

    async def _play(
        self,
        plugin: Plugin,
        episode: Episode,
        tool: str,
        record: Record,
        is_from_other_code: bool,
        deadline: float,
    ) -> tuple[ToolState, bool]:
        """Runs the record's call, and fills in its effect. Also gives whether the episode ended."""
        if tool not in plugin.kinds:
            raise EnvironmentFailed(
                f"{plugin.name} no longer has the tool {tool}", "environment_refused"
            )
        world: Any = episode.world
        before: ToolState = episode.state
        arguments, number = record.action.tools.arguments, episode.length + 1
        job = jobs.Play(
            plugin.name,
            plugin.version,
            world.hash,
            world.small_instance,
            before.data,
            step_key(episode.draws_key, number),
            await self._history(episode) if plugin.reads_history else None,
            tool,
            arguments,
            number == world.max_steps,
            is_from_other_code,
        )
        size = episode.state_memory
        # Any worker will do for a job that brings all that it needs.
        home = None if job.instance and job.history is None else episode.draws_key
        while True:
            outcome = await plugin.run(tool, job, deadline, size, home)
            if type(outcome) is jobs.Played:
                return world.record(before, tool, arguments, outcome, record.effect), outcome.ended
            if type(outcome) is jobs.NeedsInstance:
                await wait_for_room(size := size + world.size)
                job.instance = await self._generated(episode)
            else:
                plugin.reads_history = True
                job.history = await self._history(episode, outcome.start)

    async def _grade_step(
        self, plugin: Plugin, episode: Episode, state: ToolState, ended: bool, deadline: float
    ) -> Grade:
        world: Any = episode.world
        number = episode.length + 1
        done = ended or number == world.max_steps
        request = self._grader.request(episode, plugin.version)
        move = request.tools
        move.scenario, move.code = plugin.name, plugin.rules_version
        needs: jobs.Needs | None = None
        if done or not plugin.is_graded_at_end:
            move.instance_hash, move.state, move.done = world.hash, state.data, done
            move.draws_key = step_key(episode.draws_key, number)
            if world.small_instance:
                move.instance = world.small_instance
            elif world.data and (number == 1 or plugin.is_graded_at_end):  # its first grade
                move.instance = await self._generated(episode)
            if plugin.reads_history:
                needs = jobs.NeedsHistory(0 if plugin.is_graded_at_end else max(0, number - 2))
        while True:
            if isinstance(needs, jobs.NeedsInstance):
                await wait_for_room(len(state.data) + world.size)
                move.instance = await self._generated(episode)
            elif needs:
                plugin.reads_history = True
                history = await self._history(episode, needs.start)
                _add_history(move, history.log, history.start, [*history.steps, state.last])
            response = await self._grader.grade(request, deadline)
            needs = _needs_in(response, plugin)
            if needs is None:
                return response.grade

    async def _generated(self, episode: Episode) -> bytes:
        data = episode.world.data or await (await self._episodes.load(episode.id)).instance()
        return _generated_in(data)

    async def _history(self, episode: Episode, start: int | None = None) -> jobs.History:
        """The stored steps from `start` on. By default only the last, which is in memory."""
        log, last = f"{episode.id}/{episode.serial}", max(0, episode.length - 1)
        if start is None or start >= last:
            return jobs.History(log, last, [episode.state.last] if episode.length else [])
        stored = await self._episodes.load(episode.id)
        return jobs.History(log, start, await stored.past(start, episode.length))

    # Solving

    async def _solve(self, plugin: Plugin, wanted: Wanted, deadline: float) -> Solution:
        if plugin.listing.reference == REFERENCE_NONE:
            raise InvalidRequest(f"{plugin.name} has no `solve`, so its best play is not known")
        key = self._key(plugin, wanted)
        drawn = await self._shared_draw(plugin, wanted, key, deadline)
        world: Any = drawn.world
        await wait_for_room(world.size)
        generated = _generated_in(drawn.instance)
        job = jobs.Solve(
            plugin.name,
            plugin.version,
            world.hash,
            generated,
            world.start.data,
            key,
            None,
            list(world.offered),
        )
        try:
            solved: jobs.Solved = await plugin.run(jobs.SOLVE, job, deadline, world.size, key)
        except EnvironmentFailed as error:
            plugin.log_crash(jobs.SOLVE, error, seed=wanted.seed, split=wanted.split)
            raise
        move = ToolMove(
            scenario=plugin.name,
            code=plugin.rules_version,
            instance_hash=world.hash,
            instance=generated,
            state=solved.state,
            done=True,
            draws_key=step_key(key, len(solved.steps)),
        )
        request = GradeStepRequest(rules_version=plugin.version, tools=move)
        response = None
        if not plugin.reads_history:
            response = await self._grader.grade(request, deadline)
        if response is None or _needs_in(response, plugin):
            _add_history(request.tools, "", 0, solved.steps)
            response = await self._grader.grade(request, deadline)
            _needs_in(response, plugin)
        calls = [ToolCall(tool=step.tool, arguments=step.arguments) for step in solved.steps]
        return Solution(score=response.grade.score, actions=[Action(tools=call) for call in calls])


def _generated_in(instance: bytes) -> bytes:
    """The JSON that `generate` gave, from an instance as a store keeps it."""
    return Instance.FromString(instance).tools.data.encode()


def _needs_in(response: GradeStepResponse, plugin: Plugin) -> jobs.Needs | None:
    """What the grader lacks, if anything. Raises unless it says that it has the same code."""
    if response.code != plugin.rules_version:
        raise Unavailable("the grader doesn't say which code it ran: upgrade it", "grader_mismatch")
    if response.HasField("grade"):
        return None
    if response.needs_instance:
        return jobs.NeedsInstance()
    return jobs.NeedsHistory(response.history_start)


def _add_history(move: ToolMove, log: str, start: int, steps: list[jobs.Past]) -> None:
    move.has_history, move.log, move.history_start = True, log, start
    del move.history[:]
    for step in steps:
        exchange = move.history.add(result=step.result, is_error=step.is_error)
        exchange.call.tool, exchange.call.arguments = step.tool, step.arguments


def _also_naming(episode: Episode, code: str) -> str:
    """The code that the episode began with, any other that it has had, and last this one."""
    first, *others = episode.scenario_version.split("->")
    return "->".join([first, *(other for other in others if other not in (first, code)), code])


def _keeps_going(name: str) -> Unavailable:
    return Unavailable(f"the code of {name} keeps changing or dying", "environment_unavailable")
