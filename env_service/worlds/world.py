"""A world is one instance, ready to be played: it knows how states move and what an agent sees."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from deskgym.v1.episode_pb2 import Instance, Observation
from deskgym.v1.log_pb2 import Record

State = TypeVar("State")

# Memory for each byte of a typed instance or action, fitted to the growth of a process.
_BYTES_PER_BYTE = 5


class World(ABC, Generic[State]):
    """Episodes of one instance share its world, so no method changes it or a state."""

    start: State
    """The state before the first step."""
    data: bytes
    """The instance as a store keeps it. Empty if it is too large to keep in memory."""
    size: int
    hash: str
    stored_with = ""
    """The id of an episode whose log has the instance."""
    first_folder = b""
    """For a class with a workspace, the root of the folder that `start` left."""

    def __init__(self, instance: Instance) -> None:
        self.family: str = instance.WhichOneof("family") or ""
        self.rules = instance.rules
        self.max_steps = instance.max_steps

    def keep(self, digest: str, data: bytes) -> None:
        self.hash, self.data, self.size = digest, data, len(data)

    def show(self, state: State, total_reward: float, done: bool, into: Observation) -> None:
        getattr(into, self.family).CopyFrom(self.observe(state, total_reward, done))

    @abstractmethod
    def replay(self, state: State, record: Record) -> State:
        """The state after a stored step."""

    @abstractmethod
    def observe(self, state: State, total_reward: float, done: bool) -> Any:
        """The family's observation. It may be shared, so a caller must not change it."""

    @abstractmethod
    def memory(self) -> int:
        """About how many bytes the world takes."""

    @abstractmethod
    def state_memory(self, before: int, state: State, record: Record) -> int:
        """About how many bytes a state takes, from how many it took before the record's step."""


class TypedWorld(World[State]):
    """A pure function of its actions, which are the family's own messages, as are its moves."""

    @abstractmethod
    def check(self, action: Any) -> None:
        """Raise `InvalidAction`, naming the field, if the action is malformed or over a limit."""

    @abstractmethod
    def advance(self, state: State, action: Any) -> State:
        """The state after a checked action."""

    @abstractmethod
    def move(self, state: State) -> Any:
        """What the grader needs to know of the step that led to this state."""

    def replay(self, state: State, record: Record) -> State:
        return self.advance(state, getattr(record.action, self.family))

    def memory(self) -> int:
        return 8000 + _BYTES_PER_BYTE * len(self.data)

    def state_memory(self, before: int, state: State, record: Record) -> int:
        return before + _BYTES_PER_BYTE * record.action.ByteSize()
