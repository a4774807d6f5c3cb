"""What every store does."""

import asyncio
import re
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from msgspec import Struct

from deskgym.errors import InvalidRequest, Overloaded, Unavailable
from deskgym.service.metrics import Metrics
from env_service.store.batcher import Batcher
from env_service.store.chunks import CHECK_HOLDERS_EVERY, ChunkStore

# The version of a store's tables or keys. A head says for itself which messages its log holds.
STORE_FORMAT = 3
# A client closes the id of a reset that failed, so every store allows this many such tombstones.
_LEAST_UNKNOWN_IDS = 1000
# Episodes share one copy of an instance this large. Sharing a smaller one costs more than it saves.
SHARED_BYTES = 8192
# Played episodes are counted for at least this many of the latest sets of labels.
TALLIED_LABEL_SETS = 50_000


class Retention(NamedTuple):
    expiry_seconds: float
    max_episodes: int
    keep_closed_seconds: float = 0

    @property
    def check_holders_every(self) -> float:
        return min(CHECK_HOLDERS_EVERY, self.expiry_seconds)

    @property
    def max_unknown_ids(self) -> int:
        """How many tombstones there may be of ids that had no episode."""
        return max(self.max_episodes, _LEAST_UNKNOWN_IDS)


class Log(NamedTuple):
    """A log of `length` records, and those of them that were read, from the index `start`.

    `serial` tells it from any earlier or later log with the same episode id. A log of format 1 has
    its instance inside its head.
    """

    serial: int
    head: bytes
    records: list[bytes]
    length: int = 0
    start: int = 0
    instance: bytes = b""
    closing: bytes | None = None
    """The serialized `Closing`, if the episode was closed and kept, and its head was read."""


class Census(NamedTuple):
    live_episodes: int
    total_steps: int
    recent: list[str]


class Played(NamedTuple):
    ids: list[str]
    cursor: str
    has_more: bool


class Refusal(Enum):
    EXISTS = "the id is in use, or its episode was closed"
    FULL = "the store holds its limit of open episodes"


class Create(Struct):
    episode_id: str
    head: bytes
    instance: bytes
    records: Sequence[bytes]
    ended: bool
    size: int
    labels: str


class Append(Struct):
    episode_id: str
    serial: int
    step: int
    record: bytes
    ended: bool


class Close(Struct):
    episode_id: str
    closing: bytes


Write = Create | Append | Close
# Makes writes at once, and gives the result or the error of each.
Commit = Callable[[list[Write]], Awaitable[list[Any]]]


class Store(ABC):
    """An outage raises `Unavailable`, and leaves each write either absent or whole."""

    chunks: ChunkStore

    def __init__(self, retention: Retention, metrics: Metrics | None) -> None:
        self.retention = retention
        self._metrics = metrics

    def create(
        self,
        episode_id: str,
        head: bytes,
        records: Sequence[bytes] = (),
        *,
        instance: bytes = b"",
        ended: bool = False,
        labels: str = "",
    ) -> asyncio.Future[int | Refusal]:
        """Starts a log, and gives its serial. `ended` lists it as played.

        When the episode first ends or is closed, it is counted in the tally of its `labels`.
        """
        size = len(head) + len(instance) + sum(map(len, records))
        write = Create(episode_id, head, instance, records, ended, size, labels)
        return self._writer_for(episode_id).add(write, size)

    def append(
        self, episode_id: str, serial: int, index: int, record: bytes, *, ended: bool = False
    ) -> asyncio.Future[bool]:
        """Adds a record only if that same log is still there and has exactly `index` records."""
        write = Append(episode_id, serial, index, record, ended)
        return self._writer_for(episode_id).add(write, len(record))

    def close_episode(self, episode_id: str, closing: bytes = b"") -> asyncio.Future[None]:
        """Leaves a tombstone, which keeps a late reset from reviving the id.

        An episode that is kept is listed as played again, now with its `closing`.
        Raises `Overloaded` for an id with no episode, if there are too many such tombstones.
        """
        return self._writer_for(episode_id).add(Close(episode_id, closing), len(closing))

    @abstractmethod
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
        """A stretch of a log, unless it is unknown, closed or expired. Raises `EpisodeDamaged`.

        A negative `start` counts from the end. The records end with the one that reaches
        `max_bytes`. The instance comes only with the head. With `kept`, it also finds an episode
        that was closed and kept. What is not read costs nothing.
        """

    @abstractmethod
    async def played(self, cursor: str, limit: int) -> Played:
        """The episodes that ended, or were closed and kept, after the cursor. "" is the start.

        An episode gets its position in the commit that ends it: the time in microseconds, and
        always past the last position. So a store that loses its last writes reuses no position.
        """

    @abstractmethod
    async def tallies(self) -> Counter[str]:
        """How many episodes have ended or been closed, by the labels that they began with."""

    @abstractmethod
    async def census(self, limit: int) -> Census: ...

    @abstractmethod
    async def sweep(self) -> None:
        """Removes what has expired. It always writes, so it also serves as a health check."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    def _writer_for(self, episode_id: str) -> Batcher[Write]: ...

    def _new_writer(self, commit: Commit, turns: asyncio.Lock | None = None) -> Batcher[Write]:
        if (metrics := self._metrics) is None:
            return Batcher(commit, turns)

        async def measured(writes: list[Write]) -> list[Any]:
            began = time.perf_counter()
            results = await commit(writes)
            metrics.hop_seconds.labels("store").observe(time.perf_counter() - began)
            metrics.batch_size.labels("writes").observe(len(writes))
            metrics.steps.inc(sum(result is True for result in results))
            return results

        return Batcher(measured, turns)


def positions_in(cursor: str, count: int) -> list[int]:
    """A cursor is a position for each of the store's partitions, with dots between."""
    parts = cursor.split(".") if cursor else ["0"] * count
    if len(parts) != count or not all(re.fullmatch("[0-9]{1,16}", part) for part in parts):
        raise InvalidRequest("cursor: give one that this store gave, or none to start again")
    return [int(part) for part in parts]


def too_new(version: int | str) -> str:
    return (
        f"the store has format {version}, and this release reads up to {STORE_FORMAT}:"
        " upgrade deskgym"
    )


def outage(cause: object) -> Unavailable:
    return Unavailable(f"the store failed: {cause}", "store_unavailable")


def too_many_unknown_ids(retention: Retention) -> Overloaded:
    return Overloaded(
        f"no episode has this id, and the store holds its limit of {retention.max_unknown_ids}"
        " closed ids that had none (--max-episodes)",
        retry_after=1,
    )
