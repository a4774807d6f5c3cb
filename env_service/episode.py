"""An episode at one point of its log: a head, folded over a record for each step."""

from typing import Any, Self

from msgspec import Struct

from deskgym.families.rules import RULES_VERSIONS
from deskgym.v1.log_pb2 import Head, Holder, Record
from env_service.worlds.world import World


class Episode(Struct, frozen=True):
    """An episode after some number of steps: as little as the next step needs. It never changes."""

    id: str
    serial: int
    seed: int
    world: World[Any]
    grader: str
    draws_key: bytes
    rules_version: int
    """The version of the rules that the episode began with."""
    graded_by: int
    """The version of the rules that graded its last step."""
    scenario_version: str
    """The version as results name it, with the hash of each code that has taken a step."""
    holder: Holder | None
    """For a live episode that can't be replayed, the service that has its process."""
    state: Any
    length: int = 0
    total_reward: float = 0.0
    score: float = 0.0
    terminated: bool = False
    state_memory: int = 0
    done: bool = False

    @classmethod
    def first(cls, episode_id: str, serial: int, head: Head, world: World[Any]) -> Self:
        version = head.rules_version
        return cls(
            episode_id,
            serial,
            head.origin.seed,
            world,
            head.grader,
            head.draws_key,
            version,
            version,
            head.scenario_version,
            _holder_in(head),
            world.start,
        )

    @property
    def truncated(self) -> bool:
        return self.done and not self.terminated

    @property
    def next_graded_by(self) -> int:
        """The version that grades the next step: a typed family's newest, if it was corrected."""
        return max(self.graded_by, RULES_VERSIONS.get((self.world.family, self.world.rules), 0))

    def after(self, record: Record, state: Any) -> "Episode":
        grade, length = record.grade, self.length + 1
        terminated = grade.terminated
        return Episode(
            self.id,
            self.serial,
            self.seed,
            self.world,
            self.grader,
            self.draws_key,
            self.rules_version,
            record.rules_version or self.rules_version,
            record.scenario_version or self.scenario_version,
            self.holder,
            state,
            length,
            self.total_reward + grade.reward,
            grade.score,
            terminated,
            self.world.state_memory(self.state_memory, state, record),
            terminated or record.truncated or length >= self.world.max_steps,
        )

    def replay(self, record: Record) -> "Episode":
        return self.after(record, self.world.replay(self.state, record))


def _holder_in(head: Head) -> Holder | None:
    """A copy, since a part of a message keeps the whole of it in memory."""
    return Holder.FromString(head.holder.SerializeToString()) if head.HasField("holder") else None
