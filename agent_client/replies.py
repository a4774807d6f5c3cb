"""The one reader of a model's replies: what it said, and which calls it made."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal

from pydantic import BaseModel

from agent_client._prompts import STOP
from agent_client._written_calls import CALL_MARK, CALL_START, written_calls
from agent_client.tools import Call, OfFamily, Repair, _offer, message_action, read_call
from deskgym.model_servers.reasoning import said

__all__ = ["Reply", "read_reply"]

Form = Literal["tools", "json", "prose"]
Message = str | Mapping[str, Any] | BaseModel | Sequence[Mapping[str, Any]]

_MAX_WRITTEN = 200
_FENCED = re.compile(r"\A```\w*\n(.*)```\Z", re.DOTALL)
_MODE_LINE = re.compile(r"\W{0,4}(?:emotional[_ ])?mode\W{1,8}(\w+(?: \w+)?)[^\w\n]*\n", re.I)
_NO_ACTION = "the reply holds no action"


@dataclass(frozen=True)
class Reply:
    """A reply, as it was read. With no calls and no error, the model has stopped."""

    text: str
    """What it says, without its reasoning."""
    calls: tuple[Call, ...] = ()
    """To take in order. A typed family takes one step for each reply, so it has at most one."""
    error: str | None = None
    """Why the whole reply is refused, in words for the model. It then has no calls."""
    source: Literal["tool_calls", "text", "message"] = "tool_calls"
    """Where its calls stood: in `tool_calls`, written in its text, or as a plain message."""

    @property
    def repairs(self) -> tuple[Repair, ...]:
        return tuple(repair for call in self.calls for repair in call.repairs)


def read_reply(
    scenario: OfFamily,
    message: Message,
    *,
    finish_reason: str | None = None,
    form: Form = "tools",
    repair: bool = True,
) -> Reply:
    """Reads a reply without taking its calls. `agent_client.tools.take_call` takes each.

    Args:
        scenario: As for `tool_definitions`.
        message: Raw text, a chat message (a mapping or an SDK's object), or messages, of which
            the last is read.
        finish_reason: With "length", the reply was cut off, and is refused.
        form: What the model was asked for. With "tools", to read a call from its text is a
            repair. With "json" it is expected. "prose" is "json", but a life action may also be
            plain text, with `emotional_mode: ...` as its first line.
        repair: Whether to put right what servers do to a call.
    """
    fields = _fields(message)
    text = said(fields.get("content"))
    finish_reason = finish_reason or fields.get("finish_reason")
    if finish_reason == "length":
        return Reply(text, error="the reply was cut off at the token limit: be briefer")
    family, _ = _offer(scenario)
    if made := fields.get("tool_calls"):
        taken = made if family == "tools" else made[:1]
        return Reply(text, tuple(_made(scenario, call, repair) for call in taken))
    if fields.get("refusal") or finish_reason == "content_filter":
        return Reply(text, error="the reply was a refusal, not an action")
    if family == "tools":
        return _of_tools(scenario, text, form, repair)
    if family == "life" and form == "prose" and (spoken := _spoken(text)) is not None:
        return Reply(text, (read_call(scenario, "respond", spoken),), source="message")
    if form == "tools" and not repair:
        return Reply(text, error=_NO_ACTION)
    return _of_typed(scenario, text, form, repair)


def _fields(message: Message) -> Mapping[str, Any]:
    if isinstance(message, str):
        return {"content": message}
    if isinstance(message, BaseModel):
        return message.model_dump(warnings=False)
    if isinstance(message, Mapping):
        return message
    return _fields(message[-1]) if message else {}


def _made(scenario: OfFamily, call: Mapping[str, Any], repair: bool) -> Call:
    function = call.get("function") or call
    read = read_call(scenario, function.get("name") or "", function.get("arguments"), repair=repair)
    return replace(read, id=call.get("id") or None)


def _written(scenario: OfFamily, name: str, arguments: Any, form: Form, repair: bool) -> Call:
    call = read_call(scenario, name, arguments, repair=repair)
    return replace(call, repairs=("call_in_text", *call.repairs)) if form == "tools" else call


def _of_tools(scenario: OfFamily, text: str, form: Form, repair: bool) -> Reply:
    """JSON that names none of the tools may be part of an answer, so it stays text."""
    names = {tool.name for tool in _offer(scenario)[1]}
    is_marked = bool(CALL_MARK.search(text)) or not names.isdisjoint(CALL_START.findall(text))
    found = list(islice(written_calls(text), _MAX_WRITTEN))
    if form != "tools" and found and found[0].name == STOP:
        return Reply(text, source="text")
    is_meant = is_marked or (form == "json" and not message_action(scenario, ""))
    named = [each for each in found if each.name and (is_meant or each.name in names)]
    if not named and not is_marked and not (is_meant and found):
        if not text:
            return Reply(text, error=_NO_ACTION)
        action = message_action(scenario, text)
        return Reply(text, (Call(action),) if action else (), source="message")
    if form == "tools" and not repair:
        return Reply(text, error="the call was written as text: make a tool call")
    if fault := next((each.fault for each in found if each.fault), None if named else _NO_ACTION):
        return Reply(text, error=fault)
    calls = (_written(scenario, each.name or "", each.arguments, form, repair) for each in named)
    return Reply(text, tuple(calls), source="text")


def _of_typed(scenario: OfFamily, text: str, form: Form, repair: bool) -> Reply:
    (tool,) = _offer(scenario)[1]
    calls: list[Call] = []
    fault = _NO_ACTION
    for found in islice(written_calls(text), _MAX_WRITTEN):
        if found.fault:
            fault = found.fault
        elif found.name or found.arguments:
            call = _written(scenario, found.name or tool.name, found.arguments, form, repair)
            fault = call.error or fault
            calls += [call] if call.action else []
    if any(call.action != calls[0].action for call in calls):
        calls, fault = [], f"the reply holds {len(calls)} actions: give one at a time"
    return Reply(text, (calls[0],), source="text") if calls else Reply(text, error=fault)


def _spoken(text: str) -> dict[str, str] | None:
    text = _FENCED.sub(r"\1", text).strip()
    if not text or text.startswith("{") or CALL_MARK.search(text):
        return None
    if line := _MODE_LINE.match(text):
        return {"emotional_mode": line[1].replace(" ", "_"), "content": text[line.end() :].strip()}
    return {"content": text}
