"""What a finished rollout came to, and what it is paid."""

import asyncio
import inspect
import logging
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, SupportsFloat

from agent_client._repairs import Repair
from agent_client.crashes import CAUSED_BY_ACTION
from agent_client.models.base import Action
from agent_client.models.results import Split, Step
from agent_client.scores import UNIT_RANGE, ScoreRange
from deskgym.errors import DeskgymError, InvalidRequest, SetupError, quoted

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    """A finished rollout."""

    episode_id: str
    scenario: str
    seed: int
    split: Split
    labels: dict[str, str]
    refusals: int
    """The calls and replies that were refused as the model's mistakes."""
    repairs: tuple[Repair, ...]
    """What had to be put right to read its calls."""
    actions: list[Action] = field(default_factory=list)
    """In the `tools` family, the last has `is_finish` if the model stopped before the end."""
    steps: list[Step[Any]] = field(default_factory=list)
    """What each action led to. The last has the final `success`, `components` and `feedback`."""
    score: float | None = None
    """The environment's score, within `score_range`. None after an outage."""
    reward: float | None = None
    """What to train on: the score, or your function's result. With None, leave the rollout out."""
    error: DeskgymError | None = None
    """The outage, or other failure that no action caused, which left it without a score."""
    crashes: tuple[DeskgymError, ...] = ()
    """The failures that its actions caused. The model was told of each, and played on."""
    forfeited: bool = False
    """Whether its last grade crashed, or its crash lost a live episode.

    Its score is then the lowest, or None if scores have no lower bound. No step has that score.
    """
    score_range: ScoreRange = UNIT_RANGE
    """The scores that the episode could get."""

    @property
    def counts(self) -> dict[str, float]:
        """For a trainer's log. Every outcome has the same keys."""
        reasons = {each.reason for each in (*self.crashes, self.error) if each}
        return {
            "refusals": float(self.refusals),
            "repairs": float(len(self.repairs)),
            "outage": float(bool(reasons.difference(CAUSED_BY_ACTION))),
            **{reason: float(reason in reasons) for reason in CAUSED_BY_ACTION},
            "forfeited": float(self.forfeited),
        }

    def required_reward(self) -> float:
        """The reward, for a trainer that can't leave a rollout out.

        Raises:
            DeskgymError: The outage that left it without one, or `InvalidRequest` if your own
                function gave None.
        """
        if self.reward is None:
            raise self.error or InvalidRequest("reward: this trainer needs a number, not None")
        return self.reward


RewardFunction = Callable[[Outcome], float | Awaitable[float | None] | None]


async def reward_for(
    outcome: Outcome, function: RewardFunction | None, failure_reward: float | None
) -> float | None:
    """What a scored or forfeited outcome is paid.

    Args:
        outcome: It has no reward yet.
        function: The user's own reward function, if any.
        failure_reward: What the user pays for a forfeit, if that is set.

    Raises:
        SetupError: It is forfeited, its scores have no lower bound, and `failure_reward` is None.
        InvalidRequest: The function gave something other than a finite number or None.
    """
    if not outcome.forfeited:
        return await _own_reward(function, outcome) if function else outcome.score
    if failure_reward is not None:
        return failure_reward
    lowest = outcome.score_range.lowest
    if lowest is None:
        raise SetupError(f"an episode was forfeited, and {_needs_failure_reward(outcome.scenario)}")
    if function is None:
        return lowest
    # A function may pay a wrong answer less than the lowest score, and a crash must not beat that.
    try:
        own = await _own_reward(function, outcome)
    except Exception as error:  # It may count on a last grade, which this outcome lacks.
        _log.warning("the reward of forfeited episode %s failed: %r", outcome.episode_id, error)
        own = None
    return min(0.0 if own is None else own, lowest)


@cache
def warn_of_unpaid_forfeits(scenario: str) -> None:
    """Says once, at the start, what would otherwise stop a run only at its first forfeit."""
    _log.warning("a forfeited episode would stop this run: %s", _needs_failure_reward(scenario))


def _needs_failure_reward(scenario: str) -> str:
    return (
        f"{scenario} has no lowest score to pay for that. Set `failure_reward` below what any"
        " honest play gets, or give the class a `score_range`"
    )


async def _own_reward(function: RewardFunction, outcome: Outcome) -> float | None:
    reward = await asyncio.to_thread(function, replace(outcome, reward=outcome.score))
    if inspect.isawaitable(reward):
        reward = await reward
    if reward is None:
        return None
    if not (isinstance(reward, SupportsFloat) and math.isfinite(reward)):
        raise InvalidRequest(f"reward: give a finite number or None, not {quoted(reward)}")
    return float(reward)
