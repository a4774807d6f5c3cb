"""A model's play of one episode, for a trainer. Every adapter is a thin cover over this."""

import asyncio
import inspect
import logging
import math
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, SupportsFloat, TypedDict, Unpack

from agent_client import prompts
from agent_client._async import AsyncEpisode
from agent_client._background import run
from agent_client._handle import Handle
from agent_client._sync import Episode
from agent_client.models.base import Action
from agent_client.models.results import Split, Step
from agent_client.prompts import SYSTEM_PROMPT, Message
from agent_client.replies import Form, _fields, read_reply
from agent_client.replies import Message as ModelMessage
from agent_client.tools import Arguments, Call, Repair, atake_call, read_call, tool_definitions
from deskgym.errors import DeskgymError, InvalidRequest, NotAllowed, SetupError, quoted

__all__ = ["AsyncRollout", "Outcome", "RewardFunction", "Rollout", "RolloutOptions"]

_log = logging.getLogger(__name__)
_IDLE_REPLIES = 3
_UNAVAILABLE = "Error: the environment is unavailable. Make no more tool calls."
_NOT_TAKEN = "Error: only the first call was taken. Make one at a time."
# A policy can bring these about, and could hide in them, so they are not counted as outages.
_APART = ("environment_failed", "judge_garbled")


@dataclass(frozen=True)
class Outcome:
    """A finished rollout."""

    episode_id: str
    scenario: str
    seed: int
    split: Split
    labels: dict[str, str]
    refusals: int
    """The calls and replies that were refused as the model's mistakes."""
    repairs: tuple[Repair, ...]
    """What had to be put right to read its calls."""
    actions: list[Action] = field(default_factory=list)
    """In the `tools` family, the last has `is_finish` if the model stopped before the end."""
    steps: list[Step[Any]] = field(default_factory=list)
    """What each action led to. The last has the final `success`, `components` and `feedback`."""
    score: float | None = None
    """The environment's score, from 0 to 1. None after an error."""
    reward: float | None = None
    """What to train on: the score, or your function's result. With None, leave the rollout out."""
    error: DeskgymError | None = None
    """What kept it from being played to its end, or scored."""

    @property
    def counts(self) -> dict[str, float]:
        """For a trainer's log. Every outcome has the same keys."""
        cause = self.error and (self.error.reason if self.error.reason in _APART else "outage")
        causes = {name: float(cause == name) for name in ("outage", *_APART)}
        return {"refusals": float(self.refusals), "repairs": float(len(self.repairs)), **causes}

    def required_reward(self) -> float:
        """The reward, for a trainer that has no None. Without one, it raises the cause."""
        if self.reward is None:
            raise self.error or InvalidRequest("reward: this trainer needs a number, not None")
        return self.reward


RewardFunction = Callable[[Outcome], float | Awaitable[float | None] | None]


class RolloutOptions(TypedDict, total=False):
    reward: RewardFunction | None
    """Your own reward for a scored `Outcome`. It may be async, and otherwise runs in a thread."""
    repair: bool
    """Whether to put right what model servers do to a call. It is on by default."""
    failure_reward: float | None
    """The reward if the environment's own code fails. By default there is none."""


class _Play:
    """What a rollout knows and does. The async and sync rollouts are thin covers over it."""

    error: Exception | None
    """What broke the rollout off, through no mistake of the model's."""

    def __init__(
        self,
        episode: Handle[Any, Any],
        *,
        reward: RewardFunction | None = None,
        repair: bool = True,
        failure_reward: float | None = None,
    ) -> None:
        # The caller's handle may be a sync one. This one shares all that it knows.
        self._episode: AsyncEpisode[Any, Any] = AsyncEpisode.__new__(AsyncEpisode)
        self._episode.__dict__ = episode.__dict__
        self._reward, self._repair, self._failure_reward = reward, repair, failure_reward
        self._first_observation = str(episode.observation)
        self._refusals = self._idle_replies = 0
        self._repairs: list[Repair] = []
        self._has_stopped = False
        self._shown: prompts.ReplyFormat = "tools"
        self.error = None

    @property
    def tools(self) -> list[dict[str, Any]]:
        """OpenAI-style definitions, ready for `tools=`."""
        return tool_definitions(self._episode)

    @property
    def done(self) -> bool:
        """The episode ended or broke off, or the model stopped or failed three times in a row."""
        gave_up = self._has_stopped or self._idle_replies >= _IDLE_REPLIES
        return self._episode.done or self.error is not None or gave_up

    def opening(
        self, form: Literal["tools", "json"] = "tools", system_prompt: str = SYSTEM_PROMPT
    ) -> list[Message]:
        """The first messages, as `deskgym eval` sends them. With "json" they list the tools."""
        self._shown = form
        return prompts.opening(self._episode, self._first_observation, form, system_prompt)

    async def _call(self, name: str, arguments: Arguments) -> str:
        return await self._take(read_call(self._episode, name, arguments, repair=self._repair))

    async def _reply(
        self, message: ModelMessage, finish_reason: str | None, form: Form | None
    ) -> list[Message]:
        episode, steps_before = self._episode, self._episode.steps_taken
        form = form or ("json" if isinstance(message, str) else "tools")
        reply = read_reply(
            episode, message, finish_reason=finish_reason, form=form, repair=self._repair
        )
        texts = [await self._take(call) for call in reply.calls]
        if reply.error:
            self._refusals += 1
            request = prompts.how_to_answer(episode, self._shown)
            texts = [f"Error: {reply.error}. No step was used. {request}"]
        self._has_stopped = not texts
        self._idle_replies = 0 if episode.steps_taken > steps_before else self._idle_replies + 1
        if made := _fields(message).get("tool_calls"):  # Servers want an answer to every one.
            texts += [texts[0] if reply.error else _NOT_TAKEN] * (len(made) - len(texts))
            return [_result(call, text) for call, text in zip(made, texts, strict=True)]
        if isinstance(message, str) and self._shown == "tools" and reply.source == "text":
            return [_result({}, text) for text in texts]  # The chat template wrote the tools.
        return [{"role": "user", "content": "\n\n".join(texts)}] if texts else []

    async def _take(self, call: Call) -> str:
        if self.error:
            return _UNAVAILABLE
        try:
            result = await atake_call(self._episode, call)
        except Exception as error:  # A trainer might swallow it, and pay for half an episode.
            self.error = error
            return _UNAVAILABLE
        self._refusals += result.step is None
        self._repairs += result.repairs
        return result.text

    async def _finish(self) -> Outcome:
        episode = self._episode
        named = (episode.id, episode.scenario, episode.seed, episode.split, episode.labels)
        outcome = Outcome(*named, self._refusals, tuple(self._repairs))
        try:
            if self.error:
                raise self.error
            await episode.finish()
            history = await episode.history()
            score = history.steps[-1].score if history.steps else await episode.score()
        except DeskgymError as error:
            self.error = error
            if isinstance(error, NotAllowed | SetupError) or error.reason == "judge_refused":
                raise  # Every other rollout would meet it too.
            _log.warning("no score for %r: %r", episode, error)
            reward = self._failure_reward if error.reason == "environment_failed" else None
            return replace(outcome, reward=reward, error=error)
        outcome = replace(
            outcome, actions=history.actions, steps=history.steps, score=score, reward=score
        )
        if self._reward is None:
            return outcome
        own = await asyncio.to_thread(self._reward, outcome)
        return replace(outcome, reward=_checked(await own if inspect.isawaitable(own) else own))

    async def _close(self) -> None:
        with suppress(DeskgymError):  # It expires anyway, and the reward must not be lost for it.
            await self._episode.close()


class AsyncRollout(_Play):
    """Plays an episode by a model's replies or calls, and closes it at the end of its block."""

    def __init__(self, episode: AsyncEpisode[Any, Any], **options: Unpack[RolloutOptions]) -> None:
        super().__init__(episode, **options)
        self.episode = episode

    async def reply(
        self, message: ModelMessage, *, finish_reason: str | None = None, form: Form | None = None
    ) -> list[Message]:
        """Takes the calls in a chat message or in raw text. Gives the messages that answer it."""
        return await self._reply(message, finish_reason, form)

    async def call(self, name: str, arguments: Arguments) -> str:
        """Takes one call, and gives its result for the model. An error waits for `finish`."""
        return await self._call(name, arguments)

    async def finish(self) -> Outcome:
        """Gets the final grade. It raises only an error that no rollout could escape."""
        return await self._finish()

    async def close(self) -> None:
        await self._close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()


class Rollout(_Play):
    """`AsyncRollout` for an episode of the sync client."""

    def __init__(self, episode: Episode[Any, Any], **options: Unpack[RolloutOptions]) -> None:
        super().__init__(episode, **options)
        self.episode = episode

    def reply(
        self, message: ModelMessage, *, finish_reason: str | None = None, form: Form | None = None
    ) -> list[Message]:
        return run(self._reply(message, finish_reason, form))

    def call(self, name: str, arguments: Arguments) -> str:
        return run(self._call(name, arguments))

    def finish(self) -> Outcome:
        return run(self._finish())

    def close(self) -> None:
        run(self._close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _result(call: Mapping[str, Any], text: str) -> Message:
    named = {"tool_call_id": call["id"]} if call.get("id") else {}
    return {"role": "tool", **named, "content": text}


def _checked(reward: object) -> float | None:
    if reward is None:
        return None
    if not (isinstance(reward, SupportsFloat) and math.isfinite(reward)):
        raise InvalidRequest(f"reward: give a finite number or None, not {quoted(reward)}")
    return float(reward)
