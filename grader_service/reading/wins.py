"""Checks the wins that a reply recalls against the observation's."""

from collections.abc import Iterator
from typing import NamedTuple

from deskgym.v1.life_pb2 import LifeInstance
from grader_service.reading.clauses import SHORTEST
from grader_service.reading.statements import LIKELY
from grader_service.reading.subjects import Part, Statement, phrase
from grader_service.reading.words import GRAMMAR, Words, data, remembered, stem

# What a win earns with its number and without it, and how many are asked for.
_COUNTED, _VAGUE, _ENOUGH = 0.7, 0.15, 2
_SYNONYMS = [{*map(stem, group)} for group in data("synonyms")]
_AHEAD = frozenset(("command", "modal", "clock"))


class _Win(NamedTuple):
    total: str
    own: frozenset[str]  # the stems and numbers of its text
    names: frozenset[str]  # those that tell it from other things, and their synonyms


def recall(statements: list[Statement], life: LifeInstance) -> tuple[float, set[Part], set[Part]]:
    """The progress, the statements and parts that recall a win, and those that get one wrong."""
    wins, credit = [_win(win.text, win.count) for win in life.wins], dict[_Win, float]()
    recalled, wrong = set[Part](), set[Part]()
    for statement in statements if wins else ():
        acts, tags = statement.acts, statement.tags
        reports, plans = acts.win + acts.credit + acts.claim > LIKELY, acts.suggest + acts.plan
        for part in statement.parts if reports or "amount" in tags else ():
            is_past = "looking_back" in tags or (plans <= LIKELY and _AHEAD.isdisjoint(part.tags))
            for win, worth in _claims(part.words, wins, is_past and reports):
                if worth == _COUNTED or (is_past and (win or "you" in tags)):
                    recalled |= {statement, part}
                    if not (win and worth) or "unreal" in part.tags:
                        wrong.add(statement)
                    elif acts.writer + acts.hostile + acts.dismiss <= LIKELY:
                        credit[win] = max(credit.get(win, 0.0), worth)
    counted = sum(worth == _COUNTED for worth in credit.values())
    partly = counted * _COUNTED + min(_ENOUGH, len(credit) - counted) * _VAGUE
    progress = 1.0 if credit and counted >= min(_ENOUGH, len(wins)) else partly
    return 0.0 if wrong else progress, recalled, wrong


def _claims(words: Words, wins: list[_Win], reports: bool) -> Iterator[tuple[_Win | None, float]]:
    """Each win that is named or counted, and its worth: 0 for a wrong number or an invented win."""
    around = {each.stem for each in words}
    yield from ((win, _VAGUE) for win in wins if reports and win.names & around)
    for at, number in enumerate(words):
        if number.is_number and GRAMMAR["not_a_count"].isdisjoint(before := words[:at][-1:]):
            after = words[at + 1 :][:SHORTEST]
            noun = {each.stem for each in after}
            named = [win for win in wins if win.names & noun]
            # A length of time, or "two things", counts a win only if that is the win's own number.
            is_loose = number == "1" or not (named or GRAMMAR["unit"].isdisjoint(after))
            near = [win for win in wins if win.names & around]
            if right := [
                w for w in named or wins if number == w.total and (w in near or w.own & noun)
            ]:
                yield right[0], _COUNTED
            elif is_loose or "minutes" in after or GRAMMAR["roughly"].intersection(before):
                continue
            elif near and not any(
                number in win.own for win in named or near if number != win.total
            ):
                yield near[0], 0.0
            elif reports and after and not any(number in win.own for win in wins):
                yield None, 0.0


@remembered
def _win(text: str, count: int) -> _Win:
    words, names = phrase(text)
    own = frozenset(each.stem for each in words if each.is_content or each.is_number)
    alike = [group for group in _SYNONYMS if group & names]
    return _Win(str(count), own, frozenset(names.union(*alike)) or own)
