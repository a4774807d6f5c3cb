"""What a worker keeps from job to job, so that it needn't be sent and read again."""

import resource
import sys
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")

_USUAL_MEMORY = 4096 * 2**20
# Read into objects, JSON takes up to about this many times its size.
_GROWTH = 16
_ENTRY_BYTES = 200
_FINISHED_ENTRIES = 64


class Held(Generic[T]):
    """The values that were used most recently, within half of the worker's memory.

    A value whose episode has ended stays only briefly, unless another episode uses it.
    """

    def __init__(self) -> None:
        limit, _ = resource.getrlimit(resource.RLIMIT_DATA)
        self._memory = (limit if 0 < limit < 2**50 else _USUAL_MEMORY) // 2
        self._in_use: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._finished: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._size = 0
        # So much always fits. It is raised for as long as the process is seen to have room.
        self._most = self._memory // _GROWTH

    def get(self, key: Hashable) -> T | None:
        if entry := self._in_use.get(key):
            self._in_use.move_to_end(key)
        elif entry := self._finished.pop(key, None):
            self._in_use[key] = entry
        return entry[0] if entry else None

    def put(self, key: Hashable, value: T, size: int) -> None:
        """`size` is that of the value's JSON."""
        self.drop(key)
        self._in_use[key] = value, size + _ENTRY_BYTES
        self._size += size + _ENTRY_BYTES
        if self._size > self._most and _peak_memory() < self._memory:
            self._most = self._size
        while self._size > self._most and len(self._in_use) + len(self._finished) > 1:
            self.drop(next(iter(self._finished or self._in_use)))

    def finish(self, key: Hashable) -> None:
        if entry := self._in_use.pop(key, None):
            self._finished[key] = entry
            if len(self._finished) > _FINISHED_ENTRIES:
                self.drop(next(iter(self._finished)))

    def drop(self, key: Hashable) -> None:
        if entry := self._in_use.pop(key, None) or self._finished.pop(key, None):
            self._size -= entry[1]


def _peak_memory() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024
