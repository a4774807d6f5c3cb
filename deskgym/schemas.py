"""The one reader of JSON Schema: what a schema allows, whether a value fits, and a value that does.

A function that is given a part of a schema takes the whole as `root`, where `$ref`s are looked up.
"""

import contextlib
import datetime
import math
import random
import re
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any
from urllib.parse import unquote

from deskgym.patterns import matching

Schema = Mapping[str, Any] | bool

_UNIONS = ("anyOf", "oneOf")
_DEFINITIONS = ("$defs", "definitions")
_NAMED_PARTS = ("properties", "patternProperties", "dependentSchemas")
_DATA = ("enum", "const", "default", "examples")
# Definitions that use each other many times over would grow without end.
_MAX_INLINED_REFS = 2000
_MAX_DEPTH = 16
_TRIES = 30
_WORDS = ("alpha", "bravo", "delta", "echo", "kilo", "lima", "oscar", "tango")
_TYPE_NAMES = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


def inlined(
    schema: Mapping[str, Any], change: Callable[[dict[str, Any]], dict[str, Any]] = dict
) -> dict[str, Any]:
    """A copy with each `$ref` replaced by its target. A recursive one stays, with `$defs`.

    Each part of the copy is passed through `change`.
    """
    left, kept = _MAX_INLINED_REFS, False

    def copy(part: Any, within: tuple[str, ...]) -> Any:
        nonlocal left, kept
        if isinstance(part, list):
            return [copy(each, within) for each in part]
        if not isinstance(part, Mapping):
            return part
        if isinstance(ref := part.get("$ref"), str):
            left -= 1
            if left >= 0 and ref not in within and (target := _target(ref, schema)) is not None:
                return copy(_merged(target, _without(part, "$ref")), (*within, ref))
            kept = True
        parts = {}
        # A discriminator names `$ref`s, and says nothing that the arms don't.
        for key, value in _without(part, "discriminator", *_DEFINITIONS).items():
            if key in _NAMED_PARTS:
                parts[key] = {name: copy(each, within) for name, each in value.items()}
            else:
                parts[key] = deepcopy(value) if key in _DATA else copy(value, within)
        return change(parts)

    whole: dict[str, Any] = copy(schema, ("#",))
    if kept:
        whole |= {key: deepcopy(schema[key]) for key in _DEFINITIONS if key in schema}
    return whole


def subschemas(schema: Any) -> Iterator[dict[str, Any]]:
    """The schema and every schema inside it, definitions included. No `$ref` is followed."""
    if isinstance(schema, list):
        for each in schema:
            yield from subschemas(each)
    elif isinstance(schema, dict):
        yield schema
        for key, value in schema.items():
            if key in _NAMED_PARTS or key in _DEFINITIONS:
                yield from subschemas(list(value.values()))
            elif key not in _DATA:
                yield from subschemas(value)


def arms(schema: Schema, root: Schema | None = None) -> list[dict[str, Any]]:
    """The alternatives that a schema allows, with no `$ref` or union at the top.

    Each has one `type`, such as `"integer"` or `"null"`, or none if it takes any value.
    """
    return _arms(schema, schema if root is None else root, _MAX_DEPTH)


def has_type(value: object, name: str) -> bool:
    """Whether a value is of an arm's `type`. It is much quicker than `accepts`."""
    own = _TYPE_NAMES.get(type(value))
    if isinstance(value, float) and value.is_integer():
        own = "integer"
    return own == name or (own, name) == ("integer", "number")


def accepts(schema: Schema, value: Any, root: Schema | None = None) -> bool:
    """Whether the value, in JSON's types, is valid. A `$ref` to another document is not fetched."""
    from jsonschema import Draft202012Validator, validators
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    whole: Any = schema if root is None else root
    kind = validators.validator_for(whole, Draft202012Validator)
    try:
        return bool(kind(whole, registry=Registry()).evolve(schema=schema).is_valid(value))
    except (Unresolvable, RecursionError, re.error):
        return False


def draw(schema: Schema, rng: random.Random, words: Sequence[str] = ()) -> Any:
    """A random value that the schema accepts. Free text is picked from `words`.

    If 30 tries find none, as under a tight `not`, the last is given, and it is invalid.
    """
    drawer = _Drawer(schema, rng, words or _WORDS)
    for _ in range(_TRIES):
        if accepts(schema, value := drawer.value(schema, 0)):
            break
    return value


def _arms(schema: Schema, root: Schema, depth: int) -> list[dict[str, Any]]:
    if not isinstance(schema, Mapping) or not depth:
        return [{}] if schema else []

    def each_with(rest: Mapping[str, Any], options: Sequence[Schema]) -> list[dict[str, Any]]:
        found = [arm for option in options for arm in _arms(option, root, depth - 1)]
        return [whole for arm in found for whole in _arms(_merged(arm, rest), root, depth - 1)]

    if "$ref" in schema:
        return each_with(_without(schema, "$ref"), [_target(schema["$ref"], root) or {}])
    for union in _UNIONS:
        if union in schema:
            return each_with(_without(schema, union), schema[union])
    if parts := schema.get("allOf"):
        return each_with({**schema, "allOf": parts[1:]}, parts[:1])
    arm = _without(schema, "allOf")
    values = [arm["const"]] if "const" in arm else arm.get("enum")
    if isinstance(arm.get("type"), str):
        return [arm]
    if values is not None:
        kinds = dict.fromkeys(_TYPE_NAMES[type(value)] for value in values)
        return [
            arm | {"type": kind, "enum": [v for v in values if _TYPE_NAMES[type(v)] == kind]}
            for kind in kinds
        ]
    implied = ["object"] if "properties" in arm else ["array"] if "items" in arm else []
    return [arm | {"type": kind} for kind in arm.get("type", implied)] or [arm]


def _target(ref: str, root: Schema) -> Mapping[str, Any] | None:
    if ref != "#" and not ref.startswith("#/"):
        return None
    part: Any = root
    try:
        for key in unquote(ref).split("/")[1:]:
            name = key.replace("~1", "/").replace("~0", "~")
            part = part[int(name)] if isinstance(part, list) else part[name]
    except (LookupError, TypeError, ValueError):
        return None
    return part if isinstance(part, Mapping) else None


def _merged(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    both = {**first, **second}
    if "properties" in first and "properties" in second:
        both["properties"] = {**first["properties"], **second["properties"]}
    if "required" in first and "required" in second:
        both["required"] = list(dict.fromkeys([*first["required"], *second["required"]]))
    return both


def _without(schema: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in schema.items() if key not in keys}


def _moment(rng: random.Random) -> datetime.datetime:
    start = datetime.datetime(2025, 1, 1, tzinfo=datetime.UTC)
    return start + datetime.timedelta(minutes=15 * rng.randrange(70_000))


_FORMATS: dict[str, Callable[[random.Random], str]] = {
    "date": lambda rng: _moment(rng).date().isoformat(),
    "time": lambda rng: _moment(rng).time().isoformat(),
    "date-time": lambda rng: _moment(rng).isoformat(),
    "duration": lambda rng: f"PT{rng.randint(1, 180)}M",
    "email": lambda rng: f"{rng.choice(_WORDS)}@example.com",
    "uri": lambda rng: f"https://example.com/{rng.choice(_WORDS)}",
    "ipv4": lambda rng: f"192.0.2.{rng.randint(1, 254)}",
    "uuid": lambda rng: str(uuid.UUID(int=rng.getrandbits(128), version=4)),
}


class _Drawer:
    """Past a few levels it gives only what is required, so that recursive schemas end."""

    def __init__(self, root: Schema, rng: random.Random, words: Sequence[str]) -> None:
        self._root = root
        self._rng = rng
        self._words = words

    def value(self, schema: Schema, depth: int) -> Any:
        options = arms(schema, self._root)
        if depth > 3:
            options = [a for a in options if a.get("type") not in ("object", "array")] or options
        if not options or depth > _MAX_DEPTH:
            return None
        arm = self._rng.choice(options)
        if "const" in arm or arm.get("enum"):
            return deepcopy(arm["const"] if "const" in arm else self._rng.choice(arm["enum"]))
        match arm.get("type") or self._rng.choice(("string", "integer", "boolean")):
            case "object":
                return self._object(arm, depth + 1)
            case "array":
                return self._array(arm, depth + 1)
            case "string":
                return self._string(arm)
            case "integer" | "number":
                return self._number(arm)
            case "boolean":
                return self._rng.random() < 0.5
        return None

    def _object(self, arm: dict[str, Any], depth: int) -> dict[str, Any]:
        fields, required = arm.get("properties", {}), arm.get("required", ())
        others = arm.get("additionalProperties", True)
        optional = [name for name in fields if name not in required]
        names = [*required, *(name for name in optional if depth < 4 and self._rng.random() < 0.5)]
        if "properties" not in arm and others is not False:
            count = self._count(arm, "minProperties", "maxProperties", depth)
            keys = {"allOf": [arm.get("propertyNames", True)], "type": "string"}
            names += [str(self.value(keys, depth)) for _ in range(count)]
        return {name: self.value(fields.get(name, others), depth) for name in names}

    def _array(self, arm: dict[str, Any], depth: int) -> list[Any]:
        first, rest = arm.get("prefixItems", []), arm.get("items", True)
        if isinstance(rest, list):  # a tuple, before draft 2020-12
            first, rest = rest, True
        count = self._count(arm, "minItems", "maxItems", depth)
        items = [self.value(each, depth) for each in first]
        for _ in range(_TRIES + count):
            if len(items) >= count or rest is False:
                break
            item = self.value(rest, depth)
            if not (arm.get("uniqueItems") and item in items):
                items.append(item)
        return items

    def _count(self, arm: dict[str, Any], least: str, most: str, depth: int) -> int:
        low = int(arm.get(least, 0))
        return low if depth > 3 else min(low + self._rng.randint(0, 3), arm.get(most, low + 3))

    def _string(self, arm: dict[str, Any]) -> str:
        if make := _FORMATS.get(arm.get("format", "")):
            return make(self._rng)
        if "pattern" in arm:
            with contextlib.suppress(re.error):
                known = [word for word in self._words if re.search(arm["pattern"], word)]
                return self._rng.choice(known) if known else matching(arm["pattern"], self._rng)
        text = self._rng.choice(self._words)
        return text.ljust(arm.get("minLength", 0), "x")[: arm.get("maxLength")]

    def _number(self, arm: dict[str, Any]) -> float:
        above, below = arm.get("exclusiveMinimum"), arm.get("exclusiveMaximum")
        low, high = arm.get("minimum", above), arm.get("maximum", below)
        if low is None:
            low = 0 if high is None or high > 0 else high - 100
        high = low + 100 if high is None else high
        step = arm.get("multipleOf", None if arm.get("type") == "number" else 1)
        if step is None:
            return float(f"{self._rng.uniform(low, high):.4g}")
        first = math.ceil(low / step) + (above is not None and above % step == 0)
        last = math.floor(high / step) - (below is not None and below % step == 0)
        number: float = self._rng.randint(first, max(first, last)) * step
        return number
