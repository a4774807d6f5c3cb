"""A line of `episodes.jsonl`. docs/runs.md describes the format."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, FiniteFloat, ValidationError, model_validator

from agent_client import (
    Action,
    Family,
    Image,
    ModelAnswer,
    Observation,
    PlacedImage,
    Played,
    Split,
    Step,
    Tool,
    ToolObservation,
)
from agent_client.families import checked_action
from agent_client.scores import UNIT_RANGE, ScoreRange
from agent_client.tools import OfFamily, as_tool_call
from deskgym.actions import FINISH, ToolCall
from deskgym_tools.agents.player import ProgramRun, Transcript
from deskgym_tools.evaluation.plan import Job
from deskgym_tools.evaluation.saved_images import (
    ImageFile,
    SavedImage,
    file_of,
    image_urls,
    is_image_file,
    take_out_images,
)

End = Literal[
    "terminated",
    "truncated",
    "stopped",
    "unparsed",
    "context_overflow",
    "closed",
    "crashed",
    "forfeited",
    "timed_out",
    "program_failed",
]
# A line has these only where they hold something.
_OPTIONAL = (
    "episode_id",
    "forked_from",
    "forked_at",
    "trainer",
    "tools",
    "tool_errors",
    "answers",
    "program",
)
_LEFT_OUT_IF_EMPTY = ("crashes", "is_open", "images", "fields", "models")


class Trace(BaseModel, defer_build=True):
    """The steps of one play: the lists have an entry for each."""

    actions: list[dict[str, Any]] = []
    rewards: list[float] = []
    components: list[dict[str, float]] = []
    """What each step added to each component, in the `tools` family too."""

    def add_grade(self, step: Step[Any], earlier: Step[Any] | None, family: str | None) -> None:
        """Notes a step's reward and components. `earlier` is the step before it, if any."""
        parts = step.components
        if earlier and is_graded_whole(family):
            before = earlier.components
            changed = (name for name in before | parts if parts.get(name) != before.get(name))
            parts = {name: parts.get(name, 0) - before.get(name, 0) for name in changed}
        self.rewards.append(step.reward)
        self.components.append(parts)

    def component_totals(self) -> dict[str, float]:
        """Each component's sum over the steps."""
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


class SavedAnswer(BaseModel, defer_build=True):
    """What a model said to the environment's own code. The rest is as in `ModelAnswer`."""

    step: int
    """The step in which it was asked. With 0, `start` asked."""
    by_grade: bool
    """Whether `grade` asked, and not the step's call."""
    role: str
    model: str
    request_hash: str
    text: str
    is_refusal: bool = False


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
    score_range: ScoreRange = UNIT_RANGE
    success: bool | None = None
    end: End | None = None
    fault: Fault | None = None
    family: Family | None = None
    task_hash: str | None = None
    instance_hash: str | None = None
    rules_version: str | None = None
    grader: str | None = None
    models: dict[str, str] = {}
    """For each role in which its environment asks a model, that model's name."""
    fields: dict[str, Any] = {}
    """What its author attached to the instance."""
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
    images: list[SavedImage] = []
    """The pictures in `observations`."""
    unsaved_images: dict[ImageFile, Image] = Field(default_factory=dict, exclude=True)
    """The files that a run needs before it gets this line."""
    answers: list[SavedAnswer] | None = None
    """None if its environment asks no model, or if the run's token could not read them."""
    refusals: list[Refusal] = []
    crashes: list[Crash] = []
    best: Trace | None = None
    transcript: Transcript | None = None
    program: ProgramRun | None = None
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
        if self.success and self.score == self.score_range.low:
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
        """The episode as JSON, with a line break."""
        empty = {name for name in _OPTIONAL if getattr(self, name) is None}
        if self.episode_id is None:
            empty.add("labels")
        if self.score_range == UNIT_RANGE:
            empty.add("score_range")
        empty.update(name for name in _LEFT_OUT_IF_EMPTY if not getattr(self, name))
        return self.model_dump_json(exclude=empty).encode() + b"\n"

    @property
    def is_graded_whole(self) -> bool:
        """Whether its environment is a class, whose every grade is of the whole episode so far."""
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
        """How often each repair was made to its model's replies."""
        return self.transcript.repairs if self.transcript else self.trainers_account().repairs

    def offer(self) -> OfFamily:
        """What the agent could call, in the form that `agent_client.tools` and `prompts` take."""
        return str(self.family) if self.tools is None else self.tools

    def calls(self, play: Trace) -> list[ToolCall]:
        """The actions of this episode, or of its best play, as tool calls in any family."""
        return [as_tool_call(checked_action(str(self.family), each)) for each in play.actions]

    def shown(self, step: int) -> list[str | SavedImage]:
        """An observation's texts and pictures, in their author's order. Step 0 is the first."""
        text, start = self.observations[step], 0
        parts: list[str | SavedImage] = []
        for image in self.images:
            if image.step == step:
                parts += [text[start : image.offset], image]
                start = image.offset + text.startswith("\n", image.offset)
        if not parts:
            return [text]
        return [part for part in (*parts, text[start:]) if part != ""]

    def image_files(self) -> set[str]:
        """Every picture that the line names, in its observations or in a model's messages."""
        urls = (each["url"] for each in image_urls(self._messages()))
        return {image.file for image in self.images} | set(filter(is_image_file, urls))

    def take_images_out_of_messages(self) -> None:
        """A model's messages hold their pictures whole, and a line holds only the files' names."""
        self.unsaved_images |= take_out_images(self._messages())

    def _messages(self) -> object:
        return self.transcript.messages if self.transcript else (self.trainer or {}).get("messages")

    def field_texts(self) -> dict[str, str]:
        """Its `fields` for a table: a text as it is, and any other value as JSON."""
        return {
            name: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            for name, value in self.fields.items()
        }

    def answers_to(self, step: int) -> list[ModelAnswer]:
        """What models said to a step's call, or with 0 to `start`, for playing it again."""
        return [
            ModelAnswer(**answer.model_dump(exclude={"step", "by_grade"}))
            for answer in self.answers or ()
            if answer.step == step and not answer.by_grade
        ]

    def replayed_models(self) -> dict[str, str]:
        """By role, the models whose words the agent met. A rescored copy keeps those words."""
        return {each.role: each.model for each in self.answers or () if not each.by_grade}

    def note_fields_and_answers(self, played: Played[Any, Any]) -> None:
        """Takes over what a stack tells only an operator."""
        self.fields = played.fields
        if not played.models:
            return
        groups = [(0, False, played.first_answers)]
        for step, of_call in enumerate(played.answers, 1):
            groups += [(step, False, of_call), (step, True, played.grade_answers[step - 1])]
        self.answers = [
            SavedAnswer(step=step, by_grade=by_grade, **dict(answer))
            for step, by_grade, answers in groups
            for answer in answers
        ]

    def note_versions(self, episode: Any) -> None:
        """Takes over what an episode, or a `Played`, says it is played against."""
        self.family = episode.family
        self.task_hash, self.instance_hash = episode.task_hash, episode.instance_hash
        self.rules_version, self.grader = episode.rules_version, episode.grader
        self.score_range, self.models = episode.score_range, dict(sorted(episode.models.items()))

    def begin(self, observation: Observation) -> None:
        """Notes what the agent sees first."""
        self.observations.append(observation.to_text())
        if isinstance(observation, ToolObservation):
            self.tools, self.tool_errors = observation.tools, []
            self._add_images(observation.instruction_images)

    def _add_images(self, images: Iterable[PlacedImage]) -> None:
        for placed in images:
            image = Image(placed.data, placed.media_type)
            file = file_of(image)
            self.unsaved_images[file] = image
            self.images.append(SavedImage(step=len(self.actions), offset=placed.offset, file=file))

    def add_step(
        self, action: Action, before: Observation, step: Step[Any], earlier: Step[Any] | None
    ) -> None:
        """Notes a step. It was taken on the observation `before`, which `earlier` led to."""
        self.actions.append(as_dict(action))
        self.add_grade(step, earlier, self.family)
        self.observations.append(step.observation.to_text(since=before))
        feedback = step.feedback
        if self.tool_errors is not None:
            if step.observation.is_error:
                self.tool_errors.append(len(self.actions))
            self._add_images(step.observation.images)
            # An environment's feedback is on the whole episode so far, and may be long.
            feedback = "" if earlier and earlier.feedback == feedback else feedback
        self.feedback.append(feedback)

    def settle(self, last: Step[Any] | None, end: End) -> None:
        """Gives the episode the score of its last step."""
        self.status, self.score, self.end = "scored", last.score if last else 0.0, end
        verdict = last.success if last else None
        self.success = self.score_range.is_success(self.score, self.optimum, verdict)

    def leave_unscored(self, fault: Fault) -> None:
        """Takes any score back. An earlier fault stays the cause."""
        self.status, self.score, self.success, self.end = "unscored", None, None, None
        self.fault = self.fault or fault

    def add_crash(self, cause: str, message: str, action: Action | None) -> None:
        """Notes that the environment failed on an action, which was meant as the next step."""
        fields = None if action is None else as_dict(action)
        step = len(self.actions) + 1
        self.crashes.append(Crash(step=step, cause=cause, message=message, action=fields))

    def forfeit(self) -> None:
        """Gives the lowest score, since what the agent did left the episode with no last grade.

        Where the range has no lowest score, the episode stays unscored for good.
        """
        if self.score_range.lowest is None:
            message = "a crash left it with no last grade, and its range has no lowest score"
            self.leave_unscored(Fault(cause="forfeited", message=message))
        else:
            self.status, self.score, self.success = "scored", self.score_range.lowest, False
        self.end = "forfeited"

    def component_totals(self) -> dict[str, float]:
        """Each component's sum over the steps. A forfeited episode has none."""
        return {} if self.end == "forfeited" else super().component_totals()

    @property
    def tells_success(self) -> bool:
        """Whether it shows that success is known. A forfeit fails even where that is not."""
        return self.success is not None and (self.end != "forfeited" or self.optimum is not None)

    @property
    def is_win(self) -> bool:
        """Its `success` or, where that is unknown, what it would be against the highest score."""
        if self.success is not None:
            return self.success
        if self.score is None or math.isinf(self.score_range.high):
            return False
        return bool(self.score_range.is_success(self.score, self.score_range.high))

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
    """How the episode ended with this step, or None if it goes on."""
    if is_finish(dict(action)):
        return "stopped"
    return "terminated" if step.terminated else "truncated" if step.truncated else None


def as_dict(action: Action) -> dict[str, Any]:
    """An action as a line holds it."""
    return action.model_dump(mode="json", exclude_none=True)


def is_finish(action: Mapping[str, Any]) -> bool:
    """Whether a saved action is the step that says that the agent stopped."""
    return action.get("tool") == FINISH.tool
