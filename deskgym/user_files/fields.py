"""What a model's JSON Schema expects at a place in a file."""

from typing import Any

from deskgym.user_files.documents import Place

Schema = dict[str, Any]


def fields_at(schema: Schema, place: Place) -> list[str]:
    """The names of the fields that belong at the place."""
    return list(_part_at(schema, place).get("properties", ()))


def has_free_names(schema: Schema, place: Place) -> bool:
    """Whether the place holds a `dict`, whose keys are the user's own words."""
    part = _part_at(schema, place)
    return part.get("type") == "object" and "properties" not in part


def _part_at(schema: Schema, place: Place) -> Schema:
    """Empty if nothing belongs at the place."""
    part = schema
    for step in place:
        if isinstance(step, int):
            inner = part.get("items")
        else:
            inner = part.get("properties", {}).get(step, part.get("additionalProperties"))
        if not isinstance(inner, dict):
            return {}
        part = inner.get("anyOf", [inner])[0]  # an optional field is itself or null
        if "$ref" in part:
            part = schema["$defs"][part["$ref"].rpartition("/")[2]]
    return part
