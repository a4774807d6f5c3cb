"""Turns text into words in one spelling, the same on every platform and Python version."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any
from unicodedata import ucd_3_2_0  # frozen, unlike the tables that each Python version brings

import yaml


def _data_text(name: str) -> str:
    return (files(__package__) / "data" / name).read_text(encoding="utf-8")


@cache
def data(name: str) -> Any:
    return yaml.load(_data_text(f"{name}.yaml"), yaml.CSafeLoader)


@cache
def table(name: str) -> dict[str, str]:
    """Rows stay text until they are used, since few of them ever are."""
    return dict(line.split("\t") for line in _data_text(f"{name}.tsv").splitlines())


# What is worked out of a word, a pair of words or a title is kept for the next reply.
remembered = lru_cache(maxsize=16384)
GRAMMAR = {name: frozenset(words.split()) for name, words in data("grammar").items()}
FUNCTION, NEGATION = GRAMMAR["function"], GRAMMAR["negation"]

_SPELLINGS = data("spellings")
_IN_TEXT, _IN_CHUNK, _IN_SPELLED = (
    [(re.compile(pattern, re.ASCII), new) for pattern, new in _SPELLINGS[stage].items()]
    for stage in ("in_text", "in_chunk", "in_spelled")
)
# Normalised, an acute would become a space, and each of two ligatures a whole sentence.
_PUNCTUATION = str.maketrans("‘’‛`ʼ´“”„‐‑−–\ufdfa\ufdfb", "''''''\"\"\"----  ")
_CHUNK = re.compile(r"\n|[^ \n]{1,200}")
_LETTER = "a-z\u00df-\u00f6\u00f8-\u024f\u0370-\u1fff\u3040-\ud7ff"
_WORD = rf"[{_LETTER}]+(?:'(?:s|t|re|ve|ll|d|m|clock)\b)?"
_TOKEN = re.compile(rf"[0-9]{{1,9}}(?:[:.][0-9]{{1,9}})?|{_WORD}|[,;\n]", re.ASCII)
# Past 18 letters, each 4 count as a word.
_COUNTED = re.compile(
    rf"[0-9]+(?:[:.][0-9]+)?(?:[ap]m|st|nd|rd|th)?|[a-z]{{4}}(?=[a-z]{{15}})|{_WORD}", re.ASCII
)
_ONE_WORD = re.compile(_SPELLINGS["one_word"])
_SUFFIX = re.compile(r"(?<=...)(?:ions?|ings?|ed|es|(?<![su])s|e|ness|(?<=...[^p])ly)$")
_LAST_LETTER = re.compile(r"(?<=..)([^s])\1$|(?<=...)y$")


class Word(str):
    """A word in the reader's spelling, with all that can be told from it alone."""

    __slots__: tuple[str, ...] = ("key", "kind", "root", "shape", "stem", "symbol")
    __slots__ += ("is_content", "is_number", "is_past", "is_telling")

    def __init__(self, text: str) -> None:
        self.is_number = "0" <= text[0] <= "9"
        self.key = "0" if self.is_number else text  # as phrases know it
        self.stem = self.root = stem(text)
        if self.stem in GRAMMAR["everyday"] and text.endswith(("ing", "ings")):
            self.root = text.removesuffix("s")  # "readings" are not named by "read"
        # As the models know it. Its kind is from kinds.yaml; else `new` if no helpful example has
        # it. Its shape is its cluster of like words and its ending.
        self.symbol = self.shape = text if text == "1" else self.key
        self.kind, self.is_past = "", text.endswith("ed") or text in GRAMMAR["past"]
        self.is_content = not (self.is_number or text in FUNCTION or text in ",^$")
        self.is_telling = self.is_content and self.stem not in _WEAK
        if self.is_content:
            cluster, _, kind = table("words").get(self.stem, " new").partition(" ")
            ending = next((end for end in ("ing", "ed", "ly", "s") if text.endswith(end)), "")
            self.symbol = text if text in NEGATION else self.stem
            self.kind, self.shape = _KINDS.get(self.stem, kind), f"C{cluster}{ending}"


Words = tuple[Word, ...]
word = remembered(Word)


def spell(text: str) -> tuple[str, int]:
    """The text in one spelling, and how many words a person would count, however they are joined.

    A newline ends each sentence, and a semicolon stands for any colon, dash or bracket.
    """
    chunks = _CHUNK.findall(_rewrite(f"\n{text}", _IN_TEXT))
    pieces, counts = zip(*map(_spell_chunk, chunks), strict=True)
    return _rewrite(" ".join(pieces) + " ", _IN_SPELLED), sum(counts)


def split(spelled: str) -> Words:
    return tuple(map(word, spelled.split()))


def words_of(text: str) -> Words:
    return split(spell(text)[0].replace(";", ""))


def stem(text: str) -> str:
    """One form for `revise`, `revising` and `revision`."""
    if text in _SPELLINGS["stems"]:
        return str(_SPELLINGS["stems"][text])
    return _LAST_LETTER.sub(lambda found: found[1] or "i", _SUFFIX.sub("", text, count=1))


@remembered
def _spell_chunk(chunk: str) -> tuple[str, int]:
    text = _rewrite(ucd_3_2_0.normalize("NFKD", chunk.translate(_PUNCTUATION)), _IN_CHUNK)
    text = text.encode(errors="ignore").lower().decode()  # of bytes, so that it is ASCII's alone
    spelled = " ".join(map(_spell_token, _TOKEN.findall(text)))
    return spelled, len(_COUNTED.findall(_ONE_WORD.sub("x", text)))


def _spell_token(token: str) -> str:
    if token in _SPELLINGS["words"]:
        return str(_SPELLINGS["words"][token])
    if token.endswith("n't"):
        return token.replace("n't", " not")
    start, _, ending = token.partition("'")
    if ending:
        return f"{_spell_token(start)} {_SPELLINGS['endings'].get(ending, ending)}"
    return f"{token} oclock" if ":" in token else token


def _rewrite(text: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, new in rules:
        text = pattern.sub(new, text)
    return text


_WEAK = frozenset(map(stem, GRAMMAR["weak"]))
_KINDS = {stem(w): kind for kind, words in reversed(data("kinds").items()) for w in words.split()}
