"""What every store does, and how writes that wait together commit together."""

import asyncio
import copy
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum
from itertools import zip_longest
from typing import Any, NamedTuple

from deskgym.service.metrics import Metrics

# The version of what a store holds: its tables or keys, and the messages of log.proto.
FORMAT_VERSION = 1
_MAX_WRITES = 1024


class Retention(NamedTuple):
    expiry_seconds: float
    max_episodes: int


class Log(NamedTuple):
    """`serial` tells this log from any earlier or later one with the same episode id."""

    serial: int
    head: bytes
    records: list[bytes]


class Census(NamedTuple):
    live_episodes: int
    total_steps: int
    recent: list[str]


class Refusal(Enum):
    EXISTS = "the id is in use, or its episode was closed"
    FULL = "the store holds its limit of live episodes"


Create = tuple[str, bytes, Sequence[bytes]]  # episode id, head, records
Append = tuple[str, int, int, bytes]  # episode id, serial, index, record
Results = tuple[list[int | Refusal], list[bool]]  # of the creates, of the appends


def too_new(version: int | str) -> str:
    return (
        f"the store has format {version}, and this release reads up to {FORMAT_VERSION}:"
        " upgrade deskgym"
    )


class Store(ABC):
    """Any failure raises `Unavailable`, and leaves each write either absent or whole."""

    def __init__(self, retention: Retention, metrics: Metrics | None) -> None:
        self.retention = retention
        self._metrics = metrics
        self._loop = asyncio.get_running_loop()
        self._creates: list[tuple[Create, asyncio.Future[Any]]] = []
        self._appends: list[tuple[Append, asyncio.Future[Any]]] = []
        self._closes: list[tuple[str, asyncio.Future[Any]]] = []
        self._has_writes = asyncio.Event()
        self._writer = asyncio.create_task(self._write())

    def create(
        self, episode_id: str, head: bytes, records: Sequence[bytes] = ()
    ) -> asyncio.Future[int | Refusal]:
        """Starts a log, and gives its serial."""
        return self._queue(self._creates, (episode_id, head, records))

    def append(
        self, episode_id: str, serial: int, index: int, record: bytes
    ) -> asyncio.Future[bool]:
        """Adds a record only if that same log is still there and has exactly `index` records."""
        return self._queue(self._appends, (episode_id, serial, index, record))

    def close_episode(self, episode_id: str) -> asyncio.Future[None]:
        """Replaces a log with a tombstone, which keeps a late reset from reviving the id."""
        return self._queue(self._closes, episode_id)

    @abstractmethod
    async def load(self, episode_id: str) -> Log | None:
        """The log, unless it is unknown, closed or expired."""

    @abstractmethod
    async def census(self, limit: int) -> Census: ...

    @abstractmethod
    async def sweep(self) -> None:
        """Removes what has expired. It always writes, so it also shows that the store can."""

    @abstractmethod
    async def _commit(
        self, creates: list[Create], appends: list[Append], closes: list[str]
    ) -> Results:
        """Makes the writes in one commit."""

    async def close(self) -> None:
        self._writer.cancel()

    def _queue(self, queue: list[Any], write: object) -> asyncio.Future[Any]:
        done = self._loop.create_future()
        queue.append((write, done))
        self._has_writes.set()
        return done

    def _take(self, most: int | None) -> tuple[list[list[Any]], list[asyncio.Future[Any]]]:
        """Up to `most` waiting writes of each kind, and their futures in the same order."""
        queues: list[list[Any]] = [self._creates, self._appends, self._closes]
        taken = [queue[:most] for queue in queues]
        for queue in queues:
            del queue[:most]
        if not any(queues):
            self._has_writes.clear()
        writes = [[write for write, _ in group] for group in taken]
        return writes, [done for group in taken for _, done in group]

    async def _write(self) -> None:
        while True:
            await self._has_writes.wait()
            writes, waiting = self._take(_MAX_WRITES)
            began = time.perf_counter()
            try:
                created, appended = await self._commit(*writes)
            except Exception as error:
                # Writes that queued up behind a store that hangs would each wait as long again.
                for done in waiting + self._take(None)[1]:
                    if not done.done():
                        done.set_exception(copy.copy(error))
                continue
            for done, result in zip_longest(waiting, [*created, *appended]):
                if not done.done():
                    done.set_result(result)
            if self._metrics:
                self._metrics.hop_seconds.labels("store").observe(time.perf_counter() - began)
                self._metrics.batch_size.labels("writes").observe(len(waiting))
                self._metrics.steps.inc(sum(appended))
