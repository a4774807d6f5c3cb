"""What a transaction writes to the tables of `sqlite_file.py`."""

import sqlite3
import time
from typing import Any
from zlib import crc32

from env_service.store.base import (
    Append,
    Create,
    Refusal,
    Retention,
    Write,
    outage,
    too_many_unknown_ids,
)
from env_service.store.checksums import HEAD, INSTANCE, with_checksum
from env_service.store.sqlite_file import Room

# What a write takes in the tables and their indexes, beyond its own bytes.
_ROW_BYTES = 256
_SWEEP_ROWS = 500
# Sharing a smaller instance would write more pages than it saves.
_SHARED_BYTES = 8192
_DISK_FULL = outage("its disk is nearly full: close episodes, or make room")


class Writes:
    """The changes of one transaction. `finish` writes its counts."""

    def __init__(self, db: sqlite3.Connection, retention: Retention, room: Room) -> None:
        self._db, self._retention, self._room, self._now = db, retention, room, time.time()
        self._deletable_records = room.rows
        self._live, self._steps, self._unknown_ids, self._last_played = db.execute(
            "SELECT live, steps, unknown_ids, last_played FROM counts"
        ).fetchone()
        self._records: list[tuple[int, int, bytes]] = []

    def make(self, batch: list[Write]) -> list[Any]:
        """Makes as many of the writes as one commit has room for, and gives their results."""
        room_to_start, room_to_step, rows = self._room
        results: list[Any] = []
        taken = 0
        for write in batch[:rows]:
            result: Any
            if type(write) is Append:
                size = len(write.record) + _ROW_BYTES
                fits = taken + size <= room_to_step
                result = self._append(write) if fits else _DISK_FULL
            elif type(write) is Create:
                size = write.size + _ROW_BYTES
                fits = taken + size <= room_to_start
                result = self._create(write, fits)
            else:
                self._insert_records()  # They may be this episode's.
                size = _ROW_BYTES
                fits = taken + size <= room_to_start
                result = self._close(write.episode_id, fits)
            taken += size * fits
            results.append(result)
        self._insert_records()
        return results

    def expire(self, after: int) -> int | None:
        """Looks at the episodes past a serial, and gives the serial to go on from, if any."""
        # Only an episode older than the expiry can have been idle that long, and serials are in
        # order of age. So no index has to be kept up with every step.
        most = min(_SWEEP_ROWS, self._room.rows)
        cutoff = self._now - self._retention.expiry_seconds
        rows = self._db.execute(
            "SELECT serial, created, touched, length, played, was_unknown FROM episodes"
            " WHERE serial > ? ORDER BY serial LIMIT ?",
            (after, most),
        ).fetchall()
        for serial, _, touched, length, played, was_unknown in rows:
            if touched < cutoff:
                self._db.execute("DELETE FROM episodes WHERE serial = ?", (serial,))
                self._unknown_ids -= was_unknown
                if length is not None:
                    self._live -= 1
                    self._drop(serial, length, played)
        self._db.execute("UPDATE counts SET swept = ?", (cutoff,))
        return rows[-1][0] if len(rows) == most and rows[-1][1] < cutoff else None

    def drop_kept(self) -> bool:
        """Drops closed episodes whose time is up, and gives whether there may be more."""
        most = min(_SWEEP_ROWS, self._room.rows)
        due = self._db.execute(
            "SELECT serial, length, played FROM kept WHERE until < ? LIMIT ?", (self._now, most)
        ).fetchall()
        for serial, length, played in due:
            self._db.execute("DELETE FROM kept WHERE serial = ?", (serial,))
            self._drop(serial, length, played)
        return len(due) == most

    def delete_leftovers(self) -> bool:
        """Deletes records of logs that are gone, and gives whether there are more."""
        while found := self._db.execute("SELECT serial FROM leftovers LIMIT 1").fetchone():
            self._deletable_records -= self._db.execute(
                "DELETE FROM records WHERE rowid IN"
                " (SELECT rowid FROM records WHERE serial = ? LIMIT ?)",
                (*found, self._deletable_records),
            ).rowcount
            if not self._deletable_records:
                return True
            self._db.execute("DELETE FROM leftovers WHERE serial = ?", found)
        return False

    def finish(self) -> None:
        self._db.execute(
            "UPDATE counts SET live = ?, steps = ?, unknown_ids = ?, last_played = ?",
            (self._live, self._steps, self._unknown_ids, self._last_played),
        )

    def _create(self, write: Create, fits: bool) -> int | Refusal | Exception:
        db, episode_id = self._db, write.episode_id
        known = "SELECT 1 FROM episodes WHERE id = ?1 UNION ALL SELECT 1 FROM kept WHERE id = ?1"
        if db.execute(known, (episode_id,)).fetchone():
            return Refusal.EXISTS
        if self._live >= self._retention.max_episodes:
            return Refusal.FULL
        if not fits:
            return _DISK_FULL
        played = self._list_as_played(episode_id) if write.ended else None
        serial = self._insert(
            "INSERT INTO episodes VALUES (NULL, ?1, ?2, ?2, ?3, 0, ?4)",
            (episode_id, self._now, len(write.records), played),
        )
        head = with_checksum(episode_id, HEAD, write.head)
        if len(write.instance) < _SHARED_BYTES:
            instance = with_checksum(episode_id, INSTANCE, write.instance)
            db.execute("INSERT INTO heads VALUES (?, ?, ?)", (serial, head, instance))
        else:
            db.execute("INSERT INTO heads VALUES (?, ?, NULL)", (serial, head))
            db.execute("INSERT INTO uses VALUES (?, ?)", (serial, self._share(write.instance)))
        for step, record in enumerate(write.records):
            self._records.append((serial, step, with_checksum(episode_id, step, record)))
        self._live += 1
        return serial

    def _share(self, data: bytes) -> int:
        # The bytes are compared too, so a new episode never takes up a damaged copy.
        instance = crc32(data), data
        found = self._db.execute(
            "SELECT instance FROM instances WHERE checksum = ? AND data = ?", instance
        ).fetchone()
        if found:
            return int(found[0])
        return self._insert("INSERT INTO instances VALUES (NULL, ?, ?)", instance)

    def _append(self, write: Append) -> bool:
        episode_id, serial, step, record, ended = write
        if not self._db.execute(
            "UPDATE episodes SET length = length + 1, touched = ? WHERE serial = ? AND length = ?",
            (self._now, serial, step),
        ).rowcount:
            return False
        self._records.append((serial, step, with_checksum(episode_id, step, record)))
        if ended:
            played = self._list_as_played(episode_id)
            self._db.execute("UPDATE episodes SET played = ? WHERE serial = ?", (played, serial))
        self._steps += 1
        return True

    def _close(self, episode_id: str, fits: bool) -> Exception | None:
        db, now = self._db, self._now
        found = db.execute(
            "SELECT serial, length, played FROM episodes WHERE id = ?", (episode_id,)
        )
        serial, length, played = found.fetchone() or (None, None, None)
        if serial is None:
            if self._unknown_ids >= self._retention.max_unknown_ids:
                return too_many_unknown_ids(self._retention)
            if not fits:
                return _DISK_FULL
            db.execute(
                "INSERT INTO episodes VALUES (NULL, ?1, ?2, ?2, NULL, 1, NULL)", (episode_id, now)
            )
            self._unknown_ids += 1
        elif length is not None:
            db.execute(
                "UPDATE episodes SET length = NULL, touched = ? WHERE serial = ?", (now, serial)
            )
            self._live -= 1
            if keep := self._retention.keep_closed_seconds:
                db.execute(
                    "INSERT INTO kept SELECT serial, id, ?, ?, ?, head, instance"
                    " FROM episodes LEFT JOIN heads USING (serial) WHERE serial = ?",
                    (now + keep, length, played or self._list_as_played(episode_id), serial),
                )
                db.execute("DELETE FROM heads WHERE serial = ?", (serial,))
            else:
                self._drop(serial, length, played)
        return None

    def _drop(self, serial: int, length: int, played: int | None) -> None:
        db = self._db
        db.execute("DELETE FROM heads WHERE serial = ?", (serial,))
        if played:
            db.execute("DELETE FROM played WHERE position = ?", (played,))
        if shared := db.execute("SELECT instance FROM uses WHERE serial = ?", (serial,)).fetchone():
            db.execute("DELETE FROM uses WHERE serial = ?", (serial,))
            if not db.execute("SELECT 1 FROM uses WHERE instance = ?", shared).fetchone():
                db.execute("DELETE FROM instances WHERE instance = ?", shared)
        if length <= self._deletable_records:
            self._deletable_records -= length
            db.execute("DELETE FROM records WHERE serial = ?", (serial,))
        else:
            db.execute("INSERT OR IGNORE INTO leftovers VALUES (?)", (serial,))

    def _insert_records(self) -> None:
        if self._records:
            self._db.executemany("INSERT INTO records VALUES (?, ?, ?)", self._records)
            self._records.clear()

    def _list_as_played(self, episode_id: str) -> int:
        self._last_played = max(self._last_played + 1, int(self._now * 1e6))
        return self._insert("INSERT INTO played VALUES (?, ?)", (self._last_played, episode_id))

    def _insert(self, statement: str, values: tuple[Any, ...]) -> int:
        return self._db.execute(statement, values).lastrowid or 0
