"""Plays the `tools` family: an author's tools run in our workers, and `grade` in the grader's."""

from collections.abc import Callable, Sequence
from typing import Any

from deskgym.actions import FINISH, unknown_tool
from deskgym.authoring.draws import step_key
from deskgym.errors import (
    EnvironmentFailed,
    EpisodeLost,
    Unavailable,
)
from deskgym.runtime import jobs
from deskgym.runtime.code import CodeGone, Plugin
from deskgym.runtime.host import Host
from deskgym.service.errands import wait_for_room
from deskgym.v1.episode_pb2 import Solution
from deskgym.v1.log_pb2 import Head, Holder, Record
from env_service.class_grading import ClassGrading
from env_service.class_inputs import generated_for, history_of
from env_service.class_solving import ClassSolving
from env_service.class_starts import ClassStarts
from env_service.code_choice import also_naming, plugin_for, plugin_to_go_on
from env_service.engine import Drawn, Wanted
from env_service.episode import Episode
from env_service.episodes import Episodes
from env_service.live_episodes import LiveEpisodes
from env_service.workspaces import Workspaces, files_gone
from env_service.worlds.tools import ToolState, ToolWorld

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
        self._episodes, self._grading, self._workspaces = episodes, grading, workspaces
        self._starts = ClassStarts(episodes, workspaces, lives, secret)
        self._solving = ClassSolving(self._starts, grading, lives)
        self._other_names = other_names

    async def begin(self, wanted: Wanted, head: Head, deadline: float) -> Drawn:
        if wanted.version:
            plugin = self.host.loaded.get((wanted.name, wanted.version))
        else:
            plugin = self.host.newest.get(wanted.name)
        for _ in range(_TRIES):
            plugin = plugin or await plugin_for(self.host, wanted, self._other_names)
            key = self._starts.key_of(plugin, wanted)
            try:
                drawn = await self._starts.draw(plugin, wanted, key, deadline)
            except CodeGone:
                plugin = None
                continue
            except EnvironmentFailed as error:
                plugin.log_crash(jobs.BEGIN, error, seed=wanted.seed, split=wanted.split)
                raise
            assert isinstance(drawn.world, ToolWorld)
            head.MergeFromString(plugin.head)
            head.draws_key, head.task_hash = key, drawn.world.task_hash
            head.has_fields = drawn.world.has_fields
            if plugin.refuses_forks:
                head.holder.CopyFrom(self._holder)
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
        # The version names each code that has taken a step, as in "1+first->1+latest".
        earlier_codes, _arrow, code = episode.scenario_version.rpartition("->")
        plugin = self.host.loaded.get((world.scenario, code))
        for tried in range(_TRIES):
            if tried:  # The last try may have filled in a part of the record.
                record.ClearField("effect")
                record.truncated = False
            plugin = plugin or await plugin_to_go_on(self.host, episode, code)
            is_other_code = code != plugin.rules_version and code != plugin.former_rules_version
            try:
                played = await self._play(
                    plugin, episode, tool, record, answers, is_other_code, deadline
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
            if is_other_code:
                record.scenario_version = also_naming(episode, plugin.rules_version)
            elif earlier_codes:
                record.scenario_version = episode.scenario_version
            return state
        raise _keeps_going(world.scenario)

    async def solve(self, wanted: Wanted, deadline: float) -> Solution:
        for _ in range(_TRIES):
            try:
                plugin = await plugin_for(self.host, wanted, self._other_names)
                return await self._solving.solve(plugin, wanted, deadline)
            except CodeGone:
                continue
        raise _keeps_going(wanted.name)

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
        """Runs the call in the episode's process, or in a worker, which is sent what it lacks."""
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
        # A job prefers the worker that has its instance, history or folder from earlier jobs.
        # Any worker will do for a job that needs none of those.
        home = None if job.instance and job.history is None else episode.draws_key
        if job.folder:
            home = episode.id.encode()
        while True:
            outcome = await plugin.run(job, deadline, size, home)
            if type(outcome) is jobs.Played:
                return outcome
            if type(outcome) is jobs.NeedsInstance:
                size += world.size
                await wait_for_room(size)
                job.instance = await generated_for(self._episodes, episode)
            elif type(outcome) is jobs.NeedsChunks:
                await self._workspaces.fetch(plugin, episode.id, outcome.digests)
            else:
                plugin.reads_history = True
                job.history = await history_of(self._episodes, episode, outcome.start)


def _keeps_going(name: str) -> Unavailable:
    return Unavailable(f"the code of {name} keeps changing or dying", "environment_unavailable")
