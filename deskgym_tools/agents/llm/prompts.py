"""The messages that put an episode to a model, in each reply format."""

import json
from functools import cache
from typing import Any

from agent_client.tools import tool_definitions
from deskgym_tools.agents.llm.settings import ReplyFormat

Message = dict[str, Any]


@cache
def tools(family: str) -> list[dict[str, Any]]:
    return tool_definitions(family)


def tool_name(family: str) -> str:
    return str(tools(family)[0]["function"]["name"])


def _schema(family: str) -> dict[str, Any]:
    return dict(tools(family)[0]["function"]["parameters"])


@cache
def request_fields(family: str, reply_format: ReplyFormat) -> dict[str, Any]:
    """What the format adds to a request."""
    if reply_format == "schema":
        schema = {"name": tool_name(family), "schema": _schema(family)}
        return {"response_format": {"type": "json_schema", "json_schema": schema}}
    return {"tools": tools(family)} if reply_format == "tools" else {}


def how_to_answer(family: str, reply_format: ReplyFormat) -> str:
    if reply_format == "tools":
        return f"Answer with one call of {tool_name(family)}."
    return "Answer with one JSON object: your next action."


def opening(
    family: str, reply_format: ReplyFormat, system_prompt: str, observation: str
) -> list[Message]:
    """The format goes with the observation, so that no system prompt can leave it out."""
    request = how_to_answer(family, reply_format)
    if reply_format != "tools":
        request += f" Its JSON Schema:\n{json.dumps(_schema(family))}"
    system = [{"role": "system", "content": system_prompt}] if system_prompt else []
    return [*system, {"role": "user", "content": f"{observation}\n\n{request}"}]


def tool_call(call_id: str, family: str, arguments: str, text: str = "") -> Message:
    function = {"name": tool_name(family), "arguments": arguments}
    call = {"id": call_id, "type": "function", "function": function}
    return {"role": "assistant", "content": text, "tool_calls": [call]}


def call_id(step: int) -> str:
    return f"call{step:05}"  # Mistral's template takes nine letters and digits, and nothing else.


def answer_to(reply: Message, text: str) -> Message:
    """The message that follows a reply."""
    if "tool_calls" in reply:
        return {"role": "tool", "tool_call_id": reply["tool_calls"][0]["id"], "content": text}
    return {"role": "user", "content": text}
