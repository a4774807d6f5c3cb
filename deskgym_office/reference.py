"""The reference play. It knows the checks, but uses no record before a tool has shown it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from deskgym.authoring import ToolCall
from deskgym_office.apps.clock import CLOSES, OPENS, ClockApp
from deskgym_office.checks import Check, call
from deskgym_office.day import Day, Job, Look, Request
from deskgym_office.desk import Desk, View

_PAGES = re.compile(r"\w+: \d+, page (\d+) of (\d+)")


class Work(NamedTuple):
    request: Request
    job: Job


class Reference:
    """Reads all of today's mail, and does next whatever is due first."""

    def __init__(self, office: ClockApp) -> None:
        self.office = office
        self.todo = [
            Work(request, job) for request in office.instance.requests for job in request.jobs
        ]

    def play(self) -> Iterator[ToolCall]:
        if self.office.now.unread:
            yield from self.look(Look("list_mail", {}, [m.id for m in self.office.now.unread]))
        while True:
            if unread := self.office.now.unread:
                yield from self.read(unread[0].id)
            elif ready := [work for work in self.todo if self.is_ready(work.job)]:
                work = self.choose(ready)
                self.todo.remove(work)
                yield from self.do(work)
            else:
                yield self.rest()

    def read(self, mail: str) -> Iterator[ToolCall]:
        yield call("read_mail", mail=mail)
        for _, job in self.todo:
            if job.mail == mail and (question := job.question):
                yield from self.look_up(job.looks[: question.after])
                yield call("ask", person=question.person, mail=mail, missing=question.missing)

    def is_ready(self, job: Job) -> bool:
        desk = self.office.state
        answers = (
            ask.answer for ask in desk.asked if job.question and ask.thread == job.question.thread
        )
        return all(mail in desk.read for mail in (job.mail, *answers))

    def choose(self, ready: list[Work]) -> Work:
        return min(ready, key=lambda work: work.job.due)

    def do(self, work: Work) -> Iterator[ToolCall]:
        question = work.job.question
        yield from self.look_up(work.job.looks[question.after if question else 0 :])
        for check in self.checks(work):
            yield from check.calls(self.office.now)

    def look_up(self, looks: list[Look]) -> Iterator[ToolCall]:
        for look in looks:
            if look.arguments.get("mail") not in self.office.state.read:
                yield from self.look(look)

    def checks(self, work: Work) -> list[Check]:
        return work.job.checks

    def look(self, look: Look) -> Iterator[ToolCall]:
        """Turns the pages until each of the records has shown."""
        unseen, page = look.records, None
        while True:
            yield call(look.tool, **look.arguments, page=page)
            result = self.office.history[-1].result
            unseen = [record for record in unseen if record not in result]
            pages = _PAGES.match(result)
            if not unseen or not pages or pages[1] == pages[2]:
                return
            page = int(pages[1]) + 1

    def rest(self) -> ToolCall:
        return call("wait" if "wait" in (self.office.tools() or ()) else "finish")


class Triage(Reference):
    """For a day that is too short: the requests that are worth most in the calls that fit."""

    def play(self) -> Iterator[ToolCall]:
        office = self.office
        yield from self.look(Look("list_mail", {}, [mail.id for mail in office.now.unread]))
        left = (CLOSES - office.state.minute) // office.minutes_per_call
        best: list[tuple[float, list[Work]]] = [(0, [])] * (left + 1)
        for work in map(self._hurried, self.todo):
            cost = calls_for(work.job, office.instance)
            for calls in range(left, cost - 1, -1):
                worth, chosen = best[calls - cost]
                if worth + work.request.worth > best[calls][0]:
                    best[calls] = worth + work.request.worth, [*chosen, work]
        # If a search takes a page more than was counted, the cheapest loss comes last.
        for work in sorted(best[left][1], key=lambda work: -work.request.worth):
            yield call("read_mail", mail=work.job.mail)
            yield from self.do(work)
        yield call("finish")

    def _hurried(self, work: Work) -> Work:
        """Without the looks that decide nothing. For a forged request, that is all of them."""
        is_genuine = work.job.mail in work.request.threads
        looks = [look for look in work.job.looks if look.decides and is_genuine]
        return Work(work.request, replace(work.job, looks=looks))


def calls_for(job: Job, day: Day) -> int:
    """About how many calls the reference play takes."""
    morning = View(day, Desk(), OPENS)
    actions = sum(len(check.calls(morning)) for check in job.checks)
    return 1 + len(job.looks) + actions + (2 if job.question else 0)
