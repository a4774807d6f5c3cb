"""Score against a numeric label, such as the step of a training run."""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from deskgym.errors import SetupError, quoted
from deskgym_tools.evaluation.intervals import ClusteredMean
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.scratch import scratch_table

CURVE_POINTS = 50
_MAX_SCENARIOS = 24
LIKELY_LABELS = ("step", "global_step", "iteration", "update", "epoch")


class Point(NamedTuple):
    label: float
    """The mean of its episodes' labels."""
    score: float
    interval: tuple[float, float] | None
    episodes: int


class Curves(NamedTuple):
    label: str
    others: list[str]
    """The other labels that could be plotted."""
    low: float
    high: float
    overall: list[Point]
    scenarios: dict[str, list[Point]]
    """Those with the most episodes, if there are several."""


class Labelled:
    """The scores of a run by their numeric labels."""

    def __init__(self, scratch: sqlite3.Connection) -> None:
        self._scratch = scratch

    def add(self, record: Record, task: str) -> None:
        for key, text in record.labels.items():
            if record.score is not None and (value := _number(text)) is not None:
                row = key, value, record.scenario, task, record.score
                self._scratch.execute("INSERT INTO scores VALUES (?, ?, ?, ?, ?)", row)

    def curves(self, label: str | None) -> Curves | None:
        """By default against a label that looks like a training step, or else the first one."""
        query = "SELECT label, min(value), max(value) FROM scores GROUP BY label ORDER BY label"
        ranges = {key: (low, high) for key, low, high in self._scratch.execute(query) if low < high}
        if label is not None and label not in ranges:
            advice = f"use {', '.join(ranges)}" if ranges else "this run has no such label"
            raise SetupError(f"--by: {quoted(label)} is no label with several numbers: {advice}")
        if not ranges:
            return None
        label = label or next(key for key in (*LIKELY_LABELS, *ranges) if key in ranges)
        points = self._points(label, *ranges[label])
        overall = points.pop(None)
        most = sorted(points, key=lambda name: -sum(point.episodes for point in points[name]))
        shown = most[:_MAX_SCENARIOS] if len(points) > 1 else []
        scenarios = {name: each for name, each in points.items() if name and name in shown}
        return Curves(label, [k for k in ranges if k != label], *ranges[label], overall, scenarios)

    def _points(self, label: str, low: float, high: float) -> dict[str | None, list[Point]]:
        """For each scenario, and under None for all. Close values share a point."""
        query = f"""
            SELECT CAST((value - :low) / (:high - :low) * {CURVE_POINTS} + 0.5 AS INTEGER) AS point,
                scenario, sum(score), count(*), sum(value)
            FROM scores WHERE label = :label GROUP BY point, scenario, task ORDER BY point
        """
        means: defaultdict[tuple[str | None, int], ClusteredMean] = defaultdict(ClusteredMean)
        values: defaultdict[tuple[str | None, int], float] = defaultdict(float)
        rows = self._scratch.execute(query, {"label": label, "low": low, "high": high})
        for point, scenario, total, count, value in rows:
            for key in (None, point), (scenario, point):
                means[key].add(total, count)
                values[key] += value
        points = defaultdict(list)
        for key, mean in means.items():
            estimate = mean.estimate()
            at = values[key] / mean.count
            points[key[0]].append(
                Point(at, estimate.mean, estimate.interval_over_tasks(), mean.count)
            )
        return points


@contextmanager
def labelled_scores() -> Iterator[Labelled]:
    with scratch_table("scores (label, value, scenario, task, score)") as scratch:
        yield Labelled(scratch)


def _number(text: str) -> float | None:
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) and abs(value) < 1e100 else None
