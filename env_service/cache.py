"""The episodes that were stepped most recently, within a budget of memory."""

from collections import OrderedDict

from env_service.episode import Episode
from env_service.game import Game

# What entries take in memory, fitted to the growth of a process on the built-in scenarios:
# an episode and a game, and then so much for each byte of their actions and instance.
_EPISODE_BYTES, _GAME_BYTES, _BYTES_PER_BYTE = 1000, 8000, 4


class Cache:
    """Only a hint: another replica may have moved an episode on, or closed it."""

    def __init__(self, megabytes: float) -> None:
        self._room = int(megabytes * 2**20)
        self._episodes: OrderedDict[str, Episode] = OrderedDict()
        self._players: dict[Game, int] = {}
        self.get = self._episodes.get

    def put(self, episode: Episode) -> None:
        known = self._episodes.get(episode.id)
        if known and known.game is episode.game and not episode.done:
            self._episodes[episode.id] = episode
            self._episodes.move_to_end(episode.id)
            self._room -= _BYTES_PER_BYTE * (episode.action_bytes - known.action_bytes)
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
        """Episodes share a game, so it takes room from its first player until its last."""
        game = episode.game
        before = self._players.pop(game, 0)
        if after := before + change:
            self._players[game] = after
        self._room -= change * (_EPISODE_BYTES + _BYTES_PER_BYTE * episode.action_bytes)
        if not (before and after):
            self._room -= change * (_GAME_BYTES + _BYTES_PER_BYTE * game.size)
