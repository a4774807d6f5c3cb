"""The store for replicas: Valkey or Redis. `scripts/prelude.lua` describes what it keeps there."""

import asyncio
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from itertools import chain
from typing import Any, Self
from zlib import crc32

from deskgym.errors import SetupError, Unavailable
from deskgym.service.metrics import Metrics
from deskgym.settings import EnvSettings
from env_service.store.base import (
    SHARED_BYTES,
    TALLIED_LABEL_SETS,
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
from env_service.store.checksums import (
    CLOSING,
    HEAD,
    INSTANCE,
    INSTANCE_DIGEST,
    damaged,
    verified,
    with_checksum,
)
from env_service.store.valkey_chunks import ValkeyChunks
from env_service.store.valkey_connection import Call, Connection, cause_of
from env_service.store.valkey_inspection import inspect
from env_service.store.valkey_servers import Address, ClusterServers, Servers

# Serials of 20 digits mark the logs that have an entry for their instance.
_FIRST_SERIAL = 10**19
_LISTS = (
    "totals",
    "live",
    "played",
    "kept",
    "unknown",
    "labelled",
    "tallies",
    "old-tallies",
    "instance-of",
)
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
        self, servers: Servers, settings: EnvSettings, retention: Retention, metrics: Metrics | None
    ) -> None:
        super().__init__(retention, metrics)
        self._servers, self._settings = servers, settings
        # What the inspections have found. A partition is used only after its first.
        self._risks: dict[Address, str] = {}
        self._replicas: dict[int, int] = {}  # how many to wait for, by partition
        self._inspectors: dict[Address, Batcher[None]] = {}
        self._prefixes = servers.prefixes
        self._lists = [[prefix + name for name in _LISTS] for prefix in self._prefixes]
        self._live = _Limit(retention.max_episodes, len(self._prefixes))
        self._unknown_ids = _Limit(retention.max_unknown_ids, len(self._prefixes))
        # A commit costs a server a sync and several system calls, however few steps it has.
        self._turns = asyncio.Lock() if len(self._prefixes) > 1 else None
        self._connections: list[Connection] = []
        self._writers: dict[Address, Batcher[Write]] = {}
        self._readers: dict[Address, Batcher[Call]] = {}
        self.chunks = ValkeyChunks(self._call, self._prefixes, retention.check_holders_every)

    @classmethod
    async def open(
        cls, settings: EnvSettings, retention: Retention, metrics: Metrics | None
    ) -> Self:
        url = settings.store
        servers = ClusterServers(url) if "+cluster" in url.partition(":")[0] else Servers(url)
        await servers.start()
        store = cls(servers, settings, retention, metrics)
        try:
            await store.sweep()
        except Unavailable as error:  # An outage leaves the service unhealthy until it ends.
            risk = next(filter(None, store._risks.values()), "")
            if risk or "upgrade deskgym" in str(error):
                await store.close()
                raise SetupError(risk or str(error)) from None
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
        keys = [prefix + key for key in ("totals", "instance-of", f"log:{episode_id}")]
        if kept:
            keys += f"{prefix}kept:{episode_id}", f"{prefix}closing:{episode_id}"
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
        serial, length, start, head_entry, instance_entry, closing, shared, *records = found
        if not serial.isdigit() or length < 0:
            raise damaged(episode_id, "its key holds no log")
        return Log(
            int(serial),
            verified(episode_id, HEAD, head_entry) if head else b"",
            [verified(episode_id, step, record) for step, record in enumerate(records, start)],
            length,
            start,
            b"" if instance_entry is None else _instance(episode_id, instance_entry, shared),
            closing and verified(episode_id, CLOSING, closing),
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

    async def tallies(self) -> Counter[str]:
        found = await self._call_all(lambda _, lists: Call("tallies", [lists[0], *lists[6:8]], []))
        counts: Counter[str] = Counter()
        for fields in chain.from_iterable(found):
            for labels, count in zip(fields[::2], fields[1::2], strict=True):
                counts[labels.decode()] += int(count)
        return counts

    async def census(self, limit: int) -> Census:
        counts = await self._call_all(lambda _, lists: Call("census", lists[:2], [limit]))
        live, steps, pages = zip(*counts, strict=True)
        recent = sorted(_scored(pages), reverse=True)[:limit]
        return Census(sum(live), sum(map(int, steps)), [episode_id for _, _, episode_id in recent])

    async def sweep(self) -> None:
        await self._inspect_primaries()
        has_more = True
        while has_more:
            swept = await self._call_all(lambda _, lists: Call("sweep", lists, []))
            for partition, (_, live, unknown_ids) in enumerate(swept):
                self._live.report(partition, live)
                self._unknown_ids.report(partition, unknown_ids)
            has_more = any(more for more, _, _ in swept)

    async def close(self) -> None:
        self._servers.close()
        for batchers in (self._writers, self._readers, self._inspectors):
            for batcher in batchers.values():
                batcher.close()
        for connection in self._connections:
            await connection.close()

    async def _inspect_primaries(self) -> None:
        """One that is down keeps no other from being inspected."""
        addresses = {self._servers.address_of(at) for at in range(len(self._prefixes))}
        faults = await asyncio.gather(*map(self._inspect, addresses), return_exceptions=True)
        for fault in filter(None, faults):
            raise fault
        for address in addresses:
            self._check_risk(address)

    async def _inspect(self, address: Address) -> None:
        if address not in self._inspectors:
            connections = self._connect(address), self._connect(address)
            self._inspectors[address] = Batcher(partial(self._inspect_now, address, *connections))
        await self._inspectors[address].add(None, 0)

    async def _inspect_now(
        self, address: Address, for_asking: Connection, for_scripts: Connection, askers: list[None]
    ) -> list[None]:
        risk, has_replicas = await inspect(for_asking)
        self._risks[address] = "" if self._settings.allow_lossy_store else risk
        given = self._settings.store_replicas
        # A primary whose replica is cut off may be about to lose its place to it. So once there
        # have been replicas, only `--store-replicas 0` ends the wait for one.
        change = -1 if given == 0 else int(has_replicas)
        unsettled = [
            partition
            for partition in self._partitions_at(address)
            if partition not in self._replicas or (given is None and not self._replicas[partition])
        ]
        calls = [Call("replicated", self._lists[partition], [change]) for partition in unsettled]
        replies = await for_scripts.run(calls, replicas=0) if calls else []
        for partition, is_remembered in zip(unsettled, replies, strict=True):
            if isinstance(is_remembered, Exception):
                raise outage(cause_of(is_remembered))
            self._replicas[partition] = is_remembered if given is None else given
        return askers

    def _check_risk(self, address: Address) -> None:
        if risk := self._risks.get(address):
            raise Unavailable(risk, "store_unavailable")

    def _partitions_at(self, address: Address) -> list[int]:
        return [at for at in range(len(self._prefixes)) if self._servers.address_of(at) == address]

    async def _run(self, connection: Connection, address: Address, calls: list[Call]) -> list[Any]:
        if not self._replicas.keys() >= set(self._partitions_at(address)):
            await self._inspect(address)
        wanted = (self._replicas.get(partition, 1) for partition in self._partitions_at(address))
        replies = await connection.run(calls, max(wanted, default=1))
        return [outage(cause_of(it)) if isinstance(it, Exception) else it for it in replies]

    def _partition_of(self, episode_id: str) -> int:
        return crc32(episode_id.encode()) % len(self._prefixes)

    def _connect(self, address: Address) -> Connection:
        self._connections.append(Connection(self._servers, address))
        return self._connections[-1]

    def _writer_for(self, episode_id: str) -> Batcher[Write]:
        address = self._servers.address_of(self._partition_of(episode_id))
        if address not in self._writers:
            commit = partial(self._commit, self._connect(address), address)
            self._writers[address] = self._new_writer(commit, self._turns)
        return self._writers[address]

    async def _call(self, partition: int, call: Call, size: int = 0) -> Any:
        address = self._servers.address_of(partition)
        if address not in self._readers:
            self._readers[address] = Batcher(partial(self._run, self._connect(address), address))
        return await self._readers[address].add(call, size)

    async def _call_all(self, call_for: Callable[[int, list[str]], Call]) -> list[Any]:
        calls = (self._call(at, call_for(at, lists)) for at, lists in enumerate(self._lists))
        return await asyncio.gather(*calls)

    async def _commit(
        self, connection: Connection, address: Address, writes: list[Write]
    ) -> list[Any]:
        if address not in self._risks:
            await self._inspect(address)
        self._check_risk(address)
        commits: dict[int, _Commit] = defaultdict(_Commit)
        for place, write in enumerate(writes):
            commits[self._partition_of(write.episode_id)].add(place, write)
        try:
            calls = [self._call_for(*item) for item in commits.items()]
            replies = await self._run(connection, address, calls)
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
        for _, close in commit.closes:
            keys += f"{prefix}kept:{close.episode_id}", f"{prefix}closing:{close.episode_id}"
        limits = [
            max(1, round(retention.expiry_seconds * 1000)),
            round(retention.keep_closed_seconds * 1000),
            self._live.grant(partition, len(commit.creates)),
            self._unknown_ids.grant(partition, len(commit.closes)),
            TALLIED_LABEL_SETS,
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
        for _, append in self.appends:
            entries = append.step + (4 if append.serial >= _FIRST_SERIAL else 3)
            record = with_checksum(append.episode_id, append.step, append.record)
            fields += append.serial, -entries if append.ended else entries, record
        for (_, create), serial in zip(self.creates, self._serials, strict=True):
            instance, digest, shared = (INSTANCE, create.instance), b"", b""
            if len(create.instance) >= SHARED_BYTES:
                digest, shared = _digest_of(create.instance), create.instance
                instance = INSTANCE_DIGEST, digest
            parts = [(HEAD, create.head), instance, *enumerate(create.records)]
            entries = 1 + len(parts)
            fields += create.labels.encode(), digest, shared
            fields += -entries if create.ended else entries, serial
            fields += [with_checksum(create.episode_id, place, data) for place, data in parts]
        fields += [with_checksum(it.episode_id, CLOSING, it.closing) for _, it in self.closes]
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


def _digest_of(instance: bytes) -> bytes:
    return sha256(instance).hexdigest().encode()


def _instance(episode_id: str, entry: bytes, shared: bytes | None) -> bytes:
    """A log's instance: its own entry, or the shared copy whose digest that entry is."""
    if shared is None:
        return verified(episode_id, INSTANCE, entry)
    if _digest_of(shared) != verified(episode_id, INSTANCE_DIGEST, entry):
        raise damaged(episode_id, "its instance fails its checksum")
    return shared


def _scored(pages: Any) -> list[tuple[int, int, str]]:
    """The score, partition and episode id of each log on each partition's page."""
    return [
        (int(float(score)), partition, key.decode().rpartition(":")[2])
        for partition, page in enumerate(pages)
        for key, score in zip(page[::2], page[1::2], strict=True)
    ]
