"""The chunks of workspaces in SQLite. `chunks.py` has the rules."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager

from deskgym.runtime.workspace.chunks import children_of, digest_of, split_digests
from env_service.store.chunks import MOST_DUE, MOST_FREED, MOST_RELEASED, DueHolder


class SqliteChunks:
    def __init__(
        self,
        reading: Callable[[], AbstractContextManager[sqlite3.Connection]],
        writing: Callable[[int], AbstractAsyncContextManager[sqlite3.Connection]],
        check_every: float,
    ) -> None:
        """`writing` begins a transaction that may add so many bytes."""
        self._reading, self._writing, self._check_every = reading, writing, check_every

    async def lacking(self, shelf: str, digests: Sequence[bytes]) -> list[bytes]:
        with self._reading() as db:
            return [digest for digest in digests if not _has(db, digest)]

    async def add(self, shelf: str, episode_id: str, chunks: Sequence[bytes]) -> bool:
        digests = [digest_of(chunk) for chunk in chunks]
        async with self._writing(sum(map(len, chunks))) as db:
            holder = self._touch(db, episode_id)
            for digest, chunk in zip(digests, chunks, strict=True):
                if not (_has(db, digest) or _insert(db, digest, chunk)):
                    return False
                _hold(db, holder, digest)
        return True

    async def hold(self, shelf: str, episode_id: str, digests: Sequence[bytes]) -> bool:
        async with self._writing(0) as db:
            holder = self._touch(db, episode_id)
            for digest in digests:
                if not _has(db, digest):
                    return False
                _hold(db, holder, digest)
        return True

    async def read(self, shelf: str, digests: Sequence[bytes]) -> list[bytes | None]:
        query = "SELECT CAST(data AS BLOB) FROM chunks WHERE digest = ?"
        with self._reading() as db:
            return [next(db.execute(query, (digest,)), [None])[0] for digest in digests]

    async def due(self) -> list[DueHolder]:
        query, now = "SELECT episode FROM chunk_holders WHERE due < ? LIMIT ?", _microseconds()
        with self._reading() as db:
            if not db.execute(query, (now, 1)).fetchall():
                return []
        async with self._writing(0) as db:
            stamp = self._next_check()
            due = [DueHolder(episode, stamp) for (episode,) in db.execute(query, (now, MOST_DUE))]
            db.executemany(
                "UPDATE chunk_holders SET due = ?2 WHERE episode = ?1", [it[:2] for it in due]
            )
        return due

    async def release(self, holder: DueHolder) -> None:
        has_more = True
        while has_more:
            async with self._writing(0) as db:
                has_more = _release_some(db, holder)
            await asyncio.sleep(0)

    async def free(self) -> bool:
        query = "SELECT digest FROM chunk_uses WHERE uses = 0 LIMIT ?"
        with self._reading() as db:
            if not db.execute(query, (1,)).fetchall():
                return False
        async with self._writing(0) as db:
            for unused in db.execute(query, (MOST_FREED,)).fetchall():
                found = db.execute("SELECT children FROM chunks WHERE digest = ?", unused)
                _count_uses(db, split_digests(next(found, [b""])[0]), -1)
                db.execute("DELETE FROM chunks WHERE digest = ?", unused)
                db.execute("DELETE FROM chunk_uses WHERE digest = ?", unused)
        return True

    def _touch(self, db: sqlite3.Connection, episode_id: str) -> int:
        """Puts off the holder's next check, and gives its number."""
        db.execute(
            "INSERT INTO chunk_holders VALUES (NULL, ?1, ?2)"
            " ON CONFLICT (episode) DO UPDATE SET due = max(due + 1, ?2)",
            (episode_id, self._next_check()),
        )
        found = db.execute("SELECT holder FROM chunk_holders WHERE episode = ?", (episode_id,))
        return int(found.fetchone()[0])

    def _next_check(self) -> int:
        return _microseconds() + round(self._check_every * 1e6)


def _has(db: sqlite3.Connection, digest: bytes) -> bool:
    return bool(db.execute("SELECT 1 FROM chunk_uses WHERE digest = ?", (digest,)).fetchall())


def _insert(db: sqlite3.Connection, digest: bytes, chunk: bytes) -> bool:
    children = children_of(chunk)
    if not all(_has(db, child) for child in children):
        return False
    db.execute("INSERT INTO chunks VALUES (?, ?, ?)", (digest, b"".join(children), chunk))
    db.execute("INSERT INTO chunk_uses VALUES (?, 0)", (digest,))
    _count_uses(db, children, 1)
    return True


def _hold(db: sqlite3.Connection, holder: int, digest: bytes) -> None:
    if db.execute("INSERT OR IGNORE INTO chunk_holds VALUES (?, ?)", (holder, digest)).rowcount:
        _count_uses(db, [digest], 1)


def _release_some(db: sqlite3.Connection, due: DueHolder) -> bool:
    """Gives whether the holder has more to release."""
    holder = db.execute(
        "SELECT holder FROM chunk_holders WHERE episode = ? AND due = ?",
        (due.episode_id, due.stamp),
    ).fetchone()
    if holder is None:
        return False
    holds = db.execute(
        "SELECT holder, digest FROM chunk_holds WHERE holder = ? LIMIT ?", (*holder, MOST_RELEASED)
    ).fetchall()
    db.executemany("DELETE FROM chunk_holds WHERE holder = ? AND digest = ?", holds)
    _count_uses(db, (digest for _, digest in holds), -1)
    if len(holds) == MOST_RELEASED:
        return True
    db.execute("DELETE FROM chunk_holders WHERE holder = ?", holder)
    return False


def _count_uses(db: sqlite3.Connection, digests: Iterable[bytes], change: int) -> None:
    rows = [(change, digest) for digest in digests]
    db.executemany("UPDATE chunk_uses SET uses = uses + ? WHERE digest = ?", rows)


def _microseconds() -> int:
    return time.time_ns() // 1000
