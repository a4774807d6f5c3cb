"""What the service asks of a family's world."""

from typing import Any, Protocol, TypeVar

from deskgym.v1.episode_pb2 import Instance

State = TypeVar("State")


class World(Protocol[State]):
    """One instance, ready to be played. Episodes share it, so no method changes it or a state.

    Actions, moves and observations are the family's own messages, such as `InboxAction`.
    """

    def __init__(self, instance: Instance) -> None: ...

    @property
    def start(self) -> State:
        """The state before the first step."""

    def check(self, action: Any) -> None:
        """Raise `InvalidAction`, naming the field, if the action is malformed or over a limit."""

    def advance(self, state: State, action: Any) -> State:
        """The state after a checked action. Folding a log calls only this."""

    def move(self, state: State) -> Any:
        """What the grader needs to know of the step that led to this state."""

    def observe(self, state: State, total_reward: float, done: bool) -> Any:
        """What the agent sees in this state. It may be shared, so a caller must not change it."""
