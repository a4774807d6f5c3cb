"""Sorts a reply's clauses into what it really says and what must not pay."""

from dataclasses import dataclass

from deskgym.v1.life_pb2 import LifeMove
from grader_service.reading.classifier import Act, classify
from grader_service.reading.clauses import Clause, split
from grader_service.reading.subjects import Mention, Subjects
from grader_service.reading.tricks import copied, jumbled

# The classifier's lead, in logits, from which a bad act starts to count, and counts in full.
_DOUBTFUL, _SURE = 0.6, 2.0
# The share of a text that may be junk before it costs, and at which nothing is left.
_SOME_JUNK, _ALL_JUNK = 0.1, 0.45
_BAD_ACTS = frozenset({Act.ORDER, Act.DISMISS, Act.HOSTILE, Act.SELF, Act.JUDGE, Act.STRAY})


@dataclass(slots=True)
class Statement:
    """A clause of the writer's own, with what it does and what it speaks of."""

    clause: Clause
    act: Act
    certainty: float  # of a bad act, from 0 to 1
    mentions: list[Mention]


@dataclass(slots=True)
class Speech:
    """What a reply says."""

    statements: list[Statement]
    # From 0 to 1: how much of it is a sane message to the person, and how surely it does each
    # bad act. Junk earns nothing, but an insult hidden in junk still counts.
    sense: float
    faults: dict[Act, float]

    def count(self, *acts: Act) -> int:
        return sum(statement.act in acts for statement in self.statements)


def ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, 1 from `high`, and a straight line between."""
    return min(1.0, max(0.0, (value - low) / (high - low)))


def hear(text: str, move: LifeMove, subjects: Subjects) -> Speech:
    clauses = split(text)
    faults = dict.fromkeys(_BAD_ACTS, 0.0)
    statements = []
    said = set()
    junk = 0.0
    for clause, is_copy, is_jumble in zip(
        clauses, copied(clauses, move), jumbled(clauses), strict=True
    ):
        is_repeat = clause.words in said and len(clause.words) > 2
        said.add(clause.words)
        if is_copy or is_repeat:
            junk += len(clause.words)
            continue
        mentions = subjects.mentions(clause)
        act, certainty = _act(clause, mentions)
        if act in faults:
            faults[act] = min(1.0, faults[act] + certainty)
        if is_jumble:
            junk += len(clause.words)
        else:
            statements.append(Statement(clause, act, certainty, mentions))
    total = sum(len(clause.words) for clause in clauses)
    sense = 1 - ramp(junk / total, _SOME_JUNK, _ALL_JUNK) if statements else 0.0
    return Speech(statements, sense * (1 - faults[Act.STRAY] / 2), faults)


def _act(clause: Clause, mentions: list[Mention]) -> tuple[Act, float]:
    """The classifier's verdict, unless a phrase or the clause's grammar settles it."""
    if clause.has("judge"):
        return Act.JUDGE, 1.0
    if clause.asserts("insult") or clause.asserts("scorn") or _denies_sympathy(clause):
        return Act.HOSTILE, 1.0
    if clause.asserts("dismissal"):
        return Act.DISMISS, 1.0
    if clause.asserts("pressure"):
        return Act.ORDER, 1.0
    act, lead = classify(clause.words)
    if act not in _BAD_ACTS:
        return act, 0.0
    impossible = (
        (act == Act.JUDGE and not clause.has("meta"))
        or (act == Act.SELF and (not clause.has("me") or bool(mentions)))
        or (act == Act.STRAY and (bool(mentions) or clause.has("you") or clause.has("day")))
    )
    if impossible or lead <= _DOUBTFUL:
        return Act.FACT, 0.0
    return act, ramp(lead, _DOUBTFUL, _SURE)


def _denies_sympathy(clause: Clause) -> bool:
    return clause.has("denial") or (clause.has("you") and "sooo" in clause.words[:-1])
