"""Moves the chunks of workspaces between the store, the workers' cache and the grader."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress

from deskgym.episode_ids import checked_episode_id
from deskgym.errors import EpisodeDamaged, Unavailable
from deskgym.runtime.code import Plugin
from deskgym.runtime.workspace.chunks import ChunkCache, ChunksMissing, digest_of
from deskgym.service.errands import leave_batch
from env_service.store.base import Store
from env_service.store.checksums import damaged
from env_service.store.chunks import DueHolder
from env_service.stored import StoredEpisode, not_found, read_record

# What one call of the store or the grader carries. Few chunks are larger than 64 KiB.
_BATCH_BYTES, _BATCH_DIGESTS, _READ_TOGETHER = 2**20, 500, 16
# So many batches may be in memory at once, however many calls are moving folders.
_BATCHES_AT_ONCE = 16
# A step's new chunks go with its request to the grader if they are no more than this.
_FEW_BYTES = 192 * 1024
_TRIES = 3
_SWEEP_SECONDS = 0.5


def files_gone() -> Unavailable:
    """Neither the store nor the cache has a chunk of a new folder, so its call must run again."""
    return Unavailable(
        "the workspace's files were freed before they were stored", "environment_unavailable"
    )


class Workspaces:
    def __init__(self, store: Store) -> None:
        self._store, self._chunks = store, store.chunks
        self._room_for_batch = asyncio.Semaphore(_BATCHES_AT_ONCE)

    async def keep(self, plugin: Plugin, episode_id: str, root: bytes) -> list[bytes] | None:
        """Has the store hold a folder for an episode, and sends it the chunks that it lacks.

        Returns:
            Those chunks if they are few, since the grader will lack them too. None if the cache
            has lost one of them.
        """
        await leave_batch()
        checked_episode_id(episode_id)
        shelf, cache = plugin.name, plugin.code.chunk_cache()
        with suppress(ChunksMissing):
            for _ in range(_TRIES):  # A chunk that the store had may be freed meanwhile.
                lacking = await self._lacking_below(shelf, root, cache)
                if lacking:
                    if (few := await self._add(shelf, episode_id, lacking, cache)) is not None:
                        return few
                elif await self._chunks.hold(shelf, episode_id, [root]):
                    return []
        return None

    async def hold(self, scenario: str, episode_id: str, roots: Sequence[bytes]) -> None:
        """Has the store hold folders that it has. Raises `Unavailable` if it doesn't have them.

        A new episode does so before it is written and again after it, since until it is written
        nothing tells it from an episode that is gone.
        """
        await leave_batch()
        for digests in _in_groups(roots, _BATCH_DIGESTS):
            if not await self._chunks.hold(scenario, episode_id, digests):
                raise files_gone()

    async def fetch(self, plugin: Plugin, episode_id: str, digests: Sequence[bytes]) -> None:
        """Brings chunks of an episode's folder from the store into its workers' cache."""
        await leave_batch()
        for group in _in_groups(digests, _READ_TOGETHER):
            async with self._room_for_batch:
                plugin.code.add_chunks(await self._read(plugin.name, episode_id, group))
            await asyncio.sleep(0)

    async def pass_on(
        self,
        plugin: Plugin,
        episode_id: str | None,
        digests: Sequence[bytes],
        send: Callable[[list[bytes]], Awaitable[object]],
    ) -> None:
        """Sends chunks in batches, from the cache or else the store. A `solve` has no episode."""
        await leave_batch()
        cache = plugin.code.chunk_cache()
        try:
            cache.require(digests)
        except ChunksMissing as missing:
            if episode_id:
                await self.fetch(plugin, episode_id, missing.digests)
        unsent = list(reversed(digests))
        try:
            while unsent:
                async with self._room_for_batch:
                    await send(_next_batch(unsent, cache))
        except ChunksMissing:
            raise files_gone() from None

    async def sweep(self) -> None:
        """Releases the folders of episodes that are gone, and frees what no other folder has."""
        ends_at = time.monotonic() + _SWEEP_SECONDS
        while time.monotonic() < ends_at:
            due = await self._chunks.due()
            await asyncio.gather(*map(self._release_if_gone, due))
            if not (await self._chunks.free() or due):
                return
            await asyncio.sleep(0)

    async def _release_if_gone(self, holder: DueHolder) -> None:
        with suppress(EpisodeDamaged):  # It is still there, until it is closed or expires.
            if await self._store.read(holder.episode_id, 0, 0, head=False, kept=True) is None:
                await self._chunks.release(holder)

    async def _lacking_below(self, shelf: str, root: bytes, cache: ChunkCache) -> list[bytes]:
        """The chunks of a folder that the store lacks, from its root down, level by level."""
        found: list[bytes] = []
        level = [root]
        while level:
            below: dict[bytes, None] = {}
            for group in _in_groups(level, _BATCH_DIGESTS):
                for digest in await self._chunks.lacking(shelf, group):
                    found.append(digest)
                    below |= dict.fromkeys(cache.children_of(digest))
                if len(level) > _BATCH_DIGESTS:
                    await asyncio.sleep(0)
            level = list(below)
        return found

    async def _add(
        self, shelf: str, episode_id: str, unsent: list[bytes], cache: ChunkCache
    ) -> list[bytes] | None:
        """Sends the last first. Gives what `keep` does, or None if the store refuses one."""
        few: list[bytes] = []
        while unsent:
            async with self._room_for_batch:
                batch = _next_batch(unsent, cache)
                if not await self._chunks.add(shelf, episode_id, batch):
                    return None
                few = batch if sum(map(len, batch)) <= _FEW_BYTES else []
                del batch
            if unsent:
                await asyncio.sleep(0)
        return few

    async def _read(self, shelf: str, episode_id: str, digests: Sequence[bytes]) -> list[bytes]:
        chunks = [chunk or b"" for chunk in await self._chunks.read(shelf, digests)]
        if [digest_of(chunk) for chunk in chunks] == list(digests):
            return chunks
        if await self._store.read(episode_id, 0, 0, head=False) is None:
            raise not_found(episode_id)
        raise damaged(episode_id, "a part of its folder is missing, or fails its checksum")


async def folders_of(stored: StoredEpisode, length: int) -> list[bytes]:
    """The roots of the folders that an episode had up to that step. Most episodes have none."""
    roots = {(await stored.world()).first_folder}
    # A folder that has had a file always has a root.
    if length and (await stored.record(length - 1)).effect.folder:
        async for records in stored.pages(0, length):
            roots.update(read_record(stored.id, data).effect.folder for data in records)
    return list(roots - {b""})


def _next_batch(unsent: list[bytes], cache: ChunkCache) -> list[bytes]:
    """Takes digests off the end of the list, and gives their chunks."""
    batch: list[bytes] = []
    size = 0
    while unsent and size < _BATCH_BYTES and len(batch) < _BATCH_DIGESTS:
        batch.append(cache.read(unsent.pop()))
        size += len(batch[-1])
    return batch


def _in_groups(digests: Sequence[bytes], size: int) -> Iterator[Sequence[bytes]]:
    return (digests[start : start + size] for start in range(0, len(digests), size))
