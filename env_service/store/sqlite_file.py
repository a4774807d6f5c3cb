"""A store's SQLite file: its tables, their migrations, and the room that it has on its disk."""

import os
import resource
import sqlite3
import time
from typing import NamedTuple

from deskgym.errors import SetupError
from deskgym.file_marks import STORE_MARK
from env_service.store.base import STORE_FORMAT, outage, too_new

_APPLICATION_ID = int.from_bytes(STORE_MARK)
BUSY_SECONDS = 2
_OPEN_SECONDS = 30
_RESERVE_BYTES = 64 * 2**20
# With this much room, nothing fills the disk before the next look at it.
_AMPLE_BYTES, _SECONDS_BETWEEN_LOOKS = 2**30, 0.1
# Past so many pages a commit makes a checkpoint itself. With ample room `Checkpoints` is first.
_CHECKPOINT_PAGES, _CHECKPOINT_PAGES_IF_AMPLE = 1000, 16_000
# A transaction holds up the event loop, and may change this many pages for each row.
_MOST_ROWS, _PAGES_FOR_A_ROW = 4096, 16

# What leads to each format from the one before it. A new file goes through all of them.
_MIGRATIONS = {
    # Heads and records have tables of their own, filled in order, so that a commit of many steps
    # touches few pages. A tombstone is an episode with no length.
    1: (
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
    ),
    2: (
        # A running service of format 1 doesn't look at the version again. This stops its writes.
        "ALTER TABLE totals RENAME TO counts",
        "ALTER TABLE counts ADD COLUMN unknown_ids INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE episodes ADD COLUMN was_unknown INTEGER NOT NULL DEFAULT 0",
        # A small instance lies beside its head. Episodes share a large one, while any uses it.
        "ALTER TABLE heads ADD COLUMN instance BLOB",
        """CREATE TABLE instances (
            instance INTEGER PRIMARY KEY,
            checksum INTEGER NOT NULL,
            data BLOB NOT NULL)""",
        "CREATE INDEX instances_by_checksum ON instances (checksum)",
        "CREATE TABLE uses (serial INTEGER PRIMARY KEY, instance INTEGER NOT NULL)",
        "CREATE INDEX uses_by_instance ON uses (instance)",
        # A closed episode that is kept has its head here, and its records where they were.
        """CREATE TABLE kept (
            serial INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            until REAL NOT NULL,
            length INTEGER NOT NULL,
            played INTEGER NOT NULL,
            head BLOB,
            instance BLOB)""",
        "CREATE INDEX kept_by_time ON kept (until)",
        "CREATE INDEX kept_by_played ON kept (played)",
        "ALTER TABLE episodes ADD COLUMN played INTEGER",
        "CREATE INDEX episodes_by_played ON episodes (played) WHERE played IS NOT NULL",
        "ALTER TABLE counts ADD COLUMN last_played INTEGER NOT NULL DEFAULT 0",
        # Logs that are gone, and whose rows have yet to be deleted. A page holds records of many
        # logs, so deleting them together writes it once, and not once for each.
        "CREATE TABLE leftovers (serial INTEGER PRIMARY KEY, length INTEGER NOT NULL)",
    ),
    3: (
        "ALTER TABLE kept ADD COLUMN closing BLOB",
        # The labels of each episode that has some, until it is played and so counted in `tallies`.
        "CREATE TABLE labelled (serial INTEGER PRIMARY KEY, labels TEXT NOT NULL)",
        "CREATE TABLE tallies (labels TEXT NOT NULL UNIQUE, played INTEGER NOT NULL)",
        # The chunks of workspaces. Their counts are apart, since those change and are small.
        "CREATE TABLE chunks (digest BLOB NOT NULL UNIQUE, children BLOB NOT NULL, data BLOB)",
        "CREATE TABLE chunk_uses (digest BLOB PRIMARY KEY, uses INTEGER NOT NULL) WITHOUT ROWID",
        "CREATE INDEX unused_chunks ON chunk_uses (uses) WHERE uses = 0",
        """CREATE TABLE chunk_holders (
            holder INTEGER PRIMARY KEY,
            episode TEXT NOT NULL UNIQUE,
            due INTEGER NOT NULL)""",
        "CREATE INDEX chunk_holders_by_time ON chunk_holders (due)",
        """CREATE TABLE chunk_holds (
            holder INTEGER NOT NULL,
            digest BLOB NOT NULL,
            PRIMARY KEY (holder, digest)) WITHOUT ROWID""",
    ),
}


class DiskRoom(NamedTuple):
    """The bytes that new episodes may take, those that steps may, and the rows for one commit."""

    to_start: float
    to_step: float
    rows: int

    @property
    def is_short(self) -> bool:
        return self.to_start < _RESERVE_BYTES


_AMPLE = DiskRoom(_AMPLE_BYTES, _AMPLE_BYTES, _MOST_ROWS)


class SqliteFile:
    def __init__(self, path: str, synchronous: str) -> None:
        try:
            self.db = sqlite3.connect(
                path, BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._prepare_in_turn(path)
            self.db.execute(f"PRAGMA synchronous = {synchronous}")
            # On macOS a plain fsync leaves the data in the drive's cache.
            self.db.execute("PRAGMA checkpoint_fullfsync = ON")
            self.db.execute(f"PRAGMA fullfsync = {int(synchronous == 'full')}")
            # Some builds overwrite deleted rows, which doubles the writes of a closed episode.
            self.db.execute("PRAGMA secure_delete = OFF")
            self.path = self.db.execute("PRAGMA database_list").fetchone()[2]
            self._page_bytes = self._pragma("page_size")
            self._pragma("user_version")  # A read opens the write-ahead log.
            names = (self.path, f"{self.path}-wal") if self.path else ()  # None, in memory.
            # Reads have a connection of their own, so that they needn't wait for a commit's sync.
            self.reader = self.db
            if self.path:
                self.reader = sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None)
                self.reader.execute("PRAGMA user_version")
                self._pragma("busy_timeout = 0")  # A write waits for its lock off the event loop.
            self._inodes = {name: os.stat(name).st_ino for name in names}
        except (sqlite3.Error, OSError) as error:
            raise SetupError(f"can't use the store {path}: {error}") from None
        self._checkpoint_pages = 0
        self._ample_until = 0.0
        self._lost = ""

    def check(self, db: sqlite3.Connection, closely: bool = False) -> None:
        """Raises `Unavailable` unless a restart would find this file, and could read it.

        It takes a close look to see that another file has taken the name.
        """
        for name, inode in self._inodes.items():
            if not os.access(name, os.F_OK) or (closely and os.stat(name).st_ino != inode):
                self._lost = name
        if self._lost:
            raise outage(f"{self._lost} was deleted or replaced: restart the service")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > STORE_FORMAT:
            raise outage(too_new(version))

    def room(self) -> DiskRoom:
        """New episodes leave a reserve on the disk, and steps half of it.

        Deleting needs room too, since it goes through the write-ahead log, which can start over
        only once the file has taken its pages.
        """
        if not self.path or time.monotonic() < self._ample_until:
            return _AMPLE
        disk = os.statvfs(self.path)
        free, size = disk.f_bavail * disk.f_frsize, disk.f_blocks * disk.f_frsize
        if (limit := resource.getrlimit(resource.RLIMIT_FSIZE)[0]) != resource.RLIM_INFINITY:
            free, size = min(free, limit - os.stat(self.path).st_size), min(size, limit)
        reserve = min(_RESERVE_BYTES, size // 4)
        pages = min(_CHECKPOINT_PAGES, reserve // 16 // self._page_bytes + 1)
        if free > _AMPLE_BYTES:
            pages = _CHECKPOINT_PAGES_IF_AMPLE
        if pages != self._checkpoint_pages:
            self._checkpoint_pages = self._pragma(f"wal_autocheckpoint = {pages}")
            self._pragma(f"journal_size_limit = {4 * pages * self._page_bytes}")
        if free > 4 * _AMPLE_BYTES:
            self._ample_until = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        reusable = self._pragma("freelist_count") * self._page_bytes if free < 4 * reserve else 0
        # A byte is written twice. Its copy in the log can't use the file's free pages.
        to_step = min((free + reusable - reserve / 2) / 2, free - reserve / 8)
        rows = max(1, min(_MOST_ROWS, free // (_PAGES_FOR_A_ROW * self._page_bytes)))
        return DiskRoom(min((free + reusable - reserve) / 2, to_step), to_step, rows)

    def _pragma(self, name: str) -> int:
        value: int = self.db.execute(f"PRAGMA {name}").fetchone()[0]
        return value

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
        db = self.db
        with db:
            db.execute("BEGIN IMMEDIATE")
            is_new = db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
            if not is_new and self._pragma("application_id") != _APPLICATION_ID:
                raise SetupError(f"{path} is a database of some other program, not a store")
            found = 0 if is_new else self._pragma("user_version")
            if found > STORE_FORMAT:
                raise SetupError(too_new(found))
            for version in range(found + 1, STORE_FORMAT + 1):
                for statement in _MIGRATIONS[version]:
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {version}")
            db.execute("UPDATE counts SET swept = 0")  # fails now if the file is read-only
        db.execute("PRAGMA journal_mode = WAL")
