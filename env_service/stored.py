"""Reads an episode's log, and no more of it than a call needs."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, Self

from google.protobuf.message import DecodeError
from msgspec.structs import replace

from deskgym.errors import EpisodeNotFound, Unavailable
from deskgym.limits import MAX_HISTORY_BYTES
from deskgym.runtime.jobs import Past, history_too_long
from deskgym.service.errands import wait_for_room
from deskgym.v1.log_pb2 import Head, Record
from env_service.episode import Episode
from env_service.store.base import Log, Store
from env_service.store.checksums import damaged
from env_service.worlds.shared import stored_world, world_in_memory
from env_service.worlds.tools import ToolWorld, past_of
from env_service.worlds.world import World

# The version of the messages in log.proto.
FORMAT_VERSION = 3
PAGE_BYTES = 1024 * 1024
# This many of the last records are read with the head, so that most states take only one read.
_LAST_RECORDS, _LAST_BYTES = 16, 64 * 1024


class StoredEpisode:
    """A log as it stood when its head was read: it has `length` records."""

    def __init__(
        self, store: Store, episode_id: str, head: Head, log: Log, kept: bool = False
    ) -> None:
        self.id, self.head, self.serial, self.length = episode_id, head, log.serial, log.length
        self.closing = log.closing
        self._store, self._kept, self._log = store, kept, log
        self._world = world_in_memory(head.instance_hash)

    @classmethod
    async def find(cls, store: Store, episode_id: str, kept: bool = False) -> Self | None:
        """With `kept`, it also finds an episode that was closed and kept."""
        log = await store.read(
            episode_id, -_LAST_RECORDS, instance=False, max_bytes=_LAST_BYTES, kept=kept
        )
        if log is None:
            return None
        try:
            head = Head.FromString(log.head)
        except DecodeError:
            raise damaged(episode_id, "its head can't be read") from None
        if head.format_version > FORMAT_VERSION:
            raise Unavailable(
                f"the episode has format {head.format_version}, and this release reads up to"
                f" {FORMAT_VERSION}: upgrade deskgym",
                "store_unavailable",
            )
        return cls(store, episode_id, head, log, kept)

    async def world(self) -> World[Any]:
        if self._world is None:
            try:
                self._world = stored_world(self.head.instance_hash, await self.instance())
            except DecodeError:
                raise damaged(self.id, "its instance can't be read") from None
        return self._world

    async def instance(self) -> bytes:
        """The instance as the store keeps it."""
        if self._world is not None and self._world.data:
            return self._world.data
        return self.head.instance or (await self._read(0, 0, with_instance=True)).instance

    async def state_size(self) -> int:
        """In the `tools` family, the bytes of the latest state, found without building it."""
        pieces = (await self.record(self.length - 1)).effect.state if self.length else ()
        return sum(len(piece.text) + piece.length for piece in pieces)

    async def has_ended_at(self, length: int) -> bool:
        """Whether the episode was over after that many steps."""
        if not length:
            return False
        last = await self.record(length - 1)
        max_steps = self.head.max_steps or (await self.world()).max_steps
        return last.grade.terminated or last.truncated or length >= max_steps

    async def past(self, start: int, stop: int) -> list[Past]:
        """Those steps of the `tools` family, as `self.history` has them."""
        steps, size = [], 0
        async for records in self.pages(start, min(stop, self.length)):
            for data in records:
                step = past_of(read_record(self.id, data))
                steps.append(step)
                size += len(step.arguments) + len(step.result)
            if size > MAX_HISTORY_BYTES:
                raise history_too_long()
            await wait_for_room(size)
        return steps

    async def at(self, length: int) -> Episode:
        """The episode after that many steps."""
        world = await self.world()
        episode = Episode.first(self.id, self.serial, self.head, world)
        if length and isinstance(world, ToolWorld):
            # A class's state builds only on the records since the last one that holds it whole.
            # Skipping the earlier ones leaves `total_reward` short, but this family never shows it.
            start = length - 1 - (await self.record(length - 1)).effect.depth
            episode = replace(episode, length=start, state=replace(world.start, step=start))
        async for records in self.pages(episode.length, length):
            for data in records:
                episode = episode.replay(read_record(self.id, data))
                if episode.state_memory > PAGE_BYTES // 4:
                    await asyncio.sleep(0)  # Each such state takes a while to put together.
        return episode

    async def record(self, index: int) -> Record:
        return read_record(self.id, (await self.page(index, index + 1))[0])

    async def page(self, start: int, stop: int) -> list[bytes]:
        """Records from `start` towards `stop`: at least one, and about `PAGE_BYTES` at most."""
        if not 0 <= start - self._log.start < len(self._log.records):
            self._log = await self._read(start, stop)
            if not self._log.records:
                raise damaged(self.id, "some of its records are missing")
        return self._log.records[start - self._log.start : stop - self._log.start]

    async def pages(self, start: int, stop: int) -> AsyncIterator[list[bytes]]:
        while start < stop:
            records = await self.page(start, stop)
            yield records
            start += len(records)

    async def _read(self, start: int, stop: int, with_instance: bool = False) -> Log:
        log = await self._store.read(
            self.id, start, stop, head=with_instance, max_bytes=PAGE_BYTES, kept=self._kept
        )
        if log is None or log.serial != self.serial:
            raise not_found(self.id)
        return log


def read_record(episode_id: str, data: bytes) -> Record:
    try:
        record = Record.FromString(data)
    except DecodeError:
        raise damaged(episode_id, "a record can't be read") from None
    if not record.grade.HasField("reward"):  # An emptied record would read as a reward of 0.
        raise damaged(episode_id, "a record has no reward")
    return record


def not_found(episode_id: str) -> EpisodeNotFound:
    return EpisodeNotFound(f"episode {episode_id} is unknown, closed or expired")
