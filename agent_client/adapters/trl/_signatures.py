"""TRL describes a tool by a method's signature and docstring, so these come from the definition."""

import json
import keyword
import operator
import re
from collections.abc import Callable
from functools import reduce
from inspect import Parameter, Signature
from typing import Any, Literal

from deskgym.schemas import arms

_HINTS = {
    "string": str,
    "integer": int,
    "number": float,
    "boolean": bool,
    "null": type(None),
    "array": list,
    "object": dict,
}
_HINTED = {"type", "enum", "description", "title", "anyOf", "items"}
_SECTION = re.compile(r"(Args|Returns|Raises|(?i:\(choices)):")


def as_method(tool: dict[str, Any]) -> Callable[..., str]:
    """A method that looks like the tool.

    It still takes anything, so a wrong call gets our message, and not Python's `TypeError`.
    """
    schema = tool["parameters"]
    fields, required = schema.get("properties", {}), schema.get("required", ())
    names: dict[str, str] = {}
    for name in fields:
        names[_in_python(name, {*fields, *names})] = name

    def method(environment: Any, /, **arguments: Any) -> str:
        given = {names.get(name, name): value for name, value in arguments.items()}
        result: str = environment._call(tool["name"], given)
        return result

    parameters = [
        Parameter(
            shown,
            Parameter.KEYWORD_ONLY,
            annotation=_hint(fields[name]),
            default=Parameter.empty if name in required else None,
        )
        for shown, name in names.items()
    ]
    lines = [f"    {shown}: {_description(name, fields[name])}" for shown, name in names.items()]
    receiver = Parameter("self", Parameter.POSITIONAL_ONLY)
    method.__dict__["__signature__"] = Signature([receiver, *parameters])
    method.__annotations__ = {each.name: each.annotation for each in parameters}
    method.__name__ = method.__qualname__ = tool["name"]
    summary = _as_prose(tool["description"] or tool["name"])
    method.__doc__ = "\n".join([summary, "", "Args:", *lines]) if lines else summary
    return method


def _in_python(name: str, taken: set[str]) -> str:
    """A signature can't hold a name such as `from` or `reply-to`."""
    shown = name if name.isidentifier() else re.sub(r"\W|^(?=\d)|^$", "_", name, flags=re.ASCII)
    while keyword.iskeyword(shown) or shown == "self" or (shown != name and shown in taken):
        shown += "_"
    return shown


def _hint(field: Any) -> Any:
    options = [] if "$ref" in _keywords(field) else [_arm_hint(arm) for arm in arms(field)]
    return Any if not options or Any in options else reduce(operator.or_, options)


def _arm_hint(arm: dict[str, Any]) -> Any:
    if (values := arm.get("enum")) and not any(isinstance(each, list | dict) for each in values):
        return Literal[tuple(values)]
    if isinstance(arm.get("items"), dict):
        return list.__class_getitem__(_hint(arm["items"]))
    return _HINTS.get(arm.get("type", ""), Any)


def _keywords(field: Any) -> set[str]:
    if not isinstance(field, dict):
        return set()
    inner = [field.get("items"), *field.get("anyOf", ())]
    said = {name for name, value in field.items() if value is not None}
    return said.union(*map(_keywords, inner))


def _description(name: str, field: Any) -> str:
    """Transformers takes no hint for an object's keys or for bounds, so they go into the prose."""
    rest = dict(field) if isinstance(field, dict) else {}
    description = rest.pop("description", "") or f"{name}."
    if _keywords(field) - _HINTED - {"default"}:
        description += f" Its schema: {json.dumps(rest, ensure_ascii=False)}"
    elif rest.get("default") not in (None, "", []):
        description += f" By default {json.dumps(rest['default'], ensure_ascii=False)}."
    return _as_prose(" ".join(description.split()))


def _as_prose(text: str) -> str:
    """Transformers would take these words for the docstring's own sections."""
    return _SECTION.sub(r"\1 -", text)
