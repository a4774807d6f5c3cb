"""What a service asks of an author's class, and what it gets back."""

from typing import ClassVar

from msgspec import Struct, field

from deskgym.errors import EnvironmentFailed
from deskgym.limits import MAX_HISTORY_BYTES
from deskgym.runtime.pieces import Piece
from deskgym.runtime.workers.channel import Message

# A kind of job is a tool's name, or one of these. No tool can have such a name.
BEGIN, GRADE, SOLVE = "<start>", "<grade>", "<solve>"


class Past(Struct, array_like=True, gc=False, frozen=True):
    """One step of a history."""

    tool: str
    arguments: str
    result: str
    is_error: bool


class History(Struct, array_like=True, gc=False):
    """The end of an episode's history. A worker may have the rest from earlier jobs."""

    log: str
    """Names the episode's log. If it is empty, the worker keeps none of the history."""
    start: int
    """The index of the first of `steps`."""
    steps: list[Past]


def history_too_long() -> EnvironmentFailed:
    return EnvironmentFailed(
        f"the class reads `self.history`, which has passed {MAX_HISTORY_BYTES} bytes"
    )


class Begin(Message):
    """Runs `generate` and `start`."""

    kind: ClassVar = BEGIN

    scenario: str
    version: int
    seed: int
    split: str
    key: bytes
    answers: bytes | None = None
    """Serialized `ModelAnswers`, to be used in place of asking models."""


class Generate(Message):
    """Runs `generate` alone, since a live environment's `start` runs in the episode's process."""

    kind: ClassVar = BEGIN

    scenario: str
    version: int
    seed: int
    split: str
    key: bytes


class OnEpisode(Message):
    """A job on an episode that has begun."""

    scenario: str
    version: int
    instance_hash: str
    instance: bytes | None
    """The JSON that `generate` gave. A large instance is sent only after `NeedsInstance`."""
    state: bytes
    key: bytes
    """What the job's draws are made from."""
    history: History | None
    """Given only to a class that reads it."""


class Play(OnEpisode):
    """Runs one tool call."""

    tool: str
    arguments: str
    is_last: bool
    is_from_other_code: bool = False
    """Whether other code wrote the state, which must then load and dump back unchanged."""
    answers: bytes | None = None
    folder: bytes = b""
    """The root of a workspace's folder."""

    @property
    def kind(self) -> str:
        return self.tool


class Grade(OnEpisode):
    """Runs `grade` on the state that a step has left."""

    kind: ClassVar = GRADE

    done: bool
    truncated: bool = False
    answers: bytes | None = None
    folder: bytes = b""


class Solve(OnEpisode):
    """Plays `solve` to the episode's end. Its key is that of the instance."""

    kind: ClassVar = SOLVE

    offered: list[str]
    folder: bytes = b""


Job = Begin | Generate | Play | Grade | Solve


class Start(Message):
    """The first job of a live episode's process."""

    kind: ClassVar = BEGIN

    scenario: str
    version: int
    instance: bytes
    key: bytes
    answers: bytes | None = None
    is_replay: bool = False


class Turn(Message):
    """Runs one tool call in a live episode's process, which has the instance and state."""

    tool: str
    arguments: str
    key: bytes
    is_last: bool
    answers: bytes | None = None

    @property
    def kind(self) -> str:
        return self.tool


class SolveLive(Message):
    """Plays `solve` in a live episode's process."""

    kind: ClassVar = SOLVE

    offered: list[str]
    key: bytes


class BecomeStarter(Message):
    """From now on the process plays no episode, and only forks copies of itself."""


LiveJob = Start | Turn | SolveLive


class Generated(Message):
    """The outcome of `Generate`."""

    instance: bytes
    """The JSON that `generate` gave."""


class Begun(Message):
    """The outcome of `Begin`."""

    instance_hash: str
    task_hash: str
    instance: bytes
    """A serialized `Instance`."""


class Started(Message):
    """The outcome of `Start`."""

    trail: bytes
    begun: Begun | None
    """Left out in a replay."""
    can_be_shared: bool = False
    """Whether `start` was slow, and left nothing that a fork would share or lose."""


class Played(Message):
    """The outcome of `Play` or `Turn`."""

    result: str
    is_error: bool
    ended: bool
    """By the environment's rules, or because the agent stopped."""
    state: list[Piece]
    truncated: bool = False
    """Whether the environment has cut the episode off."""
    rest: bytes = b""
    """A serialized `Effect` with what few calls have: images, answers, a trail and a folder."""


class Graded(Message):
    """The outcome of `Grade`: an author's `Score`, checked."""

    score: float
    components: dict[str, float] = field(default_factory=dict)
    feedback: str = ""
    success: bool | None = None
    reward: float | None = None
    answers: bytes = b""
    """Serialized `ModelAnswers`."""

    def reward_after(self, score_before: float) -> float:
        """The step's reward, which is always the change in the score."""
        change = self.score - score_before
        if self.reward is None:
            return change
        rounding = 1e-9 * max(1, abs(self.score), abs(score_before))
        if not abs(self.reward - change) <= rounding:
            raise EnvironmentFailed("a score's `reward` must be the change in its value")
        return self.reward


class Solved(Message):
    """The outcome of `Solve` or `SolveLive`: the steps that were played, and where they ended."""

    steps: list[Past]
    state: bytes
    truncated: bool
    folder: bytes = b""


class NeedsInstance(Message):
    """Send the job again with its instance."""


class NeedsHistory(Message):
    """Send the job again with its history from this step."""

    start: int = 0


class NeedsChunks(Message):
    """Send the job again when the template's cache has these chunks of its folder."""

    digests: list[bytes]


class Refused(Message):
    """The job raised one of Deskgym's errors."""

    reason: str
    message: str
    detail: str
    """For the author alone, since it could give the answer key away."""


class Died(Message):
    """The job raised `ProcessDied`."""

    message: str


class SharedDataChanged(Message):
    """One of these classes has changed data that episodes share."""

    message: str
    classes: list[tuple[str, int]]


class FileChanged(Message):
    """The job needs a file that is no longer as it was when the code was loaded."""

    path: str


Needs = NeedsInstance | NeedsHistory | NeedsChunks
Done = Generated | Begun | Started | Played | Graded | Solved


class Filled(Message):
    """Only for `deskgym check`: the job has filled variables that were empty."""

    variables: list[str]
    outcome: Done


Outcome = Done | Needs | Refused | Died | SharedDataChanged | Filled | FileChanged


class LoadedClass(Struct):
    """A scenario's class, as its template describes it."""

    listing: bytes
    """A serialized `Scenario`."""
    version: int
    timeout: float
    waits: list[str]
    """The kinds of job that run `async` code."""
    reads_history: bool
    is_graded_at_end: bool
    has_workspace: bool
    place: str
    """The file and line of the class."""
    is_own: bool
    """Whether it is written in this source, and not only imported by it."""


class LoadedSource(Struct):
    hash: str
    classes: list[LoadedClass]
    has_scenarios: bool
    """Whether the source has any scenario, even one that it imports from an installed package."""
