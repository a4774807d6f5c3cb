"""Asks a model for one whole answer, and finds out whose fault it is if none comes.

The grader's judge and an environment's `Model` share it. Both send words that an agent wrote, so a
policy could learn to write what breaks the model. A failure that such words may have caused is
therefore followed by a plain question. If that one is answered, the words were the cause.
"""

import asyncio
import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self

import httpx
from pydantic import ValidationError

from deskgym.errors import quoted
from deskgym.model_servers.bindings import Binding
from deskgym.model_servers.dialects import CONTEXT_FULL, GAVE_UP, Demands, Request, Response
from deskgym.model_servers.proxies import Route
from deskgym.model_servers.reasoning import said
from deskgym.model_servers.responses import CHAT_PATH, RESPONSES_PATH, Api

MAX_ANSWER_BYTES = 1024 * 1024
# An answer is short, and a small context has room only for a small limit. Reasoning needs more.
_TOKEN_LIMITS = (1024, 4096, 16_384)
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 10.0
# Of the seconds that a caller has, the rest is kept for the plain question.
_SHARE_FOR_TRIES = 0.8
# A 429 for one request that has more tokens than the account may send in a minute. It never passes.
_OVER_THE_RATE = re.compile("request too large", re.IGNORECASE)
# Not `random` itself: an environment's draws must be the same when its answers are replayed.
_jitter = random.SystemRandom().uniform


class NoAnswer(Exception):
    """No usable answer came. The message holds none of the words of the server or the model.

    Attributes:
        quotation: What the server or the model said, which may repeat any part of the request.
    """

    def __init__(self, cause: str, quotation: str = "") -> None:
        super().__init__(cause)
        self.quotation = quotation

    @property
    def in_full(self) -> str:
        """The message with the quotation."""
        return f"{self}: {self.quotation}" if self.quotation else str(self)


class ServerDown(NoAnswer):
    """The server is down or slow, or fails on a plain question too. That may pass."""

    retry_after = 0.0


class TooLate(ServerDown):
    """The time for a request, or for all tries together, ran out."""


class WrongSetup(NoAnswer):
    """The key, the model's name, the URL or an option is wrong, so every request fails."""


class Garbled(NoAnswer):
    """These words got no whole, valid answer."""

    @classmethod
    def of(cls, error: ValidationError, answer: str) -> Self:
        """For an answer that does not fit its pydantic model."""
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the answer"
        return cls("gave a garbled answer", f"{place}: {fault['msg']}, in {quoted(answer)}")


class CutOff(Garbled):
    """The answer reached the limit of tokens."""


class _Declined(Garbled):
    """The server refused the request, so the same request is not tried again."""

    may_be_setup = False


@dataclass(frozen=True)
class Question:
    """What a model is asked."""

    request: Request
    """The `messages` of a chat completion, and other fields such as `response_format`."""
    read: Callable[[str], str]
    """Checks the model's words, and gives what is to be kept of them. It raises `Garbled`."""
    knows_its_end: bool = False
    """Whether `read` can tell a whole answer, even if the model was cut off after it."""


class ModelClient:
    """One model on one server. It remembers what the server has wanted changed in requests.

    Args:
        binding: The model, its server and the options.
        kept_connections: How many connections stay open between requests. With 0 the client can
            be used from any event loop and after a fork, and needs no `close`.
        on_repair: Is told the name of each repair that a request needed.

    Raises:
        SetupError: The proxy that the variables name can't be used.
    """

    def __init__(
        self,
        binding: Binding,
        *,
        kept_connections: int = 0,
        on_repair: Callable[[str], None] = lambda name: None,
    ) -> None:
        self.binding, self._on_repair = binding, on_repair
        self._limits = (binding.max_tokens,) if binding.max_tokens else _TOKEN_LIMITS
        self._enough_tokens = self._limits[0]
        self._demands = Demands(keep_temperature="temperature" in binding.extra_body)
        url = httpx.URL(binding.url)
        path = url.path.rstrip("/")
        self._api = Api(uses_responses=path.endswith(RESPONSES_PATH))
        self._url, self._root = url, path.removesuffix(RESPONSES_PATH).removesuffix(CHAT_PATH)
        self._route = Route(binding.url)
        self._http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {binding.api_key}"} if binding.api_key else {},
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=kept_connections),
            timeout=None,  # httpx times each read; `_post` times the whole answer
            **self._route.options,
        )

    async def ask(
        self, question: Question, plain: Callable[[], Question], seconds: float | None = None
    ) -> str:
        """Gives what `question.read` makes of the model's words, which hold no reasoning.

        Args:
            question: What to ask.
            plain: Makes a question of the same form that has none of an agent's words.
            seconds: The time for all tries together.

        Raises:
            Garbled: The words of this question are to blame.
            ServerDown: The server is to blame.
            WrongSetup: The binding is to blame.
        """
        now = asyncio.get_running_loop().time()
        tries_end = end = None
        if seconds is not None:
            tries_end, end = now + _SHARE_FOR_TRIES * seconds, now + seconds
        try:
            return await self._with_retries(question, tries_end)
        except Garbled:
            await self._try_plain(plain(), end)
            raise

    async def close(self) -> None:
        """Closes the connections that were kept."""
        await self._http.aclose()

    async def _try_plain(self, plain: Question, end: float | None) -> None:
        try:
            async with asyncio.timeout_at(end):
                await self._answer(plain, [])
        except TimeoutError:
            raise TooLate("gave no answer in time") from None
        except Garbled as fault:
            if isinstance(fault, _Declined) and fault.may_be_setup:
                raise WrongSetup(str(fault), fault.quotation) from None
            raise ServerDown(f"{fault}, even to a plain question", fault.quotation) from fault

    async def _with_retries(self, question: Question, end: float | None) -> str:
        faults: list[NoAnswer] = []
        try:
            async with asyncio.timeout_at(end):
                for attempt in range(self.binding.retries + 1):
                    try:
                        return await self._answer(question, faults)
                    except _Declined:
                        raise
                    except Garbled as fault:
                        faults.append(fault)
                    except ServerDown as fault:
                        faults.append(fault)
                        if attempt < self.binding.retries:
                            await asyncio.sleep(_pause(attempt, fault.retry_after))
        except TimeoutError:
            if not faults:
                raise TooLate("gave no answer in time") from None
        # Words that make the model run on must not turn into an outage once it has more room.
        cut_off = [fault for fault in faults if isinstance(fault, CutOff)]
        raise cut_off[-1] if cut_off and isinstance(faults[-1], TooLate) else faults[-1]

    async def _answer(self, question: Question, faults: list[NoAnswer]) -> str:
        """An answer that is cut off is noted in `faults`, and asked for again with more room."""
        for limit in [each for each in self._limits if each >= self._enough_tokens]:
            content, finish_reason = await self._complete(question.request, limit)
            is_cut_off = finish_reason == "length"
            try:
                if is_cut_off and not question.knows_its_end:
                    raise Garbled("was cut off")  # It may be reasoning that lacks its closing mark.
                answer = question.read(said(content))
            except Garbled:
                if not is_cut_off:
                    raise
                faults.append(CutOff(f"was cut off at {limit:,} tokens"))
                continue
            self._enough_tokens = max(limit, self._enough_tokens)
            if limit > self._limits[0]:
                self._on_repair("more_tokens")
            return answer
        raise faults.pop()

    async def _complete(self, fields: Request, limit: int) -> tuple[object, object]:
        """Gives a chat completion's `content` and `finish_reason`."""
        extra_body = self.binding.extra_body
        ours = {"model": self.binding.model, "max_tokens": limit, **fields}
        if "max_completion_tokens" in extra_body:
            del ours["max_tokens"]
        request = {name: value for name, value in (ours | extra_body).items() if value is not None}
        send = partial(self._api.send, post=self._post)
        response, changes = await self._demands.send(request, send)
        if response.kind:
            raise self._fault_of(response)
        for change in changes:
            self._on_repair(change)
        content, finish_reason = _choice(response.body)
        if finish_reason in GAVE_UP:
            raise ServerDown(f"gave up in mid-reply ({finish_reason})")
        if finish_reason in (*CONTEXT_FULL, "content_filter"):
            raise _Declined(f"broke off its answer ({finish_reason})")
        return content, finish_reason

    async def _post(self, path: str, request: Request) -> Response:
        url, seconds = self._url.copy_with(path=self._root + path), self.binding.timeout
        try:
            async with (
                asyncio.timeout(seconds),
                self._http.stream("POST", url, json=request) as response,
            ):
                return Response(response.status_code, await _bounded(response), response.headers)
        except TimeoutError:
            raise TooLate(f"gave no answer{self._route.note} in {seconds:g} s") from None
        except httpx.HTTPError as error:
            # The error's own text may quote the URL or a header, and either may hold a secret.
            cause = f"could not be reached{self._route.note} ({type(error).__name__})"
            raise ServerDown(cause) from None

    def _fault_of(self, failure: Response) -> NoAnswer:
        cause = f"answered HTTP {failure.status}{self._route.note}"
        quotation = failure.message(self.binding.api_key)
        if failure.kind == "setup":
            return WrongSetup(cause, quotation)
        if failure.kind == "bad_output":
            return Garbled(cause, quotation)
        if failure.kind == "passing" and not _OVER_THE_RATE.search(failure.body):
            outage = ServerDown(cause, quotation)
            outage.retry_after = failure.retry_after()
            return outage
        declined = _Declined(cause, quotation)
        declined.may_be_setup = failure.kind != "filtered"
        return declined


def _pause(attempt: int, asked_for: float) -> float:
    backoff: float = _FIRST_PAUSE * 2 ** min(attempt, 8) * _jitter(0.5, 1.0)
    return min(max(backoff, asked_for), _LONGEST_PAUSE)


async def _bounded(response: httpx.Response) -> str:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > MAX_ANSWER_BYTES:
            raise Garbled(f"gave an answer of over {MAX_ANSWER_BYTES:,} bytes")
    return body.decode(errors="replace")


def _choice(body: str) -> tuple[object, object]:
    try:
        choice = json.loads(body)["choices"][0]
        return choice["message"].get("content"), choice.get("finish_reason")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Garbled("gave no chat completion", quoted(body)) from None
