"""Ranges of scores that are put together, and the axes along which charts draw them."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from agent_client.scores import UNIT_RANGE, ScoreRange


class Axis(NamedTuple):
    """The scores that a chart spans. Unlike those of a `ScoreRange`, both ends are finite."""

    low: float = 0.0
    high: float = 1.0

    @property
    def width(self) -> float:
        """The distance between the ends."""
        return self.high - self.low

    def position(self, score: float) -> float:
        """Where a score stands, from 0 at the low end to 1 at the high end."""
        return min(1.0, max(0.0, (score - self.low) / self.width))


def is_bounded(scores: ScoreRange) -> bool:
    """Whether both ends of a range are finite."""
    return math.isfinite(scores.high - scores.low)


def covering(ranges: Iterable[ScoreRange]) -> ScoreRange:
    """The narrowest range that holds all of these, or 0 to 1 if there are none."""
    lows, highs = zip(*(list(ranges) or [UNIT_RANGE]), strict=True)
    return ScoreRange(min(lows), max(highs))


def axis_for(scores: ScoreRange, drawn: Iterable[float]) -> Axis:
    """The range itself, with a round number past the `drawn` scores for an infinite end."""
    if is_bounded(scores):
        return Axis(*scores)
    seen = [each for each in (*drawn, *scores) if math.isfinite(each)] or [0.0]
    low, high = min(seen), max(seen)
    if math.isclose(low, high, abs_tol=1e-9):
        room = max(1.0, abs(low))
        low, high = max(scores.low, low - room), min(scores.high, high + room)
    unit = 10.0 ** math.floor(math.log10(high - low))
    return Axis(
        max(scores.low, math.floor(low / unit) * unit),
        min(scores.high, math.ceil(high / unit) * unit),
    )
