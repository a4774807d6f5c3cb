"""Finds what pydantic would accept in a call, but not as the model meant it.

Pydantic drops a nested model's unknown field, reads "20270414" as seconds since 1970, and takes
"NaN" for a nested model's number. The settings of a tool's arguments don't reach into an author's
own models, so the call is held against the schema that the model was shown.
"""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from deskgym.errors import quoted
from deskgym.schemas import Schema, arms, has_type, subschemas

_EXAMPLES = {
    "date": "a date such as 2025-01-31",
    "date-time": "a date and time such as 2025-01-31T09:30:00",
    "time": "a time such as 09:30",
    "duration": "a duration such as PT1H30M",
}
# The path to a wrong part, and what is wrong with it.
Fault = tuple[tuple[str | int, ...], str]


def misreading_finder(schema: Mapping[str, Any]) -> Callable[[dict[str, Any]], str | None] | None:
    """A function that names a call's first such fault. None if no call can have one."""
    places = {
        name: _Place(part, schema)
        for name, part in schema["properties"].items()
        if any("$ref" in it or it.get("format") in _EXAMPLES for it in subschemas(part))
    }

    def find(given: dict[str, Any]) -> str | None:
        for name, place in places.items():
            if name in given and (fault := place.fault(given[name])):
                path, text = fault
                return f"{'.'.join(str(step)[:40] for step in (name, *path))}: {text}"
        return None

    return find if places else None


class _Place:
    """A part of the schema. Its own parts are read when first used, so recursive schemas end."""

    def __init__(self, schema: Schema, root: Schema) -> None:
        self._arms = [arm for arm in arms(schema, root) if arm.get("type") != "null"]
        self._root = root
        self._inner: dict[int, _Place] = {}

    def fault(self, value: Any) -> Fault | None:
        """A value is wrong only if it is wrong in each way that pydantic could read it."""
        if value is None:
            return None
        if not isinstance(value, dict | list):
            if self._refuses_numbers and _number(value) is not None:
                return self._number_fault(value)
            return None
        found = None
        for arm in self._arms_for(value):
            if not (fault := self._fault_inside(arm, value)):
                return None
            found = found or fault
        return found

    @cached_property
    def _refuses_numbers(self) -> bool:
        """Whether some numbers, or strings of digits, are wrong here."""
        return any(it.get("format") in _EXAMPLES or it.get("type") == "number" for it in self._arms)

    def _number_fault(self, value: Any) -> Fault | None:
        others = [arm for arm in self._arms if arm.get("format") not in _EXAMPLES]
        if any(arm.get("type") == "string" and isinstance(value, str) for arm in others):
            return None
        if not math.isfinite(_number(value) or 0):
            return (), "use a finite number"
        formats = [arm["format"] for arm in self._arms if arm not in others]
        if formats and not any(has_type(value, arm.get("type", "")) for arm in others):
            return (), f"use {_EXAMPLES[formats[0]]}, not {quoted(value)}"
        return None

    def _arms_for(self, value: dict[str, Any] | list[Any]) -> list[dict[str, Any]]:
        found = [arm for arm in self._arms if "type" not in arm or has_type(value, arm["type"])]
        if len(found) > 1 and isinstance(value, dict):
            return [arm for arm in found if _could_be(arm, value)] or found
        return found

    def _fault_inside(self, arm: dict[str, Any], value: dict[str, Any] | list[Any]) -> Fault | None:
        fields, first_items = arm.get("properties", {}), arm.get("prefixItems", ())
        parts: Any = value.items() if isinstance(value, dict) else enumerate(value)
        for key, part in parts:
            if isinstance(key, int):
                schema = first_items[key] if key < len(first_items) else arm.get("items", True)
            else:
                schema = fields.get(key, arm.get("additionalProperties", True))
                if schema is False:
                    return (), f"unknown field {quoted(key)}: use {', '.join(fields) or 'none'}"
                if "propertyNames" in arm and (fault := self._at(arm["propertyNames"]).fault(key)):
                    return fault
            if fault := self._at(schema).fault(part):
                return (key, *fault[0]), fault[1]
        return None

    def _at(self, schema: Schema) -> "_Place":
        if id(schema) not in self._inner:
            self._inner[id(schema)] = _Place(schema, self._root)
        return self._inner[id(schema)]


def _could_be(arm: dict[str, Any], value: dict[str, Any]) -> bool:
    """Whether an object has what one arm of a union requires, and that arm's tag."""
    for name, field in arm.get("properties", {}).items():
        tags = [field["const"]] if "const" in field else field.get("enum")
        if tags and name in value and value[name] not in tags:
            return False
    return all(name in value for name in arm.get("required", ()))


def _number(value: Any) -> float | None:
    if isinstance(value, str) and value.count("-") == 2 and value[0].isdigit():
        # The usual date, which is spared the cost of an exception.
        return None
    try:
        return float(value)
    except ValueError:
        return None
    except OverflowError:
        return math.inf
