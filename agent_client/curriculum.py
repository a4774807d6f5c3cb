"""Picks the scenarios and tasks to train on. A group that scores all alike teaches nothing."""

import math
import random
import statistics
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, Field, FiniteFloat, NonNegativeInt, ValidationError

from agent_client._wire import whole
from deskgym.errors import InvalidRequest, quoted

__all__ = ["Curriculum"]

# Above the seeds that people evaluate on, and within a dataset's signed integers.
_SEEDS = range(2**32, 2**53)
_MAX_SEED = 2**64 - 1

Key = TypeVar("Key", str, int)


class _Progress(BaseModel, extra="forbid"):
    """What the recent groups of a scenario, or of one task, have shown."""

    groups: int = Field(default=0, ge=0)
    spread: FiniteFloat = Field(default=0, ge=0)
    """The standard deviation of the rewards within a group."""
    reward: FiniteFloat = 0
    best_reward: FiniteFloat = 0
    stalled: int = Field(default=0, ge=0)
    """The groups whose rewards differed since `reward` was last at its best."""
    scale: FiniteFloat = Field(default=1, ge=1)
    """For a scenario, the widest gap between two rewards of one group, if that is over 1."""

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
        """Rewards that keep differing and never rise are luck, and teach nothing.

        The spread is divided by the scale, so that no scenario wins by the size of its units.
        """
        return self.spread / self.scale / (1 + (self.stalled / patience) ** 2)


class _Tasks(BaseModel, extra="forbid"):
    """The seeds that a scenario is held to."""

    seeds: Annotated[list[NonNegativeInt], Field(min_length=1)]
    played: dict[int, _Progress] = {}


class _State(BaseModel, extra="forbid"):
    format: Literal[1] = 1
    scenarios: Annotated[dict[str, _Progress], Field(min_length=1)]
    tasks: dict[str, _Tasks] = {}
    seed: int
    explore: float = Field(gt=0, le=1)
    memory: int = Field(ge=1)
    patience: int = Field(ge=1)
    draws: int = Field(default=0, ge=0)


class Curriculum:
    """Draws a scenario or a task more often as its groups' rewards differ, while they also rise."""

    def __init__(
        self,
        scenarios: Iterable[str] = (),
        *,
        tasks: Mapping[str, Iterable[int]] | None = None,
        seed: int = 0,
        explore: float = 0.2,
        memory: int = 10,
        patience: int = 30,
    ) -> None:
        """Starts with an even chance for every scenario.

        Args:
            scenarios: The names of those that get a new seed at each draw.
            tasks: More scenarios, each with the only seeds to draw, such as a data set's rows.
                These seeds are weighed within their scenario, as the scenarios are.
            seed: The same seed and records give the same draws.
            explore: The share of draws that is spread evenly, so that no scenario is given up.
            memory: About how many of a scenario's last groups count.
            patience: After this many groups that differ with no new best in its mean reward, a
                scenario's weight is halved. It goes on falling until there is one.

        Raises:
            InvalidRequest: There is no scenario, or a setting is out of its range.
        """
        names = [scenarios] if isinstance(scenarios, str) else scenarios
        settings = {"seed": seed, "explore": explore, "memory": memory, "patience": patience}
        held = {name: {"seeds": _seeds(name, seeds)} for name, seeds in (tasks or {}).items()}
        progress = {name: _Progress() for name in (*names, *held)}
        self._state = _checked({"scenarios": progress, "tasks": held, **settings})

    def draw(self) -> tuple[str, int]:
        """Picks what one group is to play next.

        Returns:
            A scenario's name and a seed.
        """
        state, shares = self._state, self.shares()
        draws = random.Random(f"{state.seed}/{state.draws}")
        state.draws += 1
        names = sorted(shares)  # Saving may have changed their order.
        (scenario,) = draws.choices(names, [shares[name] for name in names])
        if scenario in state.tasks:
            seeds, chances = zip(*self.task_shares(scenario).items(), strict=True)
            return scenario, draws.choices(seeds, chances)[0]
        return scenario, _SEEDS[int(draws.random() * len(_SEEDS))]

    def record(
        self, scenario: str, rewards: Iterable[float | None], seed: int | None = None
    ) -> None:
        """Takes in one group's rewards.

        Args:
            scenario: The one that the group played.
            rewards: One for each rollout. A None, as after an outage, is left out.
            seed: The one that the group played. A scenario of `tasks` needs it.

        Raises:
            InvalidRequest: The scenario or task is not this curriculum's, or a reward not finite.
        """
        state = self._state
        if scenario not in state.scenarios:
            raise InvalidRequest(f"scenario: this curriculum has no {quoted(scenario)}")
        tasks = state.tasks.get(scenario)
        if tasks and (seed is None or seed not in tasks.seeds):
            raise InvalidRequest(f"seed: use one of the tasks of {scenario}, not {quoted(seed)}")
        given = [float(reward) for reward in rewards if reward is not None]
        if not all(map(math.isfinite, given)):
            raise InvalidRequest(f"rewards: use finite numbers or None, not {quoted(given)}")
        if len(given) < 2:
            return
        progress = state.scenarios[scenario]
        progress.add(given, state.memory)
        progress.scale = max(progress.scale, max(given) - min(given))
        if tasks and seed is not None:
            tasks.played.setdefault(int(seed), _Progress()).add(given, state.memory)

    def shares(self) -> dict[str, float]:
        """Each scenario's chance of being drawn next. It serves as any adapter's `scenarios`."""
        return self._shares(self._state.scenarios, self._state.scenarios)

    def task_shares(self, scenario: str) -> dict[int, float]:
        """Each seed's chance of being drawn, once its scenario has been.

        Args:
            scenario: One of those in `tasks`.

        Raises:
            InvalidRequest: It is not one of those.
        """
        tasks = self._state.tasks.get(scenario)
        if tasks is None:
            raise InvalidRequest(f"scenario: this curriculum has no tasks of {quoted(scenario)}")
        return self._shares(tasks.seeds, tasks.played)

    def _shares(self, keys: Iterable[Key], progress: Mapping[Key, _Progress]) -> dict[Key, float]:
        explore, patience = self._state.explore, self._state.patience
        played = {key: each.weight(patience) for key, each in progress.items() if each.groups}
        # One that has not been played yet is taken to be as good as the best.
        weights = dict.fromkeys(keys, max(played.values(), default=0) or 1.0) | played
        even, total = 1 / len(weights), math.fsum(weights.values())
        return {
            key: explore * even + (1 - explore) * (weight / total if total else even)
            for key, weight in weights.items()
        }

    def state_dict(self) -> dict[str, Any]:
        """All that it knows, ready for JSON or a checkpoint."""
        return self._state.model_dump(mode="json")

    @classmethod
    def from_state_dict(cls, state: Mapping[str, Any]) -> Self:
        """The curriculum that was saved, which goes on with the draws that it would have made.

        Args:
            state: What `state_dict` gave.

        Raises:
            InvalidRequest: It is not such a state.
        """
        curriculum = cls.__new__(cls)
        curriculum._state = _checked(state)
        return curriculum


def _seeds(scenario: str, seeds: Iterable[int]) -> list[int]:
    if not isinstance(seeds, Iterable):
        raise InvalidRequest(f"tasks: give {quoted(scenario)} its seeds, such as range(500)")
    return sorted({whole("seed", seed, _MAX_SEED) for seed in seeds})


def _checked(state: object) -> _State:
    try:
        return _State.model_validate(state)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "state"
        raise InvalidRequest(f"{place}: {first['msg']}") from None
