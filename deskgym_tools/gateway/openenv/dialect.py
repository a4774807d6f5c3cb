"""What resets and steps mean, and how they are answered, at the root."""

from typing import Any

from agent_client import AnyAction, AnyObservation, Observation, Step
from deskgym_tools.gateway import episodes
from deskgym_tools.gateway.callers import Episode
from deskgym_tools.gateway.episodes import Start
from deskgym_tools.gateway.inputs import Fields, checked, given


class Dialect:
    """Every scenario, with the rewards that gRPC gives."""

    base = ""
    name = "deskgym"
    description = "Desk work for AI agents: an executive's inbox, a task list, a person's week."
    start_model: Any = Start
    action_model: Any = AnyAction
    observation_model: Any = AnyObservation

    def start(self, fields: Fields, previous: str | None) -> Start:
        """The episode that a reset asks for, after one of the scenario `previous`."""
        return checked(Start, fields)

    def opening(self, episode: Episode) -> Fields:
        about = {"scenario": episode.scenario, "seed": episode.seed, "split": episode.split}
        return result(episode, episode.observation, None, about)

    async def step(self, episode: Episode, action: Fields, index: int | None = None) -> Fields:
        # Every action class of OpenEnv has a `metadata` field, which its clients send along.
        step = await episodes.step(episode, given(action | {"metadata": None}), index)
        return result(episode, step.observation, self.reward(step), explanation(step))

    def reward(self, step: Step[Any]) -> float:
        return step.reward


def explanation(step: Step[Any]) -> Fields:
    return step.model_dump(exclude={"observation", "reward", "done"})


def result(episode: Episode, seen: Observation, reward: float | None, about: Fields) -> Fields:
    """As in OpenEnv, `done` stands beside the observation, and `metadata` both in and beside it."""
    metadata = {"episode_id": episode.id} | about
    return {
        "observation": seen.model_dump(exclude={"done"}) | {"metadata": metadata},
        "reward": reward,
        "done": seen.done,
        "metadata": metadata,
    }
