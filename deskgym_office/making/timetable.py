"""Says when each request's mail arrives, and when its work is due."""

import heapq

from deskgym_office.apps.clock import ANSWER_MINUTES, CLOSES, OPENS
from deskgym_office.day import Day, Job
from deskgym_office.making.draft import Draft
from deskgym_office.making.writer import DEADLINE
from deskgym_office.records import Mail
from deskgym_office.reference import calls_for

_LAST_ARRIVAL = 15 * 60
# A request with more mail to come begins by then.
_LAST_EARLY_ARRIVAL = 10 * 60 + 30
# Deadlines leave time for an agent that makes this many calls for each one of the reference play.
_SLOWNESS = 1.5
_LEAST_TIME, _MOST_TIME_BEFORE_A_CHANGE = 60, 120


def set_times(day: Day, draft: Draft, later: float, deadlines: float, pace: int) -> None:
    draws, mail = draft.draws, {mail.id: mail for mail in day.mail}
    coming: list[tuple[int, int, int]] = []
    movable = [n for n, r in enumerate(day.requests) if not any(job.within for job in r.jobs)]
    late = movable[: min(round(later * len(day.requests)), len(day.requests) - 1)]
    for number, request in enumerate(day.requests):
        minute = mail[request.jobs[0].mail].minute
        if number in late:
            last = _LAST_ARRIVAL if len(request.jobs) == 1 else _LAST_EARLY_ARRIVAL
            share = (late.index(number) + draws.random()) / len(late)
            minute = OPENS + 20 + int(share * (last - OPENS - 20))
        heapq.heappush(coming, (minute, number, 0))

    free_at = float(OPENS + pace * len(day.todays_mail) // 3)
    while coming:
        minute, number, step = heapq.heappop(coming)
        jobs = day.requests[number].jobs
        job, start = jobs[step], max(minute, OPENS)
        mail[job.mail].minute = minute
        free_at = max(free_at, start) + _SLOWNESS * pace * calls_for(job, day)
        job.due = CLOSES
        if job.within:
            job.due = minute + job.within
        elif job.checks and (job.replaced or draws.chance(deadlines)):
            job.due = _deadline(job, start, int(free_at), pace)
        _state_deadline(mail[job.mail], job, draft)
        if step + 1 < len(jobs):
            # One mail of an order is due before the next comes, so no change falls in between.
            after = job.due if job.replaced or job.within else start + 30
            heapq.heappush(coming, (after + draws.between(10, 40), number, step + 1))


def _deadline(job: Job, start: int, finish: int, pace: int) -> int:
    due = max(finish + 30, start + _LEAST_TIME * pace)
    if job.replaced:
        due = min(due, start + _MOST_TIME_BEFORE_A_CHANGE * pace)
    if job.question:
        due += ANSWER_MINUTES[1]
    return min(CLOSES, -(-due // 15) * 15)


def _state_deadline(mail: Mail, job: Job, draft: Draft) -> None:
    name = "outside_deadline" if draft.people[mail.sender].firm else "deadline"
    words = f"\n{draft.say(name, due=job.due)}" if job.due < CLOSES else ""
    mail.text = mail.text.replace(DEADLINE, words)
