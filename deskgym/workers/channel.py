"""What passes between a pool, its template and its workers."""

import marshal
import mmap
import struct
from collections.abc import Iterator
from typing import Any

from deskgym.frames import Frames, framed

# A worker may start a call only with its ticket, which it reads from a pipe. The pool takes back
# the calls behind a slow one by emptying that pipe, so no call is ever started by both.
TICKET = struct.Struct("q")
FORK_REQUEST = struct.Struct("i?")  # the worker's slot, and whether it runs async calls
_SLOT_BYTES = 24


# A call's ticket, its seconds, its fault and its value. The fault is empty, or says what went
# wrong. Then the value is a traceback, if there is one.
Result = tuple[int, float, str, Any]

OUT_OF_MEMORY = "ran out of memory (--environment-memory-mb)"


def too_slow(timeout: float) -> str:
    return f"ran past its timeout of {timeout:g} s"


def frame(value: Any) -> bytes:
    return framed(marshal.dumps(value))


class Values(Frames):
    def read(self, data: bytes) -> Iterator[Any]:
        """The values whose frames are now whole."""
        return map(marshal.loads, self.add(data))


class Slot:
    """A worker's place in shared memory, which can be read however stuck the worker is."""

    def __init__(self, memory: mmap.mmap, number: int) -> None:
        self.number = number
        self._fields = memoryview(memory)[number * _SLOT_BYTES :][:_SLOT_BYTES].cast("d")

    @staticmethod
    def bytes_for(slots: int) -> int:
        return slots * _SLOT_BYTES

    @classmethod
    def all_in(cls, memory: mmap.mmap) -> list["Slot"]:
        return [cls(memory, number) for number in range(len(memory) // _SLOT_BYTES)]

    @property
    def pid(self) -> int:
        return int(self._fields[0])

    @pid.setter
    def pid(self, pid: int) -> None:
        self._fields[0] = pid

    def mark(self, ticket: int, now: float) -> None:
        """Says whose code runs from now on. 0 is nobody's."""
        self._fields[2] = now
        self._fields[1] = ticket

    def read(self) -> tuple[int, float]:
        return int(self._fields[1]), self._fields[2]
