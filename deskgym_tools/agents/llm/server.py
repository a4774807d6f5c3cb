"""Requests to the model's server, and whose fault each kind of failure is."""

import asyncio
import json
import random
import sys
import time
from typing import Any, NamedTuple, Self

import openai

from deskgym.errors import SetupError
from deskgym.model_servers.dialects import CONTEXT_FULL, GAVE_UP, Demands, Request, Response
from deskgym.model_servers.proxies import Route
from deskgym.model_servers.responses import RESPONSES_PATH, Api
from deskgym_tools.agents.llm.completion import ChatMessage, Completion, Usage
from deskgym_tools.agents.llm.settings import OPENAI_URL, ModelAccess, ModelSettings
from deskgym_tools.agents.player import ContextOverflow, Outage, encodable

# The `finish_reason` of a reply that the server's own parser could not read, and did not pass on.
UNREADABLE = "server_could_not_parse"

_ADVICE = {
    401: "check the key (OPENAI_API_KEY or HF_TOKEN)",
    402: "check the account's credit",
    403: "check the key, and that it may use this model",
    404: "check the model's name (MODEL_NAME) and the URL (API_BASE_URL), which often ends in /v1",
    407: "check the proxy's password",
    429: "check the account's credit",
}
_OTHER_ADVICE = (
    "check the model's name and flags, or try --reply-format json if the server has no tool calls"
)
_OVERFLOW_ADVICE = "the first prompt must fit: lower --max-tokens, or serve a longer context"
_MAX_BACKOFF = 20.0


class Answer(NamedTuple):
    """A model's reply, with what its server said about it."""

    message: ChatMessage
    usage: Usage
    provider: object
    changes: list[str]
    """What the server wanted changed in the request."""


class _Transient(Exception):
    """A failure that may pass."""


class ModelServer:
    """All the episodes of a process share one, so that a rate limit pauses them all."""

    def __init__(self, settings: ModelSettings, access: ModelAccess) -> None:
        self._settings = settings
        self._access = access
        self._route = route = Route(settings.base_url)
        root = settings.base_url.removesuffix(RESPONSES_PATH)
        self._api = Api(uses_responses=root != settings.base_url)
        self._sdk = openai.AsyncOpenAI(
            api_key=access.api_key,
            base_url=root,
            max_retries=0,
            timeout=None,
            http_client=openai.DefaultAsyncHttpxClient(**route.options),
        )
        limit = "max_completion_tokens" if settings.base_url == OPENAI_URL else "max_tokens"
        options = {"temperature": settings.temperature, limit: settings.max_tokens}
        self._options: dict[str, Any] = {n: v for n, v in options.items() if v is not None}
        # A run records its temperature, so it must be the one that was used.
        self._demands = Demands(keep_temperature=True)
        self._paused_until = 0.0
        self._in_flight = 0
        self._has_answered = False
        self._has_warned = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._sdk.close()

    async def ask(self, request: Request) -> Answer:
        """Raises `ContextOverflow`, `Outage`, or `SetupError` if no request can ever succeed."""
        give_up_at, backoff = None, 0.25
        while True:
            while (pause := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            try:
                return await self._try(self._options | request)
            except _Transient as error:
                if not self._has_warned:  # Unsaid, a wrong URL would look like a slow model.
                    print(f"Retrying a request to the model: {error}", file=sys.stderr)
                    self._has_warned = True
                give_up_at = give_up_at or time.monotonic() + self._access.retry_seconds
                if (left := give_up_at - time.monotonic()) <= 0:
                    raise Outage("model_unavailable", str(error)) from None
            await asyncio.sleep(min(left, random.uniform(backoff / 2, backoff)))
            backoff = min(_MAX_BACKOFF, 2 * backoff)

    async def _try(self, request: Request) -> Answer:
        response, changes = await self._demands.send(request, self._send)
        if self._api.uses_responses and not self._settings.base_url.endswith(RESPONSES_PATH):
            changes.append("responses_api")
        is_first = all(message["role"] != "assistant" for message in request["messages"])
        if response.kind is None:
            completion = self._completion(response)
            message, usage = completion.choices[0].message, completion.usage or Usage()
            if message.finish_reason not in CONTEXT_FULL:
                return Answer(message, usage, completion.provider, changes)
            response = Response(400, f"the context window is full ({message.finish_reason})")
        if response.kind == "bad_output":
            self._has_answered = True
            told = {"error": response.told(self._access.api_key)}
            return Answer(ChatMessage(finish_reason=UNREADABLE, **told), Usage(), None, changes)
        if response.kind == "passing":
            self._paused_until = max(self._paused_until, time.monotonic() + response.retry_after())
            raise _Transient(self._told(response))
        raise await self._error_for(response, is_first)

    async def _send(self, request: Request) -> Response:
        whole = {"model": self._settings.model} | request | self._settings.extra_body
        return await self._api.send(whole, self._post)

    async def _post(self, path: str, body: Request) -> Response:
        settings, seconds = self._settings, self._access.request_seconds
        self._in_flight += 1
        try:
            async with asyncio.timeout(seconds):
                return Response(200, await self._sdk.post(path, body=body, cast_to=str))
        except TimeoutError:
            late = f"no reply{self._route.note} within {seconds:g} s (--model-timeout)"
            raise _Transient(late) from None
        except openai.APIConnectionError as error:
            place = settings.base_url + self._route.note
            raise _Transient(f"can't reach {place}: {error.__cause__!r}") from None
        except openai.APIStatusError as error:
            return Response(error.status_code, error.response.text, error.response.headers)
        finally:
            self._in_flight -= 1

    def _completion(self, response: Response) -> Completion:
        try:
            body = encodable(json.dumps(json.loads(response.body), ensure_ascii=False))
            completion = Completion.model_validate_json(body)
        except (ValueError, RecursionError):
            raise _Transient(f"no chat completion: {self._told(response)}") from None
        choice = completion.choices[0]
        if choice.finish_reason in GAVE_UP:
            raise _Transient(f"the server gave up in mid-reply ({choice.finish_reason})")
        self._has_answered |= choice.finish_reason not in CONTEXT_FULL
        choice.message.finish_reason = choice.finish_reason
        return completion

    async def _error_for(self, failure: Response, is_first: bool) -> Exception:
        """Before its first reply the model has done nothing, so no overflow is its fault."""
        kind, told = failure.kind, self._told(failure)
        if kind == "overflow" and not is_first:
            return ContextOverflow()
        if kind == "filtered" or (kind != "setup" and await self._answers_others()):
            return Outage("model_rejected", told)
        advice = _OVERFLOW_ADVICE if kind == "overflow" else _OTHER_ADVICE
        return SetupError(f"{told}: {_ADVICE.get(failure.status, advice)}")

    async def _answers_others(self) -> bool:
        """A refusal comes sooner than an answer, so the requests in flight are waited for."""
        while self._in_flight and not self._has_answered:
            await asyncio.sleep(0.05)
        return self._has_answered

    def _told(self, failure: Response) -> str:
        return f"the model's server{self._route.note} answered {failure.told(self._access.api_key)}"
