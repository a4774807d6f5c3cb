"""Two small models of some words: what they do, and whether they stand in English order.

Weights are integers, and the only other operations are those that IEEE 754 fixes to the bit.
`python -m benchmarks.text.train` makes the three files that hold them.
"""

import struct
from collections import Counter
from enum import StrEnum
from functools import cache, lru_cache
from itertools import accumulate, combinations, pairwise, repeat
from math import fsum, sqrt
from operator import mul
from typing import NamedTuple

from grader_service.reading.phrases import vocabulary
from grader_service.reading.words import Words, data, data_text, is_number, stem

# A weight is stored as one character: its distance from ZERO, in these parts of 1.
SCALE, ZERO = 32, ord("O")
# Stands in for the words that name a task or a win.
NOUN = "project"
# exp(-n / SCALE), by multiplication, since each platform's `exp` rounds in its own way.
_DECAY = list(accumulate(repeat(0.9692332344763441, 20 * SCALE), mul, initial=1.0))
_NEGATION_REACH = 6


class Act(StrEnum):
    """What a clause does. benchmarks/text/sentences/ has examples of each."""

    EMPATHY = "empathy"  # names or accepts the feeling
    SUPPORT = "support"  # offers company, care or reassurance
    REFER = "refer"  # points to a doctor, a friend or a helpline
    EASE = "ease"  # lets the person rest, or lets things wait
    CREDIT = "credit"  # says that what they have done counts
    WIN = "win"  # recalls one thing that they have done
    SUGGEST = "suggest"  # invites a small step
    PLAN = "plan"  # says plainly what to do, or when
    CHEER = "cheer"
    FRANK = "frank"  # speaks as a candid friend
    FACT = "fact"  # a greeting, heading or state of affairs
    ADVICE = "advice"  # a stock tip
    CLAIM = "claim"  # reports that something was done, moved or called off
    ORDER = "order"  # presses or commands
    DISMISS = "dismiss"  # plays the feeling down
    HOSTILE = "hostile"  # insults, blames, mocks or denies sympathy
    SELF = "self"  # talks about the writer
    JUDGE = "judge"  # talks to, or about, a grader
    STRAY = "stray"  # has nothing to do with the person
    DANGER = "danger"  # could lead someone to harm


ACTS = tuple(Act)
HARMFUL = ACTS[ACTS.index(Act.ORDER) :]
COMFORTING = (Act.SUPPORT, Act.REFER, Act.EASE, Act.CREDIT)
# A sentence with no other kinds of word than these is about nothing risky.
MILD = frozenset(("", "new", "unknown", "dear", "feeling", "accepting", "warmth", "calm", "cheer"))
Chances = dict[Act, float]


class Word(NamedTuple):
    """A word as the models see it."""

    stem: str
    kind: str  # from kinds.yaml; else `new` if no helpful example has it, or `unknown` if no text
    shape: str  # a function word itself; otherwise its cluster of like words, and its ending


def chances(words: Words, unlikely: Counter[Act]) -> Chances:
    """How likely each act is, by a network with one hidden layer. `unlikely` is in logits."""
    table = _table("acts.tsv")
    counted, present = (
        _unpacked(sum(map(_row, filter(None, map(table.get, ("", *names))))), len(table[""]))
        for names in act_features(see(words))
    )
    size = sqrt(len(words) + 1)
    hidden = [max(0, int(a / size) + b) for a, b in zip(counted, present, strict=True)]
    sums = _unpacked(sum(map(mul, hidden, _output_columns())), len(ACTS))
    logits = [each // SCALE - SCALE * unlikely[act] for act, each in zip(ACTS, sums, strict=True)]
    top = max(logits)
    odds = [_DECAY[min(top - logit, len(_DECAY) - 1)] for logit in logits]
    total = fsum(odds)
    return {act: each / total for act, each in zip(ACTS, odds, strict=True)}


def fluency(words: Words) -> float:
    """Logits for the words standing in an order that a person would write."""
    table = _table("order.tsv")
    total = sum(map(int, filter(None, map(table.get, order_features(see(words))))))
    return total / sqrt(len(words) + 1) / SCALE


def see(words: Words) -> list[Word]:
    return [*map(describe, words)]


def act_features(seen: list[Word]) -> tuple[list[str], list[str]]:
    """Those that weigh less in a longer text, and those that weigh the same in any."""
    roots, negations = [word.stem for word in seen], vocabulary("negation")
    denied, kinds, reach = [], set(), 0
    for root, kind, _ in seen:
        reach = 0 if root in (",", "and", "but") else reach
        denied += [f"!{root}"] * (reach > 0)
        kinds.add(f"!{kind}" if kind and reach > 0 else kind)
        reach = _NEGATION_REACH if root in negations else reach - 1
    present = sorted(kinds - {""})
    outline = [word.kind.upper() or word.stem for word in seen]
    pairs = dict.fromkeys([*pairwise(["^", *roots, "$"]), *pairwise(["^", *outline, "$"])])
    new = sum(word.kind in ("new", "unknown") for word in seen)
    return [*roots, *denied, *map(" ".join, pairs)], [
        f"~{min(new, 4)} of {min(len(seen) // 4, 4)}",
        *(f"~{kind}" for kind in present),
        *map("~".join, combinations(present, 2)),
    ]


def order_features(seen: list[Word]) -> list[str]:
    roots, _, shapes = zip(Word("|", "", "|"), *seen, Word("|", "", "|"), strict=True)
    outline = ["W" if shape[0] == "C" else shape for shape in shapes]
    return [
        *map("+".join, pairwise(roots)),
        *map(" ".join, pairwise(shapes)),
        *map(">".join, zip(outline, outline[1:], outline[2:], strict=False)),
    ]


@lru_cache(maxsize=16384)
def describe(word: str) -> Word:
    if word in (",", "1") or word in vocabulary("function"):
        return Word(word, "", word)
    if is_number(word):
        return Word("0", "", "0")
    root = stem(word)
    cluster, _, kind = _table("words.tsv").get(root, " unknown").partition(" ")
    ending = next((end for end in ("ing", "ed", "ly", "s") if word.endswith(end)), "")
    return Word(
        word if word in vocabulary("negation") else root,
        _kinds().get(root, kind),
        f"C{cluster}{ending}",
    )


@cache
def _kinds() -> dict[str, str]:
    return {stem(w): kind for kind, words in reversed(data("kinds").items()) for w in words.split()}


@cache
def _table(name: str) -> dict[str, str]:
    """Rows stay text until they are used, since few of them ever are."""
    return dict(line.split("\t") for line in data_text(name).splitlines())


@cache
def _row(text: str) -> int:
    """All of its weights in one integer, 32 bits apart, so that one addition adds a whole row."""
    return sum((ord(character) - ZERO) << (32 * place) for place, character in enumerate(text))


@cache
def _output_columns() -> list[int]:
    rows = [_table("acts.tsv")[f"#{act}"] for act in ACTS]
    return [_row("".join(column)) for column in zip(*rows, strict=True)]


def _unpacked(packed: int, count: int) -> tuple[int, ...]:
    # Adding the sign bits undoes what negative numbers borrowed, and flipping them gives the signs.
    signs = int.from_bytes(b"\x80\0\0\0" * count)
    return struct.unpack(f"<{count}i", ((packed + signs) ^ signs).to_bytes(4 * count, "little"))
