"""What calls give back, in every family."""

from typing import Generic, Literal, TypeVar

from pydantic import computed_field

from agent_client.models.base import Action, Model, Observation

Family = Literal["inbox", "tasks", "life"]
Split = Literal["train", "test"]
ObservationT = TypeVar("ObservationT", bound=Observation)
ActionT = TypeVar("ActionT", bound=Action)


class Scenario(Model):
    """Something to play."""

    name: str
    description: str
    family: Family
    max_steps: int
    rules_version: str
    """Changes whenever the same seed and actions could give other results."""


class Step(Model, Generic[ObservationT]):
    """What one action led to."""

    observation: ObservationT
    reward: float
    feedback: str
    components: dict[str, float]
    """Each part's signed share of the reward, before clamping."""
    score: float
    """The episode's score after this step, from 0 to 1."""
    terminated: bool
    """The episode ended by its rules."""
    truncated: bool
    """The episode ran out of steps."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def done(self) -> bool:
        """The episode ended, either way."""
        return self.terminated or self.truncated


class History(Model, Generic[ObservationT, ActionT]):
    """Every step of an episode: `actions[n]` led to `steps[n]`."""

    first_observation: ObservationT
    actions: list[ActionT]
    steps: list[Step[ObservationT]]


class Solution(Model, Generic[ActionT]):
    """The best play of an instance. For free text it is a reference answer."""

    score: float
    actions: list[ActionT]


class EpisodeSummary(Model):
    """A live episode, as an operator's list shows it."""

    id: str
    scenario: str
    seed: int
    split: Split
    steps_taken: int
    max_steps: int
    score: float
    done: bool


class Activity(Model):
    """What a whole stack is doing."""

    episodes: list[EpisodeSummary]
    """The most recent live episodes."""
    live_episodes: int
    """Episodes that are neither closed nor expired."""
    total_steps: int
    """Steps that the store has ever taken. Its growth is the stack's throughput."""
