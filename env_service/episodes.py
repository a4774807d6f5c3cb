"""Reads and writes episodes: the store is the truth, and the cache saves most reads."""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from deskgym.episode_ids import checked_episode_id
from deskgym.errors import EpisodeDamaged, EpisodeNotFound, InvalidRequest, Overloaded
from deskgym.service.errands import has_room, wait_for_room
from deskgym.v1.log_pb2 import Head, Record
from env_service.cache import Cache
from env_service.engine import Drawn
from env_service.episode import Episode
from env_service.store.base import Log, Refusal, Store
from env_service.stored import StoredEpisode, not_found, read_record
from env_service.worlds.world import World


class Episodes:
    def __init__(self, store: Store, cache: Cache) -> None:
        self.store = store
        self._cache = cache
        self.remember = cache.put

    def cached(self, episode_id: str, length: int) -> Episode | None:
        """The episode, if memory has it at exactly that length and not ended."""
        episode = self._cache.get(episode_id)
        return episode if episode and episode.length == length else None

    async def find(self, episode_id: str, kept: bool = False) -> StoredEpisode | None:
        stored = await StoredEpisode.find(self.store, checked_episode_id(episode_id), kept)
        if stored is None:
            self._cache.drop(episode_id)
        return stored

    async def load(self, episode_id: str, kept: bool = False) -> StoredEpisode:
        """As `find`, but it raises `EpisodeNotFound`."""
        stored = await self.find(episode_id, kept)
        if stored is None:
            raise not_found(episode_id)
        return stored

    async def load_with_room(self, episode_id: str) -> StoredEpisode:
        """Loads the episode, and sets memory aside for its latest state.

        If it has to wait for room, it drops what it has read, and reads the log again afterwards.
        """
        while True:
            stored = await self.load(episode_id)
            size = await stored.state_size()
            if has_room(size):
                return stored
            del stored
            await wait_for_room(size)

    async def latest(self, stored: StoredEpisode) -> Episode:
        """The episode as it stands, which is also cached for its next step."""
        episode = self.cached(stored.id, stored.length)
        if episode is None or episode.serial != stored.serial:
            episode = await stored.at(stored.length)
            self._cache.put(episode)
        return episode

    async def instance_of(self, world: World[Any]) -> bytes | None:
        """Reads an instance that is too large for its world to keep, from an open episode's log."""
        await wait_for_room(world.size)
        stored = await self.find(world.stored_with) if world.stored_with else None
        if stored is None or stored.head.instance_hash != world.hash:
            return None
        with suppress(EpisodeNotFound, EpisodeDamaged):
            return await stored.instance()
        return None

    async def score(self, episode_id: str) -> float:
        log = await self.store.read(checked_episode_id(episode_id), -1, head=False)
        if log is None:
            raise not_found(episode_id)
        return read_record(episode_id, log.records[-1]).grade.score if log.length else 0.0

    async def start(
        self,
        episode_id: str,
        head: Head,
        drawn: Drawn,
        records: Sequence[bytes] = (),
        ended: bool = False,
    ) -> tuple[Head, Episode]:
        """Writes a new log, and gives the episode after those records.

        If a retry finds the log already there, that one is the answer.
        """
        data = head.SerializeToString()
        labels = head.origin.labels
        serial = await self.store.create(
            checked_episode_id(episode_id),
            data,
            records,
            instance=drawn.instance,
            ended=ended,
            labels=json.dumps(dict(labels), sort_keys=True) if labels else "",
        )
        if serial is Refusal.FULL:
            raise Overloaded(
                f"the store holds its limit of {self.store.retention.max_episodes} open episodes"
                " (--max-episodes): close the ones that have ended",
                retry_after=1,
            )
        if serial is Refusal.EXISTS:
            stored = await self.load(episode_id)
            if stored.head.origin != head.origin:
                raise id_taken(episode_id)
            return stored.head, await stored.at(len(records))
        if records:
            log = Log(serial, data, list(records), len(records), 0, b"")
            episode = await StoredEpisode(self.store, episode_id, head, log).at(len(records))
        else:
            episode = Episode.first(episode_id, serial, head, drawn.world)
        drawn.world.stored_with = episode_id
        self._cache.put(episode)
        return head, episode

    def commit(self, after: Episode, record: Record) -> Awaitable[bool]:
        """Appends the record that led to `after`. Gives False if the log has changed meanwhile."""
        data = record.SerializeToString()
        return self.store.append(after.id, after.serial, after.length - 1, data, ended=after.done)

    async def close(self, episode_id: str, closing: bytes) -> None:
        await self.store.close_episode(checked_episode_id(episode_id), closing)
        self._cache.drop(episode_id)

    async def count_played(self, is_wanted: Callable[[Mapping[str, str]], bool]) -> int:
        """How many episodes with such labels have ever ended or been closed."""
        tallies = await self.store.tallies()
        return sum(n for labels, n in tallies.items() if is_wanted(json.loads(labels or "{}")))


def id_taken(episode_id: str) -> InvalidRequest:
    return InvalidRequest(
        f"the id {episode_id} belongs to an episode with other parameters", "episode_exists"
    )
