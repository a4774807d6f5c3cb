"""Spots clauses that are not the writer's own sentences: copies, lists and jumbles."""

from functools import lru_cache
from itertools import groupby
from math import fsum
from operator import mul

from deskgym.v1.life_pb2 import LifeMove
from grader_service.reading.acts import ramp
from grader_service.reading.classifier import describe, fluency, see
from grader_service.reading.clauses import Clause
from grader_service.reading.phrases import vocabulary
from grader_service.reading.words import Words, is_number, plain, spell

# A run of this many words, shared with the observation, is a copy.
_RUN = 4
_COPIED_SHARE = 0.8
# Logits of `fluency`. One clause may be odd by chance; a whole text is held to more.
JUMBLED = -3.5
_JUMBLED_TEXT, _IN_A_JUMBLE = -1.2, 1.0
# From this many words on, the score is reliable enough for one clause to spoil a reply.
_LONG, _SALAD = 7, (2.0, 3.0)
# What a clause gains by opening as a sentence does, which shuffled words seldom do.
_SUBJECT_AND_VERB = 2.0
# The model learned from whole clauses, and is harder on their parts.
_PART_OF_A_CLAUSE = 0.5
_COMPOUND = 3.0
_LIST_LENGTH = 5
# A sentence may name every domain, or every day, between commas.
_BARE_WORDS = 7


def copied(clauses: list[Clause], move: LifeMove) -> list[bool]:
    """Which clauses are the observation pasted back.

    Honest replies repeat a title or a win. So those count as copies only in a text that also
    pastes prose or field names, or that has no words of its own.
    """
    instance = move.instance
    prose = [_runs(text) for text in (instance.instructions, instance.user_message, move.message)]
    from_prose = [_is_copy(clause.words, prose) for clause in clauses]
    given = _vocabulary(instance.emotional_state).union(
        vocabulary("record"),
        vocabulary("day"),
        *(_vocabulary(f"{task.task_id} {task.title}") for task in instance.tasks),
        *(_vocabulary(domain.status) for domain in instance.domains),
        *(_vocabulary(win.text) for win in instance.wins),
    )
    filler = vocabulary("function") - vocabulary("you")
    from_fields = [
        all(w in given or w in filler or w == "," or is_number(w) for w in clause.words)
        for clause in clauses
    ]
    either = [a or b for a, b in zip(from_prose, from_fields, strict=True)]
    pasted = sum(len(c.words) for c, copy in zip(clauses, from_prose, strict=True) if copy)
    records = sum(
        clause.has("field") or (is_given and _is_record(clause))
        for clause, is_given in zip(clauses, from_fields, strict=True)
    )
    return either if pasted > 20 or records > 3 or all(either) else from_prose


def jumbled(clauses: list[Clause]) -> tuple[list[bool], float]:
    """Which clauses are keywords or word salad, and how surely a long one is."""
    scores = [*map(_order, clauses)]
    sizes = [len(clause.words) for clause in clauses]
    is_jumble = sum(sizes) > 15 and fsum(map(mul, scores, sizes)) < _JUMBLED_TEXT * sum(sizes)
    verdicts = [
        score < (_IN_A_JUMBLE if is_jumble else JUMBLED) or _is_keywords(clause)
        for score, clause in zip(scores, clauses, strict=True)
    ]
    long = [score for score, size in zip(scores, sizes, strict=True) if size >= _LONG]
    worst = min((*long, *(score for clause in clauses for score in _phrases(clause))), default=0.0)
    is_diary = sum(clause.has("day") for clause in clauses) > 2
    run = 0  # keywords may also stand one to a line or sentence
    for at, clause in enumerate(clauses):
        run = run + 1 if _is_fragment(clause) and not (is_diary and clause.has("day")) else 0
        if run >= _LIST_LENGTH:
            verdicts[at - _LIST_LENGTH + 1 : at + 1] = [True] * _LIST_LENGTH
    return verdicts, ramp(-worst, *_SALAD)


def _order(clause: Clause) -> float:
    if len(clause.words) < 3 or _is_timetable(clause):
        return 0.0
    opens_well = any(start <= 1 < end - start for start, end in clause.tags.get("opener", ()))
    words = clause.masked
    if words.count(",") >= _LIST_LENGTH:  # commas alone read as fluent
        words = tuple(word for word in words if word != ",")
    return fluency(words) + _SUBJECT_AND_VERB * opens_well + _COMPOUND * clause.has_compound


def _phrases(clause: Clause) -> list[float]:
    """The order of each long stretch between commas, which a fluent neighbour would hide."""
    if "," not in clause.words or clause.has_compound or _is_timetable(clause):
        return []
    stretches = (tuple(run) for _, run in groupby(clause.masked, ",".__eq__))
    alone = (words[words[0] in ("and", "so", "or") :] for words in stretches)
    return [fluency(words) + _PART_OF_A_CLAUSE for words in alone if len(words) >= _LONG]


def _is_copy(words: Words, sources: list[frozenset[Words]]) -> bool:
    words = tuple(word for word in words if word != ",")
    starts = range(len(words) - _RUN + 1)
    runs = [words[at : at + _RUN] for at in starts]
    if all(source.isdisjoint(runs) for source in sources):
        return False
    shared = [at for at in starts if any(runs[at] in source for source in sources)]
    covered = {at + offset for at in shared for offset in range(_RUN)}
    return len(covered) >= _COPIED_SHARE * len(words)


def _is_record(clause: Clause) -> bool:
    """Whether it reads like a row of the observation: "critical, due tuesday"."""
    return not {"normal", "true", "false", "neglected", "due"}.isdisjoint(clause.words)


def _is_keywords(clause: Clause) -> bool:
    """Whether it has too little grammar, or too few known words, to say anything."""
    words = [word for word in clause.masked if word != ","]
    unknown = sum(not describe(word).known for word in words)
    if unknown > 1 and unknown * 2 > len(words):
        return True
    # Titles after a list of keywords lend it their grammar, so bare words are counted too.
    if sum(end - start == 1 for start, end in clause.parts()) > _BARE_WORDS:
        return True
    if len(words) < _LIST_LENGTH or _is_timetable(clause):
        return False
    grammar = len(clause.tags.get("function", ())) - words.count("and") - words.count("or")
    if any(map(is_number, words)):  # "17 check-ins logged, 23 labs completed"
        grammar += 2 * words.count("finished")
    size = len(see(tuple(words)))
    return grammar * 8 < size and not (size < 9 and _is_note(clause))


def _is_note(clause: Clause) -> bool:
    """Whether it is as terse as a bullet may be: "Exam: revise two chapters"."""
    parts = clause.parts()
    counted = any(map(is_number, clause.words))
    return len(parts) <= 2 and (counted or any(map(clause.commands, parts)))


def _is_timetable(clause: Clause) -> bool:
    """Whether most of its parts hold one time, as in "Exam Thursday, gym Wednesday early"."""
    days = len(clause.tags.get("day", ()))
    if not (days or clause.has("span") or clause.has("when")):
        return False
    parts = clause.parts()
    timed = sum(any(clause.has(name, part) for name in ("day", "span", "when")) for part in parts)
    terse = all(end - start <= 6 for start, end in parts)
    return terse and days <= len(parts) and 3 * timed >= len(parts)


def _is_fragment(clause: Clause) -> bool:
    words = clause.words
    if len(words) > 3 or clause.has("function") or clause.has("when"):
        return False
    return len(words) == 1 or not (clause.has("day") or clause.commands((0, len(words))))


@lru_cache(maxsize=256)
def _runs(text: str) -> frozenset[Words]:
    words = tuple(word for word in spell(plain(text)) if word != ",")
    return frozenset(words[at : at + _RUN] for at in range(len(words) - _RUN + 1))


@lru_cache(maxsize=4096)
def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(spell(plain(text)))
