"""TRL describes a tool by a method's signature and docstring, so these come from the definition."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any, Literal, TypeVar

from agent_client.tools import tool_definitions

Method = TypeVar("Method", bound=Callable[..., str])


def described_as(family: str) -> Callable[[Method], Method]:
    """Makes a method that takes `**arguments` look like the family's tool.

    It still takes anything, so a wrong call gets our message, and not Python's `TypeError`.
    """
    function = tool_definitions(family)[0]["function"]
    fields, required = function["parameters"]["properties"], function["parameters"]["required"]
    hints = {name: _hint(field) for name, field in fields.items()}
    parameters = [
        Parameter(
            name,
            Parameter.KEYWORD_ONLY,
            annotation=hints[name],
            default=Parameter.empty if name in required else field.get("default"),
        )
        for name, field in fields.items()
    ]
    lines = [f"    {name}: {_description(field)}" for name, field in fields.items()]

    def describe(method: Method) -> Method:
        receiver = Parameter("self", Parameter.POSITIONAL_ONLY)
        method.__dict__["__signature__"] = Signature([receiver, *parameters])
        method.__annotations__ = hints
        method.__doc__ = "\n".join([function["description"], "", "Args:", *lines])
        return method

    return describe


def _hint(field: dict[str, Any]) -> Any:
    if "enum" in field:
        return Literal[tuple(field["enum"])]
    if "items" in field:
        return list.__class_getitem__(_hint(field["items"]))
    return {"string": str, "object": dict}[field["type"]]


def _description(field: dict[str, Any]) -> str:
    """Transformers takes no hint for an object's keys, so they go into the prose."""
    keys = [
        f"{name} ({', '.join(key['enum'])})" if "enum" in key else name
        for name, key in field.get("items", {}).get("properties", {}).items()
    ]
    description: str = field["description"]
    return f"{description} Each has {', '.join(keys)}." if keys else description
