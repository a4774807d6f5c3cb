"""A line of `episodes.jsonl`. docs/runs.md describes the format."""

import math
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, Self

from pydantic import BaseModel, FiniteFloat, ValidationError, model_validator

from agent_client import Action, Family, Observation, Split, Step, Tool, ToolObservation
from agent_client.crashes import LOWEST_SCORE
from agent_client.families import checked_action
from agent_client.tools import OfFamily, as_tool_call
from deskgym.actions import FINISH, ToolCall
from deskgym_tools.agents.player import Transcript
from deskgym_tools.evaluation.plan import Job

SUCCESS_SHARE = 0.85

End = Literal[
    "terminated",
    "truncated",
    "stopped",
    "unparsed",
    "context_overflow",
    "closed",
    "crashed",
    "forfeited",
]
# A line has these only where they hold something.
_OPTIONAL = ("episode_id", "forked_from", "forked_at", "trainer", "tools", "tool_errors")


class Trace(BaseModel, defer_build=True):
    """The steps of one play: the lists have an entry for each."""

    actions: list[dict[str, Any]] = []
    rewards: list[float] = []
    components: list[dict[str, float]] = []
    """What each step added to each component, in the `tools` family too."""

    def add_grade(self, step: Step[Any], earlier: Step[Any] | None, family: str | None) -> None:
        parts = step.components
        if earlier and is_graded_whole(family):
            before = earlier.components
            changed = (name for name in before | parts if parts.get(name) != before.get(name))
            parts = {name: parts.get(name, 0) - before.get(name, 0) for name in changed}
        self.rewards.append(step.reward)
        self.components.append(parts)

    def component_totals(self) -> dict[str, float]:
        shares = defaultdict(list)
        for step in self.components:
            for name, share in step.items():
                shares[name].append(share)
        return {name: round(math.fsum(values), 12) for name, values in shares.items()}


class Refusal(BaseModel, defer_build=True):
    """An answer that was no action."""

    step: int
    """The step, from 1, that it was meant to take."""
    reason: str


class Fault(BaseModel, defer_build=True):
    """Why an episode has no score."""

    cause: str
    message: str
    action: dict[str, Any] | None = None
    """The action that could not be graded, if one was waiting."""


class Crash(BaseModel, defer_build=True):
    """An action that the environment's code, or the judge, failed on. It used no step."""

    step: int
    """The step, from 1, that it was meant to take."""
    cause: str
    message: str
    action: dict[str, Any] | None = None
    """None if the episode was collected, since a stack keeps no call that failed."""


class TrainersAccount(BaseModel, defer_build=True):
    """What `Rollout` and the adapters store with an episode, as far as a run reads it."""

    format: Literal[1]
    messages: list[dict[str, Any]] = []
    refusals: list[Refusal] = []
    crashes: list[Crash] = []
    repairs: dict[str, int] = {}
    reward: float | None = None


class _Heading(BaseModel, defer_build=True):
    scenario: str
    seed: int
    repeat: int
    split: Split
    status: Literal["scored", "unscored"] = "unscored"
    score: FiniteFloat | None = None
    optimum: FiniteFloat | None = None
    success: bool | None = None
    end: End | None = None
    fault: Fault | None = None
    family: Family | None = None
    task_hash: str | None = None
    instance_hash: str | None = None
    rules_version: str | None = None
    grader: str | None = None
    episode_id: str | None = None
    labels: dict[str, str] = {}
    forked_from: str | None = None
    forked_at: int | None = None
    is_open: bool = False
    """It was collected before it was closed, so its player's error and record may yet come."""


class Record(Trace, _Heading):
    """One episode, whole. Unless it was collected, the same play gives the same line."""

    feedback: list[str] = []
    observations: list[str] = []
    """The first as text, and then what each step changed."""
    refusals: list[Refusal] = []
    crashes: list[Crash] = []
    best: Trace | None = None
    transcript: Transcript | None = None
    trainer: dict[str, Any] | None = None
    """The record that its player closed it with, whole. A user's own may hold anything."""
    tools: tuple[Tool, ...] | None = None
    tool_errors: list[int] | None = None
    """The steps, from 1, whose call the tool refused."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.status == "scored") != (self.score is not None):
            raise ValueError("a scored episode has a score, and an unscored one has none")
        # Earlier releases called that a success where the optimum was no higher.
        if self.success and self.score == LOWEST_SCORE:
            self.success = False
        return self

    @property
    def key(self) -> Job | str:
        """What no other episode of its run has."""
        return self.episode_id or Job(self.scenario, self.seed, self.repeat)

    @property
    def id(self) -> str:
        """What a user calls it: a collected episode's id, or else `SCENARIO:SEED:REPEAT`."""
        return self.episode_id or f"{self.scenario}:{self.seed}:{self.repeat}"

    def line(self) -> bytes:
        empty = {name for name in _OPTIONAL if getattr(self, name) is None}
        if self.episode_id is None:
            empty.add("labels")
        empty.update(name for name in ("crashes", "is_open") if not getattr(self, name))
        return self.model_dump_json(exclude=empty).encode() + b"\n"

    @property
    def is_graded_whole(self) -> bool:
        return is_graded_whole(self.family)

    def trainers_account(self) -> TrainersAccount:
        """It is empty if the episode has no trainer's record, or one of another shape."""
        if self.trainer:
            with suppress(ValidationError):
                return TrainersAccount.model_validate(self.trainer)
        return TrainersAccount(format=1)

    @property
    def replies(self) -> list[dict[str, Any]]:
        """A model's replies as they came, whether to `eval` or to a trainer."""
        if self.transcript:
            return self.transcript.replies
        messages = self.trainers_account().messages
        return [message for message in messages if message.get("role") == "assistant"]

    @property
    def repairs(self) -> dict[str, int]:
        return self.transcript.repairs if self.transcript else self.trainers_account().repairs

    def offer(self) -> OfFamily:
        """What the agent could call, in the form that `agent_client.tools` and `prompts` take."""
        return str(self.family) if self.tools is None else self.tools

    def calls(self, play: Trace) -> list[ToolCall]:
        """The actions of this episode, or of its best play, as tool calls in any family."""
        return [as_tool_call(checked_action(str(self.family), each)) for each in play.actions]

    def note_versions(self, episode: Any) -> None:
        self.family = episode.family
        self.task_hash, self.instance_hash = episode.task_hash, episode.instance_hash
        self.rules_version, self.grader = episode.rules_version, episode.grader

    def begin(self, observation: Observation) -> None:
        self.observations.append(observation.to_text())
        if isinstance(observation, ToolObservation):
            self.tools, self.tool_errors = observation.tools, []

    def add_step(
        self, action: Action, before: Observation, step: Step[Any], earlier: Step[Any] | None
    ) -> None:
        self.actions.append(as_dict(action))
        self.add_grade(step, earlier, self.family)
        self.observations.append(step.observation.to_text(since=before))
        feedback = step.feedback
        if self.tool_errors is not None:
            self.tool_errors += [len(self.actions)] * step.observation.is_error
            # An environment's feedback is on the whole episode so far, and may be long.
            feedback = "" if earlier and earlier.feedback == feedback else feedback
        self.feedback.append(feedback)

    def settle(self, last: Step[Any] | None, end: End) -> None:
        self.status, self.score, self.end = "scored", last.score if last else 0.0, end
        if last and last.success is not None:
            self.success = last.success and self.score > LOWEST_SCORE
        elif self.optimum is not None:
            self.success = is_success(self.score, self.optimum)

    def add_crash(self, cause: str, message: str, action: Action | None) -> None:
        fields = None if action is None else as_dict(action)
        step = len(self.actions) + 1
        self.crashes.append(Crash(step=step, cause=cause, message=message, action=fields))

    def forfeit(self) -> None:
        """Gives the lowest score, since what the agent did left the episode with no last grade."""
        self.status, self.score, self.end = "scored", LOWEST_SCORE, "forfeited"
        self.success = False

    def component_totals(self) -> dict[str, float]:
        return {} if self.end == "forfeited" else super().component_totals()

    @property
    def tells_success(self) -> bool:
        """Whether it shows that success is known. A forfeit fails even where that is not."""
        return self.success is not None and (self.end != "forfeited" or self.optimum is not None)

    @property
    def is_win(self) -> bool:
        """Its `success` or, where that is unknown, what it would be if the optimum were 1."""
        return is_success(self.score or 0, 1) if self.success is None else self.success

    @property
    def chosen_actions(self) -> list[dict[str, Any]]:
        """Its actions, without the last step that says that the agent stopped."""
        return [action for action in self.actions if not is_finish(action)]


def is_graded_whole(family: str | None) -> bool:
    """Whether each grade is of the whole episode so far, as an environment's `grade` is.

    Its components are then its author's own, and only its last grade counts. The typed families
    grade each step by itself, in components that add up to the reward.
    """
    return family == "tools"


def end_of(action: Action, step: Step[Any]) -> End | None:
    if is_finish(dict(action)):
        return "stopped"
    return "terminated" if step.terminated else "truncated" if step.truncated else None


def as_dict(action: Action) -> dict[str, Any]:
    return action.model_dump(mode="json", exclude_none=True)


def is_finish(action: Mapping[str, Any]) -> bool:
    return action.get("tool") == FINISH.tool


def is_success(score: float, optimum: float) -> bool:
    """The lowest score is never one, even where a broken `solve` gets no more."""
    return score > LOWEST_SCORE and score >= SUCCESS_SHARE * optimum - 1e-9
