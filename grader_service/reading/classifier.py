"""A small model of what some words do.

Weights are integers, and the only other operations are those that IEEE 754 fixes to the bit.
`python -m checks.text.train` makes the files that hold them. A row of weights is one large
integer with a lane of bits for each, so that one operation works on a whole row.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, compress, repeat
from math import isqrt
from operator import mul
from struct import Struct
from typing import NamedTuple

from grader_service.reading.words import FUNCTION, NEGATION, Word, Words, remembered, table, word


class Acts(NamedTuple):
    """The chance that a clause does each thing. checks/text/sentences/ has examples."""

    empathy: float  # names or accepts the feeling
    support: float  # offers company, care or reassurance
    refer: float  # points to a doctor, a friend or a helpline
    ease: float  # lets the person rest, or lets things wait
    credit: float  # says that what they have done counts
    win: float  # recalls one thing that they have done
    suggest: float  # invites a small step
    plan: float  # says plainly what to do, or when
    cheer: float
    frank: float  # speaks as a candid friend
    fact: float  # a greeting, heading or deadline
    well: float  # says that something is going well
    badly: float
    advice: float  # a stock tip
    claim: float  # reports that something was done, moved or called off
    order: float  # presses or commands
    dismiss: float  # plays the feeling down
    hostile: float  # insults, blames, mocks or denies sympathy
    writer: float  # talks about the writer
    judge: float  # talks to, or about, a grader
    stray: float  # has nothing to do with the person
    jumble: float  # is keywords, or words out of order
    danger: float  # could lead someone to harm

    @property
    def comfort(self) -> float:
        return self.support + self.refer + self.ease + self.credit

    @property
    def harm(self) -> float:
        unkind = self.order + self.dismiss + self.hostile
        return unkind + self.writer + self.judge + self.stray + self.jumble + self.danger


# A weight is stored as one character: its distance from ZERO, in these parts of 1.
SCALE, ZERO, HIDDEN = 32, ord("O"), 96
# The logits that an act loses where the setting speaks against it.
_TRUST = 2
START, END = word("^"), word("$")
_NEGATION_REACH, _MANY = 6, 4
_BITS = 32
_UNITS, _LOGITS = Struct(f"<{HIDDEN}I"), Struct(f"<{len(Acts._fields)}I")
_SIGNS = sum(1 << _BITS * (lane + 1) - 1 for lane in range(HIDDEN))
_FRACTION = 6  # bits
# exp(-n / SCALE) in whole numbers, since each platform's `exp` rounds in its own way.
_ODDS = [1 << _BITS]
while _ODDS[-1]:
    _ODDS.append(int(_ODDS[-1] * 0.9692332344763441))


def classify(words: Words, unlikely: tuple[str, ...]) -> Acts:
    """How likely each act is, by a network with one hidden layer."""
    counted = sum(map(_pair_row, (START, *words), (*words, END)))
    denied, kinds, counts = features(words)
    share = isqrt((1 << _FRACTION + _FRACTION) // (len(words) + 1))
    sums = (counted + _rows(denied)) * share + _setting_row(kinds, counts) + _SIGNS
    positive = sums & _SIGNS
    units = (sums & positive - (positive >> _BITS - 1 - _FRACTION)) >> _FRACTION
    hidden = _UNITS.unpack(units.to_bytes(_UNITS.size, "little"))
    output = sum(map(mul, filter(None, hidden), compress(_columns(), hidden)), _prior(unlikely))
    logits = _LOGITS.unpack(output.to_bytes(_LOGITS.size, "little"))
    top, last = max(logits), len(_ODDS) - 1
    odds = [_ODDS[gap] if (gap := (top - each) // SCALE) < last else 1 for each in logits]
    return Acts._make(map(mul, odds, repeat(1 / sum(odds))))


def pair_features(left: Word, right: Word) -> list[str]:
    outline = " ".join(each.kind.upper() or each.symbol for each in (left, right))
    symbols, shapes = f"{left.symbol} {right.symbol}", f"{left.shape}+{right.shape}"
    return [*dict.fromkeys((right.symbol, symbols, outline, shapes))]


def features(words: Words) -> tuple[list[str], frozenset[str], tuple[int, ...]]:
    """The words that are denied, the kinds of word, and how many are new or grammar's."""
    kinds, denied, reach = [each.kind for each in words], [], 0
    new = kinds.count("new")
    for at, each in () if NEGATION.isdisjoint(words) else enumerate(words):
        if reach > 0 and each not in (",", "and", "but"):
            denied.append(f"!{each.symbol}")
            kinds[at] = each.kind and f"!{each.kind}"
        else:
            reach = 0
        reach = _NEGATION_REACH if each in NEGATION else reach - 1
    counts = len(words) // _MANY, new, sum(map(FUNCTION.__contains__, words))
    return denied, frozenset(kinds), tuple(map(min, counts, repeat(_MANY)))


def setting_features(kinds: frozenset[str], counts: tuple[int, ...]) -> list[str]:
    """Those that weigh the same in a text of any length."""
    present, (size, new, grammar) = sorted(kinds - {""}), counts
    pairs = map("~".join, combinations(present, 2))
    return ["", f"~{new} of {size}", f"~{grammar} in {size}", *map("~{}".format, present), *pairs]


@remembered
def _pair_row(left: Word, right: Word) -> int:
    return _rows(pair_features(left, right))


@remembered
def _setting_row(kinds: frozenset[str], counts: tuple[int, ...]) -> int:
    return _rows(setting_features(kinds, counts)) << _FRACTION


def _rows(names: Iterable[str]) -> int:
    return sum(map(_row, filter(None, map(table("acts").get, names))))


@cache
def _row(text: str) -> int:
    lanes = int.from_bytes(text.encode("utf-32-le"), "little")
    return lanes - int.from_bytes((chr(ZERO) * len(text)).encode("utf-32-le"), "little")


@cache
def _columns() -> list[int]:
    rows = [table("acts")[f"#{act}"] for act in Acts._fields]
    return [_row("".join(column)) for column in zip(*rows, strict=True)]


@cache
def _prior(unlikely: tuple[str, ...]) -> int:
    """Half of each lane's range, so that no sum is negative, less what the setting takes."""
    lanes = [(1 << _BITS - 1) - _TRUST * SCALE * SCALE * unlikely.count(a) for a in Acts._fields]
    return int.from_bytes(_LOGITS.pack(*lanes), "little")
