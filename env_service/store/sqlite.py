"""The embedded store: one SQLite file in WAL mode, which processes on one machine can share."""

import asyncio
import sqlite3
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager
from typing import Any
from zlib import crc32

from deskgym.service.metrics import Metrics
from env_service.store.base import (
    Census,
    Log,
    Played,
    Retention,
    Store,
    Write,
    outage,
    positions_in,
)
from env_service.store.batcher import Batcher
from env_service.store.checksums import CLOSING, HEAD, INSTANCE, damaged, verified
from env_service.store.sqlite_checkpoints import Checkpoints
from env_service.store.sqlite_chunks import SqliteChunks
from env_service.store.sqlite_file import BUSY_SECONDS, SqliteFile
from env_service.store.sqlite_writes import Writes, delete_leftovers, disk_full

_LOCK_POLL_SECONDS = 0.001


class SqliteStore(Store):
    """Runs its statements on the event loop, since a trip to a thread takes several times as long.

    Only a commit that waits for the disk runs in a thread.
    """

    def __init__(
        self, path: str, synchronous: str, retention: Retention, metrics: Metrics | None
    ) -> None:
        super().__init__(retention, metrics)
        self._file = SqliteFile(path, synchronous)
        self._checkpoints = Checkpoints(self._file.path)
        self._syncs = ThreadPoolExecutor(1) if synchronous == "full" and self._file.path else None
        self._turn_to_write = asyncio.Lock()
        self._writer = self._new_writer(self._commit)
        self.chunks = SqliteChunks(self._reading, self._adding, retention.check_holders_every)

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
        with self._reading() as db, _corruption_as_damage(episode_id):
            found = _find(db, episode_id, kept)
            if found is None:
                return None
            serial, length, heads = found
            start = max(0, length + start) if start < 0 else min(start, length)
            stop = length if stop is None else min(stop, length)
            return Log(
                serial,
                _head(db, episode_id, serial, heads) if head else b"",
                _records(db, episode_id, serial, range(start, stop), max_bytes),
                length,
                start,
                _instance(db, episode_id, serial, heads) if head and instance else b"",
                _closing(db, episode_id, serial) if head and heads == "kept" else None,
            )

    async def played(self, cursor: str, limit: int) -> Played:
        (after,) = positions_in(cursor, 1)
        with self._reading() as db:
            rows = db.execute(
                "SELECT played, id FROM episodes WHERE played > ?1 UNION ALL"
                " SELECT played, id FROM kept WHERE played > ?1 ORDER BY played LIMIT ?2",
                (after, limit + 1),
            ).fetchall()
        page = dict(rows[:limit])
        return Played(list(page.values()), str(max(page, default=after)), len(rows) > limit)

    async def tallies(self) -> Counter[str]:
        with self._reading() as db:
            return Counter(dict(db.execute("SELECT labels, played FROM tallies")))

    async def census(self, limit: int) -> Census:
        with self._reading() as db:
            live, steps = db.execute("SELECT live, steps FROM counts").fetchone()
            rows = db.execute(
                "SELECT id FROM heads CROSS JOIN episodes USING (serial) WHERE length IS NOT NULL"
                " ORDER BY heads.serial DESC LIMIT ?",
                (limit,),
            )
            return Census(live, steps, [episode_id for (episode_id,) in rows])

    async def sweep(self) -> None:
        after: int | None = 0
        has_more = True
        while has_more:
            async with self._writing(closely=True) as db:
                room = self._file.room()
                writes = Writes(db, self.retention, room)
                if after is not None:
                    after = writes.expire(after)
                has_more = writes.drop_kept() or after is not None
                writes.finish()
                has_more |= delete_leftovers(db, room.rows)
            await asyncio.sleep(0)

    async def close(self) -> None:
        self._writer.close()
        self._checkpoints.close()
        if self._syncs:
            self._syncs.shutdown()
        self._file.reader.close()
        self._file.db.close()

    def _writer_for(self, episode_id: str) -> Batcher[Write]:
        return self._writer

    async def _commit(self, batch: list[Write]) -> list[Any]:
        results: list[Any] = []
        while len(results) < len(batch):
            async with self._writing() as db:
                room = self._file.room()
                writes = Writes(db, self.retention, room)
                results += writes.make(batch[len(results) :])
                writes.finish()
                # On a nearly full disk, closed logs are deleted now and not by the next sweep. The
                # writer then makes its own checkpoints too, so none is planned for the thread.
                if room.is_short:
                    delete_leftovers(db, room.rows)
                else:
                    self._checkpoints.plan()
        return results

    @asynccontextmanager
    async def _adding(self, size: int) -> AsyncIterator[sqlite3.Connection]:
        """A transaction of its own, for adding about `size` bytes of chunks."""
        async with self._writing() as db:
            room = self._file.room()
            if size and size > room.to_step:
                raise disk_full()
            yield db
            if not room.is_short:
                self._checkpoints.plan()

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._file.reader as db:
                db.execute("BEGIN")
                self._file.check(db)
                yield db
        except (sqlite3.Error, OSError) as error:
            raise outage(error) from None

    @asynccontextmanager
    async def _writing(self, closely: bool = False) -> AsyncIterator[sqlite3.Connection]:
        db = self._file.db
        try:
            async with self._turn_to_write:
                await self._begin(db)
                try:
                    self._file.check(db, closely)
                    yield db
                except BaseException:
                    db.rollback()
                    raise
                if self._syncs:
                    await asyncio.get_running_loop().run_in_executor(self._syncs, _commit, db)
                else:
                    _commit(db)
        except (sqlite3.Error, OSError) as error:
            raise outage(error) from None

    async def _begin(self, db: sqlite3.Connection) -> None:
        """Another process may hold the lock for as long as its own commit waits for the disk."""
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            await self._checkpoints.before_write()
            try:
                db.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if not is_busy or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(_LOCK_POLL_SECONDS)


def _commit(db: sqlite3.Connection) -> None:
    with db:  # It rolls back if the commit fails.
        pass


@contextmanager
def _corruption_as_damage(episode_id: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if not error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
            raise
        raise damaged(episode_id, str(error)) from None


def _find(db: sqlite3.Connection, episode_id: str, kept: bool) -> tuple[int, int, str] | None:
    """A log's serial, its length, and the table that has its head."""
    query = (
        "SELECT serial, length, (SELECT max(step) + 1 FROM records WHERE serial = log.serial)"
        " FROM {} AS log WHERE id = ? AND length IS NOT NULL"
    )
    heads, found = "heads", db.execute(query.format("episodes"), (episode_id,)).fetchone()
    if found is None and kept:
        heads, found = "kept", db.execute(query.format("kept"), (episode_id,)).fetchone()
    if found is None:
        return None
    serial, length, end = found
    if (end or 0) != length:
        raise damaged(episode_id, f"it has {end or 0} records for {length} steps")
    return serial, length, heads


def _head(db: sqlite3.Connection, episode_id: str, serial: int, table: str) -> bytes:
    found = db.execute(f"SELECT CAST(head AS BLOB) FROM {table} WHERE serial = ?", (serial,))
    return verified(episode_id, HEAD, next(found, [b""])[0] or b"")


def _closing(db: sqlite3.Connection, episode_id: str, serial: int) -> bytes:
    found = db.execute("SELECT CAST(closing AS BLOB) FROM kept WHERE serial = ?", (serial,))
    entry = found.fetchone()[0]
    return b"" if entry is None else verified(episode_id, CLOSING, entry)


def _instance(db: sqlite3.Connection, episode_id: str, serial: int, table: str) -> bytes:
    found = db.execute(f"SELECT CAST(instance AS BLOB) FROM {table} WHERE serial = ?", (serial,))
    entry = found.fetchone()[0]
    if entry is not None:  # Otherwise the instance is large, and episodes share one copy.
        return verified(episode_id, INSTANCE, entry)
    found = db.execute(
        "SELECT checksum, CAST(data AS BLOB) FROM uses LEFT JOIN instances USING (instance)"
        " WHERE serial = ?",
        (serial,),
    )
    checksum, data = next(found, (crc32(b""), b""))
    if data is None or crc32(data) != checksum:
        raise damaged(episode_id, "its instance fails its checksum")
    return bytes(data)


def _records(
    db: sqlite3.Connection, episode_id: str, serial: int, steps: range, max_bytes: int | None
) -> list[bytes]:
    records: list[bytes] = []
    if not steps:
        return records
    size = 0
    query = (
        "SELECT CAST(record AS BLOB) FROM records WHERE serial = ? AND step >= ? AND step < ?"
        " ORDER BY step"
    )
    with closing(db.execute(query, (serial, steps.start, steps.stop))) as rows:
        for step, (entry,) in enumerate(rows, steps.start):
            records.append(verified(episode_id, step, entry or b""))
            size += len(entry)
            if max_bytes is not None and size >= max_bytes:
                return records
    if len(records) != len(steps):
        raise damaged(episode_id, "some of its records are missing")
    return records
