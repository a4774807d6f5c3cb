"""An environment for SkyRL's gym. docs/trainers.md shows its use."""

# mypy: disable-error-code="import-not-found, import-untyped, misc"

import threading
import weakref
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

import numpy as np
import skyrl_gym
from skyrl_gym.envs.base_text_env import BaseTextEnv

from agent_client import Client, DeskgymError, SetupError, Split
from agent_client.adapters import _instances
from agent_client.adapters._settings import Settings
from agent_client.prompts import Message
from agent_client.rollouts import Outcome, Rollout
from agent_client.tools import message_action

__all__ = ["DeskgymEnv", "dataset_rows", "register"]

# A rollout that has been scored, or knows a cause of its own, ignores this one.
_BROKEN_OFF = DeskgymError("SkyRL broke the trajectory off", "agent_error")


def register(name: str = "deskgym", **settings: Any) -> None:
    """Makes the environment known to SkyRL. Call it in the task that runs the trainer.

    Args:
        name: The `env_class` of the rows.
        settings: Such as `address`, `labels` and `reward`.
    """
    skyrl_gym.register(name, DeskgymEnv, {"settings": Settings(**settings)})


def dataset_rows(
    client: Client,
    scenarios: _instances.Mix,
    seeds: Iterable[int],
    *,
    split: Split = "train",
    system_prompt: str | None = None,
    name: str = "deskgym",
) -> list[dict[str, Any]]:
    """The rows for `data.train_data`. Each names an instance, which its whole group plays.

    Args:
        client: A sync client, which is asked for the scenarios.
        scenarios: Names or globs, or a mapping from them to weights. The scenarios that one glob
            matches share its weight, and all take turns in proportion.
        seeds: One for each row, such as `range(1000)`.
        split: "train" or "test".
        system_prompt: By default ours. With "", there is no system message.
        name: The `env_class`, as it was given to `register`.

    Returns:
        A row for each seed, whose user's message is left for the episode to fill in.

    Raises:
        UnknownScenario: A name or glob matches nothing.
        InvalidRequest: There is no seed, or a seed or weight is wrong.
    """
    rows = _instances.rows(client, scenarios, seeds, split, system_prompt)
    return [row | {"env_class": name} for row in rows]


class DeskgymEnv(BaseTextEnv):
    """The model writes its calls as JSON. The whole reward comes with the last turn.

    SkyRL closes an environment only if nothing failed, so this one closes its episode itself.
    """

    def __init__(self, settings: Settings, extras: Mapping[str, Any], env_config: Any = None):
        super().__init__()
        self.turns, self.max_turns = 0, extras.get("max_turns")
        self._settings, self._client = settings, settings.client(Client)
        self._row = extras["extra_info"]
        self._rollout: Rollout | None = None
        self._outcome: Outcome | None = None
        self._latest_reward = np.zeros(())

    def init(self, prompt: list[Message]) -> tuple[list[Message], dict[str, Any]]:
        """Starts the row's episode.

        Args:
            prompt: The row's messages.

        Returns:
            Those messages with the task and the tools filled in, and the episode's id.

        Raises:
            SetupError: `generator.max_turns` is too low, or the task has a picture.
        """
        row, settings = self._row, self._settings
        episode = self._client.reset(
            row["scenario"], row["seed"], split=row["split"], labels=settings.labels
        )
        self._rollout = Rollout(episode, **settings.rollout_options())
        self._when_dropped = weakref.finalize(self, _close_dropped, self._rollout)
        self._when_dropped.atexit = False
        if self.max_turns == 1 < episode.max_steps and not message_action(episode, ""):
            self._refuse(
                f"{episode.scenario} has up to {episode.max_steps} steps: raise generator.max_turns"
                " from 1"
            )
        try:
            self._rollout.require_text("the adapter for SkyRL")
        except SetupError as refusal:
            self._refuse(str(refusal))
        task = self._rollout.opening("json")[-1]
        messages = _instances.filled_in(prompt, task)
        self._rollout.messages[:] = messages
        return messages, {"episode_id": episode.id}

    def step(self, action: str) -> dict[str, Any]:
        """Takes the calls in one turn of the model's.

        Args:
            action: The model's text.

        Returns:
            SkyRL's `observations`, `reward`, `done` and `metadata`.

        Raises:
            DeskgymError: The trajectory has no reward. SkyRL can't leave one out, so the run stops.
        """
        assert self._rollout, "call init first"
        answers = self._rollout.reply(action)
        self.turns += 1
        if self._rollout.done or self.turns == self.max_turns:
            return {"observations": [], "reward": self._finish(), "done": True, "metadata": {}}
        # SkyRL gives no further turn if these answers pass `max_input_length`, and only then do we
        # learn that this turn was the last. So its reward is an array, for `get_metrics` to fill.
        self._latest_reward = np.zeros(())
        reward = self._latest_reward
        return {"observations": answers, "reward": reward, "done": False, "metadata": {}}

    def get_metrics(self) -> dict[str, float]:
        """SkyRL calls this after the last turn, and before it reads the turns' rewards."""
        is_cut_off = self._outcome is None
        if is_cut_off and not self.turns:
            self._refuse(
                f"the first prompt of {self._row['scenario']} does not fit: raise"
                " generator.max_input_length, which is 512 by default, to hold a whole episode"
            )
        if is_cut_off:
            self._latest_reward.fill(self._finish())
        assert self._outcome
        return {"cut_off": float(is_cut_off), **self._outcome.counts}

    def close(self) -> None:
        """Frees the episode, unless that has been done."""
        if self._rollout and self._when_dropped.detach():
            self._rollout.close(_BROKEN_OFF)

    def _finish(self) -> float:
        assert self._rollout
        try:
            self._outcome = self._rollout.finish()
        finally:
            self.close()
        return self._outcome.required_reward()

    def _refuse(self, advice: str) -> NoReturn:
        self.close()
        raise SetupError(advice)


def _close_dropped(rollout: Rollout) -> None:
    """Garbage may be collected on the client's own thread, which can't wait for a call."""
    threading.Thread(target=rollout.close, args=(_BROKEN_OFF,), daemon=True).start()
