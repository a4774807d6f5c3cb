"""Finds the tagged phrases of data/phrases.yaml in one pass over a clause's words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from grader_service.reading.words import Words, data, is_number, spell

Span = tuple[int, int]
Tags = dict[str, list[Span]]

_CHOICE = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_ANY_NUMBER = "987654321"


@dataclass(slots=True)
class _Node:
    tags: list[str] = field(default_factory=list)
    after: dict[str, "_Node"] = field(default_factory=dict)


def tag(words: Words) -> Tags:
    """Where each tag's phrases stand in `words`, from the left."""
    tags: Tags = {}
    root = _trie()
    growing: list[tuple[int, _Node]] = []
    for end, word in enumerate(words, 1):
        growing.append((end - 1, root))
        keys = (word, _ANY_NUMBER) if is_number(word) else (word,)
        growing = [(at, node.after[k]) for at, node in growing for k in keys if k in node.after]
        for start, node in growing:
            for name in node.tags:
                tags.setdefault(name, []).append((start, end))
    return tags


@cache
def vocabulary(name: str) -> frozenset[str]:
    """The phrases of a tag that are one word long."""
    return frozenset(word for word, node in _trie().after.items() if name in node.tags)


@cache
def _trie() -> _Node:
    root = _Node()
    for name, patterns in data("phrases").items():
        for phrase in (phrase for pattern in patterns for phrase in _expand(pattern)):
            node = root
            for word in spell(phrase.replace("N", _ANY_NUMBER)):
                node = node.after.setdefault(word, _Node())
            if name not in node.tags:
                node.tags.append(name)
    return root


def _expand(pattern: str) -> Iterator[str]:
    choice = _CHOICE.search(pattern)
    if choice is None:
        yield pattern
        return
    options = choice[1].split("|") if choice[1] else ["", *choice[2].split("|")]
    for option in options:
        yield from _expand(pattern[: choice.start()] + option + pattern[choice.end() :])
