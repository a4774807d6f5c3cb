"""Speaks OpenAI's Responses API for callers that know only chat completions.

OpenAI's newest models use tools while they reason only through that API. Nothing is stored on the
server, so each reply's reasoning comes encrypted, and goes back with the conversation.
"""

import json
import re
from collections.abc import Awaitable, Callable
from typing import Any

from deskgym.model_servers.content import MessageContent, for_chat_api
from deskgym.model_servers.dialects import Request, Response

CHAT_PATH, RESPONSES_PATH = "/chat/completions", "/responses"
OUTPUT_ITEMS = "output_items"
"""The field of a reply that holds its items as they came. Send it back in that message."""

Post = Callable[[str, Request], Awaitable[Response]]

_ASKS_FOR_IT = re.compile(r"v1/responses|\bresponses api\b", re.IGNORECASE)
_CANNOT_ENCRYPT = re.compile(r"encrypted content is not supported", re.IGNORECASE)
_FAILURE_STATUSES = {"server_error": 500, "rate_limit_exceeded": 429}


class Api:
    """Which of the two APIs a server is asked through. It changes over if the server says so."""

    def __init__(self, *, uses_responses: bool = False) -> None:
        self.uses_responses = uses_responses
        self._has_reasoning = True

    async def send(self, request: Request, post: Post) -> Response:
        """Takes the request of a chat completion, and gives a chat completion or an error."""
        if not self.uses_responses:
            response = await post(
                CHAT_PATH, request | {"messages": for_chat_api(request["messages"])}
            )
            if not _is_refused_with(response, _ASKS_FOR_IT):
                return response
            self.uses_responses = True
        body = _request(request)
        if self._has_reasoning:
            response = await post(
                RESPONSES_PATH, {"include": ["reasoning.encrypted_content"]} | body
            )
            if not _is_refused_with(response, _CANNOT_ENCRYPT):
                return _as_chat(response)
            self._has_reasoning = False
        return _as_chat(await post(RESPONSES_PATH, body))


def _is_refused_with(response: Response, wording: re.Pattern[str]) -> bool:
    return response.kind in ("rejected", "setup") and bool(wording.search(response.body))


def _request(chat: Request) -> Request:
    """A field that both APIs have, or that is unknown here, goes as it is."""
    body: Request = {"store": False, **chat}
    body["input"] = [item for message in body.pop("messages") for item in _items(message)]
    for name in ("max_tokens", "max_completion_tokens"):
        if name in body:
            body["max_output_tokens"] = body.pop(name)
    if "tools" in body:
        # Here a tool is strict unless it says otherwise, which would make every argument required.
        functions = [each["function"] for each in body["tools"]]
        body["tools"] = [{"type": "function", "strict": False} | each for each in functions]
    if "reasoning_effort" in body:
        body["reasoning"] = body.get("reasoning", {}) | {"effort": body.pop("reasoning_effort")}
    if "verbosity" in body:
        body["text"] = body.get("text", {}) | {"verbosity": body.pop("verbosity")}
    if "response_format" in body:
        wanted = dict(body.pop("response_format"))
        wanted |= wanted.pop("json_schema", {})
        body["text"] = body.get("text", {}) | {"format": wanted}
    return body


def _items(message: Request) -> list[Request]:
    if message["role"] == "tool":
        call_id, output = message["tool_call_id"], _input(message["content"])
        return [{"type": "function_call_output", "call_id": call_id, "output": output}]
    calls = {
        each["id"]: {"type": "function_call", "call_id": each["id"], **each["function"]}
        for each in message.get("tool_calls", ())
    }
    if OUTPUT_ITEMS not in message:
        is_silent = calls and not message["content"]
        said = {"type": "message", "role": message["role"], "content": _input(message["content"])}
        return [*calls.values()] if is_silent else [said, *calls.values()]
    # The caller may have repaired a call or left it untried, so its version of the calls counts.
    items = []
    for item in message[OUTPUT_ITEMS]:
        if item["type"] != "function_call":
            items.append(item)
        elif item["call_id"] in calls:
            items.append(item | calls.pop(item["call_id"]))
    while items and items[-1]["type"] == "reasoning":  # It is refused if nothing follows it.
        items.pop()
    return [*items, *calls.values()]


def _input(content: MessageContent) -> MessageContent:
    if not isinstance(content, list):
        return content
    return [
        {"type": "input_image", "image_url": part["image_url"]["url"], "detail": "auto"}
        if part["type"] == "image_url"
        else part | {"type": "input_text"}
        for part in content
    ]


def _as_chat(response: Response) -> Response:
    """An error, or a body that is no response, stays as it is for the caller to name."""
    if response.kind:
        return response
    try:
        made = json.loads(response.body)
        if made.get("error"):
            return Response(_FAILURE_STATUSES.get(made["error"].get("code"), 400), response.body)
        choice = {"message": reply_message(made["output"]), "finish_reason": finish_reason(made)}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return response
    return Response(200, json.dumps({"choices": [choice], "usage": made.get("usage")}))


def reply_message(items: list[Request]) -> Request:
    """A response's `output` items as the message of a chat completion."""

    def of_type(name: str) -> list[Request]:
        return [item for item in items if item["type"] == name]

    parts = [part for item in of_type("message") for part in item["content"]]
    reasoning = of_type("reasoning")
    thoughts = [part for item in reasoning for part in item.get("content") or item["summary"]]
    message: dict[str, Any] = {
        "role": "assistant",
        "content": "\n\n".join(part["text"] for part in parts if part["type"] == "output_text"),
        "refusal": "".join(part["refusal"] for part in parts if part["type"] == "refusal") or None,
        "reasoning": "\n\n".join(part["text"] for part in thoughts) or None,
    }
    if calls := of_type("function_call"):
        message["tool_calls"] = [
            {
                "id": call["call_id"],
                "type": "function",
                "function": {"name": call["name"], "arguments": call["arguments"]},
            }
            for call in calls
        ]
    # An item with only an id refers to the server's store, in which it is not.
    if all(item.get("encrypted_content") or item.get("content") for item in reasoning):
        message[OUTPUT_ITEMS] = items
    return message


def finish_reason(made: Request) -> str:
    """Why a response ended, in the words of a chat completion."""
    if made.get("status") == "incomplete":
        reason = (made.get("incomplete_details") or {}).get("reason")
        return "content_filter" if reason == "content_filter" else "length"
    return "stop" if made.get("status") in ("completed", None) else "error"
