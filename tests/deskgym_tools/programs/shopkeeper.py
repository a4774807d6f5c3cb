"""A model for `MockModel` that plays shop/refunds well, in both APIs, streamed or not.

Its token ids are the bytes of what it writes, and it gives them as vLLM does.
"""

import json
import re

USAGE = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
PROMPT_TOKEN_IDS = [1, 2, 3]


def shopkeeper(request):
    name, text = _next_move(request)
    if "input" in request:
        return _response(request, name, text)
    return _chunks(request, name, text) if request.get("stream") else _whole(request, name, text)


def events(*each):
    body = "".join(f"data: {e if isinstance(e, str) else json.dumps(e)}\n\n" for e in each)
    return 200, {"content-type": "text/event-stream"}, body


def _next_move(request):
    """A tool's name with its arguments, or None with a message."""
    seen = json.dumps(request.get("messages") or request["input"])
    names = [tool.get("function", tool)["name"] for tool in request.get("tools", ())]
    named = {re.sub("^desk_", "", name): name for name in names}
    if not named or "Closed." in seen:
        return None, "All done."
    if order := re.search(r"(\d+) cents, (\d+) days", seen):
        return named["settle"], json.dumps({"cents": int(order[1]) * (int(order[2]) <= 30)})
    return named["look_up"], json.dumps({"order_id": re.search(r"Order (o\d+)", seen)[1]})


def _tokens(request, text):
    tokens = {"token_ids": list(text.encode())} if request.get("return_token_ids") else {}
    if request.get("logprobs"):
        each = [{"token": c, "logprob": -ord(c) / 128, "top_logprobs": []} for c in text]
        tokens["logprobs"] = {"content": each}
    return tokens


def _completion(request, choice, **fields):
    heading = {"id": "c", "object": "chat.completion", "created": 1, "model": request["model"]}
    return heading | {"choices": [{"index": 0, **choice}]} | fields


def _call(request, name, arguments):
    function = {"name": name, "arguments": arguments}
    return {"id": f"call{len(request['messages'])}", "type": "function", "function": function}


def _whole(request, name, text):
    message = {"tool_calls": [_call(request, name, text)]} if name else {"content": text}
    choice = {
        "message": {"role": "assistant", **message},
        "finish_reason": "tool_calls" if name else "stop",
        **_tokens(request, text),
    }
    whole = _completion(request, choice, usage=USAGE, prompt_token_ids=PROMPT_TOKEN_IDS)
    return 200, {}, json.dumps(whole)


def _chunks(request, name, text):
    opening = {"role": "assistant"}
    if name:
        opening["tool_calls"] = [{"index": 0, **_call(request, name, "")}]
    chunks = [_completion(request, {"delta": opening}, prompt_token_ids=PROMPT_TOKEN_IDS)]
    for piece in re.findall(".{1,4}", text):
        arguments = {"tool_calls": [{"index": 0, "function": {"arguments": piece}}]}
        delta = arguments if name else {"content": piece}
        chunks.append(_completion(request, {"delta": delta, **_tokens(request, piece)}))
    ending = {"delta": {}, "finish_reason": "tool_calls" if name else "stop"}
    chunks += [_completion(request, ending), _completion(request, {}, choices=[], usage=USAGE)]
    return events(*chunks, "[DONE]")


def _response(request, name, text):
    number = len(request["input"])
    item = {"type": "function_call", "call_id": f"call{number}", "name": name, "arguments": text}
    if not name:
        logprobs = [{"token": text, "logprob": -0.5, "bytes": [], "top_logprobs": []}]
        part = {"type": "output_text", "text": text, "annotations": [], "logprobs": logprobs}
        item = {"type": "message", "role": "assistant", "content": [part]}
    usage = {
        "input_tokens": 100,
        "input_tokens_details": {"cached_tokens": 0},
        "output_tokens": 10,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": 110,
    }
    item |= {"id": f"item{number}", "status": "completed"}
    whole = {"id": "r", "object": "response", "status": "completed", "error": None}
    whole |= {"output": [item], "usage": usage}
    if request.get("stream"):
        begun = {"type": "response.created", "response": whole | {"output": []}}
        return events(begun, {"type": "response.completed", "response": whole})
    return 200, {}, json.dumps(whole)
