"""The world of the `tools` family. It only reads what an author's code did, and runs none of it."""

from collections.abc import Collection
from functools import lru_cache

from msgspec import Struct

from deskgym.runtime.jobs import Past, Played
from deskgym.runtime.pieces import joined
from deskgym.v1.episode_pb2 import Instance, Observation
from deskgym.v1.log_pb2 import Effect, Record
from deskgym.v1.tools_pb2 import Tool, ToolObservation
from env_service.worlds.world import World

# Every so often a record holds the whole state, so that no state takes more records to build.
# A large state is stored whole less often: that is costly, and its changes are small beside it.
_MAX_DEPTH, _MAX_DEPTH_IF_LARGE, _LARGE_STATE = 11, 99, 32 * 1024
# An instance this small goes with every call, which is cheaper than being asked for it.
_SMALL_INSTANCE = 1024
# A larger instance is kept only by the store and the workers, since steps seldom need it.
_KEPT_INSTANCE = 96 * 1024
_NO_STEP = Past("", "", "", False)


class ToolState(Struct, gc=False):
    """An episode of a class after `step` steps."""

    data: bytes
    """The JSON of the author's `self.state`."""
    step: int = 0
    depth: int = 0
    """How many records back the last whole state is."""
    last: Past = _NO_STEP
    images: bytes = b""
    """The last result's images, as a serialized `ToolObservation` that has nothing else."""
    trail: bytes = b""
    """For a live episode, the digest of all its calls so far."""
    folder: bytes = b""
    """For a class with a workspace, the root of its folder."""


class ToolWorld(World[ToolState]):
    task_hash = ""

    def __init__(self, instance: Instance) -> None:
        super().__init__(instance)
        made = instance.tools
        self.scenario = made.scenario
        self.offered, self._tools = _offer(tuple([it.SerializeToString() for it in made.tools[:]]))
        opening = ToolObservation(instructions=made.instructions)
        if made.images:
            opening.instruction_images.extend(made.images)
        self._opening = opening.SerializeToString()
        self.start = ToolState(made.first_state.encode(), trail=made.trail, folder=made.folder)
        self.first_folder = made.folder
        self.has_answers, self.has_fields = bool(made.answers), bool(made.fields)
        generated = made.data
        self.small_instance = generated.encode() if len(generated) <= _SMALL_INSTANCE else None

    def keep(self, digest: str, data: bytes) -> None:
        super().keep(digest, data)
        if len(data) > _KEPT_INSTANCE:
            self.data = b""

    def record(
        self, state: ToolState, tool: str, arguments: str, played: Played, record: Record
    ) -> ToolState:
        """Writes what a call did into its record, and gives the new state."""
        if played.truncated:
            record.truncated = True
        effect = record.effect
        effect.result = played.result
        if played.is_error:
            effect.is_error = True
        pieces, depth = played.state, 0
        is_all_new = len(pieces) == 1 and not pieces[0].length
        data = pieces[0].text if is_all_new else joined(pieces, state.data)
        deepest = _MAX_DEPTH_IF_LARGE if len(data) > _LARGE_STATE else _MAX_DEPTH
        if is_all_new or state.depth >= deepest or not state.step:
            effect.state.add().text = data
        else:
            effect.depth = depth = state.depth + 1
            for piece in pieces:
                effect.state.add(text=piece.text, start=piece.start, length=piece.length)
        last = Past(tool, arguments, played.result, played.is_error)
        if not played.rest:
            return ToolState(data, state.step + 1, depth, last)
        effect.MergeFromString(played.rest)
        return ToolState(
            data, state.step + 1, depth, last, images_of(effect), effect.trail, effect.folder
        )

    def replay(self, state: ToolState, record: Record) -> ToolState:
        effect = record.effect
        data = joined(effect.state, state.data)
        return ToolState(
            data,
            state.step + 1,
            effect.depth,
            past_of(record),
            images_of(effect),
            effect.trail,
            effect.folder,
        )

    def observe(self, state: ToolState, total_reward: float, done: bool) -> ToolObservation:
        seen = Observation()
        self.show(state, total_reward, done, seen)
        return seen.tools

    def show(self, state: ToolState, total_reward: float, done: bool, into: Observation) -> None:
        seen = into.tools
        seen.MergeFromString(self._opening + self._tools)
        self.show_result(state.step, state.last, state.images, done, seen)

    def show_result(
        self, step: int, of: Past | Effect, images: bytes, done: bool, into: ToolObservation
    ) -> None:
        """Fills in the parts of an observation that change with each step."""
        into.message, into.step, into.max_steps = of.result, step, self.max_steps
        if images:
            into.MergeFromString(images)
        if of.is_error:
            into.is_error = True
        if done:
            into.done = True

    def memory(self) -> int:
        held = len(self.data) + len(self._opening) + len(self._tools) + len(self.start.data)
        return 2000 + 100 * len(self.offered) + held

    def state_memory(self, before: int, state: ToolState, record: Record) -> int:
        return (
            len(state.data) + len(state.last.arguments) + len(state.last.result) + len(state.images)
        )


@lru_cache(16)
def _offer(tools: tuple[bytes, ...]) -> tuple[Collection[str], bytes]:
    """The tools' names, and a serialized observation with only the tools. Worlds share both."""
    shown = ToolObservation(tools=map(Tool.FromString, tools))
    return dict.fromkeys(tool.name for tool in shown.tools), shown.SerializeToString()


def images_of(effect: Effect) -> bytes:
    """A record's images, in the form of `ToolState.images`."""
    return ToolObservation(images=effect.images).SerializeToString() if effect.images else b""


def past_of(record: Record) -> Past:
    call, effect = record.action.tools, record.effect
    return Past(call.tool, call.arguments, effect.result, effect.is_error)
