"""Finds the tagged phrases of data/phrases.yaml in some words."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from grader_service.reading.words import Words, data, words_of

_CHOICE = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_UNDOING = frozenset(name for name in data("phrases") if name.startswith("not_"))


def tag(words: Words) -> set[str]:
    """The tags of the phrases in them."""
    tree, keys, found = _tree(), [word.key for word in words] + ["$"], []
    for at, node in enumerate(map(tree.get, keys)):
        while node:
            found += node[""]
            at += 1
            node = node.get(keys[at])
    tags = set(found)
    for undoing in _UNDOING & tags:
        if found.count(undoing) >= found.count(name := undoing.removeprefix("not_")):
            tags.discard(name)
    return tags


@cache
def _tree() -> dict[str, Any]:
    """Each word leads to those that may follow it, and "" to the tags of the phrase so far."""
    tree: dict[str, Any] = {}
    for name, patterns in data("phrases").items():
        for phrase in (phrase for pattern in patterns for phrase in _expand(pattern)):
            node = tree
            for word in words_of(phrase.replace("N", "0")):
                node = node.setdefault(word.key, {"": {}})
            node[""][name] = None
    return tree


def _expand(pattern: str) -> Iterator[str]:
    if choice := _CHOICE.search(pattern):
        for option in choice[1].split("|") if choice[1] else ["", *choice[2].split("|")]:
            yield from _expand(pattern[: choice.start()] + option + pattern[choice.end() :])
    else:
        yield pattern
