"""What in a tool's schema a model's server would refuse, or a framework would drop."""

from collections.abc import Iterator, Mapping
from typing import Any

from deskgym.schemas import inlined, subschemas

# From the errors of OpenAI's API. Anthropic's refuses the first three too.
_NOT_AT_THE_TOP = ("oneOf", "anyOf", "allOf", "enum", "not")
# Inspect 0.3 sends a model only the keywords that its `JSONSchema` class has a field for. These
# are the ones that say what a value is, and then those that it drops.
_INSPECT_KEEPS = {"type", "enum", "anyOf", "properties", "items"}
_INSPECT_DROPS = {
    "oneOf": "write the union with no discriminator, or as `anyOf`",
    "allOf": "merge its parts",
    "$ref": "use a type that doesn't contain itself",
    "const": "write it as an `enum` of one value",
}


def openai_refusals(schema: Mapping[str, Any]) -> Iterator[str]:
    """Why OpenAI would refuse a request that offers a tool with this schema."""
    whole = inlined(schema)
    for keyword in _NOT_AT_THE_TOP:
        if keyword in whole:
            yield f"`{keyword}` at the top: move it into an argument, or check it in the tool"
    if any(isinstance(part.get("items"), list) for part in subschemas(whole)):
        yield "a list under `items`: use `prefixItems`"


def inspect_losses(schema: Mapping[str, Any]) -> Iterator[str]:
    """Each argument, or part of one, that Inspect would show to a model with no type at all."""
    return _losses(inlined(schema), "")


def _losses(part: Any, path: str) -> Iterator[str]:
    if not isinstance(part, dict):
        return
    if not part.keys() & _INSPECT_KEEPS:
        for keyword in part.keys() & _INSPECT_DROPS.keys():
            yield f"`{path}`, since it drops `{keyword}`: {_INSPECT_DROPS[keyword]}"
    for name, field in part.get("properties", {}).items():
        yield from _losses(field, f"{path}.{name}" if path else name)
    for inner in (part.get("items"), part.get("additionalProperties"), *part.get("anyOf", ())):
        yield from _losses(inner, path)
