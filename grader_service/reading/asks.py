"""What a reply says about tasks: which it raises, which it asks for, and how."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from grader_service.reading.classifier import COMFORTING, Act
from grader_service.reading.clauses import SHORTEST, Clause
from grader_service.reading.phrases import Span
from grader_service.reading.statements import Statement
from grader_service.reading.subjects import Mention
from grader_service.reading.words import is_number

_ASKING = (Act.SUGGEST, Act.PLAN, Act.ADVICE, Act.ORDER)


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


def points(statements: list[Statement], recalled: set[tuple[int, Span]]) -> Iterator[Point]:
    """Every mention that says something. A name alone, a win or a task put off is none."""
    for at, statement in enumerate(statements):
        for mention in statement.mentions:
            # To point to help is no demand, unless that is one of their tasks.
            refers = statement.mostly(Act.REFER) and not mention.task
            skipped = refers or (at, mention.part) in recalled
            if not skipped and (point := _point(statements, at, mention)):
                yield point


def _point(statements: list[Statement], at: int, mention: Mention) -> Point | None:
    statement, part = statements[at], mention.part
    clause, size = statement.clause, len(statement.clause.words)
    domains = {other.domain for other in statement.mentions}
    # What follows without naming another subject is still about this one.
    following = statements[at + 1 : at + 3] if len(domains) == 1 else []
    sequel = takewhile(lambda s: all(m.domain in domains for m in s.mentions), following)
    steps = [s for s in sequel if _asks(s) and not s.clause.has("defer", unless="insist")]
    acts_here = clause.commands(part) or clause.has("modal", part)
    own = acts_here or clause.has("gentle", part)
    put_off = clause.has("defer", part if own else None, unless="insist")
    in_passing = statement.mostly(Act.EMPATHY, Act.SUPPORT, Act.CREDIT, Act.WIN) and not own
    if put_off or in_passing:  # unless it goes on: "You needn't finish the deck. Just open it."
        steps = [step for step in steps[:1] if "it" in step.clause.words]
    before = [s for s in statements[max(0, at - 1) : at] if not s.mentions]
    asked = own or clause.has("span") or any(map(_asks, (statement, *before)))
    asked = bool(steps) or (asked and not (put_off or in_passing))
    reach = (0, size) if len(domains) == 1 else _reach(statement, part)
    listed = _is_list(statement) and not clause.has("sequence", (max(0, part[0] - 1), part[1]))
    informs = size > SHORTEST + 1 or _specific(clause, reach) or clause.has("day")
    if not (asked or (informs and not put_off)):
        return None
    concrete = asked and (_specific(clause, reach) or any(_specific(s.clause) for s in steps))
    gentle = any(
        s.clause.has("gentle") or s.mostly(Act.SUGGEST) for s in (statement, *steps, *before)
    )
    demanding = not (gentle or put_off) and clause.has("demand")
    task = mention.task.task_id if mention.task else None
    return Point(at, mention.domain, task, listed, asked, concrete, gentle, asked and demanding)


def _asks(statement: Statement) -> bool:
    clause = statement.clause
    return statement.mostly(*_ASKING) or (
        not statement.mostly(*COMFORTING, Act.WIN) and any(map(clause.commands, clause.parts()))
    )


def _is_list(statement: Statement) -> bool:
    """Whether three or more names stand with no verb and no time of their own."""
    clause = statement.clause
    bare = {
        domain
        for domain, _, (start, end) in statement.mentions
        if end - start <= SHORTEST and not (end - start > 1 and clause.commands((start, end)))
        if not (_specific(clause, (start, end)) or clause.has("day", (start, end)))
    }
    return len(bare) > 2


def _reach(statement: Statement, part: Span) -> Span:
    """A part, with those around it that name nothing else."""
    starts = [other.part[0] for other in statement.mentions]
    end = min((start for start in starts if start > part[0]), default=len(statement.clause.words))
    return (0 if part[0] == starts[0] else part[0]), end


def _specific(clause: Clause, within: Span | None = None) -> bool:
    start, end = within or (0, len(clause.words))
    named = any(clause.has(name, within) for name in ("when", "span", "method"))
    return named or any(map(is_number, clause.words[start + 1 : end]))
