"""Environments' own components, such as the office's skills, across the scenarios of a suite."""

import math
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

from deskgym_tools.evaluation.manifest import Manifest
from deskgym_tools.evaluation.summary import Figures, Summary

_VISIBLE = 0.0005


class Standing(NamedTuple):
    """How an agent did on one component."""

    mean: float
    """Over the episodes that have the component."""
    share: float | None
    """Of what the reference play earned on the same instances, if that is known and positive."""
    lost: float
    in_successes: float | None
    """The mean over the episodes that succeeded, if any of them has the component."""


class Suite(NamedTuple):
    """The scenarios whose names differ only after the last `/`."""

    name: str
    scenarios: dict[str, Figures]
    """By the ends of their names."""
    components: dict[str, Standing]
    """Over all of them, the weakest first."""

    @property
    def weakest(self) -> list[tuple[str, float]]:
        """Those with a loss, and their shares."""
        each = self.components.items()
        return [(name, s.share) for name, s in each if s.share is not None and s.share < 0.995]

    @property
    def success_rate(self) -> float | None:
        """Over all its scored episodes, or None if a scenario's is unknown."""
        each = self.scenarios.values()
        if any(figures.success_rate is None for figures in each):
            return None
        return sum((f.success_rate or 0) * f.scored for f in each) / sum(f.scored for f in each)


def suites(summary: Summary, manifest: Manifest) -> Iterator[Suite]:
    """Each suite of a run's classes that has components."""
    members: dict[str, dict[str, Figures]] = {}
    for name, figures in summary.scenarios.items():
        if manifest.scenarios[name].is_graded_whole and figures.scored:
            suite, _, end = name.rpartition("/")
            members.setdefault(suite or name, {})[end] = figures
    for suite, scenarios in members.items():
        # Components that can't be ranked stay in the order that their author gave them.
        names = [name for each in scenarios.values() for name in each.earned | each.reward_lost]
        standings = {name: standing(name, scenarios.values()) for name in dict.fromkeys(names)}
        found = {name: each for name, each in standings.items() if each}
        if found:
            order = sorted(found, key=lambda name: _rank(found[name]))
            yield Suite(suite, scenarios, {name: found[name] for name in order})


def standing(component: str, scenarios: Iterable[Figures]) -> Standing | None:
    """None if no episode has the component, in the agent's play or in the reference."""
    having = [f for f in scenarios if component in f.earned or component in f.reward_lost]
    if not having:
        return None
    earned = math.fsum(f.earned.get(component, 0) * f.scored for f in having)
    lost = math.fsum(f.reward_lost.get(component, 0) * f.scored for f in having)
    episodes = sum(f.episodes_with.get(component, 0) for f in having)
    has_share = all(component in f.reward_lost for f in having) and earned + lost > _VISIBLE
    share = earned / (earned + lost) if has_share else None
    if earned + lost < -_VISIBLE:  # The reference pays this cost too, so to pay less is no loss.
        lost = max(0.0, lost)
    of_wins = [f.in_successes[component] for f in having if component in f.in_successes]
    return Standing(earned / (episodes or 1), share, lost, fmean(of_wins) if of_wins else None)


def _rank(each: Standing) -> tuple[bool, float]:
    """A mean alone says nothing: 0 is the worst for a skill, and the best for a harm."""
    if each.share is not None:
        return False, each.share
    if abs(each.lost) > _VISIBLE:  # The reference earns nothing here, so it is a penalty.
        return False, 1 - abs(each.lost)
    if each.in_successes is None:
        return True, 0
    if each.in_successes > _VISIBLE:
        return False, each.mean / each.in_successes
    shortfall = abs(each.mean - each.in_successes)
    if each.in_successes < -_VISIBLE:
        shortfall = max(0.0, each.in_successes - each.mean)
    return shortfall <= _VISIBLE, 1 - shortfall
