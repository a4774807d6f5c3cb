"""A pool's side of one worker."""

import asyncio
import itertools
import os
import socket
import time
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import psutil
from msgspec import Struct, msgpack

from deskgym.runtime.workers.channel import (
    READ_BYTES,
    STALL,
    TICKET,
    Field,
    Frames,
    Order,
    Report,
    Role,
    frame,
)
from deskgym.runtime.workers.forker import Forker

_tickets = itertools.count(1)


@dataclass(eq=False, slots=True)
class Kind:
    """Calls that are likely to cost alike, such as those of one tool. Each kind has a queue."""

    timeout: float
    waits: bool = False
    """Whether its calls are `async`."""
    queue: deque["Call"] = field(default_factory=deque)
    is_slow: bool = False
    """Whether its latest call was slow, or it was caught in a run of stalls."""
    seconds: float = 0.001
    """About how long one of its calls takes in a batch."""
    cpu_seconds: float | None = None
    """What its latest slow call took of a core."""
    size: int = 0
    """About how many bytes its larger results have."""
    running_alone: int = 0
    latest_alone: "Worker | None" = None
    """The worker of the slow call that started last."""
    second_tries: "Kind | None" = None
    """Its calls that failed, and wait for a new worker."""


class Call(Struct):
    kind: Kind
    job: Any
    answer: Any
    """A future, or anything else that has `done`, `set_result` and `set_exception`."""
    deadline: float
    home: Hashable = None
    """Calls with the same home prefer the same worker, which has their instance in memory."""
    has_room: bool = False
    """Whether the service has set memory aside for a large result."""
    failed_in: "Worker | None" = None
    """For a second try, the worker of the first."""
    was_behind_a_stall: bool = False
    seconds: float = 0.0
    """What it adds to its worker's backlog."""


class Worker:
    """`on_reports` gets the worker's reports with their sizes, and `on_end` hears of its death."""

    def __init__(
        self,
        forker: Forker,
        role: Role,
        decoder: msgpack.Decoder[Any],
        on_reports: Callable[["Worker", list[tuple[Report[Any], int]]], None],
        on_end: Callable[["Worker"], None],
    ) -> None:
        self.role = role
        self._is_for_slow_calls = role is Role.SLOW
        self.calls: dict[int, Call] = {}  # by ticket
        self.backlog = 0.0
        """About how many seconds its calls will take."""
        self.first_ticket = 0
        self.sent_at = time.monotonic()
        self.is_stalled = False
        """Whether one call's code has been running for so long that no other should wait."""
        self.is_leaving = False
        """Whether it gets no more calls, and ends when it has none."""
        self._on_reports, self._on_end = on_reports, on_end
        self._link, their_link = socket.socketpair()
        self._tickets_out, self._tickets_in = os.pipe()
        self._reports, their_reports = os.pipe()
        for descriptor in (self._link.fileno(), self._tickets_out, self._reports, their_reports):
            os.set_blocking(descriptor, False)
        self._forker = forker
        self._slot_number, self.slot = forker.take_slot()
        forker.fork(
            self._slot_number, role, [their_link.fileno(), self._tickets_out, their_reports]
        )
        their_link.close()
        os.close(their_reports)
        self._frames = Frames(decoder)
        self._batch: list[Order[Any]] = []
        self._unsent: deque[memoryview] = deque()
        self._is_behind = False
        self._watched = 0, 0.0  # a long call's ticket, and the CPU seconds when it was first seen
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(self._link, self.collect)

    def add(self, call: Call) -> None:
        """Adds a call to the next batch."""
        ticket, kind = next(_tickets), call.kind
        self.calls[ticket] = call
        call.seconds = kind.seconds
        self.backlog += call.seconds
        if self._is_for_slow_calls:
            kind.running_alone += 1
            kind.latest_alone = self
        if not self._batch:
            self.sent_at = time.monotonic()
        self._batch.append(Order(ticket, kind.timeout, call.job))

    def remove(self, ticket: int) -> Call | None:
        call = self.calls.pop(ticket, None)
        if call is not None:
            self.backlog = self.backlog - call.seconds if self.calls else 0.0
            if self._is_for_slow_calls:
                call.kind.running_alone -= 1
        return call

    def send(self) -> None:
        """Sends the calls that were added, as one message."""
        if batch := self._batch:
            self._batch = []
            self.first_ticket = self.first_ticket or batch[0].ticket
            os.write(self._tickets_in, b"".join([TICKET.pack(order.ticket) for order in batch]))
            self._unsent.append(memoryview(frame(batch)))
            self._write()

    def unstarted(self) -> list[int]:
        """The tickets of the calls that the worker has not started, and now never will."""
        try:
            unread = os.read(self._tickets_out, READ_BYTES)
        except BlockingIOError:
            return []
        return [ticket for (ticket,) in TICKET.iter_unpack(unread)]

    def collect(self) -> None:
        """Hands over the reports that are there."""
        try:
            has_ended = not self._link.recv(READ_BYTES)
        except BlockingIOError:
            has_ended = False
        except OSError:
            has_ended = True
        try:
            reports = self._frames.add(os.read(self._reports, READ_BYTES))
        except BlockingIOError:
            reports = []
        if reports:
            self._on_reports(self, reports)
        if has_ended:
            self._on_end(self)

    def is_asleep(self) -> bool:
        pid = int(self.slot[Field.PID])
        with suppress(psutil.Error):
            return pid > 0 and psutil.Process(pid).status() == psutil.STATUS_SLEEPING
        return False

    def is_held_by(self, ticket: int) -> bool:
        """Whether a long call is asleep, or has computed for long since this was first asked.

        Otherwise the worker only waits for a core, and another would do no better.
        """
        with suppress(psutil.Error):
            cpu = sum(psutil.Process(int(self.slot[Field.PID])).cpu_times()[:2])
            if self._watched[0] != ticket:
                self._watched = ticket, cpu
            return cpu - self._watched[1] > STALL * 0.9 or self.is_asleep()
        return False

    def kill(self) -> None:
        self._loop.remove_reader(self._link)
        self._loop.remove_writer(self._link)
        self._forker.kill(self._slot_number, self.slot)
        self._link.close()
        for descriptor in (self._tickets_out, self._tickets_in, self._reports):
            os.close(descriptor)

    def _write(self) -> None:
        unsent = self._unsent
        try:
            while unsent:
                sent = self._link.send(unsent[0])
                unsent[0] = unsent[0][sent:]
                if not unsent[0]:
                    unsent.popleft()
        except BlockingIOError:
            pass
        except OSError:  # The worker has died, which `collect` reports.
            unsent.clear()
        if unsent and not self._is_behind:
            self._loop.add_writer(self._link, self._write)
        elif self._is_behind and not unsent:
            self._loop.remove_writer(self._link)
        self._is_behind = bool(unsent)
