"""The chunks of workspaces in Valkey. `chunks.py` has the rules, and `chunks.lua` the keys."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any
from zlib import crc32

from deskgym.runtime.workspace.chunks import digest_of
from deskgym.runtime.workspace.tree import BLOCK_BYTES
from env_service.store.chunks import MOST_DUE, MOST_FREED, MOST_RELEASED, DueHolder
from env_service.store.valkey_connection import Call

_LISTS = ("totals", "chunk-uses", "unused-chunks", "chunk-holders", "chunk-holds")


class ValkeyChunks:
    def __init__(
        self,
        call: Callable[[int, Call, int], Awaitable[Any]],
        prefixes: Sequence[str],
        check_every: float,
    ) -> None:
        """`call` runs a script of about so many bytes in a partition."""
        self._call, self._prefixes = call, prefixes
        self._check_every = round(check_every * 1e6)

    async def lacking(self, shelf: str, digests: Sequence[bytes]) -> list[bytes]:
        lacking: list[bytes] = await self._run(self._partition_of(shelf), b"lacking", digests)
        return lacking

    async def add(self, shelf: str, episode_id: str, chunks: Sequence[bytes]) -> bool:
        digests = [digest_of(chunk) for chunk in chunks]
        arguments: list[int | bytes] = [episode_id.encode(), self._check_every, *digests, *chunks]
        size = sum(map(len, chunks))
        return bool(await self._run(self._partition_of(shelf), b"add", arguments, digests, size))

    async def hold(self, shelf: str, episode_id: str, digests: Sequence[bytes]) -> bool:
        arguments: list[int | bytes] = [episode_id.encode(), self._check_every, *digests]
        return bool(await self._run(self._partition_of(shelf), b"hold", arguments))

    async def read(self, shelf: str, digests: Sequence[bytes]) -> list[bytes | None]:
        partition, size = self._partition_of(shelf), BLOCK_BYTES * len(digests)
        chunks: list[bytes | None] = await self._run(partition, b"read", [], digests, size)
        return chunks

    async def due(self) -> list[DueHolder]:
        most = MOST_DUE // len(self._prefixes)
        found = await self._run_everywhere(b"due", [self._check_every, most])
        return [
            DueHolder(episode_id.decode(), int(stamp), partition)
            for partition, (stamp, *episode_ids) in enumerate(found)
            for episode_id in episode_ids
        ]

    async def release(self, holder: DueHolder) -> None:
        arguments: list[int | bytes] = [holder.episode_id.encode(), holder.stamp, MOST_RELEASED]
        while await self._run(holder.partition, b"release", arguments):
            pass

    async def free(self) -> bool:
        found = await self._run_everywhere(b"unused", [MOST_FREED])
        for partition, digests in enumerate(found):
            if digests:
                await self._run(partition, b"free", digests, digests)
        return any(found)

    def _partition_of(self, shelf: str) -> int:
        return crc32(shelf.encode()) % len(self._prefixes)

    async def _run_everywhere(self, operation: bytes, arguments: list[int]) -> list[Any]:
        partitions = range(len(self._prefixes))
        return await asyncio.gather(*(self._run(at, operation, arguments) for at in partitions))

    def _run(
        self,
        partition: int,
        operation: bytes,
        arguments: Sequence[int | bytes],
        chunks_used: Sequence[bytes] = (),
        size: int = 0,
    ) -> Awaitable[Any]:
        names = [*_LISTS, *(f"chunk:{digest.hex()}" for digest in chunks_used)]
        keys = [self._prefixes[partition] + name for name in names]
        return self._call(partition, Call("chunks", keys, [operation, *arguments]), size)
