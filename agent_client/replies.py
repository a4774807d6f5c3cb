"""The one reader of a model's replies: what it said, and which calls it made."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from agent_client.offers import OfFamily, offer_of
from agent_client.offers.calls import Call, Form, Reply
from agent_client.offers.offer import Offer
from deskgym.model_servers.reasoning import said

__all__ = ["Form", "Reply", "read_reply"]

Message = str | Mapping[str, Any] | BaseModel | Sequence[Mapping[str, Any]]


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
            repair. With "json" it is expected. "schema" is "json" in the strict form that
            `--reply-format schema` asks for. "prose" is "json", but a life action may also be plain
            text, with `emotional_mode: ...` as its first line.
        repair: Whether to put right what servers do to a call.

    Returns:
        Its text without reasoning, and its calls or why it is refused. With neither, the model
        has stopped.
    """
    fields = _fields(message)
    text = said(fields.get("content"))
    finish_reason = finish_reason or fields.get("finish_reason")
    if finish_reason == "length":
        return Reply(text, error="the reply was cut off at the token limit: be briefer")
    offer = offer_of(scenario)
    if made := fields.get("tool_calls"):
        taken = made[: offer.calls_per_reply]
        return Reply(text, tuple(_made(offer, call, repair) for call in taken))
    if fields.get("refusal") or finish_reason == "content_filter":
        return Reply(text, error="the reply was a refusal, not an action")
    return offer.read_text(text, form, repair)


def _fields(message: Message) -> Mapping[str, Any]:
    if isinstance(message, str):
        return {"content": message}
    if isinstance(message, BaseModel):
        return message.model_dump(warnings=False)
    if isinstance(message, Mapping):
        return message
    return _fields(message[-1]) if message else {}


def _made(offer: Offer, call: Mapping[str, Any], repair: bool) -> Call:
    function = call.get("function") or call
    read = offer.read_call(str(function.get("name") or ""), function.get("arguments"), repair)
    return replace(read, id=call.get("id") or None)
