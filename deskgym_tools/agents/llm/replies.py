"""Finds the action in a model's reply."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import BaseModel

from agent_client import Action, InvalidAction
from agent_client.tools import tool_action
from deskgym_tools.agents.llm.prompts import tool_name
from deskgym_tools.agents.player import Unparsed

_TAGS = "think|thinking|thought|reasoning"
_REASONING_START = re.compile(rf"\s*(<({_TAGS})>|\[THINK\])", re.IGNORECASE)
# A chat template may open the block itself, so that the reply holds its end alone.
_REASONING_END = re.compile(
    rf"</({_TAGS})>|\[/THINK\]|<\|channel\|>final<\|message\|>", re.IGNORECASE
)
_OBJECT_START = re.compile(r'\{\s*"')
_MAX_OBJECTS = 100
_DECODER = json.JSONDecoder(strict=False)  # Models put real line breaks in their strings.


class Function(BaseModel, extra="allow"):
    name: str | None = None
    arguments: Any = None


class ToolCall(BaseModel, extra="allow"):
    id: str | None = None
    function: Function = Function()


class Reply(BaseModel, extra="allow"):
    """A chat completion's message, with its choice's `finish_reason`."""

    content: str | list[dict[str, Any]] | None = None
    tool_calls: list[ToolCall] | None = None
    refusal: str | None = None
    finish_reason: str | None = None

    @property
    def text(self) -> str:
        """What it says after its reasoning."""
        said = self.content or ""
        if isinstance(said, list):
            said = "".join(str(part.get("text", "")) for part in said if part.get("type") == "text")
        if ends := list(_REASONING_END.finditer(said)):
            said = said[ends[-1].end() :]
        return "" if _REASONING_START.match(said) else said.strip()


def action_in(reply: Reply, family: str) -> Action:
    """Its first tool call, or else the JSON in its text. Raises `Unparsed`."""
    try:
        if reply.tool_calls:
            function = reply.tool_calls[0].function
            return tool_action(family, function.name or "", function.arguments)
        return _written_action(reply.text, family)
    except InvalidAction as error:
        if reply.finish_reason == "length":
            raise Unparsed("the reply was cut off at the token limit: be briefer") from None
        if reply.refusal or reply.finish_reason == "content_filter":
            raise Unparsed("the reply was a refusal, not an action") from None
        raise Unparsed(str(error)) from None


def _written_action(text: str, family: str) -> Action:
    actions: list[Action] = []
    fault = InvalidAction("the reply holds no action")
    for found in islice(_objects(text), _MAX_OBJECTS):
        if isinstance(found, InvalidAction):
            fault = found
            continue
        # A server that does not parse tool calls leaves them in the text.
        arguments = found.get("arguments", found.get("parameters"))
        is_call = "name" in found and arguments is not None
        call = (found["name"], arguments) if is_call else (tool_name(family), found)
        try:
            actions.append(tool_action(family, *call))
        except InvalidAction as error:
            fault = error
    if not actions:
        raise fault
    if any(action != actions[0] for action in actions):
        raise InvalidAction(f"the reply holds {len(actions)} actions: give one at a time")
    return actions[0]


def _objects(text: str) -> Iterator[dict[str, Any] | InvalidAction]:
    """The JSON objects in a text, fenced or not, and what is wrong with each broken one."""
    at = 0
    while start := _OBJECT_START.search(text, at):
        try:
            found, at = _DECODER.raw_decode(text, start.start())
            yield found
        except json.JSONDecodeError as error:
            at = max(error.pos, start.end())
            yield InvalidAction(f"the JSON is broken ({error.msg})")
        except (ValueError, RecursionError):
            at = len(text)
            yield InvalidAction("the JSON is too deep, or a number in it too long")
