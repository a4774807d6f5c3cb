"""An environment for SkyRL's gym. docs/trainers.md shows its use."""

# mypy: disable-error-code="import-not-found, import-untyped, misc"

from collections.abc import Iterable, Mapping
from typing import Any

import skyrl_gym
from skyrl_gym.envs.base_text_env import BaseTextEnv

from agent_client import Client, Split
from agent_client.adapters import _instances
from agent_client.adapters._settings import Settings
from agent_client.prompts import Message
from agent_client.rollouts import Outcome, Rollout

__all__ = ["DeskgymEnv", "dataset_rows", "register"]


def register(name: str = "deskgym", **settings: Any) -> None:
    """Makes `name` an `env_class`. Call it in the task that runs the trainer."""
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
    """A row for each seed, for `data.train_data`."""
    rows = _instances.rows(client, scenarios, seeds, split, system_prompt)
    return [row | {"env_class": name} for row in rows]


class DeskgymEnv(BaseTextEnv):
    """The model writes its calls as JSON. The whole reward comes with the last turn."""

    def __init__(self, settings: Settings, extras: Mapping[str, Any], env_config: Any = None):
        super().__init__()
        self.turns, self.max_turns = 0, extras.get("max_turns")
        self._settings, self._client = settings, settings.client(Client)
        self._row = extras["extra_info"]
        self._rollout: Rollout | None = None
        self._outcome: Outcome | None = None

    def init(self, prompt: list[Message]) -> tuple[list[Message], dict[str, Any]]:
        row, settings = self._row, self._settings
        episode = self._client.reset(
            row["scenario"], row["seed"], split=row["split"], labels=settings.labels
        )
        self._rollout = Rollout(episode, **settings.rollout_options())
        task = self._rollout.opening("json")[-1]
        return _instances.filled_in(prompt, task), {"episode_id": episode.id}

    def step(self, action: str) -> dict[str, Any]:
        """SkyRL can't leave a trajectory out, so one with no reward raises, and stops the run."""
        assert self._rollout, "call init first"
        answers = self._rollout.reply(action)
        self.turns += 1
        if not (self._rollout.done or self.turns == self.max_turns):
            return {"observations": answers, "reward": 0.0, "done": False, "metadata": {}}
        with self._rollout:
            self._outcome = self._rollout.finish()
        reward = self._outcome.required_reward()
        return {"observations": [], "reward": reward, "done": True, "metadata": {}}

    def get_metrics(self) -> dict[str, float]:
        """With no outcome, SkyRL broke the trajectory off at `max_input_length`."""
        return {"cut_off": 0.0, **self._outcome.counts} if self._outcome else {"cut_off": 1.0}

    def close(self) -> None:
        if self._rollout and not self._outcome:
            self._rollout.close()
