"""Finds the marks that cutting and shuffling leave in a text, and that writing does not."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from deskgym.v1.life_pb2 import LifeInstance
from grader_service.reading.phrases import vocabulary
from grader_service.reading.words import data

# What a mark counts for that no slip of the pen would leave.
_TELLING = 2
# Sentences with a capital, up to which a text still counts as casually typed.
_FEW = 2
# A greeting may be followed by a comma and a capital.
_GREETING = 20
_CAPITAL_MIDWAY = re.compile(r"(,|(?<![^ ])[a-z']{2,18}) ([A-Z][a-z]+)(?![a-z]| [A-Z][a-z])")
_CAPITAL_AFTER_STOP = re.compile(r"(?:\A|[.!?]\s)(?:[A-Z][a-z]|I[ '’])")
_SMALL_AFTER_STOP = re.compile(r"(?:\A|[a-z0-9]{2}(?<!etc)(?<!vs)(?<![ 0-9][ap]m)[.!?] )[a-z]")
_TAIL_AFTER_STOP = re.compile(r"[a-z]{2}(?<!etc)(?<![ 0-9][ap]m)[.!?] (?:and|because|which) ")
_LIST_NUMBER = re.compile(r"(?:^|[.!?,] )([0-9]{1,2})\.(?= |$)", re.M)
_NUMBER_AND_STOP = re.compile(r"(?<![0-9])([0-9]{1,2})\.(?![0-9])")
_HEADING_MIDWAY = re.compile(r"[.!?,] #{2,4} ")
_WORD = re.compile(r"([A-Za-z']+)(?:([.!?])|[,;:])?")


def seams(text: str, instance: LifeInstance) -> int:
    """How many there are: stops, capitals, numbers and words that don't fit their neighbours."""
    # Someone who never uses capitals leaves no seam by that, so the rarer habit is what counts.
    proper = len(_CAPITAL_AFTER_STOP.findall(text))
    mixed = min(len(_SMALL_AFTER_STOP.findall(text)), proper)
    # The second half of one sentence, after the end of another.
    tails = len(_TAIL_AFTER_STOP.findall(text)) * (proper > _FEW)
    capitals = sum(
        _TELLING if found[1] == "," and found.start() > _GREETING else 1
        for found in _capitals_midway(text, instance)
    )
    cut_short = text.rstrip().endswith((",", ":", ";"))
    telling = cut_short + _lone_numbers(text) + _misfits(text) + len(_HEADING_MIDWAY.findall(text))
    return mixed + tails + capitals + (text.count("[") != text.count("]")) + _TELLING * telling


def unglued(text: str, instance: LifeInstance) -> str:
    """The text with a stop wherever a sentence opens inside another, so that each is read alone."""
    cuts = [found.end(1) for found in _capitals_midway(text, instance)]
    return ".".join(text[start:end] for start, end in pairwise([0, *cuts, len(text)]))


def _capitals_midway(text: str, instance: LifeInstance) -> Iterator[re.Match[str]]:
    """Words that open a sentence inside another. A title may be quoted with its own capital."""
    for found in _CAPITAL_MIDWAY.finditer(text):
        word = found[2].lower()
        opens = any(word in vocabulary(kind) for kind in ("function", "verb", "opening"))
        if opens and word != "work" and not _opens_a_title(text, found, instance):
            yield found


def _opens_a_title(text: str, found: re.Match[str], instance: LifeInstance) -> bool:
    return any(text.startswith(task.title, found.start(2)) for task in instance.tasks)


def _lone_numbers(text: str) -> int:
    """List numbers that belong to no list. A list may have one item."""
    used = set(map(int, _NUMBER_AND_STOP.findall(text)))
    return sum(
        used.isdisjoint((int(found[1]) - 1, int(found[1]) + 1)) and found[0] != "1."
        for found in _LIST_NUMBER.finditer(text)
    )


def _misfits(text: str) -> int:
    pairs, found = _misfit_pairs(), 0
    for line in text.replace("’", "'").splitlines():
        words: list[str] = []
        for token in line.split():
            word = _WORD.fullmatch(token)
            if word is None or (word[1].isupper() and word[1] != "I"):  # "plan A", "the IT desk"
                words.append("")
            else:
                words.append(word[1].lower())
                if word[1] != token:
                    words.append("." if word[2] else "")
        found += sum(map(pairs.__contains__, pairwise(words)))
    return found


@cache
def _misfit_pairs() -> frozenset[tuple[str, str]]:
    return frozenset(
        (left, right)
        for rule in data("misfits")
        for left in rule["left"].split()
        for right in rule["right"].split()
    )
