"""Score against a numeric label, such as the step of a training run."""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from agent_client.scores import ScoreRange
from deskgym.errors import SetupError, quoted
from deskgym_tools.evaluation.axes import Axis, axis_for, covering
from deskgym_tools.evaluation.intervals import ClusteredMean
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.scratch import scratch_table

CURVE_POINTS = 50
_MAX_SCENARIOS = 24
LIKELY_LABELS = ("step", "global_step", "iteration", "update", "epoch")


class Point(NamedTuple):
    """The episodes whose labels are close together."""

    label: float
    """The mean of its episodes' labels."""
    score: float
    interval: tuple[float, float] | None
    episodes: int


class Curve(NamedTuple):
    """One plot's points, and the scores that its axis spans."""

    points: list[Point]
    axis: Axis


class Curves(NamedTuple):
    """The plots against one label, whose values run from `low` to `high`."""

    label: str
    others: list[str]
    """The other labels that could be plotted."""
    low: float
    high: float
    overall: Curve
    scenarios: dict[str, Curve]
    """Those with the most episodes, if there are several."""


class Labelled:
    """The scores of a run by their numeric labels."""

    def __init__(self, scratch: sqlite3.Connection) -> None:
        self._scratch = scratch
        self._ranges: defaultdict[str | None, set[ScoreRange]] = defaultdict(set)

    def add(self, record: Record, task: str) -> None:
        """Notes an episode's score under each of its labels that is a number."""
        for key, text in record.labels.items():
            if record.score is not None and (value := _number(text)) is not None:
                row = key, value, record.scenario, task, record.score
                self._scratch.execute("INSERT INTO scores VALUES (?, ?, ?, ?, ?)", row)
                for scenario in None, record.scenario:
                    self._ranges[scenario].add(record.score_range)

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
        overall = self._curve(None, points.pop(None))
        most = sorted(points, key=lambda name: -sum(point.episodes for point in points[name]))
        shown = most[:_MAX_SCENARIOS] if len(points) > 1 else []
        scenarios = {name: self._curve(name, points[name]) for name in shown if name}
        return Curves(label, [k for k in ranges if k != label], *ranges[label], overall, scenarios)

    def _curve(self, scenario: str | None, points: list[Point]) -> Curve:
        drawn = [score for point in points for score in point.interval or [point.score]]
        return Curve(points, axis_for(covering(self._ranges[scenario]), drawn))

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
            interval = estimate.interval_over_tasks(covering(self._ranges[key[0]]))
            points[key[0]].append(Point(at, estimate.mean, interval, mean.count))
        return points


@contextmanager
def labelled_scores() -> Iterator[Labelled]:
    """Gives an empty `Labelled`, which keeps its scores on disk for the length of the block."""
    with scratch_table("scores (label, value, scenario, task, score)") as scratch:
        yield Labelled(scratch)


def _number(text: str) -> float | None:
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) and abs(value) < 1e100 else None
