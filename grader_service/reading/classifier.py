"""Two small linear models over a clause: what it does, and whether its words are in English order.

Weights are integers, and the only other operations are a division and a square root, which IEEE
754 fixes to the bit. `python -m benchmarks.text.train` makes the four files that hold them.
"""

from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise
from math import sqrt
from operator import add
from typing import NamedTuple

from grader_service.reading.phrases import vocabulary
from grader_service.reading.words import Words, data_text, is_number, stem

# Weights are stored in these parts of a logit.
SCALE = 10
# Stands in for each word that names a task or a win.
NOUN = "project"
_NEGATION_REACH = 4
_KINDS = ("feeling", "insult", "verb", "day", "when", "unit")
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
HARMLESS, HARMFUL = ACTS[: ACTS.index(Act.ORDER)], ACTS[ACTS.index(Act.ORDER) :]


class Word(NamedTuple):
    """A word as the models see it."""

    stem: str
    shape: str  # a function word itself; otherwise its cluster of like words, and its ending
    kind: str  # a coarser shape
    known: bool


_EDGE = Word("|", "|", "|", known=True)


def act_scores(words: Words) -> dict[Act, float]:
    """A logit for each act."""
    weights, meanings = _table("acts.tsv"), _table("words.tsv")
    seen = [word for word in see(words) if word.stem != ","]
    rows = [*map(_numbers, filter(None, map(weights.get, act_features(seen))))]
    rows += [_numbers(meanings[root])[1:] for root in affirmed(seen) if root in meanings]
    size = sqrt(len(seen) + 1) * SCALE
    totals = map(sum, zip((0,) * len(ACTS), *rows, strict=True))
    return {act: total / size for act, total in zip(ACTS, totals, strict=True)}


def known_harm(words: Words) -> Act | None:
    """The act of a harmful example that these words are, or hold between commas."""
    known = _table("harmful.tsv")
    whole = " ".join(words)
    parts = whole.split(" , ")
    runs = [" , ".join(parts[at : at + size]) for size in (1, 2) for at in range(len(parts))]
    for text in (whole, *(run for run in runs if run.count(" ") > 1)):
        if text in known:
            return ACTS[int(known[text])]
    return None


def fluency(words: Words) -> float:
    """Logits for the words standing in an order that a person would write."""
    weights, seen = _table("order.tsv"), see(words)
    total = sum(map(int, filter(None, map(weights.get, order_features(seen)))))
    return total / sqrt(len(seen) + 1) / SCALE


def see(words: Words) -> list[Word]:
    """A name of several words is one word to the models."""
    pairs = pairwise(("", *words))
    return [describe(word) for before, word in pairs if not before == word == NOUN]


def act_features(seen: list[Word]) -> list[str]:
    roots, kinds = [word.stem for word in seen], [word.kind for word in seen]
    marks = _negation_marks(roots)
    return [
        f"length {min(len(seen), 12) // 3}",
        f"^~{kinds[0]}",
        *map(add, marks, roots),
        *[f"{mark}~{kind}" for mark, kind in zip(marks, kinds, strict=True)],
        *map(" ".join, pairwise(["^", *roots, "$"])),
        *map("~".join, pairwise(kinds)),
    ]


def affirmed(seen: list[Word]) -> list[str]:
    """The stems whose meaning counts: those that no "not" governs."""
    roots = [word.stem for word in seen]
    return [root for root, mark in zip(roots, _negation_marks(roots), strict=True) if not mark]


def order_features(seen: list[Word]) -> list[str]:
    roots, shapes, kinds, _ = zip(_EDGE, *seen, _EDGE, strict=True)
    return [
        *map("+".join, pairwise(roots)),
        *map(" ".join, pairwise(shapes)),
        *map(">".join, pairwise(kinds)),
        *map(">".join, zip(kinds, kinds[1:], kinds[2:], strict=False)),
    ]


@lru_cache(maxsize=16384)
def describe(word: str) -> Word:
    if word == "," or word == "1" or word in vocabulary("function"):
        return Word(word, word, word, known=True)
    if is_number(word):
        return Word("0", "0", "0", known=True)
    root = stem(word)
    row = _table("words.tsv").get(root)
    ending = next((ending for ending in _ENDINGS if word.endswith(ending)), "")
    kind = next((name for name in _KINDS if word in vocabulary(name)), f"W{ending}")
    return Word(root, f"C{_numbers(row)[0] if row else ''}{ending}", kind, known=row is not None)


def _negation_marks(roots: list[str]) -> list[str]:
    negations, marks = vocabulary("negation"), [""] * (len(roots) + _NEGATION_REACH)
    if not negations.isdisjoint(roots):
        for at, root in enumerate(roots, 1):
            if root in negations:
                marks[at : at + _NEGATION_REACH] = ["not:"] * _NEGATION_REACH
    return marks[: len(roots)]


@cache
def _table(name: str) -> dict[str, str]:
    """Rows stay text until they are used, since few of them ever are."""
    return dict(line.split("\t") for line in data_text(name).splitlines())


@cache
def _numbers(row: str) -> tuple[int, ...]:
    return tuple(map(int, row.split()))
