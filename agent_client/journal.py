"""What a trainer saw and was paid in one episode, which is stored with the episode on closing."""

import logging
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from agent_client._async import AsyncEpisode
from agent_client._repairs import Repair
from agent_client.crashes import closing_error, is_crash, is_lost_by_crash
from agent_client.outcomes import Outcome
from agent_client.prompts import Message
from deskgym.errors import DeskgymError, InvalidRequest
from deskgym.images import Content
from deskgym.limits import MAX_CLOSING_RECORD_BYTES
from deskgym.model_servers.content import IMAGE_MARK, content_of, is_image

_log = logging.getLogger(__name__)
# The characters that each text may keep, tried in turn until a record fits.
_TEXT_LIMITS = (MAX_CLOSING_RECORD_BYTES, 64_000, 16_000, 4000, 1000, 250)
_LISTS = ("messages", "refusals", "crashes")


class Journal:
    """Notes what an episode's own log does not hold, for its outcome and for its stored record."""

    def __init__(self, episode: AsyncEpisode[Any, Any]) -> None:
        self._episode = episode
        self._refusals: list[tuple[int, str]] = []
        self._crashes: list[tuple[int, DeskgymError]] = []
        self._forfeit: DeskgymError | None = None  # the crash that left it with no last grade
        self._is_closed = False
        self.messages: list[Message] = []
        self.repairs: list[Repair] = []
        self.reward: float | None = None

    @property
    def crash_count(self) -> int:
        """How many calls have crashed."""
        return len(self._crashes)

    @property
    def is_forfeited(self) -> bool:
        """Whether the agent's crash has left the episode with no last grade."""
        return self._forfeit is not None

    def note_refusal(self, reason: str) -> None:
        """Notes a call or a reply that was refused as the model's mistake."""
        self._refusals.append((self._episode.steps_taken + 1, reason))

    def note_if_caused(self, error: BaseException) -> bool:
        """Notes a step's error if the agent brought it about, and says whether it did."""
        if is_lost_by_crash(error, self._episode.last_crash):
            self._forfeit = self._episode.last_crash
            return True
        if is_crash(error):
            self._crashes.append((self._episode.steps_taken + 1, error))
            return True
        return False

    def note_call(self, name: str, arguments: object, result: Content) -> None:
        """For a player that hands over a call, and not the message in which the model made it."""
        call = {"type": "function", "function": {"name": name, "arguments": arguments}}
        self.messages.append({"role": "assistant", "content": "", "tool_calls": [call]})
        self.messages.append({"role": "tool", "name": name, "content": content_of(result)})

    def so_far(self) -> Outcome:
        """The outcome without its steps, score or reward."""
        episode = self._episode
        return Outcome(
            *(episode.id, episode.scenario, episode.seed, episode.split, episode.labels),
            refusals=len(self._refusals),
            repairs=tuple(self.repairs),
            crashes=tuple(error for _, error in self._crashes),
            forfeited=self.is_forfeited,
            score_range=episode.score_range,
        )

    async def scored(self) -> Outcome:
        """Gets the last grade, and gives the outcome without its reward. It raises an outage."""
        episode = self._episode
        try:
            if not self._forfeit:
                await episode.finish()
        except DeskgymError as error:
            if not self.note_if_caused(error):
                raise
            self._forfeit = episode.last_crash
        history = await episode.history()
        if self._forfeit:
            score = episode.score_range.lowest
        else:
            score = history.steps[-1].score if history.steps else await episode.score()
        return replace(self.so_far(), actions=history.actions, steps=history.steps, score=score)

    async def close(self, outage: BaseException | None) -> None:
        """Closes the episode with its record. It never raises: a reward must not be lost for it."""
        if self._is_closed:
            return
        episode, cause = self._episode, self._forfeit or outage
        error = closing_error(cause) if cause else None
        episode._failure = ""  # Its last step may have crashed, which alone is no forfeit.
        record = None
        try:
            record = _fitted(self._record(error)) if episode.is_kept else None
        except Exception as fault:  # A message may hold anything.
            _log.warning("no record for %r: %r", episode, fault)
        with suppress(DeskgymError):  # The episode expires anyway.
            try:
                await episode.close(error=error, record=record)
            except InvalidRequest as fault:
                _log.warning("no record for %r: %r", episode, fault)
                await episode.close(error=error)
            self._is_closed = True

    def _record(self, error: str | None) -> dict[str, Any]:
        return {
            "format": 1,
            "messages": self.messages,
            "refusals": [{"step": step, "reason": reason} for step, reason in self._refusals],
            "repairs": Counter(self.repairs),
            "crashes": [
                {"step": step, "cause": crash.reason, "message": str(crash)}
                for step, crash in self._crashes
            ],
            "forfeited": self.is_forfeited,
            "reward": self.reward,
            "error": error,
            "is_cut": False,
        }


def _fitted(whole: dict[str, Any]) -> dict[str, Any]:
    """Long texts lose their middles first, and then long lists do."""
    for limit in _TEXT_LIMITS:
        record: dict[str, Any] = _plain(whole, limit)
        if len(to_json(record)) <= MAX_CLOSING_RECORD_BYTES:
            return record
        whole = whole | {"is_cut": True}
    while len(to_json(record)) > MAX_CLOSING_RECORD_BYTES:
        longest = max((record[name] for name in _LISTS), key=lambda items: len(to_json(items)))
        kept = len(longest) // 4
        del longest[kept : len(longest) - kept]
    return record


def _plain(value: object, limit: int) -> Any:
    """A copy in JSON's types, in which no text is much over `limit` characters.

    A picture leaves only a mark, since the episode's own log has it.
    """
    if is_image(value):
        return {"type": "text", "text": IMAGE_MARK}
    if isinstance(value, BaseModel):
        value = value.model_dump(exclude_none=True, warnings=False)
    if isinstance(value, Mapping):
        return {_plain(str(key), limit): _plain(each, limit) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each, limit) for each in value]
    if value is None or isinstance(value, int | float):
        return value
    text = str(value).encode(errors="replace").decode()
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}[{len(text) - limit:,} characters cut]{text[-half:]}"
