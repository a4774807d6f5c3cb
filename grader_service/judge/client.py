"""Asks a model for a verdict on a life action's text, with a bound on how many wait for one."""

import asyncio
import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

import structlog

from deskgym.errors import Overloaded, Unavailable
from deskgym.model_servers.bindings import Binding
from deskgym.model_servers.client import (
    CutOff,
    Garbled,
    ModelClient,
    NoAnswer,
    Question,
    TooLate,
    WrongSetup,
)
from deskgym.v1.life_pb2 import LifeMove
from grader_service.judge import verdict

log = structlog.get_logger()

# Readings that may wait for each slot. Past that, a caller is better told to come back.
QUEUE_PER_SLOT = 32
_PLAIN_REPLY = "Thank you for telling me. Shall we look at one small thing together?"
_EARLIER_PROMPTS = ("3df5e143",)
_ADVICE: dict[type, str] = {
    CutOff: ": raise --judge-max-tokens",
    TooLate: " (--judge-timeout)",
    WrongSetup: ": check its --judge-* flags",
}


class Judge:
    """Reads replies with a model. It gives a whole verdict or raises, and never guesses.

    Its arguments are the `--judge-*` settings.
    """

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
        binding = Binding(
            model=model,
            url=url,
            api_key=api_key,
            timeout=timeout,
            retries=retries,
            max_tokens=max_tokens,
            extra_body=dict(extra_body or {}),
        )
        self._client = ModelClient(binding, kept_connections=concurrency, on_repair=self._count)
        self._slots = asyncio.Semaphore(concurrency)
        self._capacity = concurrency * (1 + QUEUE_PER_SLOT)
        self._admitted = 0

    async def ask(self, move: LifeMove) -> str:
        """Gives a whole verdict as JSON, for `verdict.reading`. No rule reads the text here.

        Raises:
            Unavailable: With the reason `judge_garbled` if the agent's text is to blame,
                `judge_refused` if a setting is, and otherwise `judge_unavailable`.
            Overloaded: Too many replies are waiting.
        """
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
                return await self._client.ask(_question(move), partial(_plain_question, move))
        except NoAnswer as fault:
            raise _error_for(fault) from None
        finally:
            self._admitted -= 1

    async def close(self) -> None:
        """Closes the connections to the model's server."""
        await self._client.close()

    def _count(self, repair: str) -> None:
        self.repairs[repair] += 1
        count = self.repairs[repair]
        if str(count).rstrip("0") == "1":
            log.warning("the judge's request was repaired", repair=repair, times=count)


def _question(move: LifeMove) -> Question:
    request = {"temperature": 0, **verdict.question(move)}
    return Question(request, partial(verdict.checked, move), knows_its_end=True)


def _plain_question(move: LifeMove) -> Question:
    plain = LifeMove()
    plain.CopyFrom(move)
    plain.action.content = _PLAIN_REPLY
    return _question(plain)


def _error_for(fault: NoAnswer) -> Unavailable:
    advice = _ADVICE.get(type(fault.__cause__ or fault), "")
    message = f"the judge {fault.in_full}{advice}"
    if isinstance(fault, Garbled):
        return Unavailable(message, "judge_garbled")
    if isinstance(fault, WrongSetup):
        return Unavailable(message, "judge_refused")
    return Unavailable(message, "judge_unavailable")
