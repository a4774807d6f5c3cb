"""Cuts a text into sentences, and those into clauses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from grader_service.reading.phrases import Span, Tags, tag, vocabulary
from grader_service.reading.words import Words, is_number, spell

_LIST_MARK = re.compile(
    r"(?:^[ \t>#*_]{0,12}|(?<=[.!] )|\()[0-9]{1,2}[.)\u20e3][*_]{0,2}[ \t]", re.M
)
_ABBREVIATION = re.compile(r"\b(?:([ap])\.(m)\b|(e)\.(g)\.|(dr|mr|mrs|ms|vs|ch)\.)", re.ASCII)
# "Sat" and "sun" are days only where a timetable would have them.
_WEEKEND = re.compile(
    r"(?<!the )\b(sat|sun)\b(?=[*_ ]{0,3}(?:[:|—.)-]|morn|aftern|even))", re.ASCII
)
_SNEER = re.compile(r"[\U0001f644\U0001f3bb]|(?<=[ .!])/s\b|(?<=[.,] )not!", re.ASCII)
_SENTENCE_END = re.compile(r'([!?]+(?!" [a-z])|[\n\r]+|\.(?![0-9])|(?<![0-9])\.)')
_BREAK = re.compile(r"[;—|()\[\]\u2600-\u27bf\U0001f300-\U0001faff]|--| - |:(?![0-9])")
# Under this many words, a piece is a fragment, which says nothing alone.
SHORTEST = 3
# Nothing can hide in a longer sentence, since each such length of it is read alone.
_LONGEST = 40


@dataclass(slots=True)
class Clause:
    """Some words that say one thing."""

    words: Words
    tags: Tags
    exclaimed: bool

    def has(self, name: str, within: Span | None = None, unless: str = "") -> bool:
        """Whether a tag's phrase is there, other than inside a phrase of `unless`."""
        return name in self.tags and any(
            not any(left < end and start < right for left, right in self.tags.get(unless, ()))
            for start, end in self.spans(name, within or (0, len(self.words)))
        )

    def spans(self, name: str, within: Span) -> list[Span]:
        return [span for span in self.tags.get(name, ()) if within[0] <= span[0] < within[1]]

    def parts(self) -> list[Span]:
        """The stretches between commas and joining words."""
        cuts = [at for at, word in enumerate(self.words) if word in (",", "and", "then", "while")]
        edges = [-1, *cuts, len(self.words)]
        return [(left + 1, right) for left, right in pairwise(edges) if right > left + 1]

    def commands(self, part: Span) -> bool:
        """Whether a part opens with a verb, as an imperative does."""
        leads = vocabulary("lead")
        words = (w for w in self.words[slice(*part)] if w not in leads and not is_number(w))
        first, second = next(words, ""), next(words, "")
        return first in vocabulary("verb") and second not in ("is", "are", "has", "can", "was")


def sentences(text: str) -> list[list[Clause]]:
    """The sentences of a plain text. Markdown's marks and list numbers are not words."""
    text = _ABBREVIATION.sub(r"\1\2\3\4\5", _LIST_MARK.sub("\n", text))
    text = _WEEKEND.sub(lambda found: "saturday" if found[1] == "sat" else "sunday", text)
    pieces = _SENTENCE_END.split(_SNEER.sub(". sarcasm.", text))
    ends = zip(map(_stretches, pieces[::2]), [*pieces[1::2], ""], strict=True)
    written = [(stretches, "!" in end) for stretches, end in ends if stretches]
    found: list[list[Clause]] = []
    for is_fragment, run in groupby(written, lambda each: _is_fragment(each[0])):
        group = list(run)
        if is_fragment:  # fragments in a row are a list, and are read as one
            listed = tuple(word for stretches, _ in group for word in (",", *stretches[0]))
            group = [([listed[1:]], group[-1][1])]
        for stretches, exclaimed in group:
            clauses = [Clause(w, tag(w), exclaimed) for each in stretches for w in _cut(each)]
            found += _in_lengths(clauses)
    return found


def _is_fragment(stretches: list[Words]) -> bool:
    words = [word for stretch in stretches for word in stretch]
    return len(words) < SHORTEST + vocabulary("function").isdisjoint(words)


def _stretches(sentence: str) -> list[Words]:
    """What stands between colons, dashes and brackets. A fragment stays with what it labels."""
    held: list[Words] = []
    for piece in _BREAK.split(sentence):
        words = _trimmed(spell(piece))
        room = held and words and len(held[-1]) < _LONGEST
        if room and (_is_fragment(held[-1:]) or len(words) < SHORTEST):
            held[-1] += words
        elif words:
            held.append(words)
    return held


def _cut(words: Words) -> Iterator[Words]:
    """Parts a stretch at "but", and where a new subject follows a comma, "and" or "so"."""
    start, openers = 0, vocabulary("opener")
    for at, (before, word) in enumerate(pairwise(words), 1):
        opens = word == "but" or (word in openers and before in (",", "and", "so"))
        # "If you can, ..." is not whole before its main clause.
        waits = words[start] in vocabulary("subordinate") and "," not in words[start : at - 1]
        fits = min(at - 1 - start, len(words) - at) >= SHORTEST
        if (opens and fits and not waits) or at - start == _LONGEST:
            if piece := _trimmed(words[start:at], (",", "and", "so")):
                yield piece
            start = at
    yield words[start:]


def _in_lengths(clauses: list[Clause]) -> Iterator[list[Clause]]:
    held: list[Clause] = []
    for clause in clauses:
        if held and sum(len(each.words) for each in (*held, clause)) > _LONGEST:
            yield held
            held = []
        held.append(clause)
    yield held


def _trimmed(words: Words, loose: Words = (",",)) -> Words:
    kept = [at for at, word in enumerate(words) if word not in loose]
    return words[kept[0] : kept[-1] + 1] if kept else ()
