"""Judges a worker that has calls, from the marks that it leaves: stalled, overdue or frozen."""

from typing import NamedTuple

from deskgym.workers.worker import Call, Worker

# In seconds.
STALLED = 0.02  # a call that has run this long keeps no other waiting
HEAVY = 0.25  # and its worker then gives way to the others
_OVERDUE = 0.04  # a batch that has run this long keeps none waiting either
_BLOCKED = 2.0  # async calls that share a blocked worker this long start again in another
_GRACE = 1.0  # for an async call to take its cancellation
_FROZEN = 10.0  # a worker that has calls, and begins none


class Verdict(NamedTuple):
    run_elsewhere: list[Call]
    timed_out: list[Call]
    must_end: bool


def has_late_results(worker: Worker, now: float) -> bool:
    """Not sooner: results that leave together cost less on every later hop."""
    return now - min(worker.sent_at, worker.slot.read()[1] - STALLED) > _OVERDUE


def judge(worker: Worker, now: float, passed: float, share: float) -> Verdict:
    """`passed` is the time since the last look, and `share` how much of a core a call has had."""
    ticket, since = worker.slot.read()
    running = worker.calls.get(ticket)
    age = now - since if ticket else 0.0
    if worker.waits:
        worker.is_stalled = age > STALLED
    elif running and age > STALLED:
        worker.is_stalled = running.kind.is_slow = True
    is_behind = age > STALLED or (ticket and not worker.waits and now - worker.sent_at > _OVERDUE)
    elsewhere = worker.take_back() if is_behind else []
    if worker.is_stalled:
        worker.is_for_slow |= age > HEAVY and not worker.waits
        worker.look(now)

    timed_out = []
    if running and (worker.is_stalled or not worker.waits):
        running.used += min(passed, age) * (1 if worker.is_sleeping else share)
        timed_out = [running] if running.used > running.timeout else []
    elif worker.waits:
        for call in worker.calls.values():
            call.used += passed
        timed_out = [call for call in worker.calls.values() if call.used > call.timeout + _GRACE]
    is_frozen = not (ticket or worker.waits) and now - max(since, worker.sent_at) > _FROZEN
    is_unwanted = running is not None and now > running.deadline + _GRACE and age > STALLED
    must_end = bool(timed_out) or is_frozen or is_unwanted
    if age > _BLOCKED and not must_end:
        for call in worker.calls.values():
            if not (call is running or call.is_doubled):
                call.is_doubled = True
                elsewhere.append(call)
    return Verdict(elsewhere, timed_out, must_end)
