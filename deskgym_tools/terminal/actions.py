"""A typed family's action as a person types it, read by the action's schema.

An action that begins with a choice is one line: `add Pay rent; High; Friday`. For one that begins
with free text, the line is that text, and the other fields are asked for.
"""

import re
from collections.abc import Callable
from itertools import dropwhile
from typing import Any

from agent_client import Observation
from agent_client.tools import tools_of
from deskgym.schemas import arms, inlined

_QUOTED = re.compile(r'\A["“]([^"“”]+)["”]\Z')


def hint(seen: Observation) -> str:
    """What a person is told to type in a typed family."""
    (_, first), *others = _fields(seen)
    if "enum" not in first:
        return f"On one line: {first['description']}"
    return f"Type {_either(first['enum'])}, and then {'; '.join(n.upper() for n, _ in others)}."


def read_line(line: str, seen: Observation, ask: Callable[[str], str]) -> dict[str, Any]:
    """A typed action's fields from a person's line. `ask` prompts for any further ones."""
    (name, first), *others = _fields(seen)
    if "enum" not in first:
        single_values_first = sorted(others, key=lambda field: "items" in field[1])
        answers = ((n, f, ask(f"{n} ({_wanted(f)}; or nothing)> ")) for n, f in single_values_first)
        return {name: line} | {n: _value(text, f) for n, f, text in answers if text}
    choice, _, rest = line.partition(" ")
    # An observation shows titles in quotes, which are no part of them.
    texts = (_QUOTED.sub(r"\1", text.strip()) for text in rest.split(";", len(others) - 1))
    return {name: choice} | {
        field: _meant_id(text, seen) if field.endswith("_id") else text
        for (field, _), text in zip(others, texts, strict=False)
        if text
    }


def _fields(seen: Observation) -> list[tuple[str, dict[str, Any]]]:
    """In order, from the first that is required."""
    schema = inlined(tools_of(seen)[0].parameters)
    names = dropwhile(lambda name: name not in schema["required"], schema["properties"])
    return [(name, arms(schema["properties"][name])[0]) for name in names]


def _either(choices: list[str]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"


def _wanted(field: dict[str, Any]) -> str:
    if "items" not in field:
        return _either(field["enum"]) if "enum" in field else "text"
    if parts := field["items"].get("properties"):
        return f"{' '.join(parts).upper()}, with commas between"
    return f"any of {_wanted(field['items'])}"


def _value(text: str, field: dict[str, Any]) -> object:
    if "items" not in field:
        return text
    if parts := field["items"].get("properties"):
        entries = (entry.strip().split(None, len(parts) - 1) for entry in text.split(","))
        return [dict(zip(parts, entry, strict=False)) for entry in entries if entry]
    return text.replace(",", " ").split()


def _meant_id(typed: str, seen: Observation) -> str:
    """The service matches ids exactly, and nobody should lose a step to `E2`, `[e2]` or `2`."""
    lists = (value for _, value in seen if isinstance(value, list))
    ids: list[str] = [row.id for rows in lists for row in rows if hasattr(row, "id")]
    bare = typed.strip("[]")
    alike = (each for each in ids if bare.lower() in (each.lower(), each[1:]))
    return typed if typed in ids else bare if bare in ids else next(alike, typed)
