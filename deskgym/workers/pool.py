"""Decides which worker runs which call, so that no call holds back another.

Quick calls go to one worker in batches, a few of each kind in turn. When a call stalls that worker,
the calls behind it are taken back and go to another, and its kind counts as slow. Slow calls run
one to a worker, at low priority, about as many of a kind at once as there are cores. Calls that
wait (`async` ones) share workers of their own.
"""

import asyncio
import os
import time
from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any

from deskgym.errors import SetupError, Unavailable
from deskgym.workers.channel import OUT_OF_MEMORY, Result, too_slow
from deskgym.workers.forker import Forker
from deskgym.workers.watch import HEAVY, STALLED, has_late_results, judge
from deskgym.workers.worker import Call, Kind, Worker

_CORES = os.cpu_count() or 1
_BATCH_CALLS, _BATCH_BYTES, _BATCH_SECONDS = 64, 2**20, 0.02
_CALLS_THAT_SHARE = 512

# In seconds.
_TICK = 0.01
_SLOW = 0.005  # a call that took longer is not batched
_IDLE = 60.0


class Failure(Exception):
    """The job's code failed. The message says how, such as `raised KeyError`."""

    def __init__(self, how: str, traceback: str = "") -> None:
        super().__init__(how)
        self.traceback = traceback


class Death(Failure):
    """The job's process ended, twice, or its code can't be loaded."""


class Pool:
    """Runs the jobs of `python -m MODULE`, which calls `serve_pool`. It starts when first used."""

    def __init__(self, module: str, argument: str, most_workers: int, memory_mb: int) -> None:
        self._template = module, argument, most_workers, memory_mb
        self._most = most_workers
        self._loop = asyncio.get_running_loop()
        self._forker: Forker | None = None
        self._starting: asyncio.Task[None] | None = None
        self._workers: list[Worker] = []
        self._kinds: dict[Hashable, Kind] = {}
        self._queued: dict[Kind, None] = {}  # in the order of their turns
        self._is_due = False
        self._timer: asyncio.TimerHandle | None = None
        self._pause = self._ticked_at = self._swept_at = 0.0
        self.greeting: Any = None
        """What the module said when it last loaded its code."""

    async def start(self) -> None:
        """Raises `SetupError` if the code can't be loaded."""
        if self._forker is None:
            await asyncio.shield(self._start_template())

    def run(
        self, kind: Hashable, job: Any, size: int, timeout: float, deadline: float, waits: bool
    ) -> asyncio.Future[Any]:
        """The job's value. Raises `Failure`, or `Unavailable` if the deadline comes first.

        A job and its value are what `marshal` takes. `size` is about the job's bytes.
        """
        key = kind, size.bit_length() // 2 if size > 1024 else 0
        queue = self._kinds.get(key) or self._kinds.setdefault(key, Kind(waits))
        call = Call(queue, job, size, timeout, deadline, self._loop.create_future())
        queue.queue.append(call)
        self._queued[queue] = None
        self._plan()
        return call.answer

    async def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._starting:
            self._starting.cancel()
            await asyncio.wait([self._starting])
        for worker in list(self._workers):
            self._remove(worker)
        self._fail_queued(Unavailable("the service is stopping"))
        if self._forker:
            self._forker.close()

    # Starting

    def _start_template(self) -> asyncio.Task[None]:
        async def start() -> None:
            try:
                self._forker = await Forker.started(*self._template)
            except SetupError as error:
                self._fail_queued(Death("can't be loaded", str(error)))
                raise
            finally:
                self._starting = None
            self.greeting = self._forker.greeting
            self._plan()

        if self._starting is None:
            self._starting = asyncio.create_task(start())
            self._starting.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._starting

    def _new_worker(self, waits: bool, is_quick: bool = False) -> Worker | None:
        if self._forker and not self._forker.is_alive:
            self._forker.close()
            self._forker = None
        if self._forker is None:
            self._start_template()
            return None
        # A quarter of the workers is kept for quick calls.
        if len(self._workers) >= (self._most if is_quick else self._most - 1 - self._most // 4):
            if not (spare := next((w for w in self._workers[::-1] if not w.calls), None)):
                return None
            self._remove(spare)
        with suppress(OSError):  # out of file descriptors, for now
            self._workers.append(Worker(self._forker, waits, self._on_results, self._on_end))
            return self._workers[-1]
        return None

    # Handing out calls

    def _plan(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._loop.call_soon(self._hand_out)

    def _hand_out(self) -> None:
        self._is_due = False
        quick = []
        for kind in list(self._queued):
            while kind.queue and kind.queue[0].is_suspect and self._isolate(kind):
                pass
            if kind.waits:
                self._share(kind)
            elif kind.is_slow:
                self._run_singly(kind)
            elif self._has_share(kind):
                quick.append(kind)
        while (quick := [kind for kind in quick if _is_ready(kind)]) and (
            worker := self._quick_worker(quick)
        ):
            self._send(worker, quick)
        self._queued = {kind: None for kind in self._queued if kind.queue}
        if self._queued:
            self._tick_within(_TICK)

    def _send(self, worker: Worker, kinds: list[Kind], most: int = _BATCH_CALLS) -> None:
        """One call of each kind in turn, until the batch is full."""
        batch: list[Call] = []
        size, seconds = 0, 0.0
        while kinds and len(batch) < most and size < _BATCH_BYTES and seconds < _BATCH_SECONDS:
            for kind in kinds[: most - len(batch)]:
                if not (call := kind.queue.popleft()).answer.done():
                    batch.append(call)
                    size, seconds = size + call.size, seconds + kind.seconds
                self._queued[kind] = self._queued.pop(kind)
            kinds = [kind for kind in kinds if _is_ready(kind)]
        if batch:
            worker.send(batch)
            self._tick_within(_TICK)

    def _quick_worker(self, kinds: list[Kind]) -> Worker | None:
        """The oldest that is free, since it has the most instances in memory."""
        busy = 0
        for worker in self._workers:
            if not (worker.waits or worker.is_stalled or worker.is_for_slow or worker.is_private):
                # With a full batch to go on to, it needn't wait while we read its results.
                waiting = sum(len(kind.queue) for kind in kinds)
                if not worker.calls or (worker.batches == 1 and waiting >= _BATCH_CALLS // 2):
                    return worker
                busy += 1
                backlog = sum(kind.seconds * len(kind.queue) for kind in kinds)
                if busy >= _CORES // 2 or backlog < STALLED:
                    return None
        return self._new_worker(waits=False, is_quick=True)

    def _run_singly(self, kind: Kind) -> None:
        while _is_ready(kind) and self._has_share(kind) and self._has_cores(kind):
            idle = (w for w in self._workers if w.is_for_slow and not w.calls)
            if not (worker := next(idle, None) or self._new_worker(waits=False)):
                return
            self._send(worker, [kind], most=1)
            worker.is_stalled, worker.is_for_slow = bool(worker.calls), True

    def _share(self, kind: Kind) -> None:
        while _is_ready(kind):
            free = (
                worker
                for worker in self._workers
                if worker.waits and not (worker.is_stalled or worker.is_private)
                if len(worker.calls) < _CALLS_THAT_SHARE
            )
            if not (worker := next(free, None)) and self._has_cores(kind):
                worker = self._new_worker(waits=True)
            if not worker:
                return
            self._send(worker, [kind])

    def _isolate(self, kind: Kind) -> bool:
        if worker := self._new_worker(kind.waits):
            worker.is_private = True
            self._send(worker, [kind], most=1)
        return worker is not None

    def _stalled_by(self, kind: Kind) -> list[Worker]:
        return [
            worker
            for worker in self._workers
            if worker.is_stalled and any(call.kind is kind for call in worker.calls.values())
        ]

    def _has_share(self, kind: Kind) -> bool:
        """One kind that hangs must leave workers for the others."""
        return len(self._workers) < self._most // 2 or len(self._stalled_by(kind)) < self._most // 2

    def _has_cores(self, kind: Kind) -> bool:
        """More than the cores would only finish later. But those may never finish, so the longer
        the newest has run, the more may join them."""
        computing = [worker for worker in self._stalled_by(kind) if not worker.is_sleeping]
        if len(computing) < _CORES:
            return True
        age = time.monotonic() - max(worker.sent_at for worker in computing)
        return age > (STALLED + kind.seconds) * (1 << (len(computing) - _CORES))

    def _requeue(self, calls: Iterable[Call]) -> None:
        for call in reversed(list(calls)):
            if not call.answer.done():
                call.kind.queue.appendleft(call)
                self._queued[call.kind] = None

    # Hearing from workers

    def _on_results(self, worker: Worker, results: list[Result | None]) -> None:
        is_spent = worker.is_private
        for ticket, seconds, fault, value in filter(None, results):
            call = worker.calls.pop(ticket)
            kind = call.kind
            # One slow call among quick ones may only have lost its core for a moment.
            is_sure = seconds > HEAVY or not kind.seconds
            kind.seconds = seconds if is_sure else min(seconds, 8 * kind.seconds)
            kind.is_slow = kind.seconds > _SLOW
            if fault == OUT_OF_MEMORY:  # which earlier calls may have used up
                is_spent = True
                self._blame(call, Failure(fault, value))
            elif fault:
                _settle(call, Failure(fault, value))
            elif not call.answer.done():
                call.answer.set_result(value)
        worker.is_stalled = worker.is_sleeping = False
        if is_spent:
            self._remove(worker)
        self._plan()

    def _on_end(self, worker: Worker) -> None:
        if worker in self._workers:
            culprit = worker.calls.pop(worker.slot.read()[0], None)
            self._remove(worker)
            if culprit:
                self._blame(culprit, Death("ended its process"))
            # Not at once, or workers that can't start would be forked without pause.
            self._tick_within(_TICK)

    def _blame(self, call: Call, failure: Failure) -> None:
        """The fault may have come from outside, so it takes a second time to fail the call."""
        if call.is_suspect:
            _settle(call, failure)
        else:
            call.is_suspect = True
            self._requeue([call])

    def _remove(self, worker: Worker) -> None:
        self._workers.remove(worker)
        worker.kill()
        self._requeue(worker.calls.values())
        worker.calls.clear()

    def _fail_queued(self, error: Exception) -> None:
        for kind in self._queued:
            while kind.queue:
                _settle(kind.queue.popleft(), error)

    # Watching workers

    def _tick_within(self, seconds: float) -> None:
        if self._timer:
            if self._pause <= seconds:
                return
            self._timer.cancel()
        self._ticked_at, self._pause = time.monotonic(), seconds
        self._timer = self._loop.call_later(seconds, self._tick)

    def _tick(self) -> None:
        self._timer = None
        now = time.monotonic()
        passed = min(now - self._ticked_at, 50 * _TICK)
        # Time in which a call waits for a core that other calls have doesn't count against it.
        computing = sum(w.is_stalled and not w.is_sleeping for w in self._workers)
        share = min(1, _CORES / max(1, computing))
        for worker in list(self._workers):
            if worker.calls and has_late_results(worker, now):
                worker.collect()
            if worker.calls:
                verdict = judge(worker, now, passed, share)
                self._requeue(verdict.run_elsewhere)
                for call in verdict.timed_out:
                    _settle(call, Failure(too_slow(call.timeout)))
                if verdict.must_end:
                    self._remove(worker)
        if now - self._swept_at > 10 * _TICK:
            self._swept_at = now
            self._sweep(now)
        if self._queued or any(worker.calls for worker in self._workers):
            self._tick_within(_TICK)
            self._hand_out()
        elif len(self._workers) > 1:
            self._tick_within(_IDLE / 2)

    def _sweep(self, now: float) -> None:
        """Answers the calls whose callers can wait no longer, and ends idle workers."""
        waiting = [call for kind in self._queued for call in kind.queue]
        for call in (*waiting, *(call for w in self._workers for call in w.calls.values())):
            if now > call.deadline:
                _settle(call, Unavailable("the call did not finish in time"))
        for worker in self._workers[1:]:
            if not worker.calls and now - worker.sent_at > _IDLE:
                self._remove(worker)


def _is_ready(kind: Kind) -> bool:
    return bool(kind.queue) and not kind.queue[0].is_suspect


def _settle(call: Call, error: Exception) -> None:
    if not call.answer.done():
        call.answer.set_exception(error)
