"""Reads a model server's reply, whole or streamed, in either of OpenAI's two APIs."""

import json
from contextlib import suppress
from typing import Any

from deskgym.model_servers import responses
from deskgym.model_servers.dialects import GAVE_UP, Response
from deskgym_tools.agents.player import encodable

Fields = dict[str, Any]

_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
# A stream repeats these fields, where it sends other text in pieces.
_REPEATED = ("role", "id", "type", "name", "format", "finish_reason", "stop_reason", "matched_stop")
_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")


class Failed(Exception):
    """The server gave an error, or no whole reply. `response.kind` says whose fault that is."""

    def __init__(self, response: Response) -> None:
        super().__init__()
        self.response = response


def read_json(data: bytes) -> Any:
    """JSON's value, without lone surrogates, which no file could hold. Raises `ValueError`."""
    return json.loads(encodable(json.dumps(json.loads(data), ensure_ascii=False)))


def whole_reply(status: int, body: bytes) -> Fields:
    """The reply's message, with its `finish_reason`, `usage`, token ids and log-probabilities.

    Raises:
        Failed: The body is an error, or no reply.
    """
    response = Response(status, body.decode(errors="replace"))
    if response.kind:
        raise Failed(response)
    try:
        return _reply(read_json(body))
    except _MALFORMED:
        raise _fault(f"no reply of a model: {response.body}") from None


def streamed_reply(stream: bytes, is_abandoned: bool) -> Fields:
    """The same from server-sent events. If we stopped reading them, they need not be complete.

    Raises:
        Failed: The stream holds an error, or ends before the reply does.
    """
    whole: Fields = {}
    is_complete = False
    try:
        for line in stream.splitlines():
            name, _, data = line.partition(b":")
            if name != b"data" or not data.strip():
                continue
            if data.strip() == b"[DONE]":
                is_complete = True
                break
            with suppress(*[ValueError] if is_abandoned else []):  # Its last line may be cut.
                event = read_json(data)
                if event.get("type") in _LAST_EVENTS:
                    return _reply(event["response"])
                if event.get("error") or "error" in (event.get("type"), event.get("object")):
                    raise _error_in(event)
                _add_chunk(whole, event)
        reply = _reply(whole) if whole or not is_abandoned else {"role": "assistant"}
    except _MALFORMED:
        raise _fault("its stream held no whole reply") from None
    if not (is_complete or is_abandoned or "finish_reason" in reply):
        raise _fault("its stream ended in mid-reply")
    return reply


def _reply(made: Fields) -> Fields:
    if made.get("error"):
        raise _error_in(made)
    reply = _from_response(made) if "output" in made else _from_completion(made)
    if reply.get("finish_reason") in GAVE_UP:
        raise _fault(f"it gave up in mid-reply ({reply['finish_reason']})")
    reply = reply | {"role": "assistant", "usage": made.get("usage")}
    return {name: value for name, value in reply.items() if value is not None}


def _from_completion(made: Fields) -> Fields:
    """vLLM puts `prompt_token_ids` beside the choices, and SGLang in each choice."""
    first, *others = made["choices"]
    beside = {name: value for name, value in first.items() if name not in ("index", "message")}
    reply: Fields = {"prompt_token_ids": made.get("prompt_token_ids")} | beside | first["message"]
    return reply | {"other_choices": others or None}


def _from_response(made: Fields) -> Fields:
    items = made["output"]
    parts = [part for item in items if item["type"] == "message" for part in item["content"]]
    logprobs = [each for part in parts for each in part.get("logprobs") or ()]
    return responses.reply_message(items) | {
        responses.OUTPUT_ITEMS: items,
        "finish_reason": responses.finish_reason(made),
        "logprobs": {"content": logprobs} if logprobs else None,
    }


def _add_chunk(whole: Fields, chunk: Fields) -> None:
    """Adds a chunk of a chat completion to what has come of it."""
    for name in ("usage", "prompt_token_ids"):
        if chunk.get(name):
            whole[name] = chunk[name]
    for choice in chunk.get("choices") or ():
        delta = choice.pop("delta", None) or {}
        _add(whole, {"choices": [{"index": 0} | choice | {"message": delta}]})


def _add(whole: Fields, piece: Fields) -> None:
    """Texts and lists grow. An entry of a list goes on from the earlier one with its `index`."""
    for name, value in piece.items():
        held = whole.get(name)
        if held is None:
            whole[name] = value
        elif isinstance(value, dict):
            _add(held, value)
        elif isinstance(value, list):
            for entry in value:
                _add_entry(held, entry)
        elif isinstance(value, str) and name not in _REPEATED:
            whole[name] += value
        elif value:
            whole[name] = value


def _add_entry(entries: list[Any], entry: object) -> None:
    """Some servers give each of a reply's calls the index 0, so another id starts a new entry."""
    if isinstance(entry, dict) and "index" in entry:
        for earlier in reversed(entries):
            has_other_id = entry.get("id") and earlier.get("id") not in (None, "", entry["id"])
            if earlier.get("index") == entry["index"] and not has_other_id:
                _add(earlier, entry)
                return
    entries.append(entry)


def _error_in(fields: Fields) -> Failed:
    """An error that came under status 200 is the server's own fault, unless it says otherwise."""
    text = json.dumps({"error": fields.get("error") or fields})
    response = Response(200, text)
    return Failed(response if response.kind else Response(500, text))


def _fault(message: str) -> Failed:
    return Failed(Response(502, json.dumps({"error": message[:200]})))
