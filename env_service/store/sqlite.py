"""The embedded store: one SQLite file in WAL mode, which processes on one machine can share."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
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
from env_service.store.checksums import HEAD, INSTANCE, damaged, verified
from env_service.store.sqlite_checkpoints import Checkpoints
from env_service.store.sqlite_file import SqliteFile
from env_service.store.sqlite_writes import Writes, delete_leftovers


class SqliteStore(Store):
    """It commits on the event loop: the trip to a thread takes several times as long."""

    def __init__(
        self, path: str, synchronous: str, retention: Retention, metrics: Metrics | None
    ) -> None:
        super().__init__(retention, metrics)
        self._file = SqliteFile(path, synchronous)
        self._checkpoints = Checkpoints(self._file.path)
        self._writer = self._new_writer(self._commit)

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
        with self._transaction("BEGIN") as db, _corruption_as_damage(episode_id):
            if (found := _find(db, episode_id, kept)) is None:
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
            )

    async def played(self, cursor: str, limit: int) -> Played:
        (after,) = positions_in(cursor, 1)
        with self._transaction("BEGIN") as db:
            rows = db.execute(
                "SELECT played, id FROM episodes WHERE played > ?1 UNION ALL"
                " SELECT played, id FROM kept WHERE played > ?1 ORDER BY played LIMIT ?2",
                (after, limit + 1),
            ).fetchall()
        page = dict(rows[:limit])
        return Played(list(page.values()), str(max(page, default=after)), len(rows) > limit)

    async def census(self, limit: int) -> Census:
        with self._transaction("BEGIN") as db:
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
            await self._checkpoints.before_write()
            with self._transaction("BEGIN IMMEDIATE") as db:
                self._file.check(closely=True)
                writes = Writes(db, self.retention, room := self._file.room())
                if after is not None:
                    after = writes.expire(after)
                has_more = writes.drop_kept() | (after is not None)
                writes.finish()
                has_more |= delete_leftovers(db, room.rows)
            await asyncio.sleep(0)

    async def close(self) -> None:
        self._writer.close()
        self._checkpoints.close()
        self._file.db.close()

    def _writer_for(self, episode_id: str) -> Batcher[Write]:
        return self._writer

    async def _commit(self, batch: list[Write]) -> list[Any]:
        results: list[Any] = []
        await self._checkpoints.before_write()
        while len(results) < len(batch):
            with self._transaction("BEGIN IMMEDIATE") as db:
                writes = Writes(db, self.retention, room := self._file.room())
                results += writes.make(batch[len(results) :])
                writes.finish()
                # A short disk can't wait for the sweep, nor its own checkpoints for the thread's.
                if room.is_short:
                    delete_leftovers(db, room.rows)
                else:
                    self._checkpoints.plan()
        return results

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        try:
            with self._file.db as db:
                db.execute(begin)
                self._file.check()
                yield db
        except (sqlite3.Error, OSError) as error:
            raise outage(error) from None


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


def _instance(db: sqlite3.Connection, episode_id: str, serial: int, table: str) -> bytes:
    found = db.execute(f"SELECT CAST(instance AS BLOB) FROM {table} WHERE serial = ?", (serial,))
    if (entry := found.fetchone()[0]) is not None:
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
