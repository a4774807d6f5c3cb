"""Decides which of one template's workers runs which call, so that no call holds back another.

- Quick calls go in batches to as few workers as can keep up, and to no more than there are cores.
- When a call stalls its batch, its kind counts as slow until one of its calls is quick again, and
  the calls behind it go to another worker. If they stall that one too, all of their kinds count as
  slow, so that a quick call doesn't wait while slow kinds are found one by one.
- Slow calls get a worker each, at a low priority.
- `async` calls share workers of their own.
"""

import asyncio
import time
from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import msgpack

from deskgym.errors import Unavailable
from deskgym.limits import SMALL_BYTES
from deskgym.runtime.workers.channel import STALL, Failure, Field, Report, Role, timed_out
from deskgym.runtime.workers.cores import usable_cores
from deskgym.runtime.workers.forker import Forker
from deskgym.runtime.workers.worker import Call, Kind, Worker

# In seconds.
_STUCK = 2.0  # A worker that gets nowhere for this long loses the calls that are not to blame.
_IDLE = 60.0  # A spare worker ends after this long with no call.
_FULL = 2 * STALL  # A worker with this much backlog gets no more calls.
_TICK = STALL / 2
_CALLS_IN_A_WORKER = 512

DIED = "ended its process"


class PoolEnded(Exception):
    """The template is gone. Load the code again, and repeat the call."""


class NeedsRoom(NamedTuple):
    """The call's result is likely to be large. Set memory aside for it, and repeat the call."""

    size: int


class Pool:
    def __init__(self, forker: Forker, value_type: Any) -> None:
        """`value_type` is what the template's jobs give."""
        self._forker = forker
        self._decoder = msgpack.Decoder(Report[value_type | Failure])
        self._most, self._cores = forker.most_workers, usable_cores()
        self._loop = asyncio.get_running_loop()
        self._workers: list[Worker] = []
        self._homes: dict[Hashable, Worker] = {}
        self._queued: dict[Kind, None] = {}  # in the order of their turns
        self._is_due = False
        self._timer: asyncio.TimerHandle | None = None
        self._closing: asyncio.Task[None] | None = None
        self.used_at = time.monotonic()
        self._loop.add_reader(forker.control, self.end)  # It sends nothing more, unless it dies.

    @property
    def has_ended(self) -> bool:
        return self._closing is not None

    @property
    def is_closed(self) -> bool:
        """Whether its processes are gone, too."""
        return self._closing is not None and self._closing.done()

    def submit(self, call: Call) -> None:
        """The call's answer gets the job's value, a `Failure` or `NeedsRoom`.

        It raises `Unavailable` if the deadline comes first. This method, or else the answer, may
        raise `PoolEnded`.
        """
        kind = call.kind
        if self._closing:
            raise PoolEnded
        if kind.size > SMALL_BYTES and not call.has_room:
            call.answer.set_result(NeedsRoom(kind.size))
            return
        kind.queue.append(call)
        self._queued[kind] = None
        if not self._is_due:
            self._plan()

    def end(self) -> None:
        """Ends the template and its workers. Calls that have no answer raise `PoolEnded`."""
        if self._closing:
            return
        self._loop.remove_reader(self._forker.control)
        self._closing = asyncio.create_task(self._forker.close())
        if self._timer:
            self._timer.cancel()
        for worker in list(self._workers):
            self._remove(worker)
        for kind in list(self._queued):
            while kind.queue:
                _fail(kind.queue.popleft(), PoolEnded())

    async def close(self) -> None:
        self.end()
        assert self._closing
        await self._closing

    # Handing out calls

    def _plan(self) -> None:
        """The calls that come in one round of the event loop are handed out together."""
        self._is_due = True
        self._loop.call_soon(self._hand_out)

    def _hand_out(self) -> None:
        """Takes one call of each kind in turn, until no worker has room."""
        self._is_due = False
        queued = self._queued
        kinds = list(queued)
        while kinds:
            served = []
            for kind in kinds:
                if kind.queue and (worker := self._worker_for(kind.queue[0])):
                    worker.add(kind.queue.popleft())
                    served.append(kind)
                    queued[kind] = queued.pop(kind)  # to the end of the line
            kinds = served
        for worker in self._workers:
            worker.send()
        self._queued = {kind: None for kind in queued if kind.queue}
        self.used_at = time.monotonic()
        self._tick_within(_TICK)

    def _worker_for(self, call: Call) -> Worker | None:
        kind = call.kind
        if call.failed_in:
            return self._worker_for_second_try(kind)
        if kind.waits:
            return self._worker_for_waiting()
        if kind.is_slow:
            return self._worker_for_slow(kind)
        home = None if call.home is None else self._homes.get(call.home)
        if home and home.backlog < _FULL and _takes_calls(home, Role.QUICK):
            return home
        worker = self._worker_for_quick()
        if worker and call.home is not None:
            self._homes[call.home] = worker
        return worker

    def _worker_for_quick(self) -> Worker | None:
        busy = []
        for worker in self._workers:
            if _takes_calls(worker, Role.QUICK):
                if worker.backlog < STALL / 4:
                    return worker
                busy.append(worker)
        if len(busy) < self._cores and (worker_started := self._new_worker(Role.QUICK)):
            return worker_started
        # With a lower bound than for calls that have a home, those could starve this one.
        with_room = (worker for worker in busy if worker.backlog < _FULL)
        return min(with_room, key=lambda worker: worker.backlog, default=None)

    def _worker_for_waiting(self) -> Worker | None:
        for worker in self._workers:
            if _takes_calls(worker, Role.WAITING):
                return worker
        return self._new_worker(Role.WAITING)

    def _worker_for_slow(self, kind: Kind) -> Worker | None:
        if not self._may_start_alone(kind):
            return None
        idle = (w for w in reversed(self._workers) if _takes_calls(w, Role.SLOW) and not w.calls)
        return next(idle, None) or self._new_worker(Role.SLOW)

    def _worker_for_second_try(self, kind: Kind) -> Worker | None:
        if not self._may_start_alone(kind):
            return None
        worker = self._new_worker(Role.WAITING if kind.waits else Role.SLOW)
        if worker:
            worker.is_leaving = True
        return worker

    def _may_start_alone(self, kind: Kind) -> bool:
        """Whether one more call of a slow kind may have a worker."""
        running, latest = kind.running_alone, kind.latest_alone
        if not running or latest is None:
            return True
        # One kind leaves half of the workers to others, and all leave a quarter to newcomers.
        taken = sum(bool(worker.calls) for worker in self._workers)
        if running >= self._most // 2 or taken >= self._most * 3 // 4:
            return False
        if running < self._cores:
            return True
        # Calls that compute start no faster than the cores can finish them.
        waited = time.monotonic() - latest.sent_at
        if kind.cpu_seconds is not None:
            return waited > kind.cpu_seconds * running / self._cores
        # None has finished yet, and they may never. So more do start, after ever longer pauses.
        pause = min(STALL * 2 ** (running - self._cores), _STUCK)
        return waited > pause or (waited > STALL and latest.is_asleep())

    def _new_worker(self, role: Role) -> Worker | None:
        if len(self._workers) >= self._most:
            spare = next((worker for worker in reversed(self._workers) if not worker.calls), None)
            if spare is None:
                return None
            self._remove(spare)
        with suppress(OSError):  # out of file descriptors, for now
            worker = Worker(self._forker, role, self._decoder, self._on_reports, self._on_end)
            self._workers.append(worker)
            return worker
        return None

    def _take_back(self, worker: Worker, tickets: Iterable[int]) -> list[Call]:
        """Puts a worker's calls at the front of their queues again."""
        calls = [call for ticket in list(tickets) if (call := worker.remove(ticket))]
        for call in reversed(calls):
            if not call.answer.done():
                call.kind.queue.appendleft(call)
                self._queued[call.kind] = None
        return calls

    # Hearing from workers

    def _on_reports(self, worker: Worker, reports: list[tuple[Report[Any], int]]) -> None:
        worker.is_stalled = False
        for report, size in reports:
            call = worker.remove(report.ticket)
            if call is None:  # It was taken back while it waited.
                continue
            kind, value = call.kind, report.value
            if report.seconds < STALL:
                kind.is_slow = False
                kind.seconds += (report.seconds - kind.seconds) / 8
            else:
                kind.is_slow, kind.cpu_seconds = True, report.cpu_seconds
            if size > SMALL_BYTES or kind.size:
                self._note_size(worker, call, size)
            if report.is_spent:
                self._retire(worker)
            if type(value) is Failure:
                # What earlier calls left in the worker may be the cause.
                is_sure = report.ticket == worker.first_ticket or value.is_timeout
                self._on_failure(worker, call, value, is_sure)
                continue
            if call.failed_in:
                self._retire(call.failed_in)
            if not call.answer.done():
                call.answer.set_result(value)
        if worker.is_leaving and not worker.calls:
            self._remove(worker)
        if self._queued and not self._is_due:
            self._plan()

    def _note_size(self, worker: Worker, call: Call, size: int) -> None:
        """When a kind's results turn large, its calls that have no room yet must get it first."""
        kind = call.kind
        kind.size = max(size, kind.size * 3 // 4) if max(size, kind.size) > SMALL_BYTES else 0
        if size > SMALL_BYTES and not call.has_room:
            self._take_back(worker, worker.unstarted())
            for waiting in list(kind.queue):
                if not waiting.has_room:
                    kind.queue.remove(waiting)
                    if not waiting.answer.done():
                        waiting.answer.set_result(NeedsRoom(size))

    def _on_failure(self, worker: Worker, call: Call, failure: Failure, is_sure: bool) -> None:
        """Unless the call is sure to be at fault, it is tried once more in a new worker."""
        kind = call.kind
        if call.answer.done():
            return
        if is_sure or call.failed_in:
            call.answer.set_result(failure)
            return
        kind.second_tries = kind.second_tries or Kind(kind.timeout, kind.waits)
        call.kind, call.failed_in, call.has_room = kind.second_tries, worker, True
        call.kind.queue.append(call)
        self._queued[call.kind] = None

    def _on_end(self, worker: Worker) -> None:
        if worker not in self._workers:
            return
        too_slow = int(worker.slot[Field.TIMED_OUT])
        culprit = worker.remove(too_slow or int(worker.slot[Field.TICKET]))
        self._remove(worker)
        if culprit:  # A death may come from outside, and a timeout can't.
            failure = timed_out(culprit.kind.timeout) if too_slow else Failure(DIED)
            self._on_failure(worker, culprit, failure, is_sure=failure.is_timeout)
        # Not at once, or workers that can't start would be forked without pause.
        self._tick_within(_TICK)

    def _retire(self, worker: Worker) -> None:
        if worker in self._workers:
            worker.is_leaving = True
            self._take_back(worker, worker.unstarted())

    def _remove(self, worker: Worker) -> None:
        if worker in self._workers:
            self._workers.remove(worker)
            worker.is_leaving = True
            worker.kill()
            self._take_back(worker, worker.calls)

    # Watching workers

    def _tick_within(self, seconds: float) -> None:
        if self._closing or (self._timer and self._timer.when() <= self._loop.time() + seconds):
            return
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self._tick)

    def _tick(self) -> None:
        self._timer = None
        now = time.monotonic()
        for worker in list(self._workers):
            if worker.calls and worker in self._workers:
                self._watch(worker, now)
        self._sweep(now)
        if self._queued or any(worker.calls for worker in self._workers):
            self._hand_out()
        elif len(self._workers) > 1:
            self._tick_within(_IDLE / 2)

    def _watch(self, worker: Worker, now: float) -> None:
        ticket, since = int(worker.slot[Field.TICKET]), worker.slot[Field.SINCE]
        running = worker.calls.get(ticket)
        if running is None:
            worker.is_stalled = False
            is_frozen = not ticket and now > max(since, worker.sent_at) + 5 * _STUCK
            if is_frozen and worker.role is not Role.WAITING:
                self._remove(worker)
        elif now > running.deadline + _STUCK and now > since + _STUCK:  # Nobody waits for it.
            self._remove(worker)
        elif not worker.is_stalled:
            is_long = now > since + _TICK and worker.role is not Role.SLOW
            if not (is_long and worker.is_held_by(ticket) and now > since + STALL):
                return
            behind = self._take_back(worker, worker.unstarted())
            running.kind.is_slow = True
            for call in behind:
                call.kind.is_slow |= call.was_behind_a_stall
                call.was_behind_a_stall = True
            worker.collect()
            worker.is_stalled = ticket in worker.calls
        elif now > since + _STUCK and len(worker.calls) > 1:  # It blocks the loop that others need.
            self._take_back(worker, worker.calls.keys() - {ticket})

    def _sweep(self, now: float) -> None:
        """Answers the calls whose callers can wait no longer, and ends spare workers."""
        late = [call for w in self._workers for call in w.calls.values() if now > call.deadline]
        for kind in self._queued:
            if expired := [call for call in kind.queue if now > call.deadline]:
                late += expired
                waiting = [call for call in kind.queue if now <= call.deadline]
                kind.queue.clear()
                kind.queue.extend(waiting)
        for call in late:
            _fail(call, Unavailable("the call did not finish in time"))
        for place, worker in enumerate(list(self._workers)):
            is_spare = (place > 0 and worker.role is not Role.QUICK) or place >= self._cores
            if not worker.calls and (
                worker.is_leaving or (is_spare and now > worker.sent_at + _IDLE)
            ):
                self._remove(worker)
        if len(self._homes) > 100_000:  # Most are of episodes that have long ended.
            self._homes.clear()


def _takes_calls(worker: Worker, role: Role) -> bool:
    is_free = not (worker.is_stalled or worker.is_leaving)
    return worker.role is role and is_free and len(worker.calls) < _CALLS_IN_A_WORKER


def _fail(call: Call, error: Exception) -> None:
    if not call.answer.done():
        call.answer.set_exception(error)
