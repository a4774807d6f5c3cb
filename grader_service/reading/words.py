"""Turns text into words in one spelling, the same on every platform and Python version."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any
from unicodedata import ucd_3_2_0  # frozen, unlike the tables that each Python version brings

import yaml

Words = tuple[str, ...]

_MARKS = re.compile("[\u0300-\u036f\u00ad\ufe00-\ufe0f]")
# Normalised, an acute would become a space, and each of two ligatures a whole sentence.
_PUNCTUATION = str.maketrans("‘’‛`ʼ´“”„‐‑−–\ufdfa\ufdfb", "''''''\"\"\"----  ")
_LETTER = "a-z\u00df-\u00f6\u00f8-\u024f\u0370-\u1fff\u3040-\ud7ff"
_WORD = rf"[{_LETTER}]+(?:'(?:s|t|re|ve|ll|d|m|clock)\b)?"
_TOKEN = re.compile(rf"[0-9]{{1,9}}(?:[:.][0-9]{{1,9}})?|{_WORD}|,", re.ASCII)
_COUNTED = re.compile(rf"[0-9]+(?:[:.][0-9]+)?(?:[ap]m|st|nd|rd|th)?|{_WORD}", re.ASCII)
_HYPHENATED = re.compile(r"(?<![a-z-])[a-z]+(?:-[a-z]+){1,2}(?![a-z-])")
# A line that an editor wrapped goes on in the next.
_WRAP = re.compile(r"\n(?<=[^\n]{59}[a-z,]\n)(?=[a-z])")
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
# A capital after a comma opens a sentence.
_RUN_ON = re.compile(r",(?= (?:A|[A-Z][a-z']{1,18}) [a-z])")
_CAPITALS = re.compile("[A-Z]+")
_SUFFIX = re.compile(r"(?<=...)(?:ions?|ings?|ed|es|(?<![su])s|e|ness|(?<=...[^p])ly)$")
_TENS_AND_UNIT = re.compile(r"\b((?:twen|thir|for|fif|six|seven|eigh|nine)ty)[- ]([a-z]+)")
_LONGEST_WORD, _LETTERS_PER_WORD = 18, 4


def data_text(name: str) -> str:
    return (files(__package__) / "data" / name).read_text(encoding="utf-8")


@cache
def data(name: str) -> Any:
    return yaml.load(data_text(f"{name}.yaml"), yaml.CSafeLoader)


def plain(text: str) -> str:
    """Lower case, with no accents, typographer's marks or words run together in camel case."""
    text = _WRAP.sub(" ", text.replace("\r\n", "\n")).translate(_PUNCTUATION)
    text = _CAMEL.sub(" ", _MARKS.sub("", ucd_3_2_0.normalize("NFKD", text)))
    return _CAPITALS.sub(lambda found: found[0].lower(), _RUN_ON.sub(".", text))


def count_words(text: str) -> int:
    """The words of a plain text, however they are joined."""
    spellings, words = data("spellings"), _COUNTED.findall(text)
    run_together = sum(len(w) // _LETTERS_PER_WORD for w in words if len(w) > _LONGEST_WORD)
    compounds = sum(
        found.count("-") if found in spellings["compounds"] else 1
        for found in (_HYPHENATED.findall(text) if "-" in text else ())
        if found in spellings["compounds"] or found.partition("-")[0] in spellings["prefixes"]
    )
    return len(words) + run_together - compounds


def spell(text: str) -> Words:
    """The words and commas of a plain text, with contractions undone and numbers as digits."""
    text = _TENS_AND_UNIT.sub(_as_one_number, text.replace("a couple", "2"))
    return tuple(word for token in _TOKEN.findall(text) for word in _spell_token(token))


def is_number(word: str) -> bool:
    return "0" <= word[0] <= "9"


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """One form for `revise`, `revising` and `revision`."""
    word = str(data("spellings")["stems"].get(word, word))
    if word in ("evening", "morning", "nothing", "news") or len(word) > _LONGEST_WORD:
        return word
    root = _SUFFIX.sub("", word, count=1)
    if len(root) > 3 and root[-1] == root[-2] and root[-1] != "s":
        return root[:-1]
    return root[:-1] + "i" if len(root) > 3 and root[-1] == "y" else root


def stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(stem, words))


@lru_cache(maxsize=16384)
def _spell_token(token: str) -> Words:
    spellings = data("spellings")
    if token in spellings["words"]:
        return tuple(spellings["words"][token].split())
    if ":" in token:
        return (token, "oclock")
    if token.endswith("n't"):
        return (token[:-3] or "do", "not")
    word, _, ending = token.partition("'")
    return (*_spell_token(word), spellings["endings"].get(ending, ending)) if ending else (word,)


def _as_one_number(found: re.Match[str]) -> str:
    tens, unit = (_spell_token(word)[0] for word in found.groups())
    return tens[0] + unit if len(unit) == 1 and is_number(unit) else found[0]
