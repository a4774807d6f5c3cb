"""A tool call as a person types it: `send_mail to=ana, bo subject=Lunch at 12`."""

import json
import re
from collections.abc import Callable
from typing import Any

from agent_client import Action, InvalidAction, Tool, ToolObservation
from agent_client.tools import message_action, tool_action
from deskgym.errors import quoted
from deskgym.schemas import Schema, arms

_HINT = (
    "Type a tool and its arguments, in order or as name=value, or the tool alone to be asked for"
    " them. `help TOOL` describes one."
)

_IN_QUOTES = r'"[^"]*"|“[^”]*”'


def read_line(line: str, seen: ToolObservation, ask: Callable[[str], str]) -> Action:
    """The call in a person's line. `ask` prompts for missing arguments. Raises `InvalidAction`."""
    name, *rest = line.split(None, 1)
    text = "".join(rest)
    if (tool := named(name, seen)) is None:
        return message_action(seen, line) or tool_action(seen, name, {})
    if text.startswith("{") and not tool.reply_argument:
        return tool_action(seen, tool.name, text)
    fields, required = tool.parameters.get("properties", {}), tool.parameters.get("required", ())
    given = _given(text, tool)
    for field in fields if required and not text else required:
        if field not in given and (answer := ask(f"{_field(field, tool)}> ")):
            given[field] = answer
    values = {k: _value(v, fields[k], tool.parameters) for k, v in given.items()}
    return tool_action(seen, tool.name, values)


def named(name: str, seen: ToolObservation) -> Tool | None:
    """With a reply tool the case must match, since "Who is it?" is no call of `who`."""
    alike = [tool for tool in seen.tools if tool.name.casefold() == name.casefold()]
    exact = [tool for tool in alike if tool.name == name]
    return next(iter(exact if exact or message_action(seen, "") else alike), None)


def hint(seen: ToolObservation) -> str:
    """The tools, and how a person calls them."""
    lines = [f"  {_usage(tool)}: {_summary(tool)}" for tool in seen.tools]
    if speaks := message_action(seen, ""):
        lines.append(f"Any other line goes to {speaks.tool}.")
    return "\n".join(["Tools:", *lines, "", _HINT])


def description(tool: Tool) -> str:
    """The answer to `help TOOL`."""
    lines = [
        f"  {_field(name, tool)} {field.get('description', '') if isinstance(field, dict) else ''}"
        for name, field in tool.parameters.get("properties", {}).items()
    ]
    return "\n".join([_usage(tool), tool.description, *lines])


def _summary(tool: Tool) -> str:
    return tool.description.partition("\n")[0]


def _usage(tool: Tool) -> str:
    required = tool.parameters.get("required", ())
    fields = (f if f in required else f"[{f}]" for f in tool.parameters.get("properties", ()))
    return " ".join([tool.name, *fields])


def _field(name: str, tool: Tool) -> str:
    kinds = [
        " or ".join(map(str, arm["enum"])) if "enum" in arm else arm.get("format", arm.get("type"))
        for arm in arms(tool.parameters["properties"][name], tool.parameters)
    ]
    optional = "" if name in tool.parameters.get("required", ()) else "; optional"
    return f"{name} ({' or '.join(kind or 'anything' for kind in kinds)}{optional})"


def _given(text: str, tool: Tool) -> dict[str, str]:
    """A value runs up to the next name=, so it needs no quotes."""
    fields = tool.parameters.get("properties", {})
    marks = re.finditer(rf"{_IN_QUOTES}|(?<!\S)([\w-]+) ?=", text)
    names = [mark for mark in marks if mark[1] in fields]
    ends = [*(mark.start() for mark in names), len(text)]
    given = {mark[1]: text[mark.end() : end] for mark, end in zip(names, ends[1:], strict=True)}
    rest = text[: ends[0]].strip()
    if rest and (stray := re.match(r"([\w-]+)=", rest)) and not tool.reply_argument:
        raise InvalidAction(f"unknown argument {quoted(stray[1])}: use {_usage(tool)}")
    # The last one that is needed takes the rest of the line, if it is text.
    unnamed = [field for field in fields if field not in given]
    needed = [field for field in unnamed if field in tool.parameters.get("required", ())]
    for field in unnamed:
        types = {arm.get("type") for arm in arms(fields[field], tool.parameters)}
        is_last = [field] == (needed or unnamed[:1])[-1:] and not types & {"integer", "number"}
        first = re.match(rf"{_IN_QUOTES}|.+" if is_last else rf"{_IN_QUOTES}|\S+", rest)
        if first:
            given[field], rest = first[0], rest[first.end() :].strip()
    if rest:
        raise InvalidAction(f"{quoted(rest)} is one value too many: use {_usage(tool)}")
    return given


def _value(typed: str, schema: Schema, root: Schema) -> Any:
    """Other text that stands for a number or an object is read as a model's would be."""
    text = typed.strip()
    if re.fullmatch(_IN_QUOTES, text):
        return text[1:-1]
    types = {arm.get("type") for arm in arms(schema, root)}
    if types - {"null"} == {"array"} and not text.startswith("["):
        return [item.strip() for item in text.split(",") if item.strip()]
    try:
        return text if types <= {"string", "null"} else json.loads(text)
    except (ValueError, RecursionError):
        return text
