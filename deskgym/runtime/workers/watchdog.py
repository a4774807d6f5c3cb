"""Kills a worker whose call has used up its timeout. It runs in the template.

A timeout is for a call's own work: the CPU time of the worker and its children, plus the time in
which all of them are asleep. Time spent waiting for a core doesn't count, whoever holds the core.
"""

import mmap
import os
import signal
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress

import psutil

from deskgym.runtime.workers.channel import Field, Slot, column_of

LOOK_EVERY = 0.1


@dataclass
class _Account:
    """What was last seen of a worker that has a long call."""

    stretch: tuple[float, float]
    """The running call's ticket, and when its code began to run."""
    cpu_seconds: float
    used: float = 0.0


class Watchdog:
    def __init__(self, memory: mmap.mmap, slots: list[Slot]) -> None:
        self._memory, self._slots = memory, slots
        self._accounts: dict[int, _Account] = {}
        self._looked_at = self._next_look = 0.0

    def look(self) -> None:
        now = time.monotonic()
        if now < self._next_look:
            return
        passed, self._looked_at = now - self._looked_at, now
        in_use = compress(self._slots, column_of(self._memory, Field.PID))
        busy = {int(slot[Field.PID]): slot for slot in in_use if _has_long_call(slot, now)}
        self._accounts = {pid: self._accounts[pid] for pid in busy if pid in self._accounts}
        children = _children_by_parent() if busy else {}
        descendants = {pid for family in children.values() for pid in family}
        for pid in busy.keys() & descendants:  # A dead worker's id may be another's by now.
            self._charge(pid, busy[pid], passed, *_usage(pid, children))
        shortest = min((slot[Field.TIMEOUT] for slot in busy.values()), default=0)
        self._next_look = now + pause_for(shortest)

    def _charge(self, pid: int, slot: Slot, passed: float, cpu: float, runnable: int) -> None:
        stretch = slot[Field.TICKET], slot[Field.SINCE]
        account = self._accounts.get(pid)
        if account is None:
            self._accounts[pid] = _Account(stretch, cpu)
            return
        computed = max(0.0, cpu - account.cpu_seconds)
        account.cpu_seconds = cpu
        # Async calls share the worker, and each is taken to have one of its running threads.
        slot[Field.OWN_SECONDS] += computed / runnable if runnable else passed
        if account.stretch != stretch or not slot[Field.TICKET]:
            account.stretch, account.used = stretch, 0.0
            return
        account.used += computed if runnable else passed
        if account.used > slot[Field.TIMEOUT]:
            slot[Field.TIMED_OUT] = stretch[0]
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)


def pause_for(timeout: float) -> float:
    """A look may read every process on the machine, so long timeouts get fewer looks."""
    return max(LOOK_EVERY / 2, min(timeout / 30, 0.5))


def _has_long_call(slot: Slot, now: float) -> bool:
    long = max(LOOK_EVERY / 2, slot[Field.TIMEOUT] / 30)
    is_long = slot[Field.TICKET] and now - slot[Field.SINCE] > long
    return bool(is_long or slot[Field.WAITING])


def _children_by_parent() -> dict[int, list[int]]:
    children = defaultdict(list)
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            children[process.ppid()].append(process.pid)
    return children


def _usage(worker: int, children: dict[int, list[int]]) -> tuple[float, int]:
    """The CPU seconds of a worker and its descendants, and how many of their threads could run."""
    cpu, runnable, unseen = 0.0, 0, [worker]
    while unseen:
        pid = unseen.pop()
        unseen += children.get(pid, ())
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            cpu += sum(process.cpu_times()[:4])  # with the children that it has waited for
            threads = [pid]
            if psutil.LINUX and process.num_threads() > 1:
                threads = [thread.id for thread in process.threads()]
            runnable += sum(psutil.Process(id_).status() == "running" for id_ in threads)
    return cpu, runnable
