"""What calls give back, in every family."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, Literal, TypeVar

from pydantic import Field, computed_field

from agent_client.models.base import Action, Model, Observation
from agent_client.models.tools import Tool
from agent_client.scores import UNIT_RANGE, ScoreRange

Family = Literal["inbox", "tasks", "life", "tools"]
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
    former_rules_version: str = ""
    """The same code's `rules_version` as runs of format 2 hold it."""
    refused: str | None = None
    """Why the code is refused until it is reloaded: it was caught changing shared data."""
    seeded: bool = True
    """Whether the seed picks the instance. If not, there is only one."""
    sizes: dict[Split, int] = Field(default_factory=dict)
    """For a fixed data set, the instances in each split. Seeds past that repeat them. 0 is none."""
    reference: Literal["optimum", "best_known", "none"] = "optimum"
    """What `solve` gives: a play that no other beats, the best that is known, or an error."""
    deterministic: bool = True
    """Whether the same seed and actions always give the same results."""
    tools: tuple[Tool, ...] = ()
    """In the `tools` family, every tool that an instance may offer."""
    score_range: ScoreRange = UNIT_RANGE
    """The scores that it can give."""
    models: dict[str, str] = Field(default_factory=dict)
    """For each role in which its code asks a model, that model's name. Empty if none is bound."""
    is_live: bool = False
    """Whether each episode has a process of its own."""
    refuses_forks: bool = False
    """Whether `fork` is refused, as for a live environment that is not deterministic."""
    can_replay: bool = True
    """Whether the same seed and actions give the same results, if models' answers are supplied."""

    def __hash__(self) -> int:
        return hash((self.name, self.rules_version))


class Step(Model, Generic[ObservationT]):
    """What one action led to."""

    observation: ObservationT
    reward: float
    feedback: str
    components: dict[str, float]
    """Each part's signed share of the reward, before clamping. For `tools`, the score's parts."""
    score: float
    """The episode's score after this step, within its `score_range`."""
    terminated: bool
    """The episode ended by its rules."""
    truncated: bool
    """The episode was cut off: it ran out of steps, or its environment ended it so earlier."""
    success: bool | None = None
    """Whether the task is done right, if the environment says so itself."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def done(self) -> bool:
        """The episode ended, either way."""
        return self.terminated or self.truncated


class History(Model, Generic[ObservationT, ActionT]):
    """The steps of an episode: `actions[n]` led to `steps[n]`."""

    first_observation: ObservationT
    """What the agent saw before the first of them."""
    actions: list[ActionT]
    steps: list[Step[ObservationT]]


class Solution(Model, Generic[ActionT]):
    """The best play of an instance. For free text it is a reference answer."""

    score: float
    actions: list[ActionT]


class EpisodeSummary(Model):
    """An open episode, as an operator's list shows it."""

    id: str
    scenario: str
    seed: int
    split: Split
    steps_taken: int
    max_steps: int
    score: float
    done: bool
    labels: dict[str, str] = Field(default_factory=dict)
    score_range: ScoreRange = UNIT_RANGE


class ModelAnswer(Model):
    """What a model said to an environment's own code, as a simulated customer or a judge does."""

    role: str
    """The name of the class's `Model` attribute."""
    model: str
    """The model that the operator had bound to that role."""
    request_hash: str
    """A hash of what it was asked."""
    text: str
    """Its words, without its reasoning."""
    is_refusal: bool = False
    """Whether its server refused the request, as too long or as filtered."""


Answers = Iterable[ModelAnswer | Mapping[str, Any]]
"""Stored answers, or their dicts."""


class Played(Model, Generic[ObservationT, ActionT]):
    """An episode with all of its steps, as an operator collects it. It may have been closed."""

    id: str
    scenario: str
    family: Family
    seed: int
    split: Split
    max_steps: int
    rules_version: str
    instance_hash: str
    task_hash: str
    grader: str
    labels: dict[str, str]
    forked_from: str | None
    forked_at: int | None
    history: History[ObservationT, ActionT]
    is_closed: bool = False
    """An episode that has ended is listed again when it is closed and kept."""
    error: str | None = None
    """What broke the play off, as its player said on closing it: `REASON: MESSAGE`."""
    record: dict[str, Any] | None = None
    """What the player saw and was paid, if it gave that on closing."""
    score_range: ScoreRange = UNIT_RANGE
    """The scores that it could get."""
    models: dict[str, str] = Field(default_factory=dict)
    """For each role in which its code asks a model, that model's name at the reset."""
    fields: dict[str, Any] = Field(default_factory=dict)
    """What its author attached to the instance with `attach_fields`."""
    first_answers: tuple[ModelAnswer, ...] = ()
    """What models said to `start`. Give them to `reset` to play the episode again."""
    answers: list[tuple[ModelAnswer, ...]] = Field(default_factory=list)
    """For each step of `history`, what models said to its call. Give them to `step`."""
    grade_answers: list[tuple[ModelAnswer, ...]] = Field(default_factory=list)
    """For each step of `history`, what models said to its `grade`."""


class PlayedPage(Model):
    """Some of the episodes that have ended, or were closed and kept. One may be on several."""

    episode_ids: list[str]
    cursor: str
    """Gives the next page. Kept for later, it gives what has ended or was closed since."""
    has_more: bool
    """Whether more are ready now."""
    total: int | None = None
    """How many such episodes were ever played, if asked. It is counted before the page is read."""
    keep_closed: float = 0
    """For how many seconds the stack keeps a closed episode."""


class Activity(Model):
    """What a whole stack is doing."""

    episodes: list[EpisodeSummary]
    """The most recent open episodes."""
    live_episodes: int
    """Episodes that are neither closed nor expired."""
    total_steps: int
    """Steps that the store has ever taken. Its growth is the stack's throughput."""
