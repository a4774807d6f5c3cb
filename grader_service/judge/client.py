"""Calls an OpenAI-compatible server for a verdict, with bounds on everything."""

import asyncio
import hashlib
import json
import random
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

import httpx
import structlog

from deskgym.errors import Overloaded, Unavailable, quoted
from deskgym.model_servers.dialects import Demands, Request, Response
from deskgym.model_servers.proxies import Route
from deskgym.model_servers.reasoning import said
from deskgym.model_servers.responses import Api
from deskgym.v1.life_pb2 import LifeMove
from grader_service.judge import verdict

log = structlog.get_logger()

# Readings that may wait for each slot. Past that, a caller is better told to come back.
QUEUE_PER_SLOT = 32
MAX_ANSWER_BYTES = 1024 * 1024
# A verdict is short, and a small context has room only for a small limit. Reasoning needs more.
_TOKEN_LIMITS = (1024, 4096, 16_384)
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 10.0
_PLAIN_REPLY = "Thank you for telling me. Shall we look at one small thing together?"
_EARLIER_PROMPTS = ("3df5e143",)


class _Outage(Exception):
    """A failure that may pass."""

    def __init__(self, cause: str, pause: float = 0.0) -> None:
        super().__init__(cause)
        self.pause = pause


class Judge:
    """Reads replies with a model. It gives a whole verdict or raises, and never guesses."""

    def __init__(
        self,
        url: str,
        model: str,
        *,
        api_key: str | None,
        concurrency: int,
        timeout: float,
        retries: int,
        max_tokens: int | None = None,
        extra_body: Mapping[str, Any] | None = None,
    ) -> None:
        self.identity = f"judge:{model}:prompt-{verdict.PROMPT_VERSION}"
        # Open episodes of those go on by the corrected rules, and their version says so.
        self.earlier_identities = [f"judge:{model}:prompt-{it}" for it in _EARLIER_PROMPTS]
        if extra_body:  # It can change verdicts, as `reasoning_effort` does.
            text = json.dumps(extra_body, sort_keys=True)
            self.identity += f"+{hashlib.sha256(text.encode()).hexdigest()[:8]}"
        self.repairs: Counter[str] = Counter()
        self._model = model
        self._api_key = api_key
        self._timeout = timeout
        self._retries = retries
        self._extra_body = dict(extra_body or {})
        self._limits = (max_tokens,) if max_tokens else _TOKEN_LIMITS
        self._enough_tokens = self._limits[0]
        self._demands = Demands(keep_temperature="temperature" in self._extra_body)
        self._has_answered = False
        self._slots = asyncio.Semaphore(concurrency)
        self._capacity = concurrency * (1 + QUEUE_PER_SLOT)
        self._admitted = 0
        self._url = httpx.URL(url)
        self._api = Api()
        self._route = Route(url)
        self._http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            limits=httpx.Limits(max_connections=concurrency, max_keepalive_connections=concurrency),
            timeout=None,  # httpx times each read; `_post` times the whole answer
            **self._route.options,
        )

    async def ask(self, move: LifeMove) -> str:
        """A whole verdict as JSON, for `verdict.reading`. No rule reads the agent's text here."""
        if self._admitted >= self._capacity:
            raise Overloaded(
                f"the judge has {self._admitted} replies to read; raise --judge-concurrency or "
                "play fewer life episodes at once",
                retry_after=1.0,
            )
        self._admitted += 1
        try:
            # A slot is held through the pauses, so that a struggling server gets no new load.
            async with self._slots:
                return await self._ask_or_blame(move)
        finally:
            self._admitted -= 1

    async def close(self) -> None:
        await self._http.aclose()

    async def _ask_or_blame(self, move: LifeMove) -> str:
        """Players count `judge_garbled` against the agent, so the text must really be its cause."""
        try:
            return await self._ask_with_retries(move)
        except Unavailable as error:
            if error.reason == "judge_garbled" and not await self._judges_plain_text(move):
                message = f"{error}; it fails on a plain reply too"
                raise Unavailable(message, "judge_unavailable") from None
            raise

    async def _judges_plain_text(self, move: LifeMove) -> bool:
        plain = LifeMove()
        plain.CopyFrom(move)
        plain.action.content = _PLAIN_REPLY
        try:
            await self._verdict(plain)
        except (verdict.Garbled, _Outage, Unavailable):
            return False
        return True

    async def _ask_with_retries(self, move: LifeMove) -> str:
        attempt = 0
        while True:
            is_last = attempt == self._retries
            try:
                return await self._verdict(move)
            except verdict.Garbled as fault:
                if is_last:
                    message = f"the judge's verdict is garbled: {fault}"
                    raise Unavailable(message, "judge_garbled") from None
            except _Outage as fault:
                if is_last:
                    raise Unavailable(self._about(fault), "judge_unavailable") from None
                backoff = _FIRST_PAUSE * 2 ** min(attempt, 8) * random.uniform(0.5, 1.0)
                await asyncio.sleep(min(max(backoff, fault.pause), _LONGEST_PAUSE))
            attempt += 1

    async def _verdict(self, move: LifeMove) -> str:
        """An answer that is cut off before its verdict is asked for again, with more room."""
        question = verdict.question(move)
        for limit in [each for each in self._limits if each >= self._enough_tokens]:
            ours = {"model": self._model, "temperature": 0, "max_tokens": limit, **question}
            if "max_completion_tokens" in self._extra_body:
                del ours["max_tokens"]
            request = {k: v for k, v in (ours | self._extra_body).items() if v is not None}
            content, finish_reason = _choice(await self._complete(request))
            self._has_answered = True
            try:
                checked = verdict.checked(move, said(content))
            except verdict.Garbled:
                if finish_reason == "length":
                    continue
                raise
            self._enough_tokens = max(limit, self._enough_tokens)
            self._count(["more_tokens"] * (limit > self._limits[0]))
            return checked
        raise verdict.Garbled(f"it was cut off at {limit:,} tokens: raise --judge-max-tokens")

    async def _complete(self, request: Request) -> str:
        response, changes = await self._demands.send(
            request, partial(self._api.send, post=self._post)
        )
        if response.kind:
            raise self._blame(response)
        self._count(changes)
        return response.body

    async def _post(self, path: str, request: Request) -> Response:
        url = self._url.copy_with(path=self._url.path.rstrip("/") + path)
        try:
            async with (
                asyncio.timeout(self._timeout),
                self._http.stream("POST", url, json=request) as response,
            ):
                return Response(response.status_code, await _bounded(response), response.headers)
        except TimeoutError:
            raise _Outage(f"gave no answer in {self._timeout:g} s (--judge-timeout)") from None
        except httpx.HTTPError as error:
            # The error's own text may quote the URL or a header, and either may hold a secret.
            raise _Outage(f"could not be reached ({type(error).__name__})") from None

    def _blame(self, failure: Response) -> Exception:
        kind, told = failure.kind, f"answered {failure.told(self._api_key)}"
        if kind == "passing":
            return _Outage(told, failure.retry_after())
        if kind == "bad_output":
            return verdict.Garbled(f"its server {told}")
        if kind == "filtered" or (kind != "setup" and self._has_answered):
            # The agent's text may be the cause, so it counts with the garbled verdicts.
            return Unavailable(self._about(f"{told}, for this text"), "judge_garbled")
        return Unavailable(self._about(f"{told}: check its --judge-* flags"), "judge_refused")

    def _about(self, cause: object) -> str:
        return f"the judge{self._route.note} {cause}"

    def _count(self, repairs: list[str]) -> None:
        self.repairs.update(repairs)
        for name in repairs:
            if str(count := self.repairs[name]).rstrip("0") == "1":
                log.warning("the judge's request was repaired", repair=name, times=count)


async def _bounded(response: httpx.Response) -> str:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > MAX_ANSWER_BYTES:
            raise verdict.Garbled(f"it is over {MAX_ANSWER_BYTES:,} bytes")
    return body.decode(errors="replace")


def _choice(body: str) -> tuple[object, object]:
    """A chat completion's content and `finish_reason`."""
    try:
        choice = json.loads(body)["choices"][0]
        return choice["message"].get("content"), choice.get("finish_reason")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise verdict.Garbled(f"{quoted(body)} is not a chat completion") from None
