"""The embedded store: one SQLite file in WAL mode, which processes on one machine can share."""

import asyncio
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from deskgym.errors import SetupError, Unavailable
from deskgym.service.metrics import Metrics
from env_service.store.base import (
    FORMAT_VERSION,
    Append,
    Census,
    Create,
    Log,
    Refusal,
    Results,
    Retention,
    Store,
    too_new,
)

_APPLICATION_ID = int.from_bytes(b"Dgym")
_BUSY_SECONDS = 2
_OPEN_SECONDS = 30
_SWEEP_ROWS = 500

# Heads and records have tables of their own, filled in order, so that a commit of many steps
# touches few pages. A tombstone is an episode with no length.
_SCHEMA = (
    """CREATE TABLE episodes (
        serial INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        created REAL NOT NULL,
        touched REAL NOT NULL,
        length INTEGER)""",
    "CREATE TABLE heads (serial INTEGER PRIMARY KEY, head BLOB NOT NULL)",
    """CREATE TABLE records (
        serial INTEGER NOT NULL,
        step INTEGER NOT NULL,
        record BLOB NOT NULL,
        UNIQUE (serial, step))""",
    "CREATE TABLE totals (live INTEGER NOT NULL, steps INTEGER NOT NULL, swept REAL NOT NULL)",
    "INSERT INTO totals VALUES (0, 0, 0)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class SqliteStore(Store):
    """It commits on the event loop: the trip to a thread takes several times as long."""

    def __init__(
        self, path: str, synchronous: str, retention: Retention, metrics: Metrics | None
    ) -> None:
        try:
            self._db = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
            self._prepare_in_turn(path)
            self._db.execute(f"PRAGMA synchronous = {synchronous}")
        except sqlite3.Error as error:
            raise SetupError(f"can't use the store {path}: {error}") from None
        super().__init__(retention, metrics)

    def _prepare_in_turn(self, path: str) -> None:
        # SQLite doesn't wait for the lock of the change to WAL, which workers all make at once.
        deadline = time.monotonic() + _OPEN_SECONDS
        while True:
            try:
                return self._prepare(path)
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _prepare(self, path: str) -> None:
        db = self._db
        with db:
            db.execute("BEGIN IMMEDIATE")
            if db.execute("SELECT 1 FROM sqlite_master").fetchone() is None:
                for statement in _SCHEMA:
                    db.execute(statement)
            if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                raise SetupError(f"{path} is a database of some other program, not a store")
            if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
                raise SetupError(too_new(version))
            db.execute("UPDATE totals SET swept = 0")  # fails now if the file is read-only
        db.execute("PRAGMA journal_mode = WAL")
        # Some builds overwrite deleted rows, which would double the writes of a closed episode.
        db.execute("PRAGMA secure_delete = OFF")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                self._db.execute(begin)
                yield self._db
        except sqlite3.Error as error:
            raise Unavailable(f"the store failed: {error}", "store_unavailable") from None

    async def load(self, episode_id: str) -> Log | None:
        with self._transaction("BEGIN") as db:
            found = db.execute(
                "SELECT serial, length, head FROM episodes JOIN heads USING (serial) WHERE id = ?",
                (episode_id,),
            ).fetchone()
            if found is None:
                return None
            serial, length, head = found
            rows = db.execute(
                "SELECT record FROM records WHERE serial = ? ORDER BY step", (serial,)
            ).fetchall()
            if len(rows) != length:
                raise sqlite3.DatabaseError(f"a log has {len(rows)} of its {length} records")
            return Log(serial, head, [record for (record,) in rows])

    async def census(self, limit: int) -> Census:
        with self._transaction("BEGIN") as db:
            live, steps = db.execute("SELECT live, steps FROM totals").fetchone()
            rows = db.execute(
                "SELECT id FROM heads CROSS JOIN episodes USING (serial)"
                " ORDER BY heads.serial DESC LIMIT ?",
                (limit,),
            )
            return Census(live, steps, [episode_id for (episode_id,) in rows])

    async def sweep(self) -> None:
        # Only an episode older than the expiry can have been idle that long, and serials are in
        # order of age. So no index has to be kept up with every step.
        cutoff = time.time() - self.retention.expiry_seconds
        after = 0
        while True:
            with self._transaction("BEGIN IMMEDIATE") as db:
                rows = db.execute(
                    "SELECT serial, created, touched FROM episodes WHERE serial > ?"
                    " ORDER BY serial LIMIT ?",
                    (after, _SWEEP_ROWS),
                ).fetchall()
                expired = [(serial,) for serial, _, touched in rows if touched < cutoff]
                db.executemany("DELETE FROM episodes WHERE serial = ?", expired)
                were_live = _delete_logs(db, expired)
                db.execute("UPDATE totals SET live = live - ?, swept = ?", (were_live, cutoff))
            if len(rows) < _SWEEP_ROWS or rows[-1][1] >= cutoff:
                return
            after = rows[-1][0]
            await asyncio.sleep(0)

    async def _commit(
        self, creates: list[Create], appends: list[Append], closes: list[str]
    ) -> Results:
        now = time.time()
        created: list[int | Refusal] = []
        appended: list[bool] = []
        records: list[tuple[int, int, bytes]] = []
        with self._transaction("BEGIN IMMEDIATE") as db:
            (live,) = db.execute("SELECT live FROM totals").fetchone()
            for episode_id, head, copied in creates:
                has_room = live < self.retention.max_episodes
                serial = _create(db, episode_id, head, len(copied), now, has_room)
                created.append(serial)
                if isinstance(serial, int):
                    live += 1
                    records += [(serial, index, record) for index, record in enumerate(copied)]
            for _, serial, index, record in appends:
                won = db.execute(
                    "UPDATE episodes SET length = length + 1, touched = ?"
                    " WHERE serial = ? AND length = ?",
                    (now, serial, index),
                ).rowcount
                appended.append(won == 1)
                if won:
                    records.append((serial, index, record))
            db.executemany("INSERT INTO records VALUES (?, ?, ?)", records)
            if closes:
                live -= _delete_logs(db, [_bury(db, episode_id, now) for episode_id in closes])
            db.execute("UPDATE totals SET live = ?, steps = steps + ?", (live, sum(appended)))
        return created, appended

    async def close(self) -> None:
        await super().close()
        self._db.close()


def _create(
    db: sqlite3.Connection, episode_id: str, head: bytes, length: int, now: float, has_room: bool
) -> int | Refusal:
    if not has_room:
        exists = db.execute("SELECT 1 FROM episodes WHERE id = ?", (episode_id,)).fetchone()
        return Refusal.EXISTS if exists else Refusal.FULL
    inserted = db.execute(
        "INSERT OR IGNORE INTO episodes VALUES (NULL, ?, ?, ?, ?)", (episode_id, now, now, length)
    )
    if not inserted.rowcount or inserted.lastrowid is None:
        return Refusal.EXISTS
    db.execute("INSERT INTO heads VALUES (?, ?)", (inserted.lastrowid, head))
    return inserted.lastrowid


def _bury(db: sqlite3.Connection, episode_id: str, now: float) -> tuple[int]:
    """Leaves a tombstone, and gives its serial."""
    if found := db.execute("SELECT serial FROM episodes WHERE id = ?", (episode_id,)).fetchone():
        db.execute("UPDATE episodes SET length = NULL, touched = ? WHERE serial = ?", (now, *found))
        return (found[0],)
    inserted = db.execute(
        "INSERT INTO episodes VALUES (NULL, ?, ?, ?, NULL)", (episode_id, now, now)
    )
    return (inserted.lastrowid or 0,)


def _delete_logs(db: sqlite3.Connection, serials: Sequence[tuple[int]]) -> int:
    """Gives how many there were."""
    db.executemany("DELETE FROM records WHERE serial = ?", serials)
    return db.executemany("DELETE FROM heads WHERE serial = ?", serials).rowcount
