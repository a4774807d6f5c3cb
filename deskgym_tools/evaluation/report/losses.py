"""A scenario's score, and its distance from the optimum, by part."""

import math
from typing import NamedTuple

from deskgym_tools.evaluation.report.rounding import adding_up
from deskgym_tools.evaluation.score_parts import NOT_IN_REWARDS
from deskgym_tools.evaluation.summary import Figures


class Row(NamedTuple):
    """One part of a score: what the agent earned by it, and what it lost against the best play."""

    name: str
    earned: float
    lost: float | None = None
    best: float | None = None
    """What the best play earned. It takes the place of `lost` where rewards are not the score."""


class Losses(NamedTuple):
    """A scenario's table of parts."""

    rows: list[Row]
    """The largest loss first."""
    totals: list[Row]
    is_of_score: bool
    """Whether the rows add up to the score. If not, they are rewards, on a scale of their own."""


def losses(figures: Figures) -> Losses:
    """The table for a scenario's figures, rounded so that its columns add up."""
    earned, lost = dict(figures.earned), dict(figures.reward_lost)
    is_of_score = not any([earned.pop(NOT_IN_REWARDS, 0), lost.pop(NOT_IN_REWARDS, 0)])
    names = sorted(lost | earned, key=lambda name: (-lost.get(name, 0), earned.get(name, 0), name))
    own = math.fsum(earned.values())
    best = own + math.fsum(lost.values())
    gains = adding_up([earned.get(name, 0) for name in names], own)
    rows, total = list(map(Row, names, gains)), Row("score" if is_of_score else "all rewards", own)
    if lost and is_of_score:
        gap = round(best, 3) - round(own, 3)  # The reader will subtract two rounded figures.
        gaps = adding_up([lost.get(name, 0) for name in names], gap)
        rows, total = list(map(Row, names, gains, gaps)), total._replace(lost=gap)
    elif lost:
        bests = adding_up([earned.get(name, 0) + lost.get(name, 0) for name in names], best)
        rows = [row._replace(best=each) for row, each in zip(rows, bests, strict=True)]
        total = total._replace(best=best)
    score = Row("score", figures.score or 0, best=figures.optimum if lost else None)
    return Losses(rows, [total] if is_of_score else [total, score], is_of_score)
