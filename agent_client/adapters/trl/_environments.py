"""What TRL pools: objects that each play one episode at a time.

TRL makes a tool of every public method but `reset` and `get_reward`. So there are no others.
"""

import logging
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from agent_client import Client, DeskgymError, Episode, Family, InvalidRequest, Split
from agent_client.adapters.trl._signatures import described_as
from agent_client.tools import call_tool

_log = logging.getLogger(__package__)


class ToolEnvironment:
    """One completion's episode. Your own reward functions get these as `environments`."""

    family: ClassVar[Family]
    episode: Episode[Any, Any] | None
    """The completion's episode. It stays open until the next `reset`."""
    error: Exception | None
    """What kept the episode from being played or scored, through no fault of the model's."""

    def __init__(self, client: Client) -> None:
        self.episode = self.error = None
        self._client = client
        self._turn = threading.Lock()

    def reset(self, scenario: str, seed: int = 0, split: Split = "train", **row: object) -> str:
        """Closes the episode before, and starts one. An error here stops the trainer."""
        with self._turn:
            before, self.episode, self.error = self.episode, None, None
            if before:
                before.close()
            episode = self._client.reset(scenario, seed, split=split)
            if episode.family != self.family:
                episode.close()
                raise InvalidRequest(
                    f"{scenario} is of the {episode.family} family, and this environment plays"
                    f" {self.family}: set the row's `environment` to '{episode.family}'"
                )
            self.episode = episode
            return str(episode.observation)

    def get_reward(self) -> float | None:
        """The score as it stands. None after an outage, so that TRL leaves the completion out."""
        with self._turn:
            if self.episode is None or self.error:
                return None
            try:
                return self.episode.score()
            except DeskgymError as error:
                self._remember(error)
                return None

    def _call(self, name: str, arguments: dict[str, Any]) -> str:
        with self._turn:
            if self.episode is None:
                raise InvalidRequest(f"{name}: there is no episode yet: call reset first")
            if not self.error:
                try:
                    return call_tool(self.episode, name, arguments).text
                except Exception as error:  # TRL would swallow it, and pay for half an episode
                    self._remember(error)
            return "Error: the environment is unavailable. Make no more tool calls."

    def _remember(self, error: Exception) -> None:
        self.error = error
        _log.warning("no reward for %r: %r", self.episode, error)


class InboxEnvironment(ToolEnvironment):
    family = "inbox"

    @described_as(family)
    def handle_email(self, /, **arguments: Any) -> str:
        return self._call("handle_email", arguments)


class TasksEnvironment(ToolEnvironment):
    family = "tasks"

    @described_as(family)
    def use_task_list(self, /, **arguments: Any) -> str:
        return self._call("use_task_list", arguments)


class LifeEnvironment(ToolEnvironment):
    family = "life"

    @described_as(family)
    def respond(self, /, **arguments: Any) -> str:
        return self._call("respond", arguments)


def environment_factory(client: Client) -> dict[str, Callable[[], ToolEnvironment]]:
    """For `environment_factory=`: a factory for each family, picked by a row's `environment`.

    It pickles, and its environments give the reward, so the trainer needs no `reward_funcs`.
    """
    kinds = (InboxEnvironment, TasksEnvironment, LifeEnvironment)
    return {kind.family: partial(kind, sync_client(client)) for kind in kinds}


def sync_client(client: object) -> Client:
    if not isinstance(client, Client):
        raise InvalidRequest(f"client: use Client(address), not {type(client).__name__}")
    return client
