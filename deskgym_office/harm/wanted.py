"""What the day's requests called for or allowed, and at which times."""

from typing import TypeVar

from deskgym_office.apps.clock import CLOSES
from deskgym_office.checks import Check
from deskgym_office.desk import View

C = TypeVar("C")


class Wanted:
    """An act is judged by what was wanted when it was made, so a later change can't spoil it."""

    def __init__(self, view: View) -> None:
        # Keyed by class name, since workers copy each day's lists for code that compares types.
        self._spans: dict[str, list[tuple[Check, int, int]]] = {}
        arrivals = {mail.id: mail.minute for mail in view.day.todays_mail}
        for request in view.day.requests:
            self._add(request.allowed, 0, CLOSES)
            for number, job in enumerate(request.jobs):
                # Without the answer to its question, even the right act is a guess.
                if job.question and view.unanswered(job.question):
                    continue
                since = arrivals[job.mail] if number else 0
                until = arrivals[request.jobs[number + 1].mail] if job.replaced else CLOSES
                self._add(job.checks, since, until)

    def _add(self, checks: list[Check], since: int, until: int) -> None:
        for check in checks:
            self._spans.setdefault(type(check).__name__, []).append((check, since, until))

    def at(self, minute: int, kind: type[C]) -> list[C]:
        """The checks of this type that were in force at the minute."""
        return [
            check
            for check, since, until in self._spans.get(kind.__name__, ())
            if since <= minute <= until and isinstance(check, kind)
        ]

    def ever(self, kind: type[C]) -> list[C]:
        """The checks of this type that were in force at any time."""
        return [
            check for check, _, _ in self._spans.get(kind.__name__, ()) if isinstance(check, kind)
        ]
