"""The store for replicas: Valkey or Redis. `scripts/prelude.lua` describes what it keeps there."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, Self
from zlib import crc32

from deskgym.errors import SetupError, Unavailable
from deskgym.service.metrics import Metrics
from env_service.store.base import (
    Append,
    Census,
    Close,
    Create,
    Log,
    Played,
    Refusal,
    Retention,
    Store,
    Write,
    outage,
    positions_in,
    too_many_unknown_ids,
)
from env_service.store.batcher import Batcher
from env_service.store.checksums import HEAD, INSTANCE, damaged, verified, with_checksum
from env_service.store.valkey_connection import Call, Connection, cause_of
from env_service.store.valkey_servers import Address, ClusterServers, Servers

# Serials of 20 digits mark the logs that have an entry for their instance.
_FIRST_SERIAL = 10**19
_LISTS = ("totals", "live", "played", "kept", "unknown")
_REFUSALS = {0: Refusal.EXISTS, -1: Refusal.FULL}
# A read of an instance, or of records with no bound, may be large: few share a round trip.
_UNBOUNDED_READ_BYTES = 2**15


class _Limit:
    """A limit on a count over all partitions. Each reports its own whenever a script counts it."""

    def __init__(self, most: int, partitions: int) -> None:
        self._most = most
        self._counts = [0] * partitions
        self._granted = [0] * partitions

    def grant(self, partition: int, wanted: int) -> int:
        """The most that the partition may hold in a commit that adds `wanted`, until `settle`."""
        room = self._most - sum(self._counts) - sum(self._granted)
        self._granted[partition] += max(0, min(wanted, room))
        return self._counts[partition] + room

    def settle(self, partition: int) -> None:
        self._granted[partition] = 0

    def report(self, partition: int, count: int) -> None:
        if count >= 0:
            self._counts[partition] = count


class ValkeyStore(Store):
    """Each primary has a line of writes and a line of reads, so one that hangs stops no other."""

    def __init__(
        self, servers: Servers, replicas: int, retention: Retention, metrics: Metrics | None
    ) -> None:
        super().__init__(retention, metrics)
        self._servers, self._replicas = servers, replicas
        self._prefixes = servers.prefixes
        self._lists = [[prefix + name for name in _LISTS] for prefix in self._prefixes]
        self._live = _Limit(retention.max_episodes, len(self._prefixes))
        self._unknown_ids = _Limit(retention.max_unknown_ids, len(self._prefixes))
        # A commit costs a server a sync and several system calls, however few steps it has.
        self._turns = asyncio.Lock() if len(self._prefixes) > 1 else None
        self._connections: list[Connection] = []
        self._writers: dict[Address, Batcher[Write]] = {}
        self._readers: dict[Address, Batcher[Call]] = {}

    @classmethod
    async def open(
        cls, url: str, replicas: int, retention: Retention, metrics: Metrics | None
    ) -> Self:
        servers = ClusterServers(url) if "+cluster" in url.partition(":")[0] else Servers(url)
        await servers.start()
        store = cls(servers, replicas, retention, metrics)
        try:
            await store.sweep()
        except Unavailable as error:  # An outage leaves the service unhealthy until it ends.
            if "upgrade deskgym" in str(error):
                await store.close()
                raise SetupError(str(error)) from None
        return store

    async def read(
        self,
        episode_id: str,
        start: int = 0,
        stop: int | None = None,
        *,
        head: bool = True,
        instance: bool = True,
        max_bytes: int | None = None,
        kept: bool = False,
    ) -> Log | None:
        partition = self._partition_of(episode_id)
        prefix = self._prefixes[partition]
        keys = [f"{prefix}totals", f"{prefix}log:{episode_id}"]
        if kept:
            keys.append(f"{prefix}kept:{episode_id}")
        bounds = [-1 if bound is None else max(0, bound) for bound in (stop, max_bytes)]
        call = Call("read", keys, [start, *bounds, head + (head and instance)])
        is_small = not (head and instance) and (start == -1 or stop == 0)
        try:
            found = await self._call(partition, call, 0 if is_small else _UNBOUNDED_READ_BYTES)
        except Unavailable as error:
            if "WRONGTYPE" in str(error):
                raise damaged(episode_id, "its key holds no log") from None
            raise
        if found is None:
            return None
        serial, length, start, head_entry, instance_entry, *records = found
        if not serial.isdigit() or length < 0:
            raise damaged(episode_id, "its key holds no log")
        return Log(
            int(serial),
            verified(episode_id, HEAD, head_entry) if head else b"",
            [verified(episode_id, step, record) for step, record in enumerate(records, start)],
            length,
            start,
            b"" if instance_entry is None else verified(episode_id, INSTANCE, instance_entry),
        )

    async def played(self, cursor: str, limit: int) -> Played:
        after = positions_in(cursor, len(self._prefixes))
        pages = await self._call_all(
            lambda partition, lists: Call(
                "played", [lists[0], lists[2]], [after[partition], limit + 1]
            )
        )
        found = sorted(_scored(pages))
        for position, partition, _ in found[:limit]:
            after[partition] = position
        ids = [episode_id for _, _, episode_id in found[:limit]]
        return Played(ids, ".".join(map(str, after)), len(found) > limit)

    async def census(self, limit: int) -> Census:
        counts = await self._call_all(lambda _, lists: Call("census", lists[:2], [limit]))
        live, steps, pages = zip(*counts, strict=True)
        recent = sorted(_scored(pages), reverse=True)[:limit]
        return Census(sum(live), sum(map(int, steps)), [episode_id for _, _, episode_id in recent])

    async def sweep(self) -> None:
        has_more = True
        while has_more:
            swept = await self._call_all(lambda _, lists: Call("sweep", lists, []))
            for partition, (_, live, unknown_ids) in enumerate(swept):
                self._live.report(partition, live)
                self._unknown_ids.report(partition, unknown_ids)
            has_more = any(more for more, _, _ in swept)

    async def close(self) -> None:
        self._servers.close()
        for writer in self._writers.values():
            writer.close()
        for reader in self._readers.values():
            reader.close()
        for connection in self._connections:
            await connection.close()

    def _partition_of(self, episode_id: str) -> int:
        return crc32(episode_id.encode()) % len(self._prefixes)

    def _connect(self, address: Address) -> Connection:
        self._connections.append(Connection(self._servers, address, self._replicas))
        return self._connections[-1]

    def _writer_for(self, episode_id: str) -> Batcher[Write]:
        address = self._servers.address_of(self._partition_of(episode_id))
        if address not in self._writers:
            commit = partial(self._commit, self._connect(address))
            self._writers[address] = self._new_writer(commit, self._turns)
        return self._writers[address]

    async def _call(self, partition: int, call: Call, size: int = 0) -> Any:
        address = self._servers.address_of(partition)
        if address not in self._readers:
            self._readers[address] = Batcher(partial(_run, self._connect(address)))
        return await self._readers[address].add(call, size)

    async def _call_all(self, call_for: Callable[[int, list[str]], Call]) -> list[Any]:
        calls = (self._call(at, call_for(at, lists)) for at, lists in enumerate(self._lists))
        return await asyncio.gather(*calls)

    async def _commit(self, connection: Connection, writes: list[Write]) -> list[Any]:
        commits: dict[int, _Commit] = defaultdict(_Commit)
        for place, write in enumerate(writes):
            commits[self._partition_of(write.episode_id)].add(place, write)
        try:
            replies = await _run(connection, [self._call_for(*item) for item in commits.items()])
        finally:
            for partition in commits:
                self._live.settle(partition)
                self._unknown_ids.settle(partition)
        results: list[Any] = [None] * len(writes)
        for (partition, commit), reply in zip(commits.items(), replies, strict=True):
            if isinstance(reply, Exception):
                for place, _ in commit.writes():
                    results[place] = reply
            else:
                self._unknown_ids.report(partition, reply.pop())
                self._live.report(partition, reply.pop())
                commit.fill_in(results, reply, self.retention)
        return results

    def _call_for(self, partition: int, commit: "_Commit") -> Call:
        prefix, retention = self._prefixes[partition], self.retention
        keys = self._lists[partition] + [
            f"{prefix}log:{write.episode_id}" for _, write in commit.writes()
        ]
        keys += [f"{prefix}kept:{write.episode_id}" for _, write in commit.closes]
        limits = [
            max(1, round(retention.expiry_seconds * 1000)),
            round(retention.keep_closed_seconds * 1000),
            self._live.grant(partition, len(commit.creates)),
            self._unknown_ids.grant(partition, len(commit.closes)),
        ]
        return Call("commit", keys, [*limits, *commit.fields()])


class _Commit:
    """One partition's writes, each with its place in the batch, as `commit.lua` takes them."""

    def __init__(self) -> None:
        self.appends: list[tuple[int, Append]] = []
        self.creates: list[tuple[int, Create]] = []
        self.closes: list[tuple[int, Close]] = []
        self._serials: list[int] = []

    def add(self, place: int, write: Write) -> None:
        if isinstance(write, Append):
            self.appends.append((place, write))
        elif isinstance(write, Create):
            self.creates.append((place, write))
            self._serials.append(_FIRST_SERIAL + secrets.randbits(62))
        else:
            self.closes.append((place, write))

    def writes(self) -> list[tuple[int, Write]]:
        return [*self.appends, *self.creates, *self.closes]

    def fields(self) -> list[int | bytes]:
        fields: list[int | bytes] = [len(self.appends), len(self.creates), len(self.closes)]
        for _, (episode_id, serial, step, record, ended) in self.appends:
            entries = step + (4 if serial >= _FIRST_SERIAL else 3)
            fields += (
                serial,
                -entries if ended else entries,
                with_checksum(episode_id, step, record),
            )
        for (_, create), serial in zip(self.creates, self._serials, strict=True):
            parts = [(HEAD, create.head), (INSTANCE, create.instance), *enumerate(create.records)]
            entries = 1 + len(parts)
            fields += -entries if create.ended else entries, serial
            fields += [with_checksum(create.episode_id, place, data) for place, data in parts]
        return fields

    def fill_in(self, results: list[Any], codes: list[int | bytes], retention: Retention) -> None:
        serials = iter(self._serials)
        for (place, write), code in zip(self.writes(), codes, strict=True):
            serial = next(serials) if isinstance(write, Create) else None
            if isinstance(code, bytes):
                results[place] = outage(code.decode())
            elif isinstance(write, Append):
                results[place] = code == 1
            elif serial:
                results[place] = _REFUSALS.get(code, serial)
            elif code == -1:
                results[place] = too_many_unknown_ids(retention)


async def _run(connection: Connection, calls: list[Call]) -> list[Any]:
    replies = await connection.run(calls)
    return [outage(cause_of(reply)) if isinstance(reply, Exception) else reply for reply in replies]


def _scored(pages: Any) -> list[tuple[int, int, str]]:
    """The score, partition and episode id of each log on each partition's page."""
    return [
        (int(float(score)), partition, key.decode().rpartition(":")[2])
        for partition, page in enumerate(pages)
        for key, score in zip(page[::2], page[1::2], strict=True)
    ]
