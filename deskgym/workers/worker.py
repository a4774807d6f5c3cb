"""A pool's side of one worker."""

import asyncio
import itertools
import os
import signal
import socket
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from deskgym.workers.channel import TICKET, Values, frame
from deskgym.workers.forker import Forker

_READ_BYTES = 256 * 1024
_LOW_PRIORITY = 5
_tickets = itertools.count(1)


@dataclass(eq=False, slots=True)
class Kind:
    """Calls that are likely to cost alike, such as those of one tool. Each has its own queue."""

    waits: bool
    queue: deque["Call"] = field(default_factory=deque)
    seconds: float = 0.0
    is_slow: bool = False


@dataclass(eq=False, slots=True)
class Call:
    kind: Kind
    job: Any
    size: int
    timeout: float
    deadline: float
    answer: asyncio.Future[Any]
    # Seconds of its timeout that have gone.
    used: float = 0.0
    # A worker died in its code. It runs once more, in a new worker of its own.
    is_suspect: bool = False
    # It was given to a second worker, since another call's code has long blocked the first.
    is_doubled: bool = False


class Worker:
    """`on_results` gets what the worker sent, and `on_end` is told if it dies."""

    def __init__(
        self,
        forker: Forker,
        waits: bool,
        on_results: Callable[["Worker", list[Any]], None],
        on_end: Callable[["Worker"], None],
    ) -> None:
        self.waits = waits
        self.calls: dict[int, Call] = {}
        self.sent_at = time.monotonic()
        # One call's code has been running for a while, and may be waiting rather than computing.
        self.is_stalled = self.is_sleeping = False
        self.is_for_slow = self._is_lowered = False
        self._looked_at = 0.0
        # It was started for one call, and is given no other.
        self.is_private = False
        self._ends: list[int] = []  # the last ticket of each batch
        self._on_results, self._on_end = on_results, on_end
        self._link, their_link = socket.socketpair()
        self._tickets_out, self._tickets_in = os.pipe()
        self._quiet, their_quiet = os.pipe()
        for descriptor in (self._link.fileno(), self._tickets_out, self._quiet, their_quiet):
            os.set_blocking(descriptor, False)
        self._slots, self.slot = forker.slots, forker.slots.popleft()
        self.slot.mark(0, self.sent_at)
        forker.fork(self.slot, waits, [their_link.fileno(), self._tickets_out, their_quiet])
        their_link.close()
        os.close(their_quiet)
        self._values, self._quiet_values = Values(), Values()
        self._unsent: deque[memoryview] = deque()
        self._is_behind = False
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(self._link, self.collect)

    @property
    def batches(self) -> int:
        return sum(end in self.calls for end in self._ends)

    def send(self, calls: list[Call]) -> None:
        batch = []
        self._ends = [end for end in self._ends if end in self.calls]
        for call in calls:
            self.calls[ticket := next(_tickets)] = call
            call.used = 0.0
            batch.append((ticket, call.timeout, call.job))
        self._ends.append(ticket)
        self.sent_at = time.monotonic()
        os.write(self._tickets_in, b"".join([TICKET.pack(entry[0]) for entry in batch]))
        self._unsent.append(memoryview(frame(batch)))
        self._write()

    def take_back(self) -> list[Call]:
        """The calls that it has not started, and now never will."""
        try:
            unread = os.read(self._tickets_out, _READ_BYTES)
        except BlockingIOError:
            return []
        return [self.calls.pop(ticket) for (ticket,) in TICKET.iter_unpack(unread)]

    def collect(self) -> None:
        """Hands over the results that are there."""
        results: list[Any] = []
        has_ended = False
        try:
            data = self._link.recv(_READ_BYTES)
            has_ended = not data
            results += self._values.read(data)
        except BlockingIOError:
            pass
        except OSError:
            has_ended = True
        if not self.waits:
            with suppress(BlockingIOError):
                results[:0] = self._quiet_values.read(os.read(self._quiet, _READ_BYTES))
        if results:
            self._on_results(self, results)
        if has_ended:
            self._on_end(self)

    def look(self, now: float) -> None:
        """Sets `is_sleeping`, less often as the call ages, and lowers a slow worker's priority."""
        if not (pid := self.slot.pid) or now - self._looked_at < (now - self.sent_at) / 8:
            return
        import psutil

        self._looked_at = now
        with suppress(psutil.Error, OSError):
            self.is_sleeping = psutil.Process(pid).status() == psutil.STATUS_SLEEPING
            if self.is_for_slow and not self._is_lowered:
                self._is_lowered = True
                ours = os.getpriority(os.PRIO_PROCESS, 0)
                os.setpriority(os.PRIO_PROCESS, pid, ours + _LOW_PRIORITY)

    def kill(self) -> None:
        self._loop.remove_reader(self._link)
        self._loop.remove_writer(self._link)
        if pid := self.slot.pid:
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
        self.slot.pid = 0
        self._slots.append(self.slot)
        self._link.close()
        for descriptor in (self._tickets_out, self._tickets_in, self._quiet):
            os.close(descriptor)

    def _write(self) -> None:
        unsent = self._unsent
        try:
            while unsent:
                if rest := unsent[0][self._link.send(unsent[0]) :]:
                    unsent[0] = rest
                else:
                    unsent.popleft()
        except BlockingIOError:
            pass
        except OSError:  # It has died, which `collect` reports.
            unsent.clear()
        if unsent and not self._is_behind:
            self._loop.add_writer(self._link, self._write)
        elif self._is_behind and not unsent:
            self._loop.remove_writer(self._link)
        self._is_behind = bool(unsent)
