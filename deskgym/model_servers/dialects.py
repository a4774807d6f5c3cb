"""What an OpenAI-compatible server means by an error, and what it wants of a request.

The LLM agent, the judge and `Model` share this. The wordings are those of vLLM, SGLang, Ollama,
llama.cpp and the hosted services.
"""

import json
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any, Literal
from urllib.parse import urlsplit

from deskgym.errors import quoted
from deskgym.model_servers.content import joined

Request = dict[str, Any]
Kind = Literal["passing", "setup", "filtered", "overflow", "bad_output", "rejected"]

REASONING_FIELDS = ("reasoning_content", "reasoning", "reasoning_details")
GAVE_UP = ("error", "abort", "insufficient_system_resource", "network_error")
"""The values of `finish_reason` with which a server breaks off through a fault of its own."""
CONTEXT_FULL = ("model_context_window_exceeded", "model_length")
"""The values of `finish_reason` for a reply that ran into the end of the context."""

# The server's parser choked on what the model wrote. Its error may quote that, so it comes first.
_BAD_OUTPUT = re.compile(
    r"tool_use_failed|output_parse_failed|json_validate_failed|tool call validation failed"
    r"|failed to parse (input|tool call|xml)|error parsing tool call|tool call parsing failed"
    r"|xml syntax error|expected element type|does not match the expected \S+ format"
    r"|remaining in message header|while expecting start token|HarmonyError",
    re.IGNORECASE,
)
_OVERFLOW = re.compile(
    r"context[ _]?(length|size|window)|maximum (context|model|prompt|allowed( input)?) length"
    r"|(prompt|input)( \(\d+ tokens\))? (is )?too long|reduce the length|max_model_len"
    r"|`inputs` (tokens|must have)|(input|prompt) token count"
    r"|tokens must be at least 1, got (-\d|0)"
    r"|range of input length|prompt exceeds max length|exceeded model token limit",
    re.IGNORECASE,
)
# llama.cpp's slots share one cache, and it fails every request in flight when that is full.
_CACHE_FULL = re.compile(r"context size has been exceeded", re.IGNORECASE)
# llama.cpp says this with a 500.
_NO_IMAGES = re.compile(r"image input is not supported", re.IGNORECASE)
_FILTERED = re.compile(
    r"moderation|was flagged|content[_ ](filter|policy|management policy|exists risk)"
    r"|invalid_prompt|data_inspection_failed|guardrail|prohibited_content",
    re.IGNORECASE,
)
_MAX_RETRY_AFTER = 600.0
# Gemini's `"retryDelay": "34s"`, and a message's "try again in 1m2.5s" or "retry after 9 seconds".
_DELAY = re.compile(
    r"(?:retryDelay\W{1,8}|(?:retry|try again) (?:in|after) )"
    r"(?:(?P<minutes>\d{1,4})m(?!s))?(?P<count>\d{1,9}(?:\.\d+)?) ?(?P<unit>ms|s)",
    re.IGNORECASE,
)


class Response:
    """What a server answered."""

    def __init__(self, status: int, body: str, headers: Mapping[str, str] | None = None) -> None:
        self.status = (status == 200 and _status_within(body)) or status
        self.body = body
        self._headers = headers or {}

    @cached_property
    def kind(self) -> Kind | None:
        """None if it is no error. `setup` fails every request, and `rejected` may."""
        status, body = self.status, self.body
        if 200 <= status < 300:
            return None
        if status in (401, 402, 404, 407) or status < 400:
            return "setup"
        if status == 429:
            return "setup" if "insufficient_quota" in body else "passing"
        if status >= 500 and _CACHE_FULL.search(body):
            return "passing"
        if _NO_IMAGES.search(body):
            return "rejected"
        if _BAD_OUTPUT.search(body):
            return "bad_output"
        if status < 500 and _FILTERED.search(body):
            return "filtered"
        if _OVERFLOW.search(body):
            return "overflow"
        return "passing" if status in (408, 409) or status >= 500 else "rejected"

    def told(self, api_key: str | None) -> str:
        """The status and the server's `message`."""
        return f"HTTP {self.status}: {self.message(api_key)}"

    def message(self, api_key: str | None) -> str:
        """The start of the server's message. Servers quote a wrong key, so that is taken out."""
        message = self.body
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            fields = _error_fields(message)
            error = fields.get("error") or fields
            message = error if isinstance(error, str) else str(error.get("message") or error)
            if detail := error.get("param") or (error.get("metadata") or {}).get("raw"):
                message += "" if str(detail) in message else f" ({detail})"
        if api_key and len(api_key) > len("none"):
            message = message.replace(api_key, "[key]")
        return repr(message[:400])

    def retry_after(self) -> float:
        """The seconds that the server asks for, in a header or else in the body."""
        given = self._headers.get("retry-after", "")
        seconds = max(map(_seconds, _DELAY.finditer(self.body)), default=0.0)
        with suppress(ValueError):
            seconds = parsedate_to_datetime(given).timestamp() - time.time()
        with suppress(ValueError):
            seconds = float(given)
        with suppress(ValueError):
            seconds = float(self._headers.get("retry-after-ms", "")) / 1000
        return min(seconds, _MAX_RETRY_AFTER) if seconds > 0 else 0.0


def _seconds(delay: re.Match[str]) -> float:
    unit = 0.001 if delay["unit"].lower() == "ms" else 1
    return 60 * int(delay["minutes"] or 0) + unit * float(delay["count"])


def _error_fields(body: str) -> Any:
    """Gemini puts its error in a list."""
    fields = json.loads(body)
    return fields[0] if isinstance(fields, list) and fields else fields


def _status_within(body: str) -> int | None:
    """Routers send 200 at once, and an upstream error in the body later. MiniMax always does."""
    if '"error"' not in body and '"base_resp"' not in body:
        return None
    with suppress(ValueError, AttributeError, RecursionError):
        fields = _error_fields(body)
        if fields.get("choices") or "output" in fields:
            return None
        error = fields.get("error")
        code = str(error.get("code")) if isinstance(error, dict) else ""
        if re.fullmatch(r"[45]\d\d", code):
            return int(code)
        return 400 if _OVERFLOW.search(body) else None
    return None


def is_server_url(text: str) -> bool:
    """Whether the text is an HTTP or HTTPS URL with a host, and a port that can be used."""
    try:
        url = urlsplit(text)
        is_whole = url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        return False
    return is_whole and text.isprintable() and " " not in text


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
    if not rest or rest[0]["role"] != "user":
        return request | {"messages": [first | {"role": "user"}, *rest]}
    both = rest[0] | {"content": joined(first["content"], rest[0]["content"])}
    return request | {"messages": [both, *rest[1:]]}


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


# A change, and the error that asks for it.
_CHANGES: dict[str, tuple[Callable[[Request], Request], str]] = {
    "max_completion_tokens": (_renamed_limit, r"(?!.*too large)(?=.*max_completion_tokens)"),
    "no_temperature": (_no_temperature, r"(?=.*temperature)"),
    "no_system_role": (_no_system_role, r"(?=.*(system role|'system'|developer instruction))"),
    "reasoning_filled_in": (
        _reasoning_on_every_turn,
        r"(?=.*reasoning_content)(?=.*(missing|passed back|required))",
    ),
    "no_reasoning": (_no_reasoning, r"(?!.*(missing|passed back))(?=.*reasoning(?!_effort))"),
}


class Demands:
    """The changes to a request that one server has asked for, by refusing it as it was."""

    def __init__(self, *, keep_temperature: bool) -> None:
        self._possible = [n for n in _CHANGES if not (keep_temperature and n == "no_temperature")]
        self._known: set[str] = set()

    async def send(
        self, request: Request, post: Callable[[Request], Awaitable[Response]]
    ) -> tuple[Response, list[str]]:
        """The last response, and the changes that were made. Those that helped are kept."""
        made: list[str] = []
        wanted = set(self._known)
        response = None
        while True:
            count = len(made)
            for name in self._possible:
                if name in wanted and name not in made:
                    changed = _CHANGES[name][0](request)
                    made += [name] * (changed != request)
                    request = changed
            if response and len(made) == count:
                return response, made
            response = await post(request)
            if response.kind is None:
                self._known.update(made)
            if response.kind != "rejected":
                return response, made
            body = response.body[:4000]
            wanted = {n for n, (_, asks) in _CHANGES.items() if re.match(asks, body, re.I | re.S)}
