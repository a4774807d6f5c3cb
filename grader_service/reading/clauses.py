"""Cuts a text into clauses, the units that the reader judges."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from grader_service.reading.phrases import Span, Tags, tag, vocabulary
from grader_service.reading.words import Words, is_number, spell

_LIST_MARK = re.compile(r"^[ \t>#*_]{0,12}(?:[0-9]{1,2}[.)]|[0-9]\u20e3)[*_]{0,2}[ \t]", re.M)
_ABBREVIATION = re.compile(r"\b(?:([ap])\.m\b|(e)\.g\.|(dr|mr|mrs|ms|vs|ch)\.)", re.ASCII)
# "Sat" and "sun" are days only where a timetable would have them.
_WEEKEND = re.compile(
    r"(?<!the )\b(sat|sun)\b"
    r"(?=[*_]{0,2} ?(?:[:|—-]|is |stays |off\b|free|morning|afternoon|evening))",
    re.ASCII,
)
# Rolled eyes, a violin and "/s" all say the same.
_SNEER = re.compile(r"[\U0001f644\U0001f3bb]|(?<=[ .!])/s\b", re.ASCII)
# A quotation's own question mark does not end the sentence that holds it.
_QUOTED_STOP = re.compile(r'[!?](?=" (?:is|was|can|feels|sounds|does|makes|and|when)\b)')
_SENTENCE_END = re.compile(r"([!?\n\r]+|\.(?![0-9])|(?<![0-9])\.)")
_BREAK = re.compile(r";|—|--| - |:(?![0-9])|[()\[\]\u2600-\u27bf\U0001f300-\U0001faff]")
_COMPOUND = re.compile(r"\b(?:an?|the|your|that|this) [a-z]{1,12}-[a-z]", re.ASCII)
_SHORTEST = 3
# Rules compare the parts of a clause with each other, so this keeps the whole reading linear.
_LONGEST = 100
# How many words back a "not" or a "says" reaches.
_SCOPE = 10
# Past this many words with no stop, the writer is not using any.
_RUN_ON = 24


@dataclass(slots=True)
class Clause:
    """Some words that say one thing."""

    words: Words
    tags: Tags
    sentence: int
    exclaimed: bool
    # The words with stand-ins for those of the instance's tasks and wins. See `Subjects.mask`.
    masked: Words
    # Its sentence has a noun such as "the to-do list", whose parts are in no order of their own.
    has_compound: bool = False

    def has(self, name: str, within: Span | None = None) -> bool:
        spans = self.tags.get(name)
        if not spans or within is None:
            return bool(spans)
        return any(within[0] <= start and end <= within[1] for start, end in spans)

    def apart_from(self, name: str, exception: str) -> list[Span]:
        """Where a tag stands, except inside a phrase of another."""
        if name not in self.tags or exception not in self.tags:
            return self.tags.get(name, [])
        covered = {at for start, end in self.tags[exception] for at in range(start, end)}
        return [span for span in self.tags[name] if covered.isdisjoint(range(*span))]

    def asserts(self, name: str) -> bool:
        """Whether a tag's phrase is meant: not denied, and not someone else's words."""
        return name in self.tags and any(self._is_meant(start) for start, _ in self.tags[name])

    def _is_meant(self, start: int) -> bool:
        negations, breaks = vocabulary("negation"), vocabulary("fresh_start")
        for at in range(start - 1, max(-1, start - _SCOPE), -1):
            word = self.words[at]
            if word in breaks or word == ",":
                return True
            own = self.words[max(0, at - 1)] == "i"  # "I think that" quotes nobody
            if word in negations or (word in vocabulary("quoting") and not own):
                return False
        return True

    def parts(self) -> list[Span]:
        """The stretches between commas and joining words."""
        cuts = [at for at, word in enumerate(self.words) if word in (",", "and", "then", "while")]
        edges = [-1, *cuts, len(self.words)]
        return [(left + 1, right) for left, right in pairwise(edges) if right > left + 1]

    def commands(self, part: Span) -> bool:
        """Whether a part opens with a verb, as an imperative does."""
        leads = vocabulary("lead")
        words = (w for w in self.masked[part[0] : part[1]] if w not in leads and not is_number(w))
        first, second = next(words, ""), next(words, "")
        return first in vocabulary("verb") and second not in ("is", "are", "has", "can", "was")


def split(text: str) -> list[Clause]:
    """The clauses of a plain text. Markdown's marks and list numbers are not words."""
    text = _ABBREVIATION.sub(_unabbreviate, _QUOTED_STOP.sub("", _LIST_MARK.sub("", text)))
    text = _WEEKEND.sub(lambda found: "saturday" if found[1] == "sat" else "sunday", text)
    pieces = _SENTENCE_END.split(_SNEER.sub(". sarcasm.", text))
    clauses = []
    for number, (sentence, end) in enumerate(zip(pieces[::2], [*pieces[1::2], ""], strict=True)):
        compound = "-" in sentence and bool(_COMPOUND.search(sentence))
        for stretch in _stretches(sentence):
            for words, tags in _cut(stretch):
                clauses.append(Clause(words, tags, number, "!" in end, words, compound))
    return clauses


def _unabbreviate(found: re.Match[str]) -> str:
    return f"{found[1]}m" if found[1] else "say" if found[2] else found[3]


def _stretches(sentence: str) -> Iterator[Words]:
    """What stands between colons, dashes and brackets. A label stays with what it labels."""
    held: list[Words] = []
    for piece in _BREAK.split(sentence):
        words = _trimmed(spell(piece))
        is_afterword = len(words) == 1 == len(held) and len(held[0]) < _LONGEST
        if held and words and (len(held[-1]) < _SHORTEST or is_afterword):
            held[-1] = (*held[-1], *words) if len(words) == 1 else (*held[-1], ",", *words)
        elif words:
            held.append(words)
    for words in held:
        pieces = (_trimmed(words[at : at + _LONGEST]) for at in range(0, len(words), _LONGEST))
        yield from filter(None, pieces)


def _cut(words: Words) -> Iterator[tuple[Words, Tags]]:
    """Parts a stretch at "but", and where a new subject follows a comma, "and" or "so"."""
    tags = tag(words)
    openers = {start for start, _ in tags.get("opener", ())}
    subordinate = vocabulary("subordinate")
    cuts = [0]
    waiting = words[0] in subordinate  # "If you can, ..." is not whole before its main clause
    for at in range(1, len(words) - 1) if openers or "but" in words else ():
        joined = words[at - 1] in (",", "and", "so")
        opens = at in openers and (joined or (len(words) > _RUN_ON and _is_loose(words, at)))
        if opens and waiting:
            waiting = False
        elif (opens or words[at] == "but") and at - cuts[-1] >= _SHORTEST:
            if words[at] in subordinate and len(words) - at < 2 * _SHORTEST + 1:
                continue  # a condition that trails what it softens
            cuts.append(at)
            waiting = words[at] in subordinate or words[at + 1] in subordinate
    if len(cuts) == 1:
        yield words, tags
        return
    for start, end in pairwise([*cuts, len(words)]):
        if piece := _trimmed(words[start:end], joins=end < len(words)):
            yield piece, tag(piece)


def _is_loose(words: Words, at: int) -> bool:
    """Whether nothing ties the clause that opens here to the words before it."""
    before = words[at - 1]
    ties = before in vocabulary("function") or before in vocabulary("quoting")
    return "," not in words[max(0, at - 12) : at + 12] and (not ties or before in ("you", "it"))


def _trimmed(words: Words, *, joins: bool = False) -> Words:
    start, end = 0, len(words)
    while start < end and words[start] == ",":
        start += 1
    while end > start and (words[end - 1] == "," or (joins and words[end - 1] in ("and", "so"))):
        end -= 1
    return words[start:end]
