"""What an OpenAI-compatible server means by an error, and what it wants of a request.

The LLM agent and the judge share this. The wordings are those of vLLM, SGLang, Ollama, llama.cpp
and the hosted services.
"""

import json
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, Literal, NamedTuple

from deskgym.errors import quoted

Request = dict[str, Any]
Kind = Literal["passing", "setup", "filtered", "overflow", "bad_output", "rejected"]

REASONING_FIELDS = ("reasoning_content", "reasoning", "reasoning_details")

# The server's parser choked on what the model wrote. Its error may quote that, so it comes first.
_BAD_OUTPUT = re.compile(
    r"tool_use_failed|output_parse_failed|json_validate_failed|tool call validation failed"
    r"|failed to parse (input|tool call|xml)|error parsing tool call|tool call parsing failed"
    r"|xml syntax error|expected element type|does not match the expected \S+ format"
    r"|remaining in message header|while expecting start token|HarmonyError",
    re.IGNORECASE,
)
_OVERFLOW = re.compile(
    r"context[ _]?(length|size|window)|maximum (context|model|prompt|allowed) length|max_model_len"
    r"|(prompt|input)( \(\d+ tokens\))? is too long|reduce the length|`inputs` (tokens|must have)"
    r"|input token count|tokens must be at least 1, got (-\d|0)",
    re.IGNORECASE,
)
# llama.cpp's slots share one cache, and it fails every request in flight when that is full.
_CACHE_FULL = re.compile(r"context size has been exceeded", re.IGNORECASE)
_FILTERED = re.compile(
    r"moderation|was flagged|content[_ ](filter|policy|management policy|exists risk)"
    r"|invalid_prompt|data_inspection_failed|guardrail|prohibited_content",
    re.IGNORECASE,
)
_MAX_RETRY_AFTER = 600.0


class Failure(NamedTuple):
    """An answer that is no completion."""

    status: int
    body: str

    @property
    def kind(self) -> Kind:
        """`setup` fails every request. `rejected` may, or may be about this one alone."""
        status, body = self
        if status in (401, 402, 404, 407) or status < 400:
            return "setup"
        if status == 429:
            return "setup" if "insufficient_quota" in body else "passing"
        if status >= 500 and _CACHE_FULL.search(body):
            return "passing"
        if _BAD_OUTPUT.search(body):
            return "bad_output"
        if status < 500 and _FILTERED.search(body):
            return "filtered"
        if _OVERFLOW.search(body):
            return "overflow"
        return "passing" if status in (408, 409) or status >= 500 else "rejected"

    def told(self, api_key: str | None) -> str:
        """The status and the server's message. Servers quote a wrong key, so that is taken out."""
        message = self.body
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            fields = json.loads(message)
            error = fields.get("error") or fields
            message = error if isinstance(error, str) else str(error.get("message") or error)
            if detail := error.get("param") or (error.get("metadata") or {}).get("raw"):
                message += "" if str(detail) in message else f" ({detail})"
        if api_key and len(api_key) > len("none"):
            message = message.replace(api_key, "[key]")
        return f"HTTP {self.status}: {message[:400]!r}"


def failure_in(status: int, body: str) -> Failure | None:
    """Routers send 200 at once, and an upstream error in the body later."""
    if not 200 <= status < 300:
        return Failure(status, body)
    if '"error"' in body:
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            fields = json.loads(body)
            code = int(fields["error"]["code"])
            return Failure(code, body) if code >= 400 and not fields.get("choices") else None
    return None


def retry_after(headers: Mapping[str, str]) -> float:
    seconds = 0.0
    with suppress(ValueError):
        seconds = parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time()
    with suppress(ValueError):
        seconds = float(headers.get("retry-after", ""))
    with suppress(ValueError):
        seconds = float(headers.get("retry-after-ms", "")) / 1000
    return min(seconds, _MAX_RETRY_AFTER) if seconds > 0 else 0.0


def extra_body(text: str, *ours: str) -> Request:
    """A user's JSON object for every request. Raises `ValueError`, which says what is wrong."""
    try:
        body = json.loads(text.strip() or "{}")
        json.dumps(body, allow_nan=False, ensure_ascii=False).encode()  # It must be sendable too.
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise ValueError(f'use a JSON object, such as {{"top_p": 0.9}}, not {quoted(text)}')
    for name in ("messages", "model", "stream", *ours):
        if name in body:
            raise ValueError(f"leave out '{name}', which Deskgym sets itself")
    return body


def _renamed_limit(request: Request) -> Request:
    names = {"max_tokens": "max_completion_tokens"}
    return {names.get(name, name): value for name, value in request.items()}


def _no_temperature(request: Request) -> Request:
    return {name: value for name, value in request.items() if name != "temperature"}


def _no_system_role(request: Request) -> Request:
    first, *rest = request["messages"]
    if first["role"] != "system":
        return request
    joined = rest[0] | {"content": f"{first['content']}\n\n{rest[0]['content']}"}
    return request | {"messages": [joined, *rest[1:]]}


def _reasoning_on_every_turn(request: Request) -> Request:
    def filled(message: Request) -> Request:
        if message["role"] != "assistant" or message.get("reasoning_content"):
            return message
        return message | {"reasoning_content": message.get("reasoning") or " "}

    return request | {"messages": list(map(filled, request["messages"]))}


def _no_reasoning(request: Request) -> Request:
    def bare(message: Request) -> Request:
        return {name: value for name, value in message.items() if name not in REASONING_FIELDS}

    return request | {"messages": list(map(bare, request["messages"]))}


_REFUSED = r"(?=.*(unsupported|not support|not permitted|not allowed|unknown|unrecognized|extra_f))"
# A change, and the error that asks for it.
_CHANGES: dict[str, tuple[Callable[[Request], Request], str]] = {
    "max_completion_tokens": (_renamed_limit, r"(?!.*too large)(?=.*max_completion_tokens)"),
    "no_temperature": (_no_temperature, r"(?=.*temperature)"),
    "no_system_role": (_no_system_role, r"(?=.*(system role|'system'|developer instruction))"),
    "reasoning_filled_in": (
        _reasoning_on_every_turn,
        r"(?=.*reasoning_content)(?=.*(missing|passed back|required))",
    ),
    "no_reasoning": (_no_reasoning, rf"{_REFUSED}(?=.*reasoning(?!_effort))"),
}


class Demands:
    """The changes to a request that one server has asked for, by refusing it as it was."""

    def __init__(self, *, keep_temperature: bool) -> None:
        self._possible = [n for n in _CHANGES if not (keep_temperature and n == "no_temperature")]
        self._known: list[str] = []

    def met(self, request: Request) -> tuple[Request, list[str]]:
        """The request as the server wants it, and the name of each change that this took."""
        made = []
        for name in self._known:
            if (changed := _CHANGES[name][0](request)) != request:
                request = changed
                made.append(name)
        return request, made

    def learn(self, sent: Request, made: list[str], failure: Failure) -> bool:
        """Whether the failure asks for a change that `sent` lacked, so that to resend can help."""
        if failure.kind != "rejected":
            return False
        for name in self._possible:
            change, asks = _CHANGES[name]
            is_asked = re.match(asks, failure.body[:4000], re.IGNORECASE | re.DOTALL)
            if is_asked and name not in made and change(sent) != sent:
                self._known += [name] * (name not in self._known)
                return True
        return False
