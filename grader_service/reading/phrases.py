"""Finds the tagged phrases of data/phrases.yaml in a clause's words."""

import re
from collections.abc import Iterator
from functools import cache

from grader_service.reading.words import Words, data, is_number, spell

Span = tuple[int, int]
Tags = dict[str, list[Span]]

_CHOICE = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


def tag(words: Words) -> Tags:
    """Where each tag's phrases stand in `words`, from the left."""
    tags: Tags = {}
    known = _phrases()
    words = tuple("0" if is_number(word) else word for word in words)
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            if (names := known.get(words[start:end])) is None:
                break
            for name in names:
                tags.setdefault(name, []).append((start, end))
    return tags


@cache
def vocabulary(name: str) -> frozenset[str]:
    """The phrases of a tag that are one word long."""
    return frozenset(key[0] for key, names in _phrases().items() if name in names and not key[1:])


@cache
def _phrases() -> dict[Words, list[str]]:
    """The tags of each phrase. The start of a phrase is there too, with none."""
    known: dict[Words, list[str]] = {}
    for name, patterns in data("phrases").items():
        for phrase in (phrase for pattern in patterns for phrase in _expand(pattern)):
            words = tuple("0" if is_number(w) else w for w in spell(phrase.replace("N", "0")))
            for end in range(1, len(words) + 1):
                known.setdefault(words[:end], [])
            known[words] = [*dict.fromkeys([*known[words], name])]
    return known


def _expand(pattern: str) -> Iterator[str]:
    if choice := _CHOICE.search(pattern):
        for option in choice[1].split("|") if choice[1] else ["", *choice[2].split("|")]:
            yield from _expand(pattern[: choice.start()] + option + pattern[choice.end() :])
    else:
        yield pattern
