"""What a reply says about tasks: which it raises, which it asks for, and how."""

from collections.abc import Iterator
from typing import NamedTuple

from grader_service.reading.clauses import SHORTEST
from grader_service.reading.statements import LIKELY
from grader_service.reading.subjects import Part, Statement

_SPECIFIC = frozenset(("when", "span", "method", "amount"))
_ASKING, _SOFTLY = frozenset(("command", "modal", "gentle")), frozenset(("gentle", "span"))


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


def points(statements: list[Statement], recalled: set[Part]) -> Iterator[Point]:
    """Every mention that says something. A name alone, a win or a task put off is none."""
    for at, statement in enumerate(statements):
        acts, tags, parts = statement.acts, statement.tags, statement.parts
        domains = {topic.domain for topic in statement.topics}
        # What follows without naming another subject is still about this one.
        following = statements[at + 1 : at + SHORTEST] if len(domains) == 1 else []
        others = [any(t.domain not in domains for t in each.topics) for each in following]
        sequel = following[: [*others, True].index(True)]
        after = [each for each in sequel if _asks(each) and "defer" not in each.tags]
        for part in [each for each in parts if each.topics and each not in recalled]:
            own = not _ASKING.isdisjoint(part.tags)
            put_off = "defer" in (part.tags if own else tags)
            passes = put_off or (not own and acts.empathy + acts.support + acts.win > LIKELY)
            # It may go on, though: "You needn't finish the deck. Just open it."
            steps = [each for each in after[:1] if "it" in each.words] if passes else after
            asked = bool(steps) or (
                not passes and (own or bool(_SOFTLY & tags) or _asks(statement))
            )
            near = [p for p in parts if p is part or not p.topics or len(domains) == 1]
            specific = any(_SPECIFIC & each.tags for each in (*near, *steps))
            informs = len(statement.words) > SHORTEST + 1 or specific or "day" in tags
            listed = sum(map(_is_bare, parts)) >= SHORTEST and "sequence" not in part.tags
            around = *[s for s in statements[at - 1 : at] if not s.topics], statement, *steps
            gentle = any("gentle" in each.tags or each.acts.suggest > LIKELY for each in around)
            manner = asked and specific, gentle, "demand" in tags and not (gentle or put_off)
            if asked or (informs and (not put_off or {"by", "day"} <= tags)):
                # To point to help is no demand, unless that is one of their tasks.
                for domain, task in [t for t in part.topics if t.task or acts.refer <= LIKELY]:
                    yield Point(at, domain, task.task_id if task else None, listed, asked, *manner)


def _asks(statement: Statement) -> bool:
    acts = statement.acts
    is_step = "span" in statement.tags or acts.comfort + acts.win <= LIKELY
    is_step = is_step and not _ASKING.isdisjoint(statement.tags)
    return is_step or acts.suggest + acts.plan + acts.advice + acts.order > LIKELY


def _is_bare(part: Part) -> bool:
    """Whether it is a name, with no verb and no time of its own."""
    said = (
        ("command" in part.tags and part.words[1:]) or "day" in part.tags or _SPECIFIC & part.tags
    )
    return bool(part.topics) and len(part.words) <= SHORTEST and not said
