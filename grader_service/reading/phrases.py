"""Finds the tagged phrases of data/phrases.yaml in one pass over a clause's words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from grader_service.reading.words import Words, data, spell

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
    first = root.after
    for start, word in enumerate(words):
        if "0" <= word[0] <= "9":
            _follow(root, words, start, start, tags)
            for name in ("when", "clock") if ":" in word else ():  # 14:00
                tags.setdefault(name, []).append((start, start + 1))
        elif word in first:
            _follow(first[word], words, start, start + 1, tags)
    return tags


def _follow(node: _Node | None, words: Words, start: int, end: int, tags: Tags) -> None:
    """Notes every phrase from `start` on. No phrase is long, so this ends within a few words."""
    while node:
        for name in node.tags:
            tags.setdefault(name, []).append((start, end))
        if end == len(words):
            return
        word = words[end]
        end += 1
        if "0" <= word[0] <= "9":
            _follow(node.after.get(_ANY_NUMBER), words, start, end, tags)
        node = node.after.get(word) if word != _ANY_NUMBER else None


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
                if word not in node.after:
                    node.after[word] = _Node()
                node = node.after[word]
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
