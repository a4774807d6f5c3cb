"""Arguments that a policy will send sooner or later, and that an author didn't think of."""

from collections.abc import Iterator
from typing import Any

from deskgym.schemas import arms, inlined

_ODD: dict[str, list[Any]] = {
    "string": ["", " ", "nothing-by-this-name", "-1", "Zoë 日本 🙂\n{0} %s \\ \0", "x" * 5000],
    "integer": [0, -1, 10**6, -(10**30), 10**400],
    "number": [0, -1.5, 1e308, 5e-324],
    "boolean": [True, False],
    "null": [None],
    "array": [[]],
    "object": [{}, {"": None}],
}
_DEEPEST = 3


def odd_arguments(schema: dict[str, Any], usual: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The usual arguments with one of them odd, in turn. Some won't fit the schema."""
    schema = inlined(schema)
    yield usual
    yield {name: usual[name] for name in schema.get("required", ()) if name in usual}
    yield from _with_odd_field(schema, usual, schema, 0)


def _with_odd_field(schema: Any, usual: Any, root: Any, depth: int) -> Iterator[dict[str, Any]]:
    usual = usual if isinstance(usual, dict) else {}
    for name, part in schema.get("properties", {}).items():
        for value in _odd_values(part, usual.get(name), root, depth):
            yield usual | {name: value}


def _odd_values(schema: Any, usual: Any, root: Any, depth: int) -> Iterator[Any]:
    for arm in arms(schema, root):
        kind = arm.get("type")
        if "enum" in arm:
            yield from arm["enum"][:20]
            continue
        yield from _ODD.get(kind or "") or [values[0] for values in _ODD.values()]
        yield from (arm[bound] for bound in ("minimum", "maximum") if bound in arm)
        if kind == "object" and depth < _DEEPEST:
            yield from _with_odd_field(arm, usual, root, depth + 1)
        if kind == "array" and depth < _DEEPEST:
            first = usual[0] if isinstance(usual, list) and usual else None
            if first is not None:
                yield [first, first]
            yield from ([it] for it in _odd_values(arm.get("items", {}), first, root, depth + 1))
