"""Calls an OpenAI-compatible server for a verdict, with bounds on everything."""

import asyncio
import json
import random
from typing import Any

import httpx

from deskgym.errors import Overloaded, Unavailable, quoted
from deskgym.v1.life_pb2 import LifeMove
from grader_service.judge import verdict
from grader_service.reading import Reading

# Readings that may wait for each slot. Past that, a caller is better told to come back.
QUEUE_PER_SLOT = 32
MAX_ANSWER_BYTES = 1024 * 1024
_MAX_TOKENS = 1024
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 10.0
_MAY_PASS = frozenset({408, 409, 429})


class _Outage(Exception):
    def __init__(self, cause: str, *, lasting: bool = False, pause: float = 0.0) -> None:
        super().__init__(cause)
        self.lasting = lasting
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
    ) -> None:
        self.identity = f"judge:{model}:prompt-{verdict.PROMPT_VERSION}"
        self._model = model
        self._api_key = api_key
        self._timeout = timeout
        self._retries = retries
        self._slots = asyncio.Semaphore(concurrency)
        self._capacity = concurrency * (1 + QUEUE_PER_SLOT)
        self._admitted = 0
        base = httpx.URL(url)
        self._url = base.copy_with(path=base.path.rstrip("/") + "/chat/completions")
        self._http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            limits=httpx.Limits(max_connections=concurrency, max_keepalive_connections=concurrency),
            timeout=None,  # httpx times each read; `_complete` times the whole answer
        )

    async def read(self, move: LifeMove) -> Reading:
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
                return await self._read_with_retries(move)
        finally:
            self._admitted -= 1

    async def close(self) -> None:
        await self._http.aclose()

    async def _read_with_retries(self, move: LifeMove) -> Reading:
        settings = {"model": self._model, "temperature": 0, "max_tokens": _MAX_TOKENS}
        request = settings | verdict.question(move)
        attempt = 0
        while True:
            is_last = attempt == self._retries
            try:
                return verdict.reading(move, await self._complete(request))
            except verdict.Garbled as fault:
                if is_last:
                    message = f"the judge's verdict is garbled: {fault}"
                    raise Unavailable(message, "judge_garbled") from None
            except _Outage as fault:
                if is_last or fault.lasting:
                    raise Unavailable(f"the judge {fault}", "judge_unavailable") from None
                backoff = _FIRST_PAUSE * 2 ** min(attempt, 8) * random.uniform(0.5, 1.0)
                await asyncio.sleep(min(max(backoff, fault.pause), _LONGEST_PAUSE))
            attempt += 1

    async def _complete(self, request: dict[str, Any]) -> str:
        """The text of one chat completion."""
        try:
            async with (
                asyncio.timeout(self._timeout),
                self._http.stream("POST", self._url, json=request) as response,
            ):
                body = await _bounded(response)
        except TimeoutError:
            raise _Outage(f"gave no answer in {self._timeout:g} s") from None
        except httpx.HTTPError as error:
            # The error's own text may quote the URL or a header, and either may hold a secret.
            raise _Outage(f"could not be reached ({type(error).__name__})") from None
        if not response.is_success:
            # Some servers repeat the key in an error, and errors reach the agent's side.
            body = body.replace(self._api_key, "***") if self._api_key else body
            wait = response.headers.get("retry-after", "")
            raise _Outage(
                f"answered HTTP {response.status_code}: {body[:200]!r}",
                lasting=not (response.is_server_error or response.status_code in _MAY_PASS),
                pause=float(wait) if wait.isascii() and wait.isdigit() else 0.0,
            )
        return _content(body)


async def _bounded(response: httpx.Response) -> str:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > MAX_ANSWER_BYTES:
            raise verdict.Garbled(f"it is over {MAX_ANSWER_BYTES:,} bytes")
    return body.decode(errors="replace")


def _content(body: str) -> str:
    try:
        content = json.loads(body)["choices"][0]["message"]["content"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise verdict.Garbled(f"{quoted(body)} is not a chat completion") from None
    if not isinstance(content, str):
        raise verdict.Garbled("the completion has no text")
    return content
