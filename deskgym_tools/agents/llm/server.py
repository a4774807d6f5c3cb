"""Requests to the model's server, and whose fault each kind of failure is."""

import asyncio
import json
import random
import re
import sys
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple, Self

import openai
from pydantic import BaseModel, Field

from deskgym.errors import SetupError
from deskgym_tools.agents.llm.prompts import Message
from deskgym_tools.agents.llm.replies import Reply
from deskgym_tools.agents.llm.settings import OPENAI_URL, ModelAccess, ModelSettings
from deskgym_tools.agents.player import ContextOverflow, Outage, encodable

_OVERFLOW = re.compile(
    r"context[ _](length|size|window)|maximum (context|model) length|max_model_len"
    r"|(prompt|input) is too long|reduce the length|`inputs` tokens|input token count",
    re.IGNORECASE,
)
# Some servers answer a broken tool call with an error. That is still the model's output.
_BROKEN_CALL = re.compile(r"tool_use_failed|failed to parse (input|tool call)", re.IGNORECASE)
_UNREADABLE = Reply(finish_reason="server_could_not_parse")
_STOPS_THE_RUN = {
    401: "check the key (OPENAI_API_KEY or HF_TOKEN)",
    402: "check the account's credit",
    403: "check the key, and that it may use this model",
    404: "check the model's name (MODEL_NAME) and the URL (API_BASE_URL), which often ends in /v1",
}
_MAX_BACKOFF = 20.0
_MAX_RETRY_AFTER = 600.0


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Choice(BaseModel):
    message: Reply
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class Answer(NamedTuple):
    reply: Reply
    input_tokens: int | None
    output_tokens: int | None


class _Transient(Exception):
    """A failure that may pass."""


class ModelServer:
    """All the episodes of a process share one, so that a rate limit pauses them all."""

    def __init__(self, settings: ModelSettings, access: ModelAccess) -> None:
        self._settings = settings
        self._access = access
        self._sdk = openai.AsyncOpenAI(
            api_key=access.api_key, base_url=settings.base_url, max_retries=0, timeout=None
        )
        limit = "max_completion_tokens" if settings.base_url == OPENAI_URL else "max_tokens"
        options = {"temperature": settings.temperature, limit: settings.max_tokens}
        self._options: dict[str, Any] = {n: v for n, v in options.items() if v is not None}
        self._paused_until = 0.0
        self._has_answered = False
        self._has_warned = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._sdk.close()

    async def ask(self, messages: list[Message], fields: dict[str, Any]) -> Answer:
        """Raises `ContextOverflow`, `Outage`, or `SetupError` if no request can ever succeed."""
        request = self._options | fields | {"messages": messages}
        give_up_at, backoff = None, 0.25
        while True:
            while (pause := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            try:
                return await self._send(request)
            except _Transient as error:
                if not self._has_warned:  # or a wrong URL would look like a slow model
                    self._has_warned = True
                    print(f"Retrying a request to the model: {error}", file=sys.stderr)
                give_up_at = give_up_at or time.monotonic() + self._access.retry_seconds
                if (left := give_up_at - time.monotonic()) <= 0:
                    raise Outage("model_unavailable", str(error)) from None
            await asyncio.sleep(min(left, random.uniform(backoff / 2, backoff)))
            backoff = min(_MAX_BACKOFF, 2 * backoff)

    async def _send(self, request: dict[str, Any]) -> Answer:
        settings, seconds = self._settings, self._access.request_seconds
        try:
            async with asyncio.timeout(seconds):
                response = await self._sdk.chat.completions.with_raw_response.create(
                    model=settings.model, extra_body=settings.extra_body, **request
                )
        except TimeoutError:
            raise _Transient(f"no reply within {seconds:g} s (--model-timeout)") from None
        except openai.APIConnectionError as error:
            raise _Transient(f"can't reach {settings.base_url}: {error.__cause__!r}") from None
        except openai.APIStatusError as error:
            return self._judge(error)
        try:
            body = encodable(json.dumps(json.loads(response.text), ensure_ascii=False))
            completion = _Completion.model_validate_json(body)
        except ValueError:
            raise _Transient(f"no chat completion: {self._excerpt(response.text)}") from None
        choice, usage = completion.choices[0], completion.usage or _Usage()
        if choice.finish_reason in ("error", "abort"):
            raise _Transient(f"the server gave up in mid-reply ({choice.finish_reason})")
        self._has_answered = True
        choice.message.finish_reason = choice.finish_reason
        return Answer(choice.message, usage.prompt_tokens, usage.completion_tokens)

    def _judge(self, error: openai.APIStatusError) -> Answer:
        status, body = error.status_code, error.response.text
        said = f"the model's server answered {status}: {self._excerpt(body)}"
        if status == 429 and "insufficient_quota" in body:
            status = 402
        if status in _STOPS_THE_RUN:
            raise SetupError(f"{said}: {_STOPS_THE_RUN[status]}")
        if status != 429 and _BROKEN_CALL.search(body):
            return Answer(_UNREADABLE, None, None)
        if status != 429 and _OVERFLOW.search(body):
            raise ContextOverflow
        if status in (408, 409, 429) or status >= 500:
            resume_at = time.monotonic() + _retry_after(error.response.headers)
            self._paused_until = max(self._paused_until, resume_at)
            raise _Transient(said)
        if self._has_answered or "content_filter" in body:
            raise Outage("model_rejected", said)
        raise SetupError(
            f"{said}: check the model's name and flags, or try --reply-format json if the server"
            " has no tool calls"
        )

    def _excerpt(self, body: str) -> str:
        """Servers quote a wrong key back, and it must not reach a log."""
        with suppress(ValueError, KeyError, TypeError):
            body = str(json.loads(body)["error"]["message"])
        if len(self._access.api_key) > len("none"):
            body = body.replace(self._access.api_key, "[key]")
        return repr(body[:300])


def _retry_after(headers: Any) -> float:
    seconds = 0.0
    with suppress(ValueError):
        seconds = parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time()
    with suppress(ValueError):
        seconds = float(headers.get("retry-after", ""))
    with suppress(ValueError):
        seconds = float(headers.get("retry-after-ms", "")) / 1000
    return min(seconds, _MAX_RETRY_AFTER) if seconds > 0 else 0.0
