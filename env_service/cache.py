"""The episodes that were stepped most recently, within a budget of memory."""

from collections import OrderedDict

from env_service.episode import Episode
from env_service.game import Game

# What an entry takes in memory, as measured: an episode, and a game for each byte of its instance.
_EPISODE_BYTES = 900
_GAME_BYTES_PER_BYTE = 4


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
            return
        self.drop(episode.id)
        if episode.done:
            return
        self._episodes[episode.id] = episode
        self._count(episode.game, +1)
        while self._room < 0:
            self.drop(next(iter(self._episodes)))

    def drop(self, episode_id: str) -> None:
        if episode := self._episodes.pop(episode_id, None):
            self._count(episode.game, -1)

    def _count(self, game: Game, change: int) -> None:
        """Episodes share a game, so it takes room from its first player until its last."""
        before = self._players.pop(game, 0)
        if after := before + change:
            self._players[game] = after
        self._room -= change * _EPISODE_BYTES
        if not (before and after):
            self._room -= change * _GAME_BYTES_PER_BYTE * game.size
