"""Picks the scenarios to train on. A group whose rollouts all score alike teaches nothing."""

import math
import random
import statistics
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from deskgym.errors import InvalidRequest, quoted

__all__ = ["Curriculum"]

# Above the seeds that people evaluate on, and within a dataset's signed integers.
_SEEDS = range(2**32, 2**53)


class _Progress(BaseModel, extra="forbid"):
    """What a scenario's recent groups have shown."""

    groups: int = Field(default=0, ge=0)
    spread: FiniteFloat = Field(default=0, ge=0)
    """The standard deviation of the rewards within a group."""
    reward: FiniteFloat = 0
    best_reward: FiniteFloat = 0
    stalled: int = Field(default=0, ge=0)
    """The groups whose rewards differed since `reward` was last at its best."""

    def add(self, rewards: list[float], memory: int) -> None:
        self.groups += 1
        spread, recent = statistics.pstdev(rewards), min(self.groups, memory)
        self.spread += (spread - self.spread) / recent
        self.reward += (statistics.fmean(rewards) - self.reward) / recent
        # A mean of its first few groups may be too lucky ever to beat.
        if self.groups <= memory or self.reward > self.best_reward:
            self.best_reward, self.stalled = self.reward, 0
        elif spread:
            self.stalled += 1

    def weight(self, patience: int) -> float:
        """Rewards that keep differing and never rise are luck, and teach nothing."""
        return self.spread / (1 + (self.stalled / patience) ** 2)


class _State(BaseModel, extra="forbid"):
    format: Literal[1] = 1
    scenarios: Annotated[dict[str, _Progress], Field(min_length=1)]
    seed: int
    explore: float = Field(gt=0, le=1)
    memory: int = Field(ge=1)
    patience: int = Field(ge=1)
    draws: int = Field(default=0, ge=0)


class Curriculum:
    """Draws a scenario more often as the rewards within its groups differ, while they also rise."""

    def __init__(
        self,
        scenarios: Iterable[str],
        *,
        seed: int = 0,
        explore: float = 0.2,
        memory: int = 10,
        patience: int = 30,
    ) -> None:
        """
        Args:
            scenarios: Their names.
            seed: The same seed and records give the same draws.
            explore: The share of draws that is spread evenly, so that no scenario is given up.
            memory: About how many of a scenario's last groups count.
            patience: After this many groups that differ with no new best in its mean reward, a
                scenario's weight is halved. It goes on falling until there is one.
        """
        names = [scenarios] if isinstance(scenarios, str) else scenarios
        settings = {"seed": seed, "explore": explore, "memory": memory, "patience": patience}
        self._state = _checked({"scenarios": {name: _Progress() for name in names}, **settings})

    def draw(self) -> tuple[str, int]:
        """A scenario and a seed, for one group to play."""
        state, shares = self._state, self.shares()
        draws = random.Random(f"{state.seed}/{state.draws}")
        state.draws += 1
        names = sorted(shares)  # Saving may have changed their order.
        (scenario,) = draws.choices(names, [shares[name] for name in names])
        return scenario, _SEEDS[int(draws.random() * len(_SEEDS))]

    def record(self, scenario: str, rewards: Iterable[float | None]) -> None:
        """Takes in one group's rewards. A None, as after an outage, is left out."""
        if (progress := self._state.scenarios.get(scenario)) is None:
            raise InvalidRequest(f"scenario: this curriculum has no {quoted(scenario)}")
        given = [float(reward) for reward in rewards if reward is not None]
        if not all(map(math.isfinite, given)):
            raise InvalidRequest(f"rewards: use finite numbers or None, not {quoted(given)}")
        if len(given) > 1:
            progress.add(given, self._state.memory)

    def shares(self) -> dict[str, float]:
        """Each scenario's chance of being drawn next. It serves as any adapter's `scenarios`."""
        state = self._state
        played = {
            name: each.weight(state.patience)
            for name, each in state.scenarios.items()
            if each.groups
        }
        # One that has not been played yet is taken to be as good as the best.
        weights = dict.fromkeys(state.scenarios, max(played.values(), default=0) or 1.0) | played
        even, total = 1 / len(weights), math.fsum(weights.values())
        return {
            name: state.explore * even + (1 - state.explore) * (weight / total if total else even)
            for name, weight in weights.items()
        }

    def state_dict(self) -> dict[str, Any]:
        """All that it knows, ready for JSON or a checkpoint."""
        return self._state.model_dump()

    @classmethod
    def from_state_dict(cls, state: Mapping[str, Any]) -> Self:
        """The curriculum that was saved, which goes on with the draws that it would have made."""
        curriculum = cls.__new__(cls)
        curriculum._state = _checked(state)
        return curriculum


def _checked(state: object) -> _State:
    try:
        return _State.model_validate(state)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "state"
        raise InvalidRequest(f"{place}: {first['msg']}") from None
