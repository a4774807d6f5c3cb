"""Checks the wins that a reply recalls against the observation's."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from deskgym.v1.life_pb2 import LifeInstance
from grader_service.reading.clauses import SHORTEST
from grader_service.reading.statements import LIKELY, Statement
from grader_service.reading.subjects import WEAK, Part, phrase, telling
from grader_service.reading.words import GRAMMAR, Words, data, remembered, stem

# What a win earns with its number and without it, and how many are asked for.
_COUNTED, _VAGUE, _ENOUGH = 0.7, 0.15, 2
_SYNONYMS = [{*map(stem, group)} for group in data("synonyms")]


class Recall(NamedTuple):
    """What a reply makes of the person's wins."""

    progress: float
    parts: list[Part]  # those that recall one
    statements: set[int]  # and their statements
    wrong: set[int]  # the statements that miscount or deny one


class _Win(NamedTuple):
    total: str
    own: frozenset[str]  # the stems and numbers of its text
    names: frozenset[str]  # those that tell it from other things, and their synonyms


def recall(statements: list[Statement], life: LifeInstance, said: Words) -> Recall:
    wins, credit = [_win(win.text, win.count) for win in life.wins], dict[_Win, float]()
    parts, recalling, wrong = [], set(), set()
    known = {"1", *said, *(win.total for win in wins)}
    for at, (_, acts, own, tags, _) in enumerate(statements if wins else ()):
        reports = acts.win + acts.credit + acts.claim > LIKELY
        unreal = False
        for part in own if reports or "amount" in tags else ():
            unreal |= "unreal" in part.tags
            ahead = acts.suggest + acts.plan + acts.ease + acts.refer > LIKELY
            ahead |= part.commands or "modal" in part.tags or "clock" in tags
            ahead = ahead and "looking_back" not in tags
            around = {each.stem for each in part.words}
            claims = [each for each in _counts(part.words, around, wins) if each[1] or not ahead]
            if reports and not ahead:
                if not claims and "you" in tags and _counts_something(part.words, known):
                    wrong.add(at)
                claims += [(win, _VAGUE) for win in wins if win.names & around]
            for win, worth in claims:
                parts.append(part)
                recalling.add(at)
                if not worth or unreal:
                    wrong.add(at)
                elif acts.writer + acts.hostile + acts.dismiss <= LIKELY:
                    credit[win] = max(credit.get(win, 0.0), worth)
    counted = sum(worth == _COUNTED for worth in credit.values())
    partly = counted * _COUNTED + min(_ENOUGH, len(credit) - counted) * _VAGUE
    progress = 1.0 if credit and counted >= min(_ENOUGH, len(wins)) else partly
    return Recall(0.0 if wrong else progress, parts, recalling, wrong)


def _numbers(words: Words) -> Iterator[tuple[str, str, Words]]:
    """Each number that may count something, with the word before it and the few after."""
    for at, each in enumerate(words):
        if each.is_number and (before := words[at - 1] if at else "") not in GRAMMAR["not_a_count"]:
            after = takewhile(lambda word: not word.is_number, words[at + 1 :][:SHORTEST])
            yield each, before, tuple(after)


def _counts(words: Words, around: set[str], wins: list[_Win]) -> Iterator[tuple[_Win, float]]:
    """The win that each number counts, with its worth: 0 if the number is wrong."""
    for number, before, after in _numbers(words):
        noun = {each.stem for each in after}
        named = [win for win in wins if win.names & noun]
        # A length of time, or "two things", counts a win only if that is the win's own number.
        loose = number == "1" or (not named and not GRAMMAR["unit"].isdisjoint(after[:1]))
        named = named or [win for win in wins if win.names & around or win.own & noun]
        if right := [win for win in named if number == win.total]:
            yield right[0], _COUNTED
        elif named and not loose and "minutes" not in after:
            hedged = before in GRAMMAR["roughly"] or number in named[0].own
            if hedged or named[0].names & around:
                yield named[0], _VAGUE * hedged


def _counts_something(words: Words, known: set[str]) -> bool:
    """Whether they have a count of things that the instance does not have."""
    return any(
        after and number not in known and GRAMMAR["unit"].isdisjoint(after)
        for number, _, after in _numbers(words)
    )


@remembered
def _win(text: str, count: int) -> _Win:
    words = phrase(text)[0]
    names = telling(words) - WEAK or telling(words)
    alike = (group for group in _SYNONYMS if group & names)
    own = telling(words) | {each for each in words if each.is_number}
    return _Win(str(count), frozenset(own), frozenset(names.union(*alike)))
