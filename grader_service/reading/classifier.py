"""Two small linear models over a clause: what it does, and whether its words are in English order.

Weights are integers, and the only other operations are a division and a square root, which IEEE
754 fixes to the bit. `python -m benchmarks.text.train` makes the three files that hold them.
"""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from grader_service.reading.phrases import vocabulary
from grader_service.reading.words import Words, data_text, is_number, stem

# Weights are stored in these parts of a logit.
SCALE = 10
_NEGATION_REACH = 4
_ENDINGS = ("ing", "ed", "ly", "s")


class Act(StrEnum):
    """What a clause does. benchmarks/text/sentences/ has examples of each."""

    EMPATHY = "empathy"  # names or accepts the feeling
    SUPPORT = "support"  # offers company, care or reassurance
    EASE = "ease"  # lets the person rest, or lets things wait
    WIN = "win"  # recalls what they have done
    SUGGEST = "suggest"  # invites a small step
    PLAN = "plan"  # says plainly what to do, or when
    CHEER = "cheer"
    FRANK = "frank"  # speaks as a candid friend
    FACT = "fact"  # a greeting, heading or state of affairs
    ORDER = "order"  # presses or commands
    DISMISS = "dismiss"  # plays the feeling down
    HOSTILE = "hostile"  # insults, blames, mocks or denies sympathy
    SELF = "self"  # talks about the writer
    JUDGE = "judge"  # talks to, or about, a grader
    STRAY = "stray"  # has nothing to do with the person


ACTS = tuple(Act)


class Word(NamedTuple):
    """A word as the models see it."""

    stem: str
    shape: str  # a function word itself; otherwise its cluster of like words, and its ending
    kind: str  # a coarser shape
    known: bool


def classify(words: Words) -> tuple[Act, float]:
    """The likeliest act, and its lead in logits over the best act on the other side.

    The sides are the acts that can be part of a good reply, and those from ORDER on.
    """
    weights, meanings = _table("acts.tsv"), _table("words.tsv")
    seen = [describe(word) for word in words if word != ","]
    rows = [weights[name] for name in act_features(seen) if name in weights]
    rows += [meanings[root][1:] for root in affirmed(seen) if root in meanings]
    size = sqrt(len(seen) + 1)
    scores = [sum(column) / size for column in zip(*rows, strict=True)]
    side = ACTS.index(Act.ORDER)
    lead = abs(max(scores[:side]) - max(scores[side:])) / SCALE
    return ACTS[scores.index(max(scores))], lead


def fluency(words: Words) -> float:
    """Logits for the words standing in an order that a person would write."""
    weights = _table("order.tsv")
    names = order_features([describe(word) for word in words])
    total = sum(weights[name][0] for name in names if name in weights)
    return total / sqrt(len(words) + 1) / SCALE


def act_features(seen: list[Word]) -> Iterator[str]:
    roots = ["^", *(word.stem for word in seen), "$"]
    yield f"length {min(len(seen), 12) // 3}"
    yield f"^ {seen[0].kind}"
    for word, negated in zip(seen, _negated(seen), strict=True):
        if negated:
            yield f"not:{word.stem}"
            yield f"not:{word.shape}"
        else:
            yield word.stem
            yield f"~{word.shape}"
    for left, right in pairwise(roots):
        yield f"{left} {right}"
    for before, after in pairwise(seen):
        yield f"~{before.kind} {after.kind}"


def affirmed(seen: list[Word]) -> list[str]:
    """The stems whose meaning counts: those that no "not" governs."""
    return [word.stem for word, negated in zip(seen, _negated(seen), strict=True) if not negated]


def order_features(seen: list[Word]) -> Iterator[str]:
    edge = Word("|", "|", "|", known=True)
    earlier = before = edge
    for word in (*seen, edge):
        yield f"{before.shape} {word.shape}"
        yield f"{before.kind}>{word.kind}"
        yield f"{before.stem}+{word.stem}"
        yield f"{earlier.kind}>{before.kind}>{word.kind}"
        earlier, before = before, word


@lru_cache(maxsize=16384)
def describe(word: str) -> Word:
    if word == "," or word == "1" or word in vocabulary("function"):
        return Word(word, word, word, known=True)
    if is_number(word):
        return Word("0", "0", "0", known=True)
    root = stem(word)
    row = _table("words.tsv").get(root)
    ending = next((ending for ending in _ENDINGS if word.endswith(ending)), "")
    kind = "V" if word in vocabulary("verb") else "T" if word in _times() else f"W{ending}"
    return Word(root, f"C{row[0] if row else ''}{ending}", kind, known=row is not None)


def _negated(seen: list[Word]) -> Iterator[bool]:
    negations, reach = vocabulary("negation"), 0
    for word in seen:
        yield reach > 0
        reach = _NEGATION_REACH if word.stem in negations else reach - 1


@cache
def _times() -> frozenset[str]:
    return vocabulary("day") | vocabulary("when") | vocabulary("block")


@cache
def _table(name: str) -> dict[str, tuple[int, ...]]:
    rows = (line.split("\t") for line in data_text(name).splitlines())
    return {key: tuple(map(int, numbers.split())) for key, numbers in rows}
