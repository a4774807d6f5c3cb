"""A parser that is built from the train split's wordings does badly on the test split's.

It counts words to tell the kind of a level-1 request. Patterns then find each day, amount, length,
name and so on in the mail, and it counts the words around each to pick the one that is meant. By
their words it also tells a yes from a no, a quote from small talk, and the like. A request counts
as done if all of that is right: the work in the apps is taken for granted.
"""

import re
from collections import Counter, defaultdict
from math import log
from typing import NamedTuple
from unittest.mock import patch

from checks.office.playing import table
from deskgym.authoring import Draws
from deskgym_office import Level1
from deskgym_office.making.wordings import DATA, Wordings, wordings_in
from deskgym_office.units import clock, money, spoken

LIMIT = 0.35
_WORDS_AROUND = 3
_NAMES = wordings_in(DATA / "names.yaml")
_LENGTHS = {30: "half an hour", 60: "an hour", 120: "two hours", 180: "three hours"}


def _one_of(words):
    return rf"\b(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


# It is even given both splits' names of people, projects and firms.
_PATTERNS = {
    "day": r"[A-Z][a-z]+day \d+ [A-Z][a-z]+",
    "time": r"\d\d:\d\d",
    "money": r"EUR \d+(?:\.\d\d)?",
    "length": rf"{_one_of(_LENGTHS.values())}|\d+ minutes",
    "person": rf"{_one_of(_NAMES.all('first'))} {_one_of(_NAMES.all('last'))}",
    "project": _one_of(_NAMES.all("projects")) + r"\b",
    "firm": _one_of(_NAMES.all("firm_starts")) + _one_of(_NAMES.all("firm_ends"))[2:] + r"\b",
    "number": r"(?<!day )(?<![\d:.])(?<!EUR )\b\d+\b(?![:.]\d| minutes)",
}
_AS_WRITTEN = {
    "day": lambda value: spoken(value) if value[0].isdigit() else value,
    "time": clock,
    "money": money,
    "length": lambda value: _LENGTHS.get(value, f"{value} minutes"),
}
# What each kind's mail must be read for: a fact, and its type. A `word` is one seen in training.
_NEEDS = {
    "book_meeting": {"day": "day", "minutes": "length", "people": "person"},
    "book_room": {"when": "day", "minutes": "length", "seats": "number", "equipment": "word"},
    "clear_afternoon": {"when": "day", "start": "time"},
    "competing_meetings": {"day": "day", "people": "person"},
    "delegate_task": {"who": "person", "project": "project", "milestone": "word"},
    "expense_caps": {"what": "word", "in_force": "money"},
    "head_count": {"party": "word"},
    "leave_requests": {"what": "word"},
    "lightest_load": {"project": "project"},
    "mileage": {"in_force": "money"},
    "move_meeting": {"title": "word", "when": "day"},
    "pass_on_quote": {"firm": "firm", "work": "word", "who": "person"},
    "recovery_time": {"day": "day", "in_force": "length"},
    "shared_budget": {"what": "project", "in_force": "money"},
    "slipped_dates": {"task": "word", "project": "project", "when": "day"},
}
# The lists of wordings that have to be told apart.
_TO_TELL_APART = {
    "delegate_task": ("same_day", "day_before", "days_before"),
    "head_count": ("no", "alone", "with_one", "with_more"),
    "mileage": ("in_all", "each_way"),
    "pass_on_quote": ("quote", "reminder"),
}
# A list's wordings go in threes, from plain to hard, and the test split has the hard ones.
_OTHER_SPLITS = {
    "the plain third, held out": lambda index: index % 3 == 0,
    "the middle third, held out": lambda index: index % 3 == 1,
    "an even mix, held out": lambda index: index % 3 == index // 3 % 3,
}


class Example(NamedTuple):
    kind: str
    text: str
    meant: dict[str, set[str]]
    """The values of each fact that the kind needs."""
    passages: list[tuple[str, str]]
    """Other text that decides the answer, each after the name of its list of wordings."""


def examples(split, seeds):
    """The requests of level 1."""
    noted, passages = {}, []

    def noting(kind):
        class Noting(kind):
            name = kind.name

            def rule(self, what, now=None, *others, **options):
                self.facts["in_force"] = now
                super().rule(what, now, *others, **options)

            def say(self, name, /, **facts):
                text = super().say(name, **facts)
                if name in _TO_TELL_APART.get(kind.name(), ()):
                    passages.append((name, text))
                return text

            def written(self):
                request = super().written()
                noted.update(self.facts)
                return request

        return Noting

    level = type("Noted", (Level1,), {"kinds": [noting(kind) for kind in Level1.kinds]})
    for seed in seeds:
        passages.clear()
        day = level.generate(seed, split, Draws("word counter", split, seed))
        kind, mail = day.requests[0].kind, day.records[day.requests[0].jobs[0].mail]
        meant = {}
        for fact, type_ in _NEEDS[kind].items():
            values = noted[fact] if isinstance(noted[fact], list) else [noted[fact]]
            meant[fact] = {_AS_WRITTEN.get(type_, str)(value).lower() for value in values}
        yield Example(kind, f"{mail.subject}\n{mail.text}", meant, list(passages))


class Counts:
    """Naive Bayes."""

    def __init__(self):
        self.words, self.examples, self.known = defaultdict(Counter), Counter(), set()

    def add(self, label, words):
        self.words[label].update(words)
        self.examples[label] += 1
        self.known.update(words)

    def score(self, label, words):
        counts = self.words[label]
        total = counts.total() + len(self.known)
        known = (word for word in words if word in self.known)
        return log(self.examples[label] + 1) + sum(log((counts[w] + 1) / total) for w in known)

    def likeliest(self, text):
        words = _words(text)
        return max(self.examples, key=lambda label: self.score(label, words))


class Parser:
    def __init__(self, examples):
        self.kinds, self.roles, self.vocabulary = Counts(), defaultdict(Counts), defaultdict(set)
        self.lists = defaultdict(Counts)
        for kind, text, meant, passages in examples:
            self.kinds.add(kind, _words(text))
            for name, passage in passages:
                self.lists[kind].add(name, _words(passage))
            for fact, values in meant.items():
                self.vocabulary[kind, fact] |= values
        for kind, text, meant, _ in examples:
            for fact, values in meant.items():
                for value, around in self._candidates(kind, fact, text):
                    self.roles[kind, fact].add(value in values, around)

    def _candidates(self, kind, fact, text):
        pattern = _PATTERNS.get(_NEEDS[kind][fact])
        for found in re.finditer(pattern or f"(?i){_one_of(self.vocabulary[kind, fact])}", text):
            before = _words(text[: found.start()])[::-1][:_WORDS_AROUND]
            after = _words(text[found.end() :])[:_WORDS_AROUND]
            yield (
                found[0].lower(),
                [f"{word} <" for word in before] + [f"> {word}" for word in after],
            )

    def reads(self, kind, fact, text, count):
        """The `count` likeliest values of the fact. Being told how many is one more favour."""
        role, odds = self.roles[kind, fact], {}
        for value, around in self._candidates(kind, fact, text):
            here = role.score(True, around) - role.score(False, around)
            odds[value] = max(here, odds.get(value, here))
        return set(sorted(odds, key=odds.get, reverse=True)[:count])

    def understands(self, example):
        kind, text, meant, passages = example
        facts = (
            self.reads(kind, fact, text, len(values)) == values for fact, values in meant.items()
        )
        lists = (self.lists[kind].likeliest(passage) == name for name, passage in passages)
        return all(facts) and all(lists)

    def shares(self, examples):
        """Of the requests, the share whose kind it tells, and the share that it reads rightly."""
        told = [each for each in examples if self.kinds.likeliest(each.text) == each.kind]
        return len(told) / len(examples), sum(map(self.understands, told)) / len(examples)


def _words(text):
    return re.findall(r"[a-z']+", text.lower())


def shares_by_split(seeds):
    """It is built from these seeds of the train split, and tried on as many others of each."""
    parser = Parser(list(examples("train", seeds)))
    later = range(len(seeds), 2 * len(seeds))
    return {split: parser.shares(list(examples(split, later))) for split in ("train", "test")}


def shares_with_other_split(seeds, is_held_out):
    """The test shares, if `is_held_out` picked the test split's entries of each list by index."""

    def of_split(wordings, name, split):
        entries = wordings.all(name)
        own = [each for i, each in enumerate(entries) if is_held_out(i) == (split == "test")]
        return own if len(entries) >= 3 else entries

    with patch.object(Wordings, "of_split", of_split):
        return shares_by_split(seeds)["test"]


def run(seeds):
    shares = shares_by_split(seeds)
    over = [f"it scores {shares['test'][1]:.0%}"] if shares["test"][1] >= LIMIT else []
    shares |= {name: shares_with_other_split(seeds, rule) for name, rule in _OTHER_SPLITS.items()}
    rows = [[split, *(f"{share:.0%}" for share in both)] for split, both in shares.items()]
    return table(["new days of", "kind told", "request read"], rows), over
