"""Plays the `tools` family: an author's tools run in our workers, and `grade` in the grader's."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from deskgym.actions import FINISH, unknown_tool
from deskgym.authoring.draws import instance_key, step_key
from deskgym.errors import EnvironmentFailed, InvalidRequest
from deskgym.limits import MAX_HISTORY_BYTES
from deskgym.plugins.host import Host, NeedsMore
from deskgym.plugins.messages import BEGIN, SOLVE, Past, Plugin, Position
from deskgym.v1.env_service_pb2 import REFERENCE_NONE, Scenario
from deskgym.v1.episode_pb2 import Action, Grade, Solution
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from deskgym.v1.log_pb2 import Record
from deskgym.v1.tools_pb2 import ToolCall
from env_service.episode import Episode
from env_service.episodes import Episodes
from env_service.grader import Grader
from env_service.stored import read_record
from env_service.worlds.shared import stored_world
from env_service.worlds.tools import ToolState, ToolWorld


class Plugins:
    def __init__(self, host: Host, episodes: Episodes, grader: Grader, secret: str) -> None:
        self.host = host
        self._episodes, self._grader, self._secret = episodes, grader, secret
        # The rollouts of a group ask for one instance at about the same time.
        self._drawing: dict[tuple[str, bytes], asyncio.Event] = {}
        self._drawn: WeakValueDictionary[tuple[str, bytes], ToolWorld] = WeakValueDictionary()
        # Async tools that have read the history. To be asked for it would repeat their work.
        self._read_history: set[tuple[str, str]] = set()

    def key(self, scenario: Scenario, seed: int, split: str) -> bytes:
        size = scenario.test_size if split == "test" else scenario.train_size
        return instance_key(scenario.name, seed, split, size, self._secret)

    async def draw(
        self, plugin: Plugin, scenario: Scenario, seed: int, split: str, key: bytes, deadline: float
    ) -> ToolWorld:
        name = scenario.rules_version, key
        if others := self._drawing.get(name):
            await others.wait()
        if world := self._drawn.get(name):
            return world
        if not (scenario.nondeterministic or others):
            self._drawing[name] = asyncio.Event()
        try:
            world = _world(await self.host.run(plugin, BEGIN, 0, deadline, seed, split, key))
            if not scenario.nondeterministic:
                self._drawn[name] = world
            return world
        finally:
            if not others and (waiting := self._drawing.pop(name, None)):
                waiting.set()

    async def play(
        self, episode: Episode, world: ToolWorld, record: Record, deadline: float
    ) -> ToolState:
        """Runs the record's call, and fills in its effect and its grade."""
        call, effect = record.action.tools, record.effect
        tool, arguments = call.tool, call.arguments
        if tool not in world.offered and tool != FINISH.tool:
            raise unknown_tool(tool, world.offered)
        plugin = await self.host.find(world.scenario, episode.rules_version)
        before, number = episode.state, episode.length + 1
        key, is_last = step_key(episode.draws_key, number), number == world.max_steps
        instance = world.small_instance
        past = await self._past(episode) if (plugin.name, tool) in self._read_history else None
        while True:
            at: Position = world.hash, instance, before.data, key, past
            size = len(before.data) + len(arguments) + len(instance or b"")
            try:
                outcome = await self.host.run(plugin, tool, size, deadline, at, arguments, is_last)
                break
            except NeedsMore as needs:
                if needs.is_instance:
                    instance = world.instance()
                    continue
                if tool in plugin.waits:
                    self._read_history.add((plugin.name, tool))
                past = await self._past(episode)
        result, is_error, ended, pieces = outcome
        effect.result, effect.is_error = result, is_error
        state = world.record(before, pieces, effect)

        async def history() -> Past:
            earlier = await self._past(episode) if past is None else past
            return [*earlier, (tool, arguments, result, is_error)]

        request = self._grader.request(episode, episode.rules_version)
        _describe_move(request, world, state.data, ended or is_last, key)
        (grade := record.grade).CopyFrom(await self._grade(request, world, history, deadline))
        grade.terminated = ended
        return state

    async def solve(
        self, plugin: Plugin, scenario: Scenario, seed: int, split: str, deadline: float
    ) -> Solution:
        if scenario.reference == REFERENCE_NONE:
            raise InvalidRequest(f"{scenario.name} has no `solve`, so its best play is not known")
        key = self.key(scenario, seed, split)
        made, past, state = await self.host.run(plugin, SOLVE, 0, deadline, seed, split, key)
        world = _world(made)
        request = GradeStepRequest(rules_version=plugin.version)
        _describe_move(request, world, state, True, step_key(key, len(past)))
        grade = await self._grade(request, world, lambda: asyncio.sleep(0, past), deadline)
        actions = [Action(tools=ToolCall(tool=tool, arguments=text)) for tool, text, *_ in past]
        return Solution(score=grade.score, actions=actions)

    async def _grade(
        self,
        request: GradeStepRequest,
        world: ToolWorld,
        history: Callable[[], Awaitable[Past]],
        deadline: float,
    ) -> Grade:
        move = request.tools
        if request.step <= 1 or world.small_instance:
            move.instance = world.instance()
        while True:
            try:
                return await self._grader.grade(request, deadline)
            except NeedsMore as needs:
                if needs.is_instance:
                    move.instance = world.instance()
                    continue
                move.has_history = True
                for tool, arguments, result, is_error in await history():
                    call = ToolCall(tool=tool, arguments=arguments)
                    move.history.add(call=call, result=result, is_error=is_error)

    async def _past(self, episode: Episode) -> Past:
        stored, past, size = await self._episodes.load(episode.id), [], 0
        async for records in stored.pages(0, min(episode.length, stored.length)):
            for data in records:
                record = read_record(episode.id, data)
                call, effect = record.action.tools, record.effect
                past.append((call.tool, call.arguments, result := effect.result, effect.is_error))
                size += call.ByteSize() + len(result.encode())
            if size > MAX_HISTORY_BYTES:
                raise EnvironmentFailed(
                    f"`self.history` can't be read once it is over {MAX_HISTORY_BYTES} bytes"
                )
        return past


def _world(made: tuple[str, bytes]) -> ToolWorld:
    world = stored_world(*made)
    assert isinstance(world, ToolWorld)
    return world


def _describe_move(
    request: GradeStepRequest, world: ToolWorld, state: bytes, done: bool, key: bytes
) -> None:
    move = request.tools
    move.scenario, move.instance_hash = world.scenario, world.hash
    move.state, move.done, move.draws_key = state, done, key
