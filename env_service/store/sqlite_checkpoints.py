"""Moves a SQLite file's write-ahead log into it, from a thread.

A checkpoint waits for the disk twice. Left to SQLite it would do so inside a commit, and under load
stop the event loop for a sixth of its time.
"""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor

_SECONDS_AFTER_A_WRITE = 0.2
_LONG_LOG = 4000  # pages
_BUSY_SECONDS = 0.02  # Another program may read for long, and commits are waiting.


class Checkpoints:
    def __init__(self, path: str) -> None:
        self._db = sqlite3.connect(path, _BUSY_SECONDS, check_same_thread=False)
        self._db.execute("PRAGMA checkpoint_fullfsync = ON")
        self._thread = ThreadPoolExecutor(1)
        self._has_written = asyncio.Event()
        self._last_pass: asyncio.Future[int] | None = None
        self._task = asyncio.create_task(self._keep_up())

    def plan(self) -> None:
        """Something has been written."""
        self._has_written.set()

    async def before_write(self) -> None:
        """Waits while the thread has the lock. The write must follow with no `await` between."""
        if self._last_pass:
            await asyncio.shield(self._last_pass)

    def close(self) -> None:
        self._task.cancel()
        self._thread.shutdown()
        self._db.close()

    async def _keep_up(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await self._has_written.wait()
            await asyncio.sleep(_SECONDS_AFTER_A_WRITE)
            self._has_written.clear()
            if await loop.run_in_executor(self._thread, self._checkpoint, "PASSIVE") > _LONG_LOG:
                # The log starts over only once it has all been moved, so commits wait for the rest.
                self._last_pass = loop.run_in_executor(self._thread, self._checkpoint, "FULL")
                await self._last_pass
                self._last_pass = None

    def _checkpoint(self, mode: str) -> int:
        """Gives the length of the log."""
        try:
            return int(self._db.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()[1])
        except sqlite3.Error:  # Nothing is lost, and a commit reports a lasting fault.
            return 0
