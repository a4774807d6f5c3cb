"""An episode is its log: a head, folded over a record for each step."""

from typing import Any, NamedTuple, Self

from google.protobuf.message import DecodeError

from deskgym.errors import InvalidAction, Unavailable
from deskgym.v1.episode_pb2 import Action, Grade
from deskgym.v1.log_pb2 import Head, Record
from env_service.game import Game, stored_game
from env_service.store.base import FORMAT_VERSION, Log, too_new


class Episode(NamedTuple):
    """An episode after some number of steps: as little as the next step needs. It never changes."""

    id: str
    serial: int
    game: Game
    rules_version: int
    grader: str
    state: Any
    length: int = 0
    total_reward: float = 0.0
    score: float = 0.0
    terminated: bool = False
    action_bytes: int = 0

    @property
    def truncated(self) -> bool:
        return self.length >= self.game.max_steps and not self.terminated

    @property
    def done(self) -> bool:
        return self.terminated or self.length >= self.game.max_steps

    def advance(self, action: Action) -> Any:
        """The world's state after an action. Raises `InvalidAction`."""
        family, world = self.game.family, self.game.world
        if (given := action.WhichOneof("family")) != family:
            raise InvalidAction(f"action: this episode takes {family} actions, and got {given}")
        own = getattr(action, family)
        world.check(own)
        return world.advance(self.state, own)

    def after(self, action: Action, state: Any, grade: Grade) -> "Episode":
        return Episode(
            *self[:5],
            state,
            self.length + 1,
            self.total_reward + grade.reward,
            grade.score,
            grade.terminated,
            self.action_bytes + action.ByteSize(),
        )


class History(NamedTuple):
    """A whole log, read. `points[n]` is the episode after `n` steps."""

    log: Log
    head: Head
    records: list[Record]
    points: list[Episode]

    @classmethod
    def fold(cls, episode_id: str, log: Log) -> Self:
        try:
            head = Head.FromString(log.head)
            if head.format_version > FORMAT_VERSION:
                raise Unavailable(too_new(head.format_version), "store_unavailable")
            if not head.instance:
                raise DecodeError
            game = stored_game(head.instance_hash, head.instance)
            records = [Record.FromString(record) for record in log.records]
            if not all(record.grade.HasField("reward") for record in records):
                raise DecodeError  # An emptied record would read as a reward of 0.
        except DecodeError:
            raise Unavailable(f"the log of {episode_id} is corrupt", "store_unavailable") from None
        world = game.world
        point = Episode(episode_id, log.serial, game, head.rules_version, head.grader, world.start)
        points = [point]
        for record in records:
            state = world.advance(point.state, getattr(record.action, game.family))
            point = point.after(record.action, state, record.grade)
            points.append(point)
        return cls(log, head, records, points)

    @property
    def latest(self) -> Episode:
        return self.points[-1]
