"""Picks the scenarios to train on. A group whose rollouts all score alike teaches nothing."""

import math
import random
import statistics
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from deskgym.errors import InvalidRequest, quoted

__all__ = ["Curriculum"]

# Above the seeds that people evaluate on, and within a dataset's signed integers.
_SEEDS = range(2**32, 2**53)


class _Spread(BaseModel, extra="forbid"):
    """The recent standard deviation of a scenario's rewards within a group."""

    mean: float = Field(default=0, ge=0, allow_inf_nan=False)
    groups: int = Field(default=0, ge=0)


class _State(BaseModel, extra="forbid"):
    format: Literal[1] = 1
    scenarios: Annotated[dict[str, _Spread], Field(min_length=1)]
    seed: int
    explore: float = Field(gt=0, le=1)
    memory: int = Field(ge=1)
    draws: int = Field(default=0, ge=0)


class Curriculum:
    """Draws each scenario in proportion to how much the rewards of its recent groups differ."""

    def __init__(
        self, scenarios: Iterable[str], *, seed: int = 0, explore: float = 0.2, memory: int = 10
    ) -> None:
        """
        Args:
            scenarios: Their names.
            seed: The same seed and records give the same draws.
            explore: The share of draws that is spread evenly, so that no scenario is given up.
            memory: About how many of a scenario's last groups count.
        """
        names = [scenarios] if isinstance(scenarios, str) else scenarios
        spreads = {name: _Spread() for name in names}
        self._state = _checked(
            {"scenarios": spreads, "seed": seed, "explore": explore, "memory": memory}
        )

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
        if (spread := self._state.scenarios.get(scenario)) is None:
            raise InvalidRequest(f"scenario: this curriculum has no {quoted(scenario)}")
        given = [float(reward) for reward in rewards if reward is not None]
        if not all(map(math.isfinite, given)):
            raise InvalidRequest(f"rewards: use finite numbers or None, not {quoted(given)}")
        if len(given) > 1:
            spread.groups += 1
            change = statistics.pstdev(given) - spread.mean
            spread.mean += change / min(spread.groups, self._state.memory)

    def shares(self) -> dict[str, float]:
        """Each scenario's chance of being drawn next. It serves as any adapter's `scenarios`."""
        spreads, explore = self._state.scenarios, self._state.explore
        # One that has not been played yet is taken to be as good as the best.
        best = max(spread.mean for spread in spreads.values()) or 1.0
        weights = [spread.mean if spread.groups else best for spread in spreads.values()]
        even, total = 1 / len(spreads), math.fsum(weights)
        return {
            name: explore * even + (1 - explore) * (weight / total if total else even)
            for name, weight in zip(spreads, weights, strict=True)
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
