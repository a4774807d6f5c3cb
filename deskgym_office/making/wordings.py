"""Wordings from data files. Every third one is kept for the test split."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import Any, TypeVar

import yaml

from deskgym.authoring import Draws
from deskgym_office.units import clock, money, spoken

T = TypeVar("T")
DATA = Path(__file__).parents[1] / "data"

_CHOICE = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")
_LENGTHS = {30: "half an hour", 60: "an hour", 120: "two hours", 180: "three hours"}


def _read_lists(path: Path) -> dict[str, Any]:
    """With YAML's own types, since a kind's code computes with the numbers in its lists."""
    with path.open("rb") as file:
        loader = yaml.CSafeLoader(file)
        root = loader.get_single_node()
    if not isinstance(root, yaml.MappingNode):
        raise ValueError(f"{path}: write `name: |`, and under it one wording on each line")
    lists = {}
    for key, value in root.value:
        if key.value in lists:
            raise ValueError(
                f"{path}:{key.start_mark.line + 1}: {key.value}: given twice: keep one"
            )
        lists[key.value] = loader.construct_object(value, deep=True)
    return lists


class Wordings:
    """A file of lists by name. A list is a YAML list, or a block with one entry on each line."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lists: dict[str, list[Any]] = {}
        for name, entries in _read_lists(path).items():
            if isinstance(entries, str):
                entries = [line.strip() for line in entries.splitlines() if line.strip()]
            if not (entries and isinstance(entries, list)):
                raise ValueError(f"{path}: `{name}` needs at least one wording")
            self._lists[name] = entries

    def __contains__(self, name: str) -> bool:
        return name in self._lists

    def all(self, name: str) -> list[Any]:
        if name not in self._lists:
            raise ValueError(f"{self.path} has no `{name}`: it has {', '.join(self._lists)}")
        return self._lists[name]

    def of_split(self, name: str, split: str) -> Sequence[Any]:
        return _held(self, name, split)

    def fill(self, name: str, wording: object, draws: Draws, facts: Mapping[str, Any]) -> str:
        if not isinstance(wording, str):
            raise ValueError(f"{self.path}: put quotes around {wording!r} in `{name}`")
        text = wording
        if "[" in text:
            text = _CHOICE.sub(lambda choice: draws.pick(choice[1].split("|")), text)
        try:
            return _filled(text, facts)
        except (KeyError, AttributeError, IndexError, TypeError, ValueError) as error:
            raise ValueError(
                f"{self.path}: can't fill in {wording!r} ({error!r}): there are {', '.join(facts)}"
            ) from None


wordings_in = cache(Wordings)


@cache
def _held(wordings: Wordings, name: str, split: str) -> Sequence[Any]:
    return tuple(of_split(wordings.all(name), split))


def of_split(entries: Sequence[T], split: str) -> Sequence[T]:
    """With fewer than three, both splits get them all."""
    if len(entries) < 3:
        return entries
    return entries[2::3] if split == "test" else [e for i, e in enumerate(entries) if i % 3 != 2]


def _filled(text: str, facts: Mapping[str, Any]) -> str:
    """As `str.format` with our own formats. It parses a text once, since a day fills thousands."""
    filled = ""
    for literal, name, attributes, form in _parsed(text):
        filled += literal
        if name:
            value = facts[name]
            for attribute in attributes:
                value = getattr(value, attribute)
            filled += _FORMS[form](value) if form in _FORMS else format(value, form)
    return filled


@lru_cache(maxsize=8192)
def _parsed(text: str) -> tuple[tuple[str, str, list[str], str], ...]:
    parts = []
    for literal, field, form, _ in Formatter().parse(text):
        name, *attributes = (field or "").split(".")
        parts.append((literal.replace("\\n", "\n"), name, attributes, form or ""))
    return tuple(parts)


def _plain(value: Any) -> str:
    if isinstance(value, list):
        *others, last = map(str, value)
        return f"{', '.join(others)} and {last}" if others else last
    return str(value)


_FORMS: dict[str, Callable[[Any], str]] = {
    "": _plain,
    "date": spoken,
    "time": clock,
    "money": money,
    "length": lambda minutes: _LENGTHS.get(minutes, f"{minutes} minutes"),
    "capital": lambda value: str(value)[:1].upper() + str(value)[1:],
}
