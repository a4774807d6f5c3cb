"""Turns YAML or JSON into plain values, as its author meant them.

Every scalar but a plain whole number stays the text that was typed, and the field that it fills
gives it a type. So `no`, `10:30`, `007` and `2025-03-01` are text wherever text is wanted.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

import yaml

from deskgym.errors import quoted

MAX_DEPTH = 16
MAX_VALUES = 100_000
MAX_CHARACTERS = 4_000_000

Place = tuple[str | int, ...]

_STANDARD_TAG = "tag:yaml.org,2002:"
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_WORD_BREAK = re.compile(r"[\s-]+|(?<=[a-z])(?=[A-Z])")
_YAML_HINT = (
    "look near here for a wrong indent, a tab, a no-break space or a ``` line, "
    "and put quotes around text that has : # { [ * or @ in it"
)
_JSON_HINT = "JSON is one { } with double quotes, no comments and no comma before a } or ]"
_TOO_DEEP = f"nested more than {MAX_DEPTH} deep: no field needs that"


class Fault(Exception):
    """Something wrong at one place in a file."""

    def __init__(self, text: str, place: Place = (), line: int | None = None) -> None:
        super().__init__(text)
        self.place = place
        self.line = line


class Document:
    """A file's value, with empty fields and entries left out, and the lines that it came from.

    A field's name is brought to the form `max_steps`, except in the places that `keeps_names`
    picks, where the names are the user's own words.
    """

    def __init__(
        self, data: bytes, is_json: bool, keeps_names: Callable[[Place], bool] = lambda _: False
    ) -> None:
        self._keeps_names = keeps_names
        self._lines: dict[Place, int | None] = {}
        self._values = self._characters = 0
        root = _json_nodes(data) if is_json else _yaml_nodes(data)
        self.value = None if root is None else self._value(root, ())

    def line_of(self, place: Place) -> int | None:
        """The line of the value there or, if there is none, of the nearest that holds it."""
        while place and place not in self._lines:
            place = place[:-1]
        return self._lines.get(place) if place else None

    def _value(self, node: yaml.Node, place: Place) -> Any:
        line = _line(node)
        self._values += 1
        # Counted here, where aliases are followed, since a short file can expand without end.
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            raise Fault(
                f"more than {MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters, with each "
                "alias written out: make the file smaller"
            )
        if len(place) > MAX_DEPTH:
            raise Fault(_TOO_DEEP, place[:1], line)
        if not node.tag.startswith(_STANDARD_TAG):
            raise Fault(f"{quoted(node.tag)} is read as a tag: put the text in quotes", place, line)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place)
        if isinstance(node, yaml.SequenceNode):
            return self._sequence(node, place)
        return None if node.tag.endswith(":null") else self._scalar(node, place)

    def _scalar(self, node: yaml.Node, place: Place) -> str | int | None:
        self._characters += len(node.value)
        # An agent has to type titles back, so what looks the same is made the same.
        text = node.value.replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ").strip()
        text = unicodedata.normalize("NFC", text)
        if found := _NOT_TEXT.search(text):
            raise Fault(f"U+{ord(found[0]):04X} is not text: remove it", place, _line(node))
        return int(text) if _WHOLE_NUMBER.fullmatch(text) else text or None

    def _sequence(self, node: yaml.SequenceNode, place: Place) -> list[Any]:
        entries: list[Any] = []
        for child in node.value:
            here = (*place, len(entries))
            self._lines[here] = _line(child)
            if (entry := self._value(child, here)) not in (None, {}):
                entries.append(entry)
        return entries

    def _mapping(self, node: yaml.MappingNode, place: Place) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, child in node.value:
            line = _line(key)
            if not isinstance(key, yaml.ScalarNode):
                raise Fault("text that starts with { or [ needs quotes around it", place, line)
            typed = self._scalar(key, place)
            name = "" if typed is None else str(typed)
            if not self._keeps_names(place):
                name = _WORD_BREAK.sub("_", name).lower()
            if name in own:
                raise Fault("given twice: keep one", (*place, name), line)
            self._lines[*place, name] = line
            value = self._value(child, (*place, name))
            if not key.tag.endswith(":merge"):
                own[name] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise Fault("`<<` needs an alias of a set of fields", place, line)
                merged = source | merged
        return {name: value for name, value in (merged | own).items() if value is not None}


def _line(node: yaml.Node | yaml.Event) -> int | None:
    return node.start_mark.line + 1 if node.start_mark else None


def _yaml_nodes(data: bytes) -> yaml.Node | None:
    try:
        # libyaml composes by recursion, and deep nesting would crash the process.
        depth = 0
        for event in yaml.parse(data, yaml.CSafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise Fault(_TOO_DEEP, line=_line(event))
        roots = [r for r in yaml.compose_all(data, yaml.CSafeLoader) if r.value != ""]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        cause = " ".join(filter(None, (error.problem, error.context)))
        raise Fault(f"not YAML ({cause}): {_YAML_HINT}", line=line) from None
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise Fault(f"not text ({error.reason}): save the file as UTF-8", line=line) from None
    if len(roots) > 1:
        raise Fault("a second document: give each its own file", line=_line(roots[1]))
    return roots[0] if roots else None


def _json_nodes(data: bytes) -> yaml.Node:
    """JSON as YAML's nodes, so that one reading serves both. YAML's parser refuses some JSON."""

    def node(value: object) -> yaml.Node:
        if isinstance(value, yaml.Node):
            return value
        if isinstance(value, list):
            return yaml.SequenceNode(_STANDARD_TAG + "seq", [node(entry) for entry in value])
        tag = _STANDARD_TAG + ("null" if value is None else "str")
        return yaml.ScalarNode(tag, value if isinstance(value, str) else json.dumps(value))

    def mapping(pairs: Iterable[tuple[str, object]]) -> yaml.Node:
        return yaml.MappingNode(_STANDARD_TAG + "map", [(node(k), node(v)) for k, v in pairs])

    try:
        return node(json.loads(data, object_pairs_hook=mapping, parse_int=str, parse_float=str))
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos :].partition("\n")[0]
        where = f"at {quoted(rest)}" if rest else "at the end"
        raise Fault(f"not JSON ({error.msg}, {where}): {_JSON_HINT}", line=error.lineno) from None
    except UnicodeDecodeError as error:
        raise Fault(f"not text ({error.reason}): save the file as UTF-8") from None
    except RecursionError:
        raise Fault(_TOO_DEEP) from None
