"""A scenario's score, and its distance from the optimum, by part."""

import math
from typing import NamedTuple

from deskgym_tools.evaluation.report.rounding import adding_up
from deskgym_tools.evaluation.summary import Figures

MAX_PARTS = 40


class Loss(NamedTuple):
    name: str
    earned: float
    lost: float | None


class Losses(NamedTuple):
    rows: list[Loss]
    """The largest loss first."""
    total: Loss


def losses(figures: Figures) -> Losses | None:
    """None if the parts don't add up to the score, as an environment's own need not."""
    earned, lost = figures.earned, figures.reward_lost
    score, optimum = figures.score or 0, figures.optimum or 0
    names = sorted(lost | earned, key=lambda name: (-lost.get(name, 0), earned.get(name, 0), name))
    if not 0 < len(names) <= MAX_PARTS or not _add_up(earned, score):
        return None
    gains = adding_up([earned.get(name, 0) for name in names], score)
    if not lost:
        rows = [Loss(name, gain, None) for name, gain in zip(names, gains, strict=True)]
        return Losses(rows, Loss("score", score, None))
    if not _add_up(lost, optimum - score):
        return None
    gap = round(optimum, 3) - round(score, 3)
    gaps = adding_up([lost.get(name, 0) for name in names], gap)
    return Losses(list(map(Loss, names, gains, gaps)), Loss("score", score, gap))


def _add_up(parts: dict[str, float], whole: float) -> bool:
    return math.isclose(math.fsum(parts.values()), whole, abs_tol=1e-6)
