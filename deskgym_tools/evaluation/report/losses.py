"""A scenario's score, and its distance from the optimum, by part."""

import math
from typing import NamedTuple

from deskgym_tools.evaluation.report.rounding import adding_up
from deskgym_tools.evaluation.score_parts import NOT_IN_REWARDS
from deskgym_tools.evaluation.summary import Figures


class Loss(NamedTuple):
    name: str
    earned: float
    lost: float | None


class Losses(NamedTuple):
    rows: list[Loss]
    """The largest loss first."""
    total: Loss
    is_of_score: bool
    """Whether the total is the score. If not, it is the rewards, on a scale of their own."""


def losses(figures: Figures) -> Losses:
    earned, lost = dict(figures.earned), dict(figures.reward_lost)
    is_of_score = not any([earned.pop(NOT_IN_REWARDS, 0), lost.pop(NOT_IN_REWARDS, 0)])
    names = sorted(lost | earned, key=lambda name: (-lost.get(name, 0), earned.get(name, 0), name))
    own = math.fsum(earned.values())
    # The reader will subtract two rounded figures.
    gap = round(own + math.fsum(lost.values()), 3) - round(own, 3)
    gains = adding_up([earned.get(name, 0) for name in names], own)
    gaps = adding_up([lost.get(name, 0) for name in names], gap) if lost else [None] * len(names)
    total = Loss("score" if is_of_score else "all rewards", own, gap if lost else None)
    return Losses(list(map(Loss, names, gains, gaps)), total, is_of_score)
