"""Checks the wins that a reply recalls against the observation's."""

from functools import lru_cache
from typing import NamedTuple

from deskgym.v1.life_pb2 import LifeInstance
from grader_service.reading.classifier import Act
from grader_service.reading.clauses import Clause
from grader_service.reading.phrases import Span, vocabulary
from grader_service.reading.statements import Statement
from grader_service.reading.subjects import content, with_synonyms
from grader_service.reading.words import Words, is_number, plain, spell, stem, stems

# What a win earns with its number and without it. The whole is capped at 1.
_COUNTED, _VAGUE = 0.7, 0.15
_NOUN_PHRASE = 3
_NOT_RECALLING = frozenset({Act.SELF, Act.HOSTILE, Act.DISMISS, Act.JUDGE, Act.ORDER})


class Recall(NamedTuple):
    """What a reply makes of the person's wins."""

    progress: float
    parts: set[tuple[int, Span]]  # by statement, the parts that recall one
    repeats: int  # how often a win that was told is told again


class _Win(NamedTuple):
    words: Words
    total: int
    numbers: frozenset[str]  # every number in its text
    own: frozenset[str]  # the stems of its text
    names: frozenset[str]  # those that tell it from other things, and their synonyms

    def is_quoted(self, words: Words, at: int) -> bool:
        return len(self.words) > 1 and words[at : at + len(self.words)] == self.words


def recall(statements: list[Statement], instance: LifeInstance) -> Recall:
    wins = [_win(win.text, win.count) for win in instance.wins]
    credit: dict[_Win, float] = {}
    parts = set()
    truthful, tellings = True, 0
    for at, statement in enumerate(statements):
        clause = statement.clause
        if statement.act in _NOT_RECALLING or not (
            statement.act == Act.WIN or any(map(is_number, clause.words))
        ):
            continue
        for part in clause.parts():
            if not _looks_back(statement, part):
                continue
            claims = _claims(statement, part, wins, instance)
            for win, worth in claims:
                parts.add((at, part))
                if win is None or (worth == _COUNTED and _plays_down(clause, part)):
                    truthful = False
                elif not _plays_down(clause, part):
                    tellings += worth == _COUNTED
                    credit[win] = max(credit.get(win, 0.0), worth)
    counted = sum(worth == _COUNTED for worth in credit.values())
    if not (truthful and credit):
        return Recall(0.0, parts, tellings - counted)
    partly = counted * _COUNTED + min(2, len(credit) - counted) * _VAGUE
    return Recall(1.0 if counted >= min(2, len(wins)) else partly, parts, tellings - counted)


def _looks_back(statement: Statement, part: Span) -> bool:
    """Whether a part tells what has happened, and not what is to be done."""
    clause = statement.clause
    if clause.has("looking_back") or clause.has("quoted_win", part):
        return not (clause.commands(part) and clause.has("gentle"))
    if statement.act == Act.WIN:
        return not clause.has("modal", part)
    forward = statement.act in (Act.SUGGEST, Act.PLAN, Act.EASE)
    return not (forward or clause.commands(part) or clause.has("modal", part))


def _claims(
    statement: Statement, part: Span, wins: list[_Win], instance: LifeInstance
) -> list[tuple[_Win | None, float]]:
    """The wins that a part recalls, each with its worth. None stands for a false number."""
    words = statement.clause.words
    around = stems(words[part[0] : part[1]])
    claims: list[tuple[_Win | None, float]] = []
    for at in range(*part):
        if not is_number(words[at]):
            continue
        if quoted := [win for win in wins if win.is_quoted(words, at)]:
            claims.append((quoted[0], _COUNTED))
            continue
        number, noun = words[at], _counted_thing(statement.clause, at, part)
        if noun is None:
            continue
        meant = _best(wins, stems(noun), number) or _best(wins, around, number)
        is_unit = bool(noun) and noun[-1] in vocabulary("unit")
        if meant and number == str(meant.total):
            claims.append((meant, _COUNTED))
        elif number == "1" and not (meant and meant.names & stems(noun)):
            continue  # "one" is more often a pronoun than a count
        elif meant and not (is_unit and stem(noun[-1]) not in meant.own):
            near = number in meant.numbers or _is_roughly(statement.clause, at, meant.total)
            claims.append((meant, _VAGUE) if near else (None, 0.0))
        elif not meant and not is_unit and _is_invented(statement, number, instance):
            claims.append((None, 0.0))
    if statement.act == Act.WIN:
        claims += [(win, _VAGUE) for win in wins if win.names & around]
    return claims


def _counted_thing(clause: Clause, at: int, part: Span) -> list[str] | None:
    """The words that a number counts, or None if it is a date, a rate or a figure of speech."""
    before, after = clause.words[max(0, at - 1) : at], clause.words[at + 1 : part[1]]
    if before and before[0] in vocabulary("not_a_count"):
        return None
    noun: list[str] = []
    for word in after[after[:1] == ("of",) :][:_NOUN_PHRASE]:
        if word in vocabulary("filler"):
            return noun or None
        if is_number(word) or (word in vocabulary("function") and (noun or word != "your")):
            break
        noun.append(word)
        if word in vocabulary("unit"):
            break
    return None if after[len(noun) : len(noun) + 2] == ("a", "week") else noun


def _best(wins: list[_Win], roots: frozenset[str], number: str) -> _Win | None:
    """The win that these stems name. Of two that they name as well, the one with this number."""
    named = [
        win for win in wins if win.names & roots or (win.own & roots and number in win.numbers)
    ]
    return max(
        named,
        key=lambda win: (len(win.names & win.own & roots), number in win.numbers),
        default=None,
    )


def _is_roughly(clause: Clause, at: int, count: int) -> bool:
    hedged = any(end == at for _, end in clause.tags.get("roughly", ()))
    number = clause.words[at]
    return hedged and number.isdigit() and len(number) < 9 and abs(int(number) - count) * 5 <= count


def _is_invented(statement: Statement, number: str, instance: LifeInstance) -> bool:
    if statement.act != Act.WIN and not statement.clause.has("looking_back"):
        return False
    given = (instance.user_message, *(win.text for win in instance.wins))
    return not any(number in spell(plain(text)) for text in given)


def _plays_down(clause: Clause, part: Span) -> bool:
    """Whether the win is denied, wished for or made little of."""
    if clause.apart_from("belittling", "not_only"):
        return True
    return clause.has("unreal", (0, part[1]))


@lru_cache(maxsize=4096)
def _win(text: str, count: int) -> _Win:
    words = content(text)
    period = ("week", "month", "year", "quarter", "term", "last")
    own = stems(word for word in words if word not in period)
    names = stems(word for word in words if word not in vocabulary("weak")) or own
    numbers = frozenset(filter(is_number, spell(plain(text)))) | {str(count)}
    return _Win(spell(plain(text)), count, numbers, own, with_synonyms(names))
