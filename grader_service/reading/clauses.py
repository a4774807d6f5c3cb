"""Cuts a spelled text into sentences, and those into clauses."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from grader_service.reading.words import FUNCTION, GRAMMAR, Words, split, word

# Under this many words, a piece is a fragment, which says nothing alone.
SHORTEST = 3
# Nothing can hide in a longer sentence, since each clause or such length of it is read alone.
_LONGEST = 40
_COMMA, _LINKS = (word(","),), (",", "and", "so")
_OPENERS = GRAMMAR["opener"] | {"but"}


def sentences(spelled: str) -> Iterator[list[Words]]:
    """The clauses of each sentence. Several fragments in a row are a list, and read as one."""
    written = filter(None, map(_stretches, spelled.split("\n")))
    for are_fragments, group in groupby(written, lambda each: _is_fragment(*each)):
        is_list = len(run := list(group)) >= SHORTEST and are_fragments
        for stretches in [[joined(each[0] for each in run)]] if is_list else run:
            clauses = [clause for stretch in stretches for clause in _cut(stretch) if clause]
            if sum(map(len, clauses)) > _LONGEST:
                yield from ([clause] for clause in clauses)
            else:
                yield clauses


def joined(clauses: Iterable[Words]) -> Words:
    return tuple(each for clause in clauses for each in _COMMA + clause)[1:]


def _is_fragment(words: Words, *more: Words) -> bool:
    return not more and len(words) < SHORTEST + FUNCTION.isdisjoint(words)


def _stretches(sentence: str) -> list[Words]:
    """What stands between colons, dashes and brackets. A fragment stays with what it labels."""
    held: list[Words] = []
    for piece in sentence.split(";"):
        words = split(piece.strip(" ,"))
        if held and len(held[-1]) < _LONGEST and (len(words) < SHORTEST or _is_fragment(held[-1])):
            held[-1] += words
        elif words:
            held.append(words)
    return held


def _cut(words: Words) -> Iterator[Words]:
    """Parts a stretch at "but", and where a new subject follows a comma, "and" or "so"."""
    start = 0
    for at in range(SHORTEST + 1, len(words) - SHORTEST + 1):
        opens = words[at] in _OPENERS and (words[at - 1] in _LINKS or words[at] == "but")
        if at - start == _LONGEST or (opens and _is_whole(words[start : at - 1])):
            end = at
            while end > start and words[end - 1] in _LINKS:
                end -= 1
            yield words[start:end]
            start = at
    yield words[start:]


def _is_whole(words: Words) -> bool:
    """Not so "If you can", which waits for its main clause."""
    return len(words) >= SHORTEST and (words[0] not in GRAMMAR["subordinate"] or "," in words)
