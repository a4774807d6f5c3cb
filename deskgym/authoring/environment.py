"""The class that an author extends, and the values that its methods give and raise."""

import random
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from deskgym.actions import ToolCall
from deskgym.authoring.draws import Draws
from deskgym.authoring.mistakes import Place

InstanceT = TypeVar("InstanceT")
StateT = TypeVar("StateT", default=None)

# Every subclass so far, with where it was written. A class made in a loop needs no global name.
SUBCLASSES: dict[type["Environment[Any, Any]"], Place] = {}


class ToolError(Exception):
    """A tool refuses. The agent reads the message, a step is used, and the tool's changes go."""


class Outage(Exception):
    """Something outside is down. No step is used, and the caller tries again."""


@dataclass(frozen=True)
class Score:
    """The score as it stands, with what explains it."""

    value: float
    """From 0 to 1."""
    components: Mapping[str, float] = field(default_factory=dict)
    """Named figures, such as one for each skill. Reports show their means."""
    feedback: str = ""
    """Why, in words. Clients get it with each step, and models are not shown it."""
    success: bool | None = None
    """Whether the task is done right. Evaluation uses it in place of its own rule."""


class Exchange(NamedTuple):
    """One step of `Environment.history`."""

    call: ToolCall
    result: str
    is_error: bool


class Moment:
    """What one call of an author's code knows, besides the instance and the state."""

    __slots__ = (
        *("changed_instance", "copied_rows", "done", "draws", "key", "latest", "numpy_state"),
        *("past", "random"),
    )

    def __init__(self, key: bytes, past: Sequence[Exchange] | None, done: bool) -> None:
        self.key, self.done = key, done
        # The earlier steps, or None if they were not sent since the class seems not to read them.
        self.past = past
        # This step's own exchange, once its tool has returned.
        self.latest: Callable[[], tuple[Exchange, ...]] = tuple
        # The generators are made when they are first used.
        self.draws: Draws | None = None
        self.random: random.Random | None = None
        self.numpy_state: Any = None
        # The rows that overlays have copied: (changes, key, the shared row).
        self.copied_rows: list[tuple[Any, Any, Any]] = []
        self.changed_instance = False


MOMENT: ContextVar[Moment | None] = ContextVar("moment", default=None)


class HistoryNotSent(BaseException):
    """`history` was read in a way that loading did not foresee, as through `getattr`."""


class Environment(Generic[InstanceT, StateT]):
    """A task with tools. Each subclass with a `name` or `version` of its own is a scenario.

    A new object serves each call, in any process, so only `self.state` lasts from step to step.
    Any method but `generate`, `size` and `tools` may be `async`.
    """

    name: ClassVar[str]
    """Such as `shop/refunds`."""
    version: ClassVar[int] = 1
    """Raise it when the same seed and calls could give other results."""
    max_steps: ClassVar[int] = 50
    timeout: ClassVar[float] = 30
    """The seconds that one call of this class's code may take."""
    deterministic: ClassVar[bool] = True
    """False if a tool asks a model or reads a clock."""
    optimal: ClassVar[bool] = True
    """False if `solve` is only the best play that is known."""
    graded_at_end: ClassVar[bool] = False
    """True if the score is 0 until the episode ends. `grade` then runs only once, which is quicker.

    A subclass that overrides `grade` has to say so again.
    """

    instance: InstanceT
    """What `generate` made. The agent never sees it. Episodes share it, so it can't be changed."""
    state: StateT
    """All that tools change. It starts as its type's default."""
    _deskgym_moment: Moment

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        frame = sys._getframe(1)
        while frame.f_back and frame.f_code.co_name in ("__init_subclass__", "__new__"):
            frame = frame.f_back
        SUBCLASSES[cls] = Place(frame.f_code.co_filename, frame.f_lineno)

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> InstanceT:
        """The instance, as a pure function. `split` is `train` or `test`."""
        raise NotImplementedError

    @classmethod
    def size(cls, split: str) -> int | None:
        """For a fixed data set, how many instances it has. `generate` gets the seed modulo that."""
        return None

    def start(self) -> str | Awaitable[str]:
        """The instructions. It may fill in the state."""
        raise NotImplementedError

    def tools(self) -> Iterable[str] | None:
        """The names of the tools that this instance offers, if not all."""
        return None

    def after_step(self) -> str | Awaitable[str | None] | None:
        """Runs after every tool call, even a refused one. Its text is added to the result."""
        return None

    def on_end(self) -> str | Awaitable[str | None] | None:
        """Runs once before the last grade, however the episode ends. Its text is added too."""
        return None

    def grade(self) -> float | Score | Awaitable[float | Score]:
        """The score as it stands, from 0 to 1. It runs in the grader after every step."""
        raise NotImplementedError

    def solve(self) -> Iterable[ToolCall] | AsyncIterator[ToolCall]:
        """Optional: the best play. Each call is played before this goes on."""
        raise NotImplementedError

    def end(self) -> None:
        """Ends the episode with this step."""
        self._deskgym_moment.done = True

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
        """The calls and results so far."""
        moment = self._deskgym_moment
        if moment.past is None:
            moment.past = ()  # The engine sees this, even if the author's code swallows the error.
            raise HistoryNotSent
        return (*moment.past, *moment.latest())
