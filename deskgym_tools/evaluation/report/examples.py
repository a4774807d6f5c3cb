"""The few episodes that the page shows whole, picked as the run streams past."""

import math
from collections import deque
from itertools import zip_longest

from deskgym_tools.evaluation.axes import is_bounded
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.selection import in_counting_order

VISIBLE = 0.0005
WORST_IN_ALL = 24
_WORST_OF_A_SCENARIO = 3
_OF_A_KIND = 5
_LATEST = 5
_BEST_IN_ALL = 12


class Examples:
    """Keeps a few episodes of each kind that the page has a section for."""

    def __init__(self, scenarios: int) -> None:
        self.of_each = max(_WORST_OF_A_SCENARIO, 12 // max(1, scenarios))
        self._worst: dict[str, list[Record]] = {}
        self._best: dict[str, Record] = {}
        self.short = 0
        """How many scored episodes fell short."""
        self.unscored: dict[str, list[Record]] = {}
        self.crashed: list[Record] = []
        """The first few scored episodes in which a call crashed."""
        self.latest: deque[Record] = deque(maxlen=_LATEST)
        """Of the collected ones."""

    def add(self, record: Record) -> None:
        """Looks at the run's next episode."""
        if record.fault:
            some = self.unscored.setdefault(record.fault.cause, [])
            if len(some) < _OF_A_KIND:
                some.append(record)
            return
        if record.crashes and len(self.crashed) < _OF_A_KIND:
            self.crashed.append(record)
        if record.episode_id:
            self.latest.appendleft(record)
        has_no_target = math.isinf(_target(record))
        if record.is_win or (has_no_target and record.success is None):
            so_far = self._best.get(record.scenario, record)
            self._best[record.scenario] = min(so_far, record, key=_rank_from_the_top)
        if has_no_target or _gap(record) > VISIBLE:
            self.short += 1
            self._consider(record, self._worst.setdefault(record.scenario, []))

    def _consider(self, record: Record, worst: list[Record]) -> None:
        if len(worst) == self.of_each and _rank(record) >= _rank(worst[-1]):
            return
        kept: list[Record] = []
        for each in sorted([*worst, record], key=_rank):  # The same play twice shows nothing new.
            play = each.instance_hash, each.actions
            kept += [each] * all(play != (other.instance_hash, other.actions) for other in kept)
        worst[:] = kept[: self.of_each]

    def worst(self) -> list[Record]:
        """Every scenario's worst comes in before any scenario's second worst."""
        rounds = zip_longest(*self._worst.values())
        fairly = [each for turn in rounds for each in sorted(filter(None, turn), key=_rank)]
        return sorted(fairly[:WORST_IN_ALL], key=_rank)

    def best(self) -> list[Record]:
        """Each scenario's highest win or, where no win can be told, its highest score."""
        in_order = sorted(self._best, key=in_counting_order)
        return [self._best[scenario] for scenario in in_order[:_BEST_IN_ALL]]


def _target(record: Record) -> float:
    return record.score_range.high if record.optimum is None else record.optimum


def _gap(record: Record) -> float:
    """How far the score is below its target, as a share of the range if that has two ends."""
    target = _target(record)
    gap = (0.0 if math.isinf(target) else target) - (record.score or 0.0)
    low, high = record.score_range
    return gap / (high - low) if is_bounded(record.score_range) else gap


def _rank_from_the_top(record: Record) -> tuple[float, int, int, str]:
    return _gap(record), record.seed, record.repeat, record.id


def _rank(record: Record) -> tuple[float, str, int, int]:
    return -_gap(record), record.scenario, record.seed, record.repeat
