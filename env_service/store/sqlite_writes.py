"""What a transaction writes to the tables of `sqlite_file.py`."""

import json
import sqlite3
import time
from typing import Any
from zlib import crc32

from env_service.store.base import (
    SHARED_BYTES,
    TALLIED_LABEL_SETS,
    Append,
    Close,
    Create,
    Refusal,
    Retention,
    Write,
    outage,
    too_many_unknown_ids,
)
from env_service.store.checksums import CLOSING, HEAD, INSTANCE, with_checksum
from env_service.store.sqlite_file import DiskRoom

# What a write takes in the tables and their indexes, beyond its own bytes.
_ROW_BYTES = 256
_SWEEP_ROWS, _SWEEP_LOGS = 500, 128
_STEP = "UPDATE episodes SET length = length + 1, touched = ?1 WHERE serial = ?2 AND length = ?3"
# The last step has a statement of its own, since one that names `played` also visits its index.
_END = (
    "UPDATE episodes SET length = length + 1, touched = ?1, played = ?4"
    " WHERE serial = ?2 AND length = ?3"
)


class Writes:
    """The changes of one transaction. They are whole only after `finish`."""

    def __init__(self, db: sqlite3.Connection, retention: Retention, room: DiskRoom) -> None:
        self._db, self._retention, self._room, self._now = db, retention, room, time.time()
        self._execute = db.cursor().execute
        self._live, self._steps, self._unknown_ids, self._last_played = self._execute(
            "SELECT live, steps, unknown_ids, last_played FROM counts"
        ).fetchone()
        # No later write of the transaction reads these rows, so `finish` inserts them together.
        self._records: list[tuple[int, int, bytes]] = []
        self._leftovers: list[tuple[int, int]] = []
        # The serials of the episodes that have ended or been closed for the first time.
        self._played: list[int] = []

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
                result = self._append(write) if fits else disk_full()
            elif type(write) is Create:
                size = write.size + _ROW_BYTES
                fits = taken + size <= room_to_start
                result = self._create(write) if fits else self._refusal(write.episode_id)
            else:
                assert type(write) is Close
                size = len(write.closing) + _ROW_BYTES
                fits = taken + size <= room_to_start
                result = self._close(write, fits)
            if fits:
                taken += size
            results.append(result)
        return results

    def expire(self, after: int) -> int | None:
        """Removes expired episodes past a serial, and gives the serial to go on from, if any."""
        # Only an episode older than the expiry can have been idle that long, and serials are in
        # order of age. So no index has to be kept up with every step.
        most = min(_SWEEP_ROWS, self._room.rows)
        cutoff = self._now - self._retention.expiry_seconds
        rows = self._execute(
            "SELECT serial, created, touched, length, was_unknown FROM episodes"
            " WHERE serial > ? ORDER BY serial LIMIT ?",
            (after, most),
        ).fetchall()
        for serial, _, touched, length, was_unknown in rows:
            if touched < cutoff:
                self._execute("DELETE FROM episodes WHERE serial = ?", (serial,))
                self._unknown_ids -= was_unknown
                if length is not None:
                    self._live -= 1
                    self._leftovers.append((serial, length))
        self._execute("UPDATE counts SET swept = ?", (cutoff,))
        return rows[-1][0] if len(rows) == most and rows[-1][1] < cutoff else None

    def drop_kept(self) -> bool:
        """Drops closed episodes whose time is up, and gives whether there may be more."""
        most = min(_SWEEP_ROWS, self._room.rows)
        due = self._execute(
            "SELECT serial, length FROM kept WHERE until < ? LIMIT ?", (self._now, most)
        ).fetchall()
        for serial, _ in due:
            self._execute("DELETE FROM kept WHERE serial = ?", (serial,))
        self._leftovers += due
        return len(due) == most

    def finish(self) -> None:
        if self._records:
            self._db.executemany("INSERT INTO records VALUES (?, ?, ?)", self._records)
        if self._leftovers:
            self._db.executemany("INSERT INTO leftovers VALUES (?, ?)", self._leftovers)
        if self._played:
            self._tally()
        self._execute(
            "UPDATE counts SET live = ?, steps = ?, unknown_ids = ?, last_played = ?",
            (self._live, self._steps, self._unknown_ids, self._last_played),
        )

    def _tally(self) -> None:
        played = "serial IN (SELECT value FROM json_each(?))"
        serials = (json.dumps(self._played),)
        query = f"SELECT labels, count(*) FROM labelled WHERE {played} GROUP BY labels"
        counts = dict(self._execute(query, serials))
        if counts:
            self._execute(f"DELETE FROM labelled WHERE {played}", serials)
            self._execute(
                "DELETE FROM tallies WHERE labels != ''"
                " AND rowid <= (SELECT max(rowid) FROM tallies) - ?",
                (TALLIED_LABEL_SETS,),
            )
        counts[""] = len(self._played) - sum(counts.values())
        self._db.executemany(
            "INSERT INTO tallies VALUES (?1, ?2)"
            " ON CONFLICT (labels) DO UPDATE SET played = played + ?2",
            [(labels, count) for labels, count in counts.items() if count],
        )

    def _create(self, write: Create) -> int | Refusal | Exception:
        episode_id, head, instance = write.episode_id, write.head, write.instance
        records, ended = write.records, write.ended
        execute = self._execute
        if self._live >= self._retention.max_episodes:
            return self._refusal(episode_id)
        inserted = execute(
            "INSERT OR IGNORE INTO episodes SELECT NULL, ?1, ?2, ?2, ?3, 0, nullif(?4, 0)"
            " WHERE NOT EXISTS (SELECT 1 FROM kept WHERE id = ?1)",
            (episode_id, self._now, len(records), self._next_played() if ended else 0),
        )
        if not inserted.rowcount:
            return Refusal.EXISTS
        serial, head = inserted.lastrowid or 0, with_checksum(episode_id, HEAD, head)
        if len(instance) < SHARED_BYTES:
            instance = with_checksum(episode_id, INSTANCE, instance)
            execute("INSERT INTO heads VALUES (?, ?, ?)", (serial, head, instance))
        else:
            execute("INSERT INTO heads VALUES (?, ?, NULL)", (serial, head))
            execute("INSERT INTO uses VALUES (?, ?)", (serial, self._share(instance)))
        for step, record in enumerate(records):
            self._records.append((serial, step, with_checksum(episode_id, step, record)))
        if write.labels:
            execute("INSERT INTO labelled VALUES (?, ?)", (serial, write.labels))
        if ended:
            self._played.append(serial)
        self._live += 1
        return serial

    def _refusal(self, episode_id: str) -> Refusal | Exception:
        """The answer to a reset for which there is no room. A retry must still get `EXISTS`."""
        known = "SELECT 1 FROM episodes WHERE id = ?1 UNION ALL SELECT 1 FROM kept WHERE id = ?1"
        if self._execute(known, (episode_id,)).fetchall():
            return Refusal.EXISTS
        return Refusal.FULL if self._live >= self._retention.max_episodes else disk_full()

    def _share(self, data: bytes) -> int:
        """The number of the stored copy of a large instance, which is added if there is none."""
        # The bytes are compared too, so a new episode never takes up a damaged copy.
        instance = crc32(data), data
        found = self._execute(
            "SELECT instance FROM instances WHERE checksum = ? AND data = ?", instance
        ).fetchall()
        if found:
            return int(found[0][0])
        return self._execute("INSERT INTO instances VALUES (NULL, ?, ?)", instance).lastrowid or 0

    def _append(self, write: Append) -> bool:
        serial, step = write.serial, write.step
        if write.ended:
            changed = self._execute(_END, (self._now, serial, step, self._next_played()))
        else:
            changed = self._execute(_STEP, (self._now, serial, step))
        if not changed.rowcount:
            return False
        self._records.append((serial, step, with_checksum(write.episode_id, step, write.record)))
        if write.ended:
            self._played.append(serial)
        self._steps += 1
        return True

    def _close(self, write: Close, fits: bool) -> Exception | None:
        """A tombstone is a row of `episodes` whose length is NULL."""
        execute, now, episode_id = self._execute, self._now, write.episode_id
        found = execute("SELECT serial, length, played FROM episodes WHERE id = ?", (episode_id,))
        serial, length, played = found.fetchone() or (None, None, None)
        if serial is None:
            if self._unknown_ids >= self._retention.max_unknown_ids:
                return too_many_unknown_ids(self._retention)
            if not fits:
                return disk_full()
            execute(
                "INSERT INTO episodes VALUES (NULL, ?1, ?2, ?2, NULL, 1, NULL)", (episode_id, now)
            )
            self._unknown_ids += 1
        elif length is not None:
            if keep := self._retention.keep_closed_seconds:
                closing = with_checksum(episode_id, CLOSING, write.closing) if fits else None
                execute(
                    "INSERT INTO kept SELECT serial, id, ?, length, ?, head, instance, ?"
                    " FROM episodes LEFT JOIN heads USING (serial) WHERE serial = ?",
                    (now + keep, self._next_played(), closing, serial),
                )
                execute("DELETE FROM heads WHERE serial = ?", (serial,))
            else:
                self._leftovers.append((serial, length))
            execute(
                "UPDATE episodes SET length = NULL, played = NULL, touched = ? WHERE serial = ?",
                (now, serial),
            )
            if played is None:
                self._played.append(serial)
            self._live -= 1
        return None

    def _next_played(self) -> int:
        self._last_played = position = max(self._last_played + 1, int(self._now * 1e6))
        return int(position)


def disk_full() -> Exception:
    return outage("its disk is nearly full: close episodes, or make room")


def delete_leftovers(db: sqlite3.Connection, rows: int) -> bool:
    """Deletes about so many rows of logs that are gone, and gives whether there may be more."""
    logs = db.execute("SELECT * FROM leftovers ORDER BY serial LIMIT ?", (_SWEEP_LOGS,)).fetchall()
    if not logs:
        return False
    last, length = logs[0]
    if length > rows:
        kept = last, length - rows
        db.execute("DELETE FROM records WHERE serial = ?1 AND step >= ?2", kept)
        db.execute("UPDATE leftovers SET length = ?2 WHERE serial = ?1", kept)
        return True
    for serial, length in logs:
        rows -= length + 1
        if rows < 0:
            break
        last = serial
    gone = "serial IN (SELECT serial FROM leftovers WHERE serial <= ?)"
    shared = db.execute(f"SELECT DISTINCT instance FROM uses WHERE {gone}", (last,)).fetchall()
    for table in ("heads", "records", "uses", "labelled", "leftovers"):
        db.execute(f"DELETE FROM {table} WHERE {gone}", (last,))
    db.executemany(
        "DELETE FROM instances WHERE instance = ?1"
        " AND NOT EXISTS (SELECT 1 FROM uses WHERE instance = ?1)",
        shared,
    )
    return len(logs) == _SWEEP_LOGS or bool(last < logs[-1][0])
