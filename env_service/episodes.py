"""Reads and writes episodes: the store is the truth, and the cache saves most reads."""

from collections.abc import Sequence

from deskgym.episode_ids import checked_episode_id
from deskgym.errors import EpisodeNotFound, InvalidRequest, Overloaded
from deskgym.v1.episode_pb2 import Action, Grade
from deskgym.v1.log_pb2 import Head, Origin, Record
from env_service.cache import Cache
from env_service.episode import Episode, History
from env_service.store.base import Log, Refusal, Store


class Episodes:
    def __init__(self, store: Store, cache: Cache) -> None:
        self.store = store
        self._cache = cache

    def cached(self, episode_id: str, length: int) -> Episode | None:
        """The episode, if memory has it at exactly that length and not ended."""
        episode = self._cache.get(episode_id)
        return episode if episode and episode.length == length else None

    async def find(self, episode_id: str) -> History | None:
        log = await self.store.load(checked_episode_id(episode_id))
        if log is None:
            self._cache.drop(episode_id)
            return None
        return self._fold(episode_id, log)

    async def load(self, episode_id: str) -> History:
        if history := await self.find(episode_id):
            return history
        raise EpisodeNotFound(f"episode {episode_id} is unknown, closed or expired")

    async def start(self, episode_id: str, head: Head, records: Sequence[bytes] = ()) -> History:
        """Writes a new log. If a retry finds it already there, that is the answer."""
        data = head.SerializeToString()
        serial = await self.store.create(checked_episode_id(episode_id), data, records)
        if serial is Refusal.FULL:
            raise Overloaded(
                f"the store holds its limit of {self.store.retention.max_episodes} live episodes"
                " (--max-episodes): close the ones that have ended",
                retry_after=1,
            )
        if serial is Refusal.EXISTS:
            return started_as(await self.load(episode_id), head.origin)
        return self._fold(episode_id, Log(serial, data, list(records)))

    async def commit(self, after: Episode, action: Action, grade: Grade) -> bool:
        """Writes the record that led to `after`, unless the log is no longer one step short."""
        record = Record()
        record.action.CopyFrom(action)
        record.grade.CopyFrom(grade)
        data = record.SerializeToString()
        won = await self.store.append(after.id, after.serial, after.length - 1, data)
        if won:
            self._cache.put(after)
        return won

    async def close(self, episode_id: str) -> None:
        await self.store.close_episode(checked_episode_id(episode_id))
        self._cache.drop(episode_id)

    def _fold(self, episode_id: str, log: Log) -> History:
        history = History.fold(episode_id, log)
        self._cache.put(history.latest)
        return history


def started_as(history: History, origin: Origin) -> History:
    if history.head.origin != origin:
        raise id_taken(history)
    return history


def id_taken(history: History) -> InvalidRequest:
    return InvalidRequest(
        f"the id {history.latest.id} belongs to an episode with other parameters", "episode_exists"
    )
