"""A typed family as one tool, whose parameters are the fields of its action."""

import inspect
import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from agent_client._repairs import Mender
from agent_client._written_calls import CALL_MARK, written_calls
from agent_client.families import ACTIONS, checked_action
from agent_client.models.base import Action
from agent_client.models.tools import Tool
from agent_client.offers.calls import NO_ACTION, Call, Form, Reply
from agent_client.offers.offer import Offer
from deskgym.actions import ToolCall
from deskgym.schemas import arms, inlined

_FENCED = re.compile(r"\A```\w*\n(.*)```\Z", re.DOTALL)
_MODE_LINE = re.compile(r"\W{0,4}(?:emotional[_ ])?mode\W{1,8}(\w+(?: \w+)?)[^\w\n]*\n", re.I)


class TypedOffer(Offer):
    """Each reply must call the one tool once. So in JSON, a reply is just the call's arguments."""

    shared_name: str
    tool_name: str
    not_free_text: tuple[str, ...] = ()
    """The strings of an action in which "None" can only mean that there is none."""
    calls_per_reply = 1

    def __init__(self) -> None:
        super().__init__((_tool_of(self.shared_name, self.tool_name),))

    def how_to_call(self) -> str:
        """Asks for one call of the family's tool."""
        return f"Answer with one call of {self.tool_name}."

    def how_to_write(self, is_strict: bool) -> str:
        """Asks for the action alone as JSON, whether or not a schema holds the model to it."""
        return "Answer with one JSON object: your next action."

    def written_out(self, is_strict: bool) -> str:
        """`how_to_write`, with the action's schema."""
        schema = self.functions(is_strict)[0]["parameters"]
        return f"{self.how_to_write(is_strict)} Its JSON Schema:\n{json.dumps(schema)}"

    def reply_schema(self) -> dict[str, Any]:
        """The strict schema of the action."""
        return dict(self.functions(is_strict=True)[0]["parameters"])

    def read_text(self, text: str, form: Form, repair: bool) -> Reply:
        """Finds the one action in a reply's text. A reply with two different ones is refused."""
        if form == "tools" and not repair:
            return Reply(text, error=NO_ACTION)
        calls: list[Call] = []
        fault = NO_ACTION
        for found in written_calls(text):
            if found.fault:
                fault = found.fault
            elif found.name or found.arguments:
                name = found.name or self.tool_name
                call = self._read_written(name, found.arguments, form, repair)
                fault = call.error or fault
                calls += [call] if call.action else []
        if any(call.action != calls[0].action for call in calls):
            return Reply(text, error=f"the reply holds {len(calls)} actions: give one at a time")
        return Reply(text, (calls[0],), source="text") if calls else Reply(text, error=fault)

    def _action(self, tool: Tool, fields: Mapping[str, Any], mender: Mender) -> Action:
        given = {field: value for field, value in fields.items() if value is not None}
        mended = mender.fields(given, tool.name, tool.parameters, self.not_free_text)
        return checked_action(self.shared_name, mended)


class _Inbox(TypedOffer):
    shared_name = "inbox"
    tool_name = "handle_email"


class _Tasks(TypedOffer):
    shared_name = "tasks"
    tool_name = "use_task_list"
    not_free_text = ("deadline",)


class _Life(TypedOffer):
    """Its action is mostly what is said, so a model may also write it as plain text."""

    shared_name = "life"
    tool_name = "respond"

    def prose_request(self) -> str:
        return "Write `emotional_mode: <your mode>` on the first line, and then what you say."

    def read_text(self, text: str, form: Form, repair: bool) -> Reply:
        spoken = _FENCED.sub(r"\1", text).strip()
        if form != "prose" or not spoken or spoken.startswith("{") or CALL_MARK.search(spoken):
            return super().read_text(text, form, repair)
        fields = {"content": spoken}
        if line := _MODE_LINE.match(spoken):
            mode = line[1].replace(" ", "_")
            fields = {"emotional_mode": mode, "content": spoken[line.end() :].strip()}
        return Reply(text, (self.read_call(self.tool_name, fields, True),), source="message")


TYPED_OFFERS: dict[str, type[TypedOffer]] = {"inbox": _Inbox, "tasks": _Tasks, "life": _Life}


def as_tool_call(action: Action) -> ToolCall:
    """The call that stands for an `action` of any family. A `ToolCall` is given back as it is."""
    if isinstance(action, ToolCall):
        return action
    family = next(name for name in TYPED_OFFERS if isinstance(action, ACTIONS[name]))
    arguments = action.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    return ToolCall(tool=TYPED_OFFERS[family].tool_name, arguments=arguments)


@cache
def _tool_of(family: str, name: str) -> Tool:
    parameters = _plain(inlined(ACTIONS[family].model_json_schema()))
    description = parameters.pop("description")
    return Tool(name=name, description=description, parameters=parameters)


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    """The part of JSON Schema that every chat template and model server understands.

    Size limits are left to the error messages: servers that compile a schema into a grammar
    unroll them.
    """
    (schema,) = (arm for arm in arms(schema) if arm["type"] != "null")  # Null means left out.
    kept = ("type", "enum", "default", "required")
    plain = {key: schema[key] for key in kept if schema.get(key) is not None}
    if "description" in schema:
        plain["description"] = inspect.cleandoc(schema["description"]).replace("\n", " ")
    if "items" in schema:
        plain["items"] = _plain(schema["items"])
    if "properties" in schema:
        plain["properties"] = {name: _plain(field) for name, field in schema["properties"].items()}
        plain["additionalProperties"] = False
    return plain
