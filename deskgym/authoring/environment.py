"""The class that an author extends, and the values that its methods give and raise."""

import random
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, overload

from typing_extensions import TypeVar

from deskgym.actions import ToolCall
from deskgym.authoring.draws import Draws
from deskgym.authoring.mistakes import Place
from deskgym.images import Content
from deskgym.v1.tools_pb2 import ModelAnswer

InstanceT = TypeVar("InstanceT")
StateT = TypeVar("StateT", default=None)

# Authors' subclasses so far, with where each was written. One made in a loop needs no global name.
SUBCLASSES: dict[type["Environment[Any, Any]"], Place] = {}


class ToolError(Exception):
    """Raise it in a tool to refuse the call, as in `raise ToolError("No such order.")`.

    The agent reads the message, and a step is used. The tool's changes to the state and the
    workspace are undone, except in a `LiveEnvironment`.
    """


class Outage(Exception):
    """Raise it when something that the class relies on is down, such as a database.

    The agent is not blamed. No step is used, and the client sends the call again. A
    `LiveEnvironment` that is not deterministic can't repeat a call, so its episode is lost.
    """


@dataclass(frozen=True)
class Score:
    """What `grade` may give in place of a number: the score as it stands, and what explains it."""

    value: float
    """Within the class's `score_range`, which is from 0 to 1 by default."""
    components: Mapping[str, float] = field(default_factory=dict)
    """Named figures, such as one for each skill. Reports show their means."""
    feedback: str = ""
    """Why, in words. Clients get it with each step, and models are not shown it."""
    success: bool | None = None
    """Whether the task is done right. Evaluation uses it in place of its own rule."""
    reward: float | None = None
    """The step's reward, where it must reach the agent to the bit, as a hosted environment's does.

    It must equal the change in the score, apart from rounding. By default it is that change.
    """


class Exchange(NamedTuple):
    """One step of `Environment.history`."""

    call: ToolCall
    """The tool that the agent called, with its arguments."""
    result: str
    """The text that the agent got."""
    is_error: bool
    """Whether the tool refused, with a `ToolError`."""


class Moment:
    """What one call of an author's code knows, besides the instance and the state."""

    truncated = False
    # This step's own exchange, once its tool has returned.
    latest: Callable[[], tuple[Exchange, ...]] = tuple
    # The generators are made when they are first used.
    draws: Draws | None = None
    random: "random.Random | None" = None
    numpy_state: Any = None
    changed_instance = False
    # What `start` has attached to the instance. Other calls can't.
    fields: dict[str, Any] | None = None
    # What models have said to this call.
    answers: tuple[ModelAnswer, ...] = ()
    # If set, no model is asked: these are the answers of an earlier play that are still unused.
    stored_answers: list[ModelAnswer] | None = None
    # The role that was asked something for which no answer is stored.
    asked_otherwise = ""
    # When the time for asking models runs out, once one has been asked.
    asking_ends: float | None = None

    def __init__(self, key: bytes, past: Sequence[Exchange] | None, done: bool) -> None:
        self.key, self.done = key, done
        # The earlier steps, or None if they were not sent since the class seems not to read them.
        self.past = past
        # The rows that overlays have copied: (changes, key, the shared row).
        self.copied_rows: list[tuple[Any, Any, Any]] = []

    def become(self, later: "Moment") -> None:
        """Turns into a live episode's next call, which draws on from the same `random`."""
        self.__dict__ = vars(later) | {"random": self.random}


MOMENT: ContextVar[Moment | None] = ContextVar("moment", default=None)


class HistoryNotSent(BaseException):
    """`history` was read in a way that loading did not foresee, as through `getattr`."""


class AskedOtherwise(BaseException):
    """A call that was given stored answers has asked a model something else."""


class _Truncated:
    """Unlike a property, it lets a class assign a `self.truncated` of its own."""

    @overload
    def __get__(self, env: None, owner: type) -> "_Truncated": ...
    @overload
    def __get__(self, env: "Environment[Any, Any]", owner: type) -> bool: ...
    def __get__(self, env: Any, owner: type) -> Any:
        return self if env is None else env._deskgym_moment.truncated


class Environment(Generic[InstanceT, StateT]):
    """A task with tools. Each subclass with a `name` or `version` of its own is a scenario.

    Extend `Environment[InstanceType, StateType]`, write `generate`, `start` and `grade`, and mark
    the agent's tools with `@tool`. docs/environments.md is the guide.

    A new object serves each call, in any process, so only `self.state` lasts from step to step.
    Any method but `generate`, `size` and `tools` may be `async`. An exception other than
    `ToolError` or `Outage` fails the agent's call with `EnvironmentFailed`, and no step is used.
    """

    name: ClassVar[str]
    """The scenario's name, such as `shop/refunds`."""
    version: ClassVar[int] = 1
    """Raise it when the same seed and calls could give other results."""
    max_steps: ClassVar[int] = 50
    """The steps after which an episode is truncated."""
    timeout: ClassVar[float] = 30
    """The seconds that one call of this class's code may take."""
    deterministic: ClassVar[bool] = True
    """False if the same calls can give other results, as when a tool reads a clock."""
    optimal: ClassVar[bool] = True
    """False if `solve` is only the best play that is known."""
    graded_at_end: ClassVar[bool] = False
    """True if the score is 0 until the episode ends. `grade` then runs only once, which is quicker.

    A subclass that overrides `grade` has to say so again.
    """
    score_range: ClassVar[tuple[float, float]] = (0, 1)
    """The lowest and the highest score that `grade` may give. Either may be infinite."""

    instance: InstanceT
    """What `generate` made. The agent never sees it. Episodes share it, so it can't be changed."""
    state: StateT
    """All that tools change. It starts as its type's default."""
    truncated = _Truncated()
    """Whether the episode was cut off, as by running out of steps, and did not end by its rules."""
    _deskgym_moment: Moment

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__.startswith("deskgym."):  # a base of ours, which is no part of a source
            return
        frame = sys._getframe(1)
        while frame.f_back and frame.f_code.co_name in ("__init_subclass__", "__new__"):
            frame = frame.f_back
        SUBCLASSES[cls] = Place(frame.f_code.co_filename, frame.f_lineno)

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> InstanceT:
        """Makes an instance: one task, with its answer key. Every class must have this method.

        The same arguments must give the same instance, so take all randomness from `draws`.

        Args:
            seed: The episode's seed. For a class with a `size`, it is the seed modulo that size.
            split: `train` or `test`.
            draws: Random draws that belong to this scenario, split and seed.

        Returns:
            A value of the instance's type, which is stored as JSON and becomes `self.instance`.
        """
        raise NotImplementedError

    @classmethod
    def size(cls, split: str) -> int | None:
        """For a fixed data set, says how many instances it has.

        Args:
            split: `train` or `test`.

        Returns:
            Their number, so that `generate` can use its seed as an index. By default None, which
            means that there is no limit.
        """
        return None

    def start(self) -> Content | Awaitable[Content]:
        """Begins an episode, and may fill in `self.state`. Every class must have this method.

        Returns:
            The agent's instructions: a text, an `Image`, or a list of both.
        """
        raise NotImplementedError

    def tools(self) -> Iterable[str] | None:
        """Chooses the tools that this instance offers. It runs once, after `start`.

        Returns:
            The names of one or more of the class's tools. By default None, which offers them all.
        """
        return None

    def after_step(self) -> str | Awaitable[str | None] | None:
        """Runs after every tool call, even a refused one. Use it to move a clock or a world on.

        Returns:
            Text to add to the tool's result, or None.
        """
        return None

    def on_end(self) -> str | Awaitable[str | None] | None:
        """Runs once before the last grade: after `end`, at `max_steps`, or when the agent stops.

        Returns:
            Text to add to the last result, or None.
        """
        return None

    def grade(self) -> float | Score | Awaitable[float | Score]:
        """Scores the episode as it stands. Every class must have this method.

        It runs in the grader after every step, or only after the last if `graded_at_end` is set. A
        step's reward is the change in the score, which is 0 before the first step.

        Returns:
            A number within `score_range`, or a `Score` that also explains it.
        """
        raise NotImplementedError

    def solve(self) -> Iterable[ToolCall] | AsyncIterator[ToolCall]:
        """Plays the episode as well as possible. It is optional, and gives the reference score.

        Yields:
            One `ToolCall` at a time. Each is played before the method goes on, so `self.state` and
            `self.history` then show what it did. If the calls run out, the agent stops.
        """
        raise NotImplementedError

    def end(self, *, truncated: bool = False) -> None:
        """Ends the episode with this step.

        Args:
            truncated: The episode is only cut off, as by a time limit, and has not reached an end
                by its rules. Trainers treat the two differently.
        """
        moment = self._deskgym_moment
        if not moment.done:
            moment.done, moment.truncated = True, truncated

    def attach_fields(self, **fields: Any) -> None:
        """In `start`, attaches values to the instance, such as a data set's own id for it.

        They reach a run's records, where they can be queried. No agent is shown them.

        Args:
            fields: Values that have a JSON form, of up to 16 KiB in all.

        Raises:
            RuntimeError: It was called outside `start`.
        """
        attached = self._deskgym_moment.fields
        if attached is None:
            raise RuntimeError("call `attach_fields` in `start`")
        attached.update(fields)

    @property
    def done(self) -> bool:
        """Whether the episode has ended, in any way."""
        return self._deskgym_moment.done

    @property
    def draws(self) -> Draws:
        """This step's draws, which are the same whenever the step is played."""
        moment = self._deskgym_moment
        if moment.draws is None:
            moment.draws = Draws._from_key(moment.key)
        return moment.draws

    @property
    def history(self) -> Sequence[Exchange]:
        """The calls and results so far, oldest first. A tool's own call joins when it returns."""
        moment = self._deskgym_moment
        if moment.past is None:
            moment.past = ()  # The engine sees this, even if the author's code swallows the error.
            raise HistoryNotSent
        return (*moment.past, *moment.latest())
