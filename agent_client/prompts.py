"""The messages that put an episode to a model. Evaluation, exports and trainers all show these."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from agent_client.models.base import Action
from agent_client.offers import OfFamily, offer_of
from agent_client.tools import as_tool_call, message_action, tool_definitions
from deskgym.actions import ToolCall
from deskgym.images import Content
from deskgym.model_servers.content import Message as Message
from deskgym.model_servers.content import content_of as content_of
from deskgym.model_servers.content import for_chat_api as for_chat_api
from deskgym.model_servers.content import joined
from deskgym.model_servers.content import text_of as text_of
from deskgym.model_servers.strict import response_format

ReplyFormat = Literal["tools", "json", "schema"]

SYSTEM_PROMPT = (
    "You are a careful assistant doing desk work. Read the instructions, then take one action at"
    " a time. After each action you are told what changed."
)


def request_fields(scenario: OfFamily, reply_format: ReplyFormat) -> dict[str, Any]:
    """What the format adds to a request."""
    if reply_format == "schema":
        return {"response_format": response_format("action", offer_of(scenario).reply_schema())}
    return {"tools": tool_definitions(scenario)} if reply_format == "tools" else {}


def how_to_answer(scenario: OfFamily, reply_format: ReplyFormat) -> str:
    """A reminder of the format, for a model whose reply was refused."""
    offer = offer_of(scenario)
    return (
        offer.how_to_call()
        if reply_format == "tools"
        else offer.how_to_write(reply_format == "schema")
    )


def opening(
    scenario: OfFamily,
    observation: Content,
    reply_format: ReplyFormat = "tools",
    system_prompt: str = SYSTEM_PROMPT,
) -> list[Message]:
    """The first messages of an episode.

    Args:
        scenario: An episode, or anything else from which `tool_definitions` knows the tools.
        observation: The first observation's `to_parts()`, or its text.
        reply_format: How the model is to answer. That goes into the user's message, so that no
            system prompt can leave it out.
        system_prompt: With "", there is no system message.
    """
    offer = offer_of(scenario)
    request = (
        offer.how_to_call()
        if reply_format == "tools"
        else offer.written_out(reply_format == "schema")
    )
    system = [{"role": "system", "content": system_prompt}] if system_prompt else []
    return [*system, {"role": "user", "content": joined(content_of(observation), request)}]


def calling(calls: Sequence[tuple[str, Action]], text: str = "") -> Message:
    """The assistant's message that makes these calls, each with its id."""
    made = []
    for given_id, action in calls:
        call = as_tool_call(action)
        arguments = json.dumps(call.arguments, ensure_ascii=False)
        function = {"name": call.tool, "arguments": arguments}
        made.append({"id": given_id, "type": "function", "function": function})
    return {"role": "assistant", "content": text, "tool_calls": made}


def demonstration(scenario: OfFamily, step: int, action: Action) -> Message:
    """What a model would send to take this action, in the `tools` format. Steps count from 1."""
    if isinstance(action, ToolCall) and action.is_finish:
        return {"role": "assistant", "content": "Done."}
    if isinstance(action, ToolCall) and len(action.arguments) == 1:
        (text,) = action.arguments.values()
        if isinstance(text, str) and text.strip() and action == message_action(scenario, text):
            return {"role": "assistant", "content": text}
    return calling([(call_id(step), action)])


def call_id(step: int) -> str:
    """An id for the call of that step, for a conversation in which no server gave one."""
    return f"call{step:05}"  # Mistral's template takes nine letters and digits, and nothing else.


def answer_to(reply: Message, result: Content, at: int = 0) -> Message:
    """The message that follows a reply, or its call number `at`.

    A result's pictures stay in this message. `for_chat_api` moves them for a server.
    """
    content = content_of(result)
    if reply.get("tool_calls"):
        return {"role": "tool", "tool_call_id": reply["tool_calls"][at]["id"], "content": content}
    return {"role": "user", "content": content}
