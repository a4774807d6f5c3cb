"""Schemas in the form that OpenAI's strict mode takes, and the way back from a value of that form.

That mode wants every field required and every object closed, and knows few keywords. So a null
stands for a field that is left out, and a value with no such form, as a free dict, is JSON text.
Other rules go into the description. The service still holds a call to them.
"""

import json
from collections.abc import Mapping
from typing import Any

from deskgym.model_servers.loose_json import loosely
from deskgym.schemas import Schema, accepts, arms, has_type

# OpenAI takes ten levels, and a call's name and arguments use two.
_MAX_DEPTH = 8
_KEPT = (
    *("type", "enum", "minItems", "maxItems", "multipleOf"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
)
_FORMATS = ("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid")
_NOT_NOTED = ("const", "description", "title", "properties", "required", "additionalProperties")


def closed_object(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The schema of an object that has exactly these fields."""
    return {
        "type": "object",
        "properties": dict(fields),
        "required": list(fields),
        "additionalProperties": False,
    }


def strict_arguments(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The strict form of a tool's parameters, which have been inlined."""
    return _object(parameters, 1)


def response_format(name: str, schema: Mapping[str, Any]) -> dict[str, Any]:
    """The field of a request that holds the reply to a schema of the strict form."""
    return {"type": "json_schema", "json_schema": {"name": name, "strict": True, "schema": schema}}


def meant_arguments(given: object, parameters: Mapping[str, Any]) -> object:
    """What arguments of the strict form stand for. A part of another form stays as it is."""
    return _meant_fields(given, parameters, 1) if isinstance(given, dict) else given


def _options(schema: Schema, depth: int) -> list[dict[str, Any]] | None:
    """The alternatives that a schema allows. None if any of them has no strict form."""
    options = arms(schema)  # A `$ref` that is left is recursive, and gives an arm with no type.
    for arm in options:
        is_free = arm.get("type") == "object" and (
            "properties" not in arm or arm.get("additionalProperties")
        )
        is_mixed = arm.get("type") == "array" and ("prefixItems" in arm or not arm.get("items"))
        is_deep = arm.get("type") in ("object", "array") and depth >= _MAX_DEPTH
        if "type" not in arm or is_free or is_mixed or is_deep:
            return None
    return options or None


def _object(arm: Mapping[str, Any], depth: int) -> dict[str, Any]:
    required = arm.get("required", ())
    fields = arm.get("properties", {})
    return closed_object(
        {name: _strict(field, depth, name not in required) for name, field in fields.items()}
    )


def _strict(schema: Schema, depth: int, is_optional: bool = False) -> dict[str, Any]:
    rest = dict(schema) if isinstance(schema, Mapping) else {}
    notes = [rest.pop("description", "")]
    default = rest.pop("default", None)
    options = _options(rest, depth)
    if options is None:
        notes.append(f"Write it as JSON inside a string. Its schema: {json.dumps(rest)}")
        forms = [{"type": "string"}]
    else:
        forms = [_strict_arm(arm, depth) for arm in options]
    if default is not None:
        notes.append(f"By default {json.dumps(default, ensure_ascii=False)}.")
    if is_optional and all(form["type"] != "null" for form in forms):
        forms.append({"type": "null"})
    strict: dict[str, Any] = forms[0] if len(forms) == 1 else {"anyOf": forms}
    description = " ".join(filter(None, [*notes, strict.get("description")]))
    return strict | {"description": description} if description else strict


def _strict_arm(arm: dict[str, Any], depth: int) -> dict[str, Any]:
    strict = {key: arm[key] for key in _KEPT if key in arm}
    if "const" in arm:
        strict["enum"] = [arm["const"]]
    if arm.get("format") in _FORMATS:
        strict["format"] = arm["format"]
    if arm["type"] == "object":
        strict = _object(arm, depth + 1)
    elif arm["type"] == "array":
        strict["items"] = _strict(arm["items"], depth + 1)
    others = {key: arm[key] for key in arm if key not in strict and key not in _NOT_NOTED}
    note = f" It must also meet {json.dumps(others)}." if others else ""
    description = f"{arm.get('description', '')}{note}".strip()
    return strict | {"description": description} if description else strict


def _meant_fields(given: dict[str, Any], arm: Mapping[str, Any], depth: int) -> dict[str, Any]:
    fields, required = arm.get("properties", {}), arm.get("required", ())
    meant = {}
    for name, value in given.items():
        if name not in fields:
            meant[name] = value
        elif value is not None or name in required or _takes_null(fields[name], depth):
            meant[name] = _meant(value, fields[name], depth)
    return meant


def _takes_null(schema: Schema, depth: int) -> bool:
    return any(arm["type"] == "null" for arm in _options(schema, depth) or ())


def _meant(value: Any, schema: Schema, depth: int) -> Any:
    options = _options(schema, depth)
    if options is None:
        found = loosely(value) if isinstance(value, str) else ...
        return value if found is ... else found
    if not isinstance(value, dict | list):
        return value
    fitting = [arm for arm in options if has_type(value, arm["type"])]
    for arm in fitting:
        if len(fitting) == 1 or accepts(_strict_arm(arm, depth), value):
            if isinstance(value, dict):
                return _meant_fields(value, arm, depth + 1)
            return [_meant(item, arm["items"], depth + 1) for item in value]
    return value
