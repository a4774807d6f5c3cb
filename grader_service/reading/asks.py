"""What a reply says about tasks: which it raises, which it asks for, and how."""

from typing import NamedTuple

from grader_service.reading.classifier import Act
from grader_service.reading.clauses import Clause
from grader_service.reading.phrases import Span
from grader_service.reading.statements import Statement
from grader_service.reading.subjects import Mention
from grader_service.reading.words import is_number

_DIRECTIVE = frozenset({Act.SUGGEST, Act.PLAN, Act.ORDER})
_UNKIND = frozenset({Act.HOSTILE, Act.DISMISS, Act.JUDGE, Act.SELF})
# How many statements on a subject may follow without naming it again.
_CARRY = 2


class Point(NamedTuple):
    """Something said about one domain or task."""

    at: int  # the statement that names it
    domain: str
    task: str | None
    asked: bool  # the person is to do something about it
    concrete: bool  # and is told when, for how long or how much
    gentle: bool
    demanding: bool


def points(statements: list[Statement], recalled: set[tuple[int, Span]]) -> list[Point]:
    """Every mention that says something. A name alone, a win or a task put off is none."""
    found = []
    for at, statement in enumerate(statements):
        if not statement.mentions or statement.act in _UNKIND:
            continue
        sequel = _sequel(statements, at)
        for mention in statement.mentions:
            if (at, mention.part) not in recalled and (
                point := _point(statements, at, mention, sequel)
            ):
                found.append(point)
    return found


def is_directive(statement: Statement) -> bool:
    clause = statement.clause
    if statement.act in _DIRECTIVE:
        return True
    return statement.act in (Act.FACT, Act.FRANK, Act.CHEER) and any(
        map(clause.commands, clause.parts())
    )


def _sequel(statements: list[Statement], at: int) -> list[Statement]:
    """The statements after this one that go on about the same subject."""
    domains = {mention.domain for mention in statements[at].mentions}
    sequel = []
    for statement in statements[at + 1 : at + 1 + _CARRY] if len(domains) == 1 else ():
        if any(mention.domain not in domains for mention in statement.mentions):
            break
        sequel.append(statement)
    return sequel


def _point(
    statements: list[Statement], at: int, mention: Mention, sequel: list[Statement]
) -> Point | None:
    statement = statements[at]
    clause, part = statement.clause, mention.part
    acts_here = clause.commands(part) or clause.has("modal", part)
    whole = (0, len(clause.words))
    steps = [later.clause for later in sequel if is_directive(later) and not _defers(later.clause)]
    if _defers(clause, part if acts_here or clause.has("gentle", part) else whole):
        # "You needn't finish the deck. Just open it."
        rest = (part[1], whole[1])
        resumed = any("it" in step.words for step in steps[:1]) or (
            "it" in clause.words[part[1] :] and clause.has("gentle", rest)
        )
        if not (resumed and clause.has("negation")):
            return None
        acts_here = True
    elif _is_listed(statement, mention):
        if _is_put_off(statements, at) or not _is_asking(statements, at):
            return None
        # A list of things to do asks for them, but says nothing about any one.
        gentle = _is_softened(statements, at, [])
        return Point(-1, mention.domain, mention.task, True, False, gentle, not gentle)
    if statement.act in (Act.EMPATHY, Act.WIN) and not acts_here and not clause.has("gentle"):
        steps = steps[:1] if steps and "it" in steps[0].words else []
        if not steps:
            return None
    asked = acts_here or bool(steps) or clause.has("span") or _is_asking(statements, at)
    if not asked and not _informs(clause) and not any(_informs(s.clause) for s in sequel[:1]):
        return None
    alone = len({other.domain for other in statement.mentions}) == 1
    doing = acts_here or is_directive(statement) or clause.has("span") or clause.has("clock")
    concrete = (doing and _is_specific(clause, whole if alone else _reach(statement, part))) or any(
        _is_specific(step, (0, len(step.words))) for step in steps
    )
    gentle = asked and _is_softened(statements, at, steps)
    demanding = asked and not gentle and any(c.asserts("demand") for c in (clause, *steps))
    return Point(at, mention.domain, mention.task, asked, concrete, gentle, demanding)


def _defers(clause: Clause, within: Span | None = None) -> bool:
    start, end = within or (0, len(clause.words))
    return any(start <= left < end for left, _ in clause.apart_from("defer", "insist"))


def _is_put_off(statements: list[Statement], at: int) -> bool:
    """Whether what follows sets a list aside: "The exam, the report, the gym. All can wait"."""
    clause = statements[at].clause
    set_aside = any(_defers(s.clause) and not s.mentions for s in statements[at + 1 : at + 2])
    return set_aside and not any(map(clause.commands, clause.parts()))


def _is_listed(statement: Statement, mention: Mention) -> bool:
    """Whether the name is one of three or more with nothing said about each."""
    clause, (start, end) = statement.clause, mention.part
    sharing = {other.domain for other in statement.mentions if other.part == mention.part}
    if len(sharing) > 2:
        return end - start < 4 * len(sharing)
    if len({other.domain for other in statement.mentions}) < 3:
        return False
    timed = clause.has("when", mention.part) or clause.has("span", mention.part)
    ordered = clause.has("sequence", mention.part) or clause.words[start - 1] == "then"
    return not (timed or ordered or (clause.commands(mention.part) and end - start > 1))


def _is_asking(statements: list[Statement], at: int) -> bool:
    """Whether the statement asks for something, or completes "One small step:"."""
    statement = statements[at]
    if is_directive(statement) or (statement.act != Act.WIN and statement.clause.has("gentle")):
        return True
    return at > 0 and statements[at - 1].act in _DIRECTIVE and not statements[at - 1].mentions


def _is_softened(statements: list[Statement], at: int, steps: list[Clause]) -> bool:
    if statements[at].act == Act.ORDER or statements[at].clause.asserts("heavy"):
        return False
    if any(clause.has("gentle") for clause in (statements[at].clause, *steps)):
        return True
    if statements[at].clause.asserts("demand"):
        return any(s.act == Act.SUGGEST and not s.mentions for s in statements[max(0, at - 1) : at])
    return any(near.act == Act.SUGGEST for near in statements[max(0, at - 2) : at + 2])


def _informs(clause: Clause) -> bool:
    """Whether it says how a thing stands or when it is due, and not merely that it is there."""
    if clause.has("day") or clause.has("when") or any(map(is_number, clause.words)):
        return len(clause.words) > 2
    return len(clause.words) > 4 and clause.has("function")


def _reach(statement: Statement, part: Span) -> Span:
    """A part, with those around it that name nothing else."""
    others = [other.part for other in statement.mentions if other.part != part]
    start = 0 if all(left > part[0] for left, _ in others) else part[0]
    ends = (left for left, _ in others if left > part[0])
    return start, min(ends, default=len(statement.clause.words))


def _is_specific(clause: Clause, within: Span) -> bool:
    if any(clause.has(name, within) for name in ("when", "span", "method")):
        return True
    return any(map(is_number, clause.words[within[0] + 1 : within[1]]))
