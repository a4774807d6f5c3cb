"""The episodes that were stepped most recently, within a budget of memory."""

from collections import OrderedDict
from typing import Any

from env_service.episode import Episode
from env_service.worlds.world import World

_EPISODE_BYTES = 1000  # besides its state and its world


class Cache:
    """Only a hint: another replica may have moved an episode on, or closed it."""

    def __init__(self, megabytes: float) -> None:
        self._room = int(megabytes * 2**20)
        self._episodes: OrderedDict[str, Episode] = OrderedDict()
        self._players: dict[World[Any], int] = {}
        self.get = self._episodes.get

    def put(self, episode: Episode) -> None:
        known = self._episodes.get(episode.id)
        if known and known.world is episode.world and not episode.done:
            self._episodes[episode.id] = episode
            self._episodes.move_to_end(episode.id)
            self._room -= episode.state_memory - known.state_memory
        else:
            self.drop(episode.id)
            if not episode.done:
                self._episodes[episode.id] = episode
                self._count(episode, +1)
        while self._room < 0:
            self.drop(next(iter(self._episodes)))

    def drop(self, episode_id: str) -> None:
        if episode := self._episodes.pop(episode_id, None):
            self._count(episode, -1)

    def _count(self, episode: Episode, change: int) -> None:
        """Episodes share a world, so it takes room from its first player until its last."""
        world = episode.world
        before = self._players.pop(world, 0)
        if after := before + change:
            self._players[world] = after
        self._room -= change * (_EPISODE_BYTES + episode.state_memory)
        if not (before and after):
            self._room -= change * world.memory()
