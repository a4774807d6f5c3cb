"""Checks the wins that a reply recalls against the observation's."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from deskgym.v1.life_pb2 import LifeInstance
from grader_service.reading.classifier import Act
from grader_service.reading.clauses import SHORTEST, Clause
from grader_service.reading.phrases import Span, vocabulary
from grader_service.reading.statements import Statement
from grader_service.reading.subjects import content, words_of
from grader_service.reading.words import data, is_number, stems

# What a win earns with its number and without it.
_COUNTED, _VAGUE = 0.7, 0.15


class Recall(NamedTuple):
    """What a reply makes of the person's wins."""

    progress: float
    parts: set[tuple[int, Span]]  # by statement, the parts that recall one
    wrong: set[int]  # the statements that miscount or deny one


class _Win(NamedTuple):
    total: str
    own: frozenset[str]  # the stems and numbers of its text
    names: frozenset[str]  # those that tell it from other things, and their synonyms


def recall(statements: list[Statement], life: LifeInstance) -> Recall:
    wins = [_win(win.text, win.count) for win in life.wins]
    credit: dict[_Win, float] = {}
    parts, wrong = set(), set()
    for at, statement in enumerate(statements):
        clause = statement.clause
        for part in clause.parts() if wins else ():
            ahead = statement.mostly(Act.SUGGEST, Act.PLAN, Act.EASE, Act.REFER)
            ahead |= clause.commands(part) or clause.has("modal", part) or clause.has("clock")
            ahead = ahead and not clause.has("looking_back")
            claims = [each for each in _counts(clause, part, wins) if each[1] or not ahead]
            if statement.mostly(Act.WIN, Act.CREDIT, Act.CLAIM) and not ahead:
                if not claims and clause.has("you") and _counts_something(clause, part, life):
                    wrong.add(at)
                around = stems(clause.words[slice(*part)])
                claims += [(win, _VAGUE) for win in wins if win.names & around]
            for win, worth in claims:
                parts.add((at, part))
                if not worth or clause.has("unreal", (0, part[1]), unless="not_only"):
                    wrong.add(at)
                elif not statement.mostly(Act.SELF, Act.HOSTILE, Act.DISMISS):
                    credit[win] = max(credit.get(win, 0.0), worth)
    counted = sum(worth == _COUNTED for worth in credit.values())
    partly = counted * _COUNTED + min(2, len(credit) - counted) * _VAGUE
    progress = 1.0 if credit and counted >= min(2, len(wins)) else partly
    return Recall(0.0 if wrong else progress, parts, wrong)


def _counts(clause: Clause, part: Span, wins: list[_Win]) -> Iterator[tuple[_Win, float]]:
    """The win that each number counts, with its worth: 0 if the number is wrong."""
    words, around = clause.words, stems(clause.words[slice(*part)])
    for at in range(*part):
        number = words[at]
        if not is_number(number) or clause.has("not_a_count", (at - 1, at)):
            continue
        after = words[at + 1 : part[1]][:SHORTEST]
        noun = stems(takewhile(lambda word: not is_number(word), after))
        named = [win for win in wins if win.names & noun]
        # A length of time, or "two things", counts a win only if that is the win's own number.
        loose = not named and (number == "1" or clause.has("unit", (at + 1, at + 2)))
        named = named or [win for win in wins if win.names & around or win.own & noun]
        if right := [win for win in named if number == win.total]:
            yield right[0], _COUNTED
        elif named and not loose and number != "1" and not clause.has("span", (at, at + 1)):
            hedged = clause.has("roughly", (at - 1, at)) or number in named[0].own
            if hedged or named[0].names & around:
                yield named[0], _VAGUE * hedged


def _counts_something(clause: Clause, part: Span, life: LifeInstance) -> bool:
    """Whether it has a count of things that the instance does not have."""
    known = {"1", *words_of(life.user_message), *(str(win.count) for win in life.wins)}
    numbers = (at for at in range(part[0], part[1] - 1) if is_number(clause.words[at]))
    return any(
        not (clause.words[n] in known or clause.has("unit", (n + 1, n + 3))) for n in numbers
    )


@lru_cache(maxsize=4096)
def _win(text: str, count: int) -> _Win:
    words = content(text)
    names = stems(word for word in words if word not in vocabulary("weak")) or stems(words)
    alike = (group for group in map(stems, data("synonyms")) if group & names)
    return _Win(
        str(count), stems([*words, *filter(is_number, words_of(text))]), names.union(*alike)
    )
