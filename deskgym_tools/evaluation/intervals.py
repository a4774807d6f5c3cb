"""Means and their 95% intervals, from sums that take no more memory as the data grow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agent_client.scores import UNIT_RANGE, ScoreRange
from deskgym_tools.evaluation.axes import is_bounded

_Z = 1.959963984540054
_NO_VARIANCE = 1e-24
_SMALL_T = {1: 12.706204736, 2: 4.302652730, 3: 3.182446305, 4: 2.776445105}


class Estimate(NamedTuple):
    """A mean, with how far it can be trusted."""

    mean: float
    variance: float | None
    """The variance of the mean. None if the data can't tell."""
    freedom: float

    @property
    def standard_error(self) -> float | None:
        """The root of the variance, if that is known."""
        return None if self.variance is None else math.sqrt(self.variance)

    def interval(self, within: ScoreRange = UNIT_RANGE) -> tuple[float, float] | None:
        """The 95% interval, cut to the values that the mean can take. None if it can't be known."""
        if self.standard_error is None:
            return None
        reach = t_quantile(self.freedom) * self.standard_error
        return max(within.low, self.mean - reach), min(within.high, self.mean + reach)

    def interval_over_tasks(self, within: ScoreRange = UNIT_RANGE) -> tuple[float, float] | None:
        """Like `interval`, for a mean score over drawn tasks.

        If every task scored the same, tasks that were not drawn may still have any score. Where
        the range has no end, the data then give no interval.
        """
        if self.variance is None or self.variance > _NO_VARIANCE:
            return self.interval(within)
        if not is_bounded(within):
            return None
        # Were more than this share of all tasks different, 39 runs in 40 would have drawn one.
        unseen = 1 - 0.025 ** (1 / (self.freedom + 1))
        low, high = (self.mean + (end - self.mean) * unseen for end in within)
        return low, high


@dataclass
class ClusteredMean:
    """The mean of values that come in clusters. Only the clusters are taken as independent."""

    clusters: int = 0
    count: int = 0
    # Values are summed as offsets from the first, which keeps rounding out of a variance of 0.
    _origin: float = 0.0
    _total: float = 0.0
    _total_squared: float = 0.0
    _total_by_count: float = 0.0
    _count_squared: int = 0

    def add(self, total: float, count: int = 1) -> None:
        """Adds a cluster, as the sum and the number of its values."""
        if not self.clusters:
            self._origin = total / count
        offset = total - self._origin * count
        self.clusters += 1
        self.count += count
        self._total += offset
        self._total_squared += offset * offset
        self._total_by_count += offset * count
        self._count_squared += count * count

    def estimate(self) -> Estimate:
        """The mean of what was added, which must be at least one value."""
        shift = self._total / self.count
        if self.clusters < 2:
            return Estimate(self._origin + shift, None, 0)
        residuals = (
            self._total_squared
            - 2 * shift * self._total_by_count
            + shift * shift * self._count_squared
        )
        if not math.isfinite(residuals):  # The values are too large to be squared.
            return Estimate(self._origin + shift, None, 0)
        variance = max(0.0, residuals) / self.count**2 * self.clusters / (self.clusters - 1)
        return Estimate(self._origin + shift, variance, self.clusters - 1)


def weighted_sum(parts: Sequence[tuple[float, Estimate]]) -> Estimate:
    """A sum of independent estimates, with Satterthwaite's degrees of freedom."""
    mean = math.fsum(weight * part.mean for weight, part in parts)
    shares = [
        (w * w * part.variance, part.freedom) for w, part in parts if part.variance is not None
    ]
    if len(shares) < len(parts):
        return Estimate(mean, None, 0)
    variance = math.fsum(share for share, _ in shares)
    if variance <= _NO_VARIANCE:
        return Estimate(mean, variance, min(freedom for _, freedom in shares))
    spread = math.fsum((share / variance) ** 2 / freedom for share, freedom in shares)
    return Estimate(mean, variance, 1 / spread)


def weighted_mean(parts: Sequence[tuple[float, Estimate]]) -> Estimate:
    """Like `weighted_sum`, with the weights scaled to add up to 1."""
    whole = math.fsum(weight for weight, _ in parts)
    return weighted_sum([(weight / whole, part) for weight, part in parts])


def t_quantile(freedom: float) -> float:
    """Student's 97.5% point: a table, then the series 26.7.5 of Abramowitz and Stegun."""
    n = max(1, math.floor(freedom + 1e-9))
    if n in _SMALL_T:
        return _SMALL_T[n]
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + math.fsum(term / n**power for power, term in enumerate(terms, 1))


def pass_rates(plays: int, successes: int) -> list[tuple[float, float]]:
    """For k from 1 to `plays`, the chance that any, and that all, of k of the plays succeed."""
    rates, all_fail, all_pass = [], 1.0, 1.0
    for drawn in range(plays):
        all_fail *= max(0, plays - successes - drawn) / (plays - drawn)
        all_pass *= max(0, successes - drawn) / (plays - drawn)
        rates.append((1 - all_fail, all_pass))
    return rates
