"""What passes between a pool, its template and its workers."""

import mmap
import struct
from enum import IntEnum
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct, msgpack

JobT = TypeVar("JobT")
ValueT = TypeVar("ValueT")

# A worker may start a call only with its ticket, which it reads from a pipe. The pool takes back
# the calls behind a slow one by emptying that pipe, so no call is ever started by both.
TICKET = struct.Struct("q")
# The number of the new worker's slot, and its role.
FORK_REQUEST = struct.Struct("ii")
# For a larger read, the C library would map new memory each time.
READ_BYTES = 64 * 1024
# A call that takes more seconds than this is slow, and no other call is left waiting behind it.
STALL = 0.02
_LENGTH = struct.Struct(">I")


class Role(IntEnum):
    """The calls that a worker is for."""

    QUICK = 0  # in batches
    SLOW = 1  # one at a time, at a low priority
    WAITING = 2  # `async` ones, many at once
    LIVE = 3  # those of one live episode. No pool has such a process.


class Message(Struct, array_like=True, tag=True, gc=False):
    """A job, or what a job gave. On the wire its class's name comes first."""


class Failure(Message):
    """The job's code failed."""

    how: str
    """Such as `raised KeyError`. It holds nothing that an agent must not see."""
    traceback: str = ""
    is_timeout: bool = False


class Order(Struct, Generic[JobT], array_like=True, gc=False):
    ticket: int
    timeout: float
    job: JobT


class Report(Struct, Generic[ValueT], array_like=True, gc=False):
    ticket: int
    value: ValueT
    seconds: float = 0.0
    """For a long call, only those in which it computed or slept, and did not wait for a core."""
    cpu_seconds: float = 0.0
    """Measured only for a long call."""
    is_spent: bool = False
    """The call has left the worker unfit for others."""


class Greeting(Struct, array_like=True):
    """A template's one message: what it loaded, or else why it could not."""

    loaded: bytes = b""
    mistake: str = ""


def timed_out(timeout: float, traceback: str = "") -> Failure:
    return Failure(f"ran past its timeout of {timeout:g} s", traceback, is_timeout=True)


def live_folder(scratch: Path, slot_number: int, pid: int) -> Path:
    """The working directory of a live episode's process."""
    return scratch / f"live-{slot_number}-{pid}"


_encode = msgpack.Encoder().encode


def frame(value: object) -> bytes:
    data = _encode(value)
    return _LENGTH.pack(len(data)) + data


class Frames:
    """Reads the values that `frame` wrote, from a stream that may be cut anywhere."""

    def __init__(self, decoder: msgpack.Decoder[Any]) -> None:
        self._decode = decoder.decode
        self._buffer = bytearray()

    def add(self, data: bytes) -> list[tuple[Any, int]]:
        """Each value that is now whole, with its size in bytes."""
        buffer = self._buffer
        buffer += data
        values, start, end = [], 0, len(buffer)
        with memoryview(buffer) as view:
            while start + _LENGTH.size <= end:
                (size,) = _LENGTH.unpack_from(view, start)
                body = start + _LENGTH.size
                if body + size > end:
                    break
                start = body + size
                values.append((self._decode(view[body:start]), size))
        del buffer[:start]
        return values


class Field:
    """The places of the numbers in a worker's slot."""

    PID = 0
    TICKET = 1  # of the call whose code is running, or 0
    SINCE = 2  # when that last changed
    TIMEOUT = 3  # of the latest call
    WAITING = 4  # how many `async` calls have begun and not ended
    OWN_SECONDS = 5  # the watchdog's clock, which stands still while the worker waits for a core
    TIMED_OUT = 6  # the ticket of the call for which the watchdog killed the worker
    COUNT = 7


SLOT_BYTES = 8 * Field.COUNT
# A worker's place in shared memory, which can be read however stuck the worker is.
Slot = Any


def column_of(memory: mmap.mmap, field: int) -> list[float]:
    """That field of every slot."""
    return memoryview(memory).cast("d")[field :: Field.COUNT].tolist()  # type: ignore[return-value]


def slots_in(memory: mmap.mmap) -> list[Slot]:
    numbers = memoryview(memory).cast("d")
    return [numbers[start : start + Field.COUNT] for start in range(0, len(numbers), Field.COUNT)]
