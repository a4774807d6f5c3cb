"""The base of the hosts whose hosted code pays a reward for each step, and has no grader."""

import inspect
import math
from typing import Any, ClassVar, SupportsFloat

from pydantic import BaseModel

from deskgym.authoring import Draws, LiveEnvironment, Score
from deskgym.authoring.environment import SUBCLASSES
from deskgym.authoring.hosted import survey_of
from deskgym.errors import EnvironmentFailed
from deskgym.images import Content, Image
from deskgym.instance_hash import hash_of

# For hosted code that states no limit. It is high, so that the code's own rules end an episode.
_STEPS_WITHOUT_A_LIMIT = 1000
# Far from the seeds that people count through, and still within a signed 32-bit number.
_TEST_SEEDS = 2**30, 2**31 - 1


class ResetArguments(BaseModel):
    """The instance of a hosted environment: what its `reset` is given."""

    seed: int
    options: dict[str, Any] = {}
    """Gymnasium's `options`, or further keywords for OpenEnv's `reset`."""


class Rewards(BaseModel):
    """The state of a hosted environment: all that its grader has to know."""

    total: float = 0.0
    latest: float = 0.0
    """The reward of the latest step that paid one."""
    latest_step: str = ""
    """Names that step, so that a later one which pays nothing is not given its reward."""
    success: bool | None = None
    """Whether the task is done right, if the hosted code says so."""


class _HostedLimit:
    """The default of `max_steps`, which differs for each subclass."""

    def __get__(self, env: object, owner: type) -> int:
        return survey_of(owner).max_steps or _STEPS_WITHOUT_A_LIMIT


class RewardHost(LiveEnvironment[ResetArguments, Rewards]):
    """Hosts code that pays its own rewards. Each reaches the agent to the bit, and they add up.

    `OpenEnvHost` and `GymnasiumHost` extend it. For any other library, extend it yourself: make the
    library's object in `start`, and call `pay` from a tool that steps it.
    """

    max_steps: ClassVar[int] = _HostedLimit()  # type: ignore[assignment]
    """By default the hosted code's own limit, or 1,000 if it states none."""
    score_range = (-math.inf, math.inf)
    stop_reward: float = 0.0
    """What an agent is paid for stopping before the hosted episode is over. It may be a property.

    Where steps cost something, set it below the worst play, or a policy learns to stop at once.
    """

    _is_over = False

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> ResetArguments:
        """What the hosted `reset` is given. Override it to add options.

        Args:
            seed: The episode's seed, which the hosted code gets in the train split.
            split: `train` or `test`.
            draws: What the test split's own seeds are drawn from, between 2**30 and 2**31.

        Returns:
            The hosted seed, with no options.
        """
        return ResetArguments(seed=draws.between(*_TEST_SEEDS) if split == "test" else seed)

    def pay(
        self, reward: SupportsFloat | None, *, terminated: bool = False, truncated: bool = False
    ) -> None:
        """Passes on what a step of the hosted code gave.

        Args:
            reward: The step's reward. None counts as 0. Several in one step add up.
            terminated: The episode has ended by its rules.
            truncated: The episode was cut off, as by a limit of time.

        Raises:
            EnvironmentFailed: The reward is not a finite number.
        """
        amount, state = float(0 if reward is None else reward), self.state
        if not math.isfinite(amount):
            raise EnvironmentFailed(f"the hosted code paid {amount}, and a reward must be finite")
        state.total += amount
        state.latest = state.latest + amount if state.latest_step == self._this_step() else amount
        state.latest_step = self._this_step()
        if terminated or truncated:
            self._is_over = True
            self.end(truncated=not terminated)

    def on_end(self) -> None:
        """Pays `stop_reward` if the agent has stopped early. An override must call this."""
        if not (self._is_over or self.truncated):
            self.pay(self.stop_reward)

    def grade(self) -> Score:
        """The sum of the rewards so far, with this step's reward exactly as it was paid."""
        state = self.state
        reward = state.latest if state.latest_step == self._this_step() else 0.0
        return Score(state.total, reward=reward, success=state.success)

    def _this_step(self) -> str:
        return hash_of(self._deskgym_moment.key)

    def _instructions(self, first_observation: Content) -> Content:
        """The class's docstring, and then what the hosted `reset` shows."""
        docstrings = (vars(base)["__doc__"] for base in type(self).__mro__ if base in SUBCLASSES)
        task = inspect.cleandoc(next(filter(None, docstrings)))
        if isinstance(first_observation, str):
            return f"{task}\n\n{first_observation}"
        if isinstance(first_observation, Image):
            return [task, first_observation]
        return [task, *first_observation]
