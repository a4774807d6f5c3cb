"""Finds records by the words that a person would try."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

_WORD = re.compile(r"\w+")
_ENDING = re.compile(r"(?<=\w{4})(?:ies|ing|es|ed|s|e|y)$|(?<=\w{3})s$")
_SMALL_WORDS = frozenset(("a", "an", "and", "at", "for", "from", "in", "of", "on", "or", "s"))
_SMALL_WORDS |= {"i", "my", "re", "the", "to", "with"}
_PREVIEW, _SIGNATURE = 56, 45


class Query:
    """A word matches those that begin with its stem, so `claims` finds `claim` and `claimed`."""

    def __init__(self, text: str) -> None:
        words = [word for word in _WORD.findall(text.lower()) if word not in _SMALL_WORDS]
        self._words = words
        self._stems = list(dict.fromkeys(_ENDING.sub("", word) for word in words))

    def _matches(self, records: Sequence[T], text: Callable[[T], str]) -> list[list[str]]:
        """For each record, the stems that it has."""
        texts = [text(record).lower() for record in records]
        matches: list[list[str]] = [[] for _ in texts]
        for stem in self._stems:
            for found, words in zip(matches, texts, strict=True):
                if stem in words and _place(stem, words) >= 0:
                    found.append(stem)
        return matches

    def ranked(self, records: Sequence[T], text: Callable[[T], str]) -> list[T]:
        """Those with any of the words, and first those with the most and the rarest."""
        if not self._stems:
            return list(records)
        matches = self._matches(records, text)
        hits = [hit for hit in zip(records, matches, strict=True) if hit[1]]
        counts = Counter(stem for _, found in hits for stem in found)

        def rank(hit: tuple[T, list[str]]) -> tuple[int, int, int]:
            record, found = hit
            return -len(found), -self._whole(text(record)), sum(counts[stem] for stem in found)

        return [record for record, _ in sorted(hits, key=rank)]

    def _whole(self, text: str) -> int:
        """How many of the words it has just as they were typed: `car` is not `carpet`."""
        words = set(_WORD.findall(text.lower()))
        return sum(word in words for word in self._words)

    def filtered(self, records: Sequence[T], text: Callable[[T], str]) -> list[T]:
        """Those with all of the words. If there are none, as `ranked`."""
        matches = zip(records, self._matches(records, text), strict=True)
        whole = [record for record, found in matches if len(found) == len(self._stems)]
        return whole or self.ranked(records, text)

    def preview(self, text: str) -> str:
        """A few words from around the first match, in a line that is no greeting or signature."""
        lines = sorted(text.splitlines() or [""], key=len, reverse=True)
        prose = (line for line in lines if len(line) > _SIGNATURE and not line.startswith(">"))
        matching = (
            line for line in prose if any(_place(s, line.lower()) >= 0 for s in self._stems)
        )
        text = " ".join(next(matching, lines[0]).replace("|", "/").split())
        places = (_place(stem, text.lower()) for stem in self._stems)
        first = min((place for place in places if place >= 0), default=0)
        start = text.rfind(" ", 0, max(0, first - _PREVIEW // 3)) + 1
        end = text.find(" ", start + _PREVIEW)
        return ("..." if start else "") + (text[start:] if end < 0 else f"{text[start:end]}...")


def _place(stem: str, text: str) -> int:
    """Where a word begins with the stem, or -1."""
    place = text.find(stem)
    while place > 0 and text[place - 1].isalnum():
        place = text.find(stem, place + 1)
    return place
