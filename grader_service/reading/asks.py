"""What a reply says about tasks: which it raises, which it asks for, and how."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from grader_service.reading.clauses import SHORTEST
from grader_service.reading.statements import LIKELY, Statement
from grader_service.reading.subjects import Part

_SPECIFIC = frozenset(("when", "span", "method", "amount"))


class Point(NamedTuple):
    """Something said about one domain or task."""

    at: int  # the statement that names it
    domain: str
    task: str | None
    listed: bool  # it is one name among several, with nothing said of it
    asked: bool  # the person is to do something about it
    concrete: bool  # and is told when, for how long or how much
    gentle: bool
    demanding: bool


def points(statements: list[Statement], recalled: list[Part]) -> Iterator[Point]:
    """Every mention that says something. A name alone, a win or a task put off is none."""
    for at, statement in enumerate(statements):
        if not (domains := {topic.domain for topic in statement.topics}):
            continue
        acts, tags = statement.acts, statement.tags
        before = [each for each in statements[max(0, at - 1) : at] if not each.topics]
        # What follows without naming another subject is still about this one.
        following = statements[at + 1 : at + SHORTEST] if len(domains) == 1 else []
        sequel = takewhile(partial(_is_on, domains), following)
        after = [each for each in sequel if _asks(each) and "defer" not in each.tags]
        bare = {topic.domain for part in statement.parts if _is_bare(part) for topic in part.topics}
        for part, reach in _reaches(statement, whole=len(domains) == 1):
            own = part.commands or "modal" in part.tags or "gentle" in part.tags
            put_off = "defer" in (part.tags if own else tags)
            in_passing = not own and acts.empathy + acts.support + acts.credit + acts.win > LIKELY
            # It may go on, though: "You needn't finish the deck. Just open it."
            steps = [s for s in after[:1] if "it" in s.words] if put_off or in_passing else after
            asked = own or "span" in tags or any(map(_asks, (statement, *before)))
            asked = bool(steps) or (asked and not (put_off or in_passing))
            specific = not _SPECIFIC.isdisjoint(reach)
            informs = len(statement.words) > SHORTEST + 1 or specific or "day" in tags
            if part in recalled or not (asked or (informs and not put_off)):
                continue
            listed = len(bare) >= SHORTEST and "sequence" not in part.tags
            concrete = asked and (specific or any(_SPECIFIC & each.tags for each in steps))
            near = statement, *steps, *before
            gentle = any("gentle" in each.tags or each.acts.suggest > LIKELY for each in near)
            demanding = asked and "demand" in tags and not (gentle or put_off)
            for domain, task in part.topics:
                # To point to help is no demand, unless that is one of their tasks.
                if task or acts.refer <= LIKELY:
                    name = task.task_id if task else None
                    yield Point(at, domain, name, listed, asked, concrete, gentle, demanding)


def _is_on(domains: set[str], statement: Statement) -> bool:
    return all(topic.domain in domains for topic in statement.topics)


def _asks(statement: Statement) -> bool:
    acts = statement.acts
    return acts.suggest + acts.plan + acts.advice + acts.order > LIKELY or (
        acts.comfort + acts.win <= LIKELY and any(part.commands for part in statement.parts)
    )


def _is_bare(part: Part) -> bool:
    """Whether it is a name, with no verb and no time of its own."""
    has_verb = part.commands and len(part.words) > 1
    return len(part.words) <= SHORTEST and not (
        has_verb or "day" in part.tags or _SPECIFIC & part.tags
    )


def _reaches(statement: Statement, *, whole: bool) -> list[tuple[Part, set[str]]]:
    """Each part that names something, with its tags and those of the unnamed parts around it."""
    found: list[tuple[Part, set[str]]] = []
    reach: set[str] = set()
    for part in statement.parts:
        if part.topics:
            reach = set() if found and not whole else reach
            found.append((part, reach))
        reach |= part.tags
    return found
