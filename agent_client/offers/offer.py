"""What an episode offers a model: how its tools are put to it, and how its calls are read."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from agent_client._repairs import Mender
from agent_client._written_calls import CALL_MARK, CALL_START, written_calls
from agent_client.families import checked_action
from agent_client.models.base import Action
from agent_client.models.tools import Tool
from agent_client.offers.calls import NO_ACTION, Call, Form, Reply
from deskgym.actions import ToolCall
from deskgym.errors import InvalidAction, quoted
from deskgym.model_servers.strict import closed_object, meant_arguments, strict_arguments
from deskgym.schemas import inlined

# How a model that can only write JSON stops. No tool can have this name.
STOP = "(stop)"

_TOOLS_SHOWN = 40
_MAX_NAME = 64
_BOUNDS = {
    "minLength": "At least {} characters.",
    "maxLength": "At most {} characters.",
    "minItems": "At least {} items.",
    "maxItems": "At most {} items.",
}
_MAX_UNROLLED = 256


class Offer:
    """Some tools, as an environment of the `tools` family brings them. `TypedOffer` is the rest."""

    shared_name: str | None = None
    """A name for these tools, if several scenarios share them."""
    calls_per_reply: int | None = None
    """How many of a reply's calls are taken. With None, all are."""

    def __init__(self, tools: tuple[Tool, ...]) -> None:
        self.tools = tools

    def functions(self, is_strict: bool = False) -> list[dict[str, Any]]:
        """Each tool's name, description and parameters, as model servers take them."""
        functions = []
        for tool in self.tools:
            parameters = inlined(tool.parameters, _compilable)
            if is_strict:
                parameters = strict_arguments(parameters)
            named = {"name": tool.name, "description": tool.description}
            functions.append(named | {"parameters": parameters})
        return functions

    def how_to_call(self) -> str:
        """What a model is told whose server or chat template shows it the tools."""
        if speaks := self.message_action(""):
            return f"Use the tools. A message with no tool call goes to {speaks.tool}."
        return "Use the tools. A message with no tool call ends the episode."

    def how_to_write(self, is_strict: bool) -> str:
        """What a model is told that writes its calls as JSON, freely or held to `reply_schema`."""
        call = '{"name": a tool, "arguments": {...}}'
        stop = json.dumps({"name": STOP, "arguments": {}})
        if is_strict:
            call, stop = (f'{{"function": {each}}}' for each in (call, stop))
        return f"Answer with one JSON object, {call}. To stop: {stop}"

    def written_out(self, is_strict: bool) -> str:
        """`how_to_write`, with the definitions that a model needs to see once."""
        lines = map(json.dumps, self.functions(is_strict))
        return "\n".join(["Tools:", *lines, "", self.how_to_write(is_strict)])

    def prose_request(self) -> str | None:
        """What to add to the task if a whole completion, as plain text, is to be the action."""
        return "" if self.message_action("") else None

    def reply_schema(self) -> dict[str, Any]:
        """The strict schema of a whole reply. Its root can't be a union, so that is in a field."""
        parameters = {each["name"]: each["parameters"] for each in self.functions(is_strict=True)}
        parameters[STOP] = closed_object({})
        calls = [
            closed_object({"name": {"type": "string", "enum": [name]}, "arguments": arguments})
            for name, arguments in parameters.items()
        ]
        return closed_object({"function": {"anyOf": calls}})

    def message_action(self, text: str) -> ToolCall | None:
        """A plain message as a call of the reply tool. None if there is no such tool."""
        for tool in self.tools:
            if tool.reply_argument:
                sendable = text.encode(errors="replace").decode()
                return ToolCall(tool=tool.name, arguments={tool.reply_argument: sendable})
        return None

    def read_call(self, name: str, arguments: object, repair: bool) -> Call:
        """The action that a call stands for, or why it is refused."""
        mender = Mender(repair)
        try:
            tool = self._tool(name, mender)
            name = tool.name
            fields = mender.decoded(arguments)
            if not isinstance(fields, Mapping):
                known = ", ".join(tool.parameters.get("properties", ())) or "no fields"
                raise InvalidAction(f"arguments: use an object with {known}, not {quoted(fields)}")
            return Call(self._action(tool, fields, mender), None, (*mender.repairs,), name=name)
        except InvalidAction as error:
            return Call(None, str(error), (*mender.repairs,), name=name[:_MAX_NAME])

    def read_text(self, text: str, form: Form, repair: bool) -> Reply:
        """Reads a reply that has no `tool_calls`.

        JSON that names none of the tools may be part of an answer, so it stays text.
        """
        names = {tool.name for tool in self.tools}
        is_marked = bool(CALL_MARK.search(text)) or not names.isdisjoint(CALL_START.findall(text))
        found = written_calls(text)
        if form != "tools" and found and found[0].name == STOP:
            return Reply(text, source="text")
        is_meant = is_marked or (form in ("json", "schema") and not self.message_action(""))
        named = [each for each in found if each.name and (is_meant or each.name in names)]
        if not named and not is_marked and not (is_meant and found):
            if not text:
                return Reply(text, error=NO_ACTION)
            action = self.message_action(text)
            return Reply(text, (Call(action),) if action else (), source="message")
        if form == "tools" and not repair:
            return Reply(text, error="the call was written as text: make a tool call")
        faults = [each.fault for each in found if each.fault]
        if faults or not named:
            return Reply(text, error=faults[0] if faults else NO_ACTION)
        calls = (
            self._read_written(each.name or "", each.arguments, form, repair) for each in named
        )
        return Reply(text, tuple(calls), source="text")

    def _tool(self, name: str, mender: Mender) -> Tool:
        by_name = {tool.name: tool for tool in self.tools}
        tool = by_name.get(mender.name(name, by_name))
        if tool is None:
            known = ", ".join(list(by_name)[:_TOOLS_SHOWN])
            more = " and so on" if len(by_name) > _TOOLS_SHOWN else ""
            raise InvalidAction(f"unknown tool {quoted(name)}: use {known}{more}")
        return tool

    def _action(self, tool: Tool, fields: Mapping[str, Any], mender: Mender) -> Action:
        arguments = mender.fields(fields, tool.name, tool.parameters)
        return checked_action("tools", {"tool": tool.name, "arguments": arguments})

    def _read_written(self, name: str, arguments: object, form: Form, repair: bool) -> Call:
        tool = next((each for each in self.tools if each.name == name), None)
        if form == "schema" and tool:
            arguments = meant_arguments(arguments, inlined(tool.parameters))
        call = self.read_call(name, arguments, repair)
        return replace(call, repairs=("call_in_text", *call.repairs)) if form == "tools" else call


def _compilable(part: dict[str, Any]) -> dict[str, Any]:
    """Puts patterns and large bounds in words. The service still holds a call to them.

    llama.cpp compiles all tools into one grammar, and fails on a single `\\d` or long repetition.
    """
    notes = [
        note.format(part.pop(bound))
        for bound, note in _BOUNDS.items()
        if part.get(bound, 0) > _MAX_UNROLLED
    ]
    if "pattern" in part:
        notes.append(f"Pattern: {part.pop('pattern')}")
    if notes:
        part["description"] = " ".join([part.get("description", ""), *notes]).strip()
    return part
