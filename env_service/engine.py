"""What the servicer asks of a family's code, wherever that code runs."""

from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from deskgym.v1.episode_pb2 import Solution
from deskgym.v1.log_pb2 import Head, Record
from env_service.episode import Episode
from env_service.scenarios.source import SplitName
from env_service.worlds.world import World


class Wanted(Struct):
    """The instance that a reset or a solve names."""

    name: str
    version: str
    """What follows an `@` in the request, if anything."""
    seed: int
    split: SplitName
    episode_id: str = ""
    answers: bytes | None = None
    """Serialized `ModelAnswers`, if an operator has given those of an earlier play."""


class Drawn(NamedTuple):
    world: World[Any]
    instance: bytes
    """As a store keeps it."""


class Engine(Protocol):
    """`TypedEngine` runs our own families in the event loop, and `ClassEngine` classes in workers.

    What an agent observes of a state is up to the episode's `World`.
    """

    async def begin(self, wanted: Wanted, head: Head, deadline: float) -> Drawn:
        """Makes the instance, and notes in the head which rules and which grader it is for."""

    async def step(
        self, episode: Episode, record: Record, answers: bytes | None, deadline: float
    ) -> Any:
        """Plays the record's action, has it graded, and fills in the record. Gives the new state.

        Nothing is written yet. `answers` is as in `Wanted`.
        """

    async def solve(self, wanted: Wanted, deadline: float) -> Solution: ...
