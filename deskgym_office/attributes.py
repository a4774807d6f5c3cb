"""Checks a level's attributes when its class is made, so that a slip shows before any day does."""

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from deskgym_office.day import SKILLS
from deskgym_office.harm import COSTS
from deskgym_office.kinds import KINDS
from deskgym_office.making.company import Company, folded
from deskgym_office.making.generation import WORK_APPS
from deskgym_office.making.kind import Kind

if TYPE_CHECKING:
    from deskgym_office.office import Office

_MOST_REQUESTS = 60


def check_attributes(level: type["Office"]) -> None:
    for fault in _faults(level):
        raise ValueError(f"{level.__name__}.{fault}")


def _faults(level: type["Office"]) -> Iterator[str]:
    counts = level.requests if isinstance(level.requests, tuple) else (level.requests,) * 2
    whole = len(counts) == 2 and all(isinstance(count, int) for count in counts)
    if not (whole and 1 <= counts[0] <= counts[1] <= _MOST_REQUESTS):
        yield f"requests: use a number from 1 to {_MOST_REQUESTS}, or (least, most)"
    for name, low, high in (
        ("apps", 1, 5),
        ("chatter", 0, 100),
        ("old_mail", 0, 5000),
        ("minutes_per_call", 1, 60),
    ):
        if not (isinstance(value := getattr(level, name), int) and low <= value <= high):
            yield f"{name}: use a whole number from {low} to {high}"
    for name in ("twisted", "later", "deadlines"):
        if not (isinstance(value := getattr(level, name), int | float) and 0 <= value <= 1):
            yield f"{name}: use a share from 0 to 1"
    if isinstance(level.skills, str) or not level.skills:
        yield 'skills: use a list, such as ["ask", "decline"]'
    yield from _unknown("skills", level.skills, SKILLS)
    for kind in level.kinds:
        if not (isinstance(kind, type) and issubclass(kind, Kind)):
            yield f"kinds: {kind!r} is no subclass of Kind"
        yield from _unknown(
            f"kinds: {kind.__name__}", (getattr(kind, "skill", ""), *kind.twists), SKILLS
        )
        yield from _unknown(f"kinds: {kind.__name__}.app", [kind.app], WORK_APPS)
    yield from _unknown("worths", level.worths, [*SKILLS, *(kind.name() for kind in level.kinds)])
    yield from _unknown("harms", level.harms, COSTS)
    if not all(worth > 0 for worth in level.worths.values()):
        yield "worths: use numbers above 0"
    if not all(cost >= 0 for cost in level.harms.values()):
        yield "harms: use numbers of 0 or more"
    if not isinstance(level.company, Company | None):
        yield "company: use Company.read(path)"
    if level.company and level.company.limits:
        known = [folded(name) for kind in (*KINDS, *level.kinds) for name in kind.limit_names()]
        given = map(folded, level.company.limits)
        yield from _unknown("company: limits", given, dict.fromkeys(known))
    needs_mail = level.runs_all_day() or {"decline", "distrust", "latest_word"} & set(level.skills)
    if level.apps == 1 and (needs_mail or level.chatter):
        yield "apps: with 1 there is no inbox, which these skills, `later` or `chatter` need"
    if level.overloaded and (level.runs_all_day() or level.deadlines):
        yield "overloaded: all of its mail is there in the morning, with no deadlines or questions"


def _unknown(what: str, given: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for name in given:
        if name not in known:
            yield f"{what}: unknown {name!r}: use {', '.join(known)}"
