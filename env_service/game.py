"""An instance made ready to play, which all of its episodes in memory share."""

import hashlib
from typing import Any, NamedTuple, Self
from weakref import WeakValueDictionary

from deskgym.v1.episode_pb2 import Instance
from env_service.families import world_of


class Game:
    __slots__ = ("__weakref__", "family", "max_steps", "rules", "size", "world")

    def __init__(self, instance: Instance, size: int) -> None:
        self.family: str = instance.WhichOneof("family") or ""
        self.rules = instance.rules
        self.max_steps = instance.max_steps
        self.size = size
        self.world: Any = world_of(self.family)(instance)


_games: WeakValueDictionary[str, Game] = WeakValueDictionary()


class Content(NamedTuple):
    """An instance as a head stores it, with its hash and its game."""

    data: bytes
    hash: str
    game: Game

    @classmethod
    def of(cls, instance: Instance) -> Self:
        data = instance.SerializeToString(deterministic=True)
        digest = hashlib.sha256(data).hexdigest()[:32]
        return cls(data, digest, _games.get(digest) or _remember(digest, instance, len(data)))


def stored_game(digest: str, data: bytes) -> Game:
    return _games.get(digest) or _remember(digest, Instance.FromString(data), len(data))


def _remember(digest: str, instance: Instance, size: int) -> Game:
    game = _games[digest] = Game(instance, size)
    return game
