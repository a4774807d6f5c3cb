"""The world of the `tools` family. It only reads what an author's code did, and runs none of it."""

from typing import NamedTuple

from deskgym.plugins.pieces import Piece, joined
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.log_pb2 import Effect, Record
from deskgym.v1.tools_pb2 import ToolObservation
from env_service.worlds.world import World

# Every so often a record holds the whole state, so that no state takes more records to build.
# A large one is dear to store, and dwarfs those records anyway.
_MAX_DEPTH, _MAX_DEPTH_IF_LARGE, _LARGE_STATE = 11, 99, 32 * 1024
# An instance this small goes with every call, which is cheaper than being asked for it.
_SMALL_INSTANCE = 1024


class ToolState(NamedTuple):
    data: bytes
    step: int = 0
    # As in `Effect`.
    depth: int = 0
    result: str = ""
    is_error: bool = False


class ToolWorld(World[ToolState]):
    def __init__(self, instance: Instance) -> None:
        super().__init__(instance)
        made = instance.tools
        self.scenario = made.scenario
        self.offered = dict.fromkeys([tool.name for tool in made.tools[:]])
        briefing = ToolObservation(instructions=made.instructions, tools=made.tools)
        self._briefing = briefing.SerializeToString()
        self.start = ToolState(made.first_state.encode())
        self.small_instance = data.encode() if len(data := made.data) <= _SMALL_INSTANCE else None

    def instance(self) -> bytes:
        """What `generate` gave. It is seldom needed, so it isn't kept a second time."""
        return self.small_instance or Instance.FromString(self.data).tools.data.encode()

    def record(self, state: ToolState, pieces: list[Piece], effect: Effect) -> ToolState:
        """Writes a change of state into an effect that has its result. Gives the new state."""
        if len(pieces) == 1 and not pieces[0][2]:  # all new
            effect.state.add().text = data = pieces[0][0]
            return ToolState(data, state.step + 1, 0, effect.result, effect.is_error)
        data = joined(pieces, state.data)
        deepest = _MAX_DEPTH_IF_LARGE if len(data) > _LARGE_STATE else _MAX_DEPTH
        if state.depth >= deepest or not state.step:
            effect.state.add().text = data
        else:
            effect.depth = state.depth + 1
            add = effect.state.add
            for fields in pieces:
                piece = add()
                piece.text, piece.start, piece.length = fields
        return ToolState(data, state.step + 1, effect.depth, effect.result, effect.is_error)

    def replay(self, state: ToolState, record: Record) -> ToolState:
        effect = record.effect
        data = joined(((it.text, it.start, it.length) for it in effect.state), state.data)
        return ToolState(data, state.step + 1, effect.depth, effect.result, effect.is_error)

    def observe(self, state: ToolState, total_reward: float, done: bool) -> ToolObservation:
        seen = ToolObservation.FromString(self._briefing)
        self.show_result(state.step, state, done, seen)
        return seen

    def show_result(
        self, step: int, of: ToolState | Effect, done: bool, into: ToolObservation
    ) -> None:
        """All of an observation that a step changes."""
        into.message, into.is_error = of.result, of.is_error
        into.step, into.max_steps, into.done = step, self.max_steps, done

    def memory(self) -> int:
        held = len(self.data) + len(self._briefing) + len(self.start.data)
        return 2000 + 100 * len(self.offered) + held

    def state_memory(self, before: int, state: ToolState, record: Record) -> int:
        return len(state.data) + len(state.result)
