"""Wordings from data files. Every third one is kept for the test split."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, TypeVar

import yaml

from deskgym.authoring import Draws
from deskgym_office.units import clock, money, spoken

T = TypeVar("T")
DATA = Path(__file__).parents[1] / "data"

_CHOICE = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")
_LENGTHS = {30: "half an hour", 60: "an hour", 120: "two hours"}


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

    def fill(self, name: str, wording: object, draws: Draws, facts: Mapping[str, Any]) -> str:
        if not isinstance(wording, str):
            raise ValueError(f"{self.path}: put quotes around {wording!r} in `{name}`")
        text = _CHOICE.sub(lambda choice: draws.pick(choice[1].split("|")), wording)
        try:
            return _FORMATTER.vformat(text, (), facts).replace("\\n", "\n")
        except (KeyError, AttributeError, IndexError, TypeError, ValueError) as error:
            raise ValueError(
                f"{self.path}: can't fill in {wording!r} ({error!r}): there are {', '.join(facts)}"
            ) from None


wordings_in = cache(Wordings)


def of_split(entries: Sequence[T], split: str) -> Sequence[T]:
    """With fewer than three, both splits get them all."""
    if len(entries) < 3:
        return entries
    return entries[2::3] if split == "test" else [e for i, e in enumerate(entries) if i % 3 != 2]


class _Facts(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "date":
                return spoken(value)
            case "time":
                return clock(value)
            case "money":
                return money(value)
            case "length":
                return _LENGTHS.get(value, f"{value} minutes")
            case "capital":
                return str(value)[:1].upper() + str(value)[1:]
        if isinstance(value, list):
            *others, last = map(str, value)
            return f"{', '.join(others)} and {last}" if others else last
        return format(value, format_spec)


_FORMATTER = _Facts()
