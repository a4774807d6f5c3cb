"""A model's play of one episode, for a trainer. Every adapter is a thin cover over this."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, Self, TypedDict, Unpack

from agent_client import prompts
from agent_client._async import AsyncEpisode
from agent_client._background import run
from agent_client._handle import Handle
from agent_client._sync import Episode
from agent_client.crashes import (
    CALL_FAILED,
    IDLE_TRIES,
)
from agent_client.journal import Journal
from agent_client.outcomes import Outcome, RewardFunction, reward_for, warn_of_unpaid_forfeits
from agent_client.prompts import SYSTEM_PROMPT, Message
from agent_client.replies import Form, _fields, read_reply
from agent_client.replies import Message as ModelMessage
from agent_client.tools import Arguments, Call, atake_call, read_call, tool_definitions
from deskgym.errors import DeskgymError, NotAllowed, SetupError
from deskgym.images import Image, has_image
from deskgym.model_servers.content import MessageContent, content_of, for_chat_api, joined

__all__ = ["AsyncRollout", "Outcome", "RewardFunction", "Rollout", "RolloutOptions"]

_log = logging.getLogger(__name__)
_UNAVAILABLE = "Error: the environment is unavailable. Make no more tool calls."
_NOT_TAKEN = "Error: only the first call was taken. Make one at a time."


class RolloutOptions(TypedDict, total=False):
    """The keyword arguments of a rollout, which every adapter takes too."""

    reward: RewardFunction | None
    """Your own reward for a scored `Outcome`. It may be async, and otherwise runs in a thread."""
    repair: bool
    """Whether to put right what model servers do to a call. It is on by default."""
    failure_reward: float | None
    """The reward of a forfeited episode. By default it is the lowest score, if there is one."""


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
        if failure_reward is None and episode.score_range.lowest is None:
            warn_of_unpaid_forfeits(episode.scenario)
        self._first_observation: list[str | Image] = episode.observation.to_parts()
        self._text_only_player = ""
        self._journal = Journal(self._episode)
        self._journal.messages.append(
            {"role": "user", "content": content_of(self._first_observation)}
        )
        self._idle_replies = 0
        self._has_stopped = self._is_scored = False
        self._shown: prompts.ReplyFormat = "tools"
        self.error = None

    @property
    def tools(self) -> list[dict[str, Any]]:
        """OpenAI-style definitions, ready for `tools=`."""
        return tool_definitions(self._episode)

    @property
    def messages(self) -> list[Message]:
        """The conversation so far, which is stored with the episode on a stack that keeps it.

        If the model saw or wrote anything else, change this list before the rollout is closed.
        """
        return self._journal.messages

    @property
    def done(self) -> bool:
        """The episode ended or broke off, or the model stopped or failed three times in a row."""
        gave_up = self._has_stopped or self._idle_replies >= IDLE_TRIES
        broke_off = self.error is not None or self._journal.is_forfeited
        return self._episode.done or broke_off or gave_up

    def require_text(self, player: str) -> None:
        """For a player that can't show pictures. A model must not be scored on what it never saw.

        A later result with a picture breaks the rollout off, and `finish` then raises.

        Args:
            player: Its name, for the error.

        Raises:
            SetupError: The instructions have a picture.
        """
        self._text_only_player = player
        if has_image(self._first_observation):
            self.error = cannot_show_images(self._episode.scenario, player)
            raise self.error

    def opening(
        self, form: Literal["tools", "json"] = "tools", system_prompt: str = SYSTEM_PROMPT
    ) -> list[Message]:
        """The first messages, as `deskgym eval` sends them.

        Args:
            form: With "tools", the model's server or chat template shows it `tools`. With "json",
                the messages list them, and ask for each call as JSON.
            system_prompt: With "", there is no system message.

        Returns:
            Chat messages. A `content` that has pictures is a list of OpenAI's parts.
        """
        self._shown = form
        messages = prompts.opening(self._episode, self._first_observation, form, system_prompt)
        if all(message["role"] != "assistant" for message in self.messages):
            self.messages[:] = map(dict, messages)
        return messages

    async def _call(self, name: str, arguments: Arguments) -> str:
        player = self._text_only_player or "`call`, unlike `call_with_images`,"
        parts = await self._call_with_images(name, arguments, player)
        return "\n".join(part for part in parts if isinstance(part, str))

    async def _call_with_images(
        self, name: str, arguments: Arguments, text_only_player: str = ""
    ) -> list[str | Image]:
        call = read_call(self._episode, name, arguments, repair=self._repair)
        parts = await self._take(call, text_only_player)
        self._journal.note_call(name, arguments, parts)
        return parts

    async def _reply(
        self, message: ModelMessage, finish_reason: str | None, form: Form | None
    ) -> list[Message]:
        written = {name: value for name, value in _fields(message).items() if value is not None}
        self.messages.append({"role": "assistant"} | written)
        answers = for_chat_api(await self._answers(message, finish_reason, form))
        self.messages.extend(map(dict, answers))
        return answers

    async def _answers(
        self, message: ModelMessage, finish_reason: str | None, form: Form | None
    ) -> list[Message]:
        episode, steps_before = self._episode, self._episode.steps_taken
        form = form or ("json" if isinstance(message, str) else "tools")
        reply = read_reply(
            episode, message, finish_reason=finish_reason, form=form, repair=self._repair
        )
        texts = [content_of(await self._take(call, self._text_only_player)) for call in reply.calls]
        if reply.error:
            self._journal.note_refusal(reply.error)
            request = prompts.how_to_answer(episode, self._shown)
            texts = [f"Error: {reply.error}. No step was used. {request}"]
        self._has_stopped = not texts
        self._idle_replies = 0 if episode.steps_taken > steps_before else self._idle_replies + 1
        if made := _fields(message).get("tool_calls"):  # Servers want an answer to every one.
            texts += [texts[0] if reply.error else _NOT_TAKEN] * (len(made) - len(texts))
            return [_result(call, text) for call, text in zip(made, texts, strict=True)]
        if isinstance(message, str) and self._shown == "tools" and reply.source == "text":
            # The chat template wrote the tools, and will write their results.
            named = [{"name": call.name} for call in reply.calls]
            return [_result(call, text) for call, text in zip(named, texts, strict=True)]
        return [{"role": "user", "content": joined(*texts)}] if texts else []

    async def _take(self, call: Call, text_only_player: str) -> list[str | Image]:
        if self.error or self._journal.is_forfeited:
            return [_UNAVAILABLE]
        try:
            result = await atake_call(self._episode, call)
        except Exception as error:  # A trainer might swallow it, and pay for half an episode.
            if not self._journal.note_if_caused(error):
                self.error = error
            if self.error or self._journal.is_forfeited:
                return [_UNAVAILABLE]
            return [f"Error: {CALL_FAILED}. No step was used."]
        if result.step is None:
            self._journal.note_refusal(result.text)
        self._journal.repairs += result.repairs
        # A picture in the last result is no loss, since no action depends on it.
        if text_only_player and has_image(result.parts) and not self._episode.done:
            self.error = cannot_show_images(self._episode.scenario, text_only_player)
            return [_UNAVAILABLE]
        return [result.text] if text_only_player else result.parts

    async def _finish(self) -> Outcome:
        try:
            if self.error:
                raise self.error
            outcome = await self._journal.scored()
        except DeskgymError as error:
            self.error = error
            if isinstance(error, NotAllowed | SetupError) or error.reason == "judge_refused":
                raise  # Every other rollout would meet it too.
            _log.warning("no score for %r: %r", self._episode, error)
            return replace(self._journal.so_far(), error=error)
        self._is_scored = True
        self._journal.reward = await reward_for(outcome, self._reward, self._failure_reward)
        return replace(outcome, reward=self._journal.reward)

    async def _close(self, error: BaseException | None) -> None:
        has_its_score = self._episode.done or self._is_scored
        await self._journal.close(None if has_its_score else self.error or error)


class AsyncRollout(_Play):
    """Plays an episode by a model's replies or calls, and closes it at the end of its block.

    Args:
        episode: One that an `AsyncClient` has reset.
        options: `reward`, `repair` and `failure_reward`, as in `RolloutOptions`.
    """

    def __init__(self, episode: AsyncEpisode[Any, Any], **options: Unpack[RolloutOptions]) -> None:
        super().__init__(episode, **options)
        self.episode = episode

    async def reply(
        self, message: ModelMessage, *, finish_reason: str | None = None, form: Form | None = None
    ) -> list[Message]:
        """Takes the calls in a model's reply.

        It raises no error of a step. A mistake or a crash is told to the model, and an outage sets
        `error` and `done`.

        Args:
            message: A chat message, as a mapping or an SDK's object, or the model's raw text.
            finish_reason: With "length", the reply was cut off, and is refused.
            form: What the model was asked for, as for `read_reply`. By default it is "tools" for a
                chat message, and "json" for text.

        Returns:
            The messages to add to the conversation, or none if the model has stopped. Pictures
            follow the results in a user's message, which is where chat completions take them.
        """
        return await self._reply(message, finish_reason, form)

    async def call(self, name: str, arguments: Arguments) -> str:
        """Takes one call, for a player that passes only text. As `reply`, it raises nothing.

        Args:
            name: The tool.
            arguments: JSON text or a mapping.

        Returns:
            The result, or what was wrong with the call, for the model. A result with a picture
            breaks the rollout off, and `finish` then raises `SetupError`.
        """
        return await self._call(name, arguments)

    async def call_with_images(self, name: str, arguments: Arguments) -> list[str | Image]:
        """Takes one call, for a player that can show pictures. As `reply`, it raises nothing.

        Args:
            name: The tool.
            arguments: JSON text or a mapping.

        Returns:
            The texts and pictures of the result in order, or what was wrong with the call.
        """
        return await self._call_with_images(name, arguments)

    async def finish(self) -> Outcome:
        """Gets the last grade and the reward.

        Returns:
            The outcome. After an outage, its `score` and `reward` are None.

        Raises:
            DeskgymError: Only one that the user has to mend: a refused token, a judge's wrong
                settings, pictures that the player can't show, or a forfeit that needs a
                `failure_reward`.
        """
        return await self._finish()

    async def close(self, error: BaseException | None = None) -> None:
        """Frees the episode, and stores `messages` and the reward with it if the stack keeps it.

        Args:
            error: What broke the play off, such as an outage of the model's server. The episode is
                then collected as unscored. A block passes on the exception that ended it.
        """
        await self._close(error)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        await self.close(error)


class Rollout(_Play):
    """Plays an episode by a model's replies or calls, and closes it at the end of its block.

    Args:
        episode: One that a `Client` has reset.
        options: `reward`, `repair` and `failure_reward`, as in `RolloutOptions`.
    """

    def __init__(self, episode: Episode[Any, Any], **options: Unpack[RolloutOptions]) -> None:
        super().__init__(episode, **options)
        self.episode = episode

    def reply(
        self, message: ModelMessage, *, finish_reason: str | None = None, form: Form | None = None
    ) -> list[Message]:
        """Takes the calls in a model's reply.

        It raises no error of a step. A mistake or a crash is told to the model, and an outage sets
        `error` and `done`.

        Args:
            message: A chat message, as a mapping or an SDK's object, or the model's raw text.
            finish_reason: With "length", the reply was cut off, and is refused.
            form: What the model was asked for, as for `read_reply`. By default it is "tools" for a
                chat message, and "json" for text.

        Returns:
            The messages to add to the conversation, or none if the model has stopped. Pictures
            follow the results in a user's message, which is where chat completions take them.
        """
        return run(self._reply(message, finish_reason, form))

    def call(self, name: str, arguments: Arguments) -> str:
        """Takes one call, for a player that passes only text. As `reply`, it raises nothing.

        Args:
            name: The tool.
            arguments: JSON text or a mapping.

        Returns:
            The result, or what was wrong with the call, for the model. A result with a picture
            breaks the rollout off, and `finish` then raises `SetupError`.
        """
        return run(self._call(name, arguments))

    def call_with_images(self, name: str, arguments: Arguments) -> list[str | Image]:
        """Takes one call, for a player that can show pictures. As `reply`, it raises nothing.

        Args:
            name: The tool.
            arguments: JSON text or a mapping.

        Returns:
            The texts and pictures of the result in order, or what was wrong with the call.
        """
        return run(self._call_with_images(name, arguments))

    def finish(self) -> Outcome:
        """Gets the last grade and the reward.

        Returns:
            The outcome. After an outage, its `score` and `reward` are None.

        Raises:
            DeskgymError: Only one that the user has to mend: a refused token, a judge's wrong
                settings, pictures that the player can't show, or a forfeit that needs a
                `failure_reward`.
        """
        return run(self._finish())

    def close(self, error: BaseException | None = None) -> None:
        """Frees the episode, and stores `messages` and the reward with it if the stack keeps it.

        Args:
            error: What broke the play off, such as an outage of the model's server. The episode is
                then collected as unscored. A block passes on the exception that ended it.
        """
        run(self._close(error))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.close(error)


def cannot_show_images(scenario: str, player: str) -> SetupError:
    """The error with which a player that passes only text refuses an episode that has pictures."""
    return SetupError(
        f"{scenario} shows pictures, and {player} passes only text: see"
        " docs/training.md#images for what takes them"
    )


def _result(call: Mapping[str, Any], text: MessageContent) -> Message:
    """A server finds a result's call by its id. Without one, a template needs the tool's name."""
    if call.get("id"):
        return {"role": "tool", "tool_call_id": call["id"], "content": text}
    name = (call.get("function") or call).get("name") or "unknown"
    return {"role": "tool", "name": name, "content": text}
