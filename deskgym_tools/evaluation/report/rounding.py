"""Rounds figures that a reader will add up."""

import math
from collections.abc import Sequence

_PLACES = 3


def adding_up(values: Sequence[float], total: float | None = None) -> list[float]:
    """Each to three places, and together the rounded total. None moves by a place or more."""
    scaled = [value * 10**_PLACES for value in values]
    rounded = [round(value) for value in scaled]
    whole = round(round(math.fsum(values) if total is None else total, _PLACES) * 10**_PLACES)
    step = 1 if whole > sum(rounded) else -1
    nearest_to_a_tie = sorted(range(len(values)), key=lambda i: step * (rounded[i] - scaled[i]))
    for i in nearest_to_a_tie[: abs(whole - sum(rounded))]:
        rounded[i] += step
    return [value / 10**_PLACES for value in rounded]
