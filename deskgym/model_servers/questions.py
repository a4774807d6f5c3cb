"""The two things that an environment can ask of a model: its next message, and a verdict."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel, ValidationError

from deskgym.errors import quoted
from deskgym.images import has_image
from deskgym.model_servers.client import Garbled, Question
from deskgym.model_servers.content import Message, content_of, joined
from deskgym.model_servers.loose_json import unfenced
from deskgym.model_servers.strict import meant_arguments, response_format, strict_arguments
from deskgym.schemas import inlined

_PLAIN_CHAT = "Say hello."
_PLAIN_VERDICT = "This is only a test of the format. Answer briefly, with any fitting values."


def sendable(messages: Sequence[Mapping[str, Any]]) -> list[Message]:
    """A copy of an author's messages, with each `Image` as model servers take it.

    Raises:
        TypeError: They are not a list of messages.
    """
    is_list = isinstance(messages, Sequence) and len(messages) > 0
    if not (is_list and all(_is_message(each) for each in messages)):
        raise TypeError('give a list of messages, such as [{"role": "user", "content": "Hello."}]')
    return [
        {**each, "content": content_of(each["content"])} if has_image(each["content"]) else {**each}
        for each in messages
    ]


def question(
    messages: list[Message], verdict: type[BaseModel] | None, temperature: float | None
) -> Question:
    """Asks for an instance of `verdict` as JSON or, without one, for a message.

    Raises:
        TypeError: The verdict's type has no named fields.
    """
    if verdict is None:
        return Question({"messages": messages, "temperature": temperature}, _spoken)
    schema = inlined(verdict.model_json_schema())
    if "properties" not in schema:
        raise TypeError(f"{verdict.__name__} must be a pydantic model with named fields")
    strict = strict_arguments(schema)
    request = {
        "messages": _with_format(messages, strict),
        "temperature": temperature,
        "response_format": response_format("verdict", strict),
    }
    return Question(request, partial(_verdict_text, verdict, schema))


def plain_like(asked: Question) -> Question:
    """A question with the same options, and none of the messages, which may hold an agent's words.

    Any JSON passes as its verdict, since an author's validators may refuse made-up values.
    """
    wanted = asked.request.get("response_format")
    if wanted is None:
        messages = [{"role": "user", "content": _PLAIN_CHAT}]
        return Question(asked.request | {"messages": messages}, _spoken)
    schema = wanted["json_schema"]["schema"]
    messages = _with_format([{"role": "user", "content": _PLAIN_VERDICT}], schema)
    return Question(asked.request | {"messages": messages}, lambda text: json.dumps(_parsed(text)))


def _is_message(message: object) -> bool:
    return isinstance(message, Mapping) and "role" in message and "content" in message


def _with_format(messages: list[Message], schema: Mapping[str, Any]) -> list[Message]:
    """Most open servers hold a reply to `response_format` without showing it to the model."""
    request = f"Answer with one JSON object, and nothing else. Its schema: {json.dumps(schema)}"
    first, *rest = messages
    if first["role"] == "system":
        return [first | {"content": joined(first["content"], request)}, *rest]
    return [{"role": "system", "content": request}, *messages]


def _spoken(text: str) -> str:
    if not text:
        raise Garbled("said nothing")
    return text.encode(errors="replace").decode()  # A lone surrogate could not be stored.


def _parsed(text: str) -> object:
    """The whole answer must be JSON: an object that stands inside prose could be the agent's."""
    try:
        return json.loads(unfenced(text))
    except (ValueError, RecursionError):
        raise Garbled("gave an answer that is not JSON", quoted(text)) from None


def _verdict_text(verdict: type[BaseModel], schema: Mapping[str, Any], text: str) -> str:
    meant = json.dumps(meant_arguments(_parsed(text), schema))
    try:
        verdict.model_validate_json(meant)
    except ValidationError as error:
        raise Garbled.of(error, text) from None
    return meant
