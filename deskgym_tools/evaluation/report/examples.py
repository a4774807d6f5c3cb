"""The few episodes that the page shows whole, picked as the run streams past."""

from collections import deque
from itertools import zip_longest

from deskgym_tools.evaluation.record import Record

VISIBLE = 0.0005
WORST_IN_ALL = 24
_WORST_OF_A_SCENARIO = 3
_OF_A_KIND = 5
_LATEST = 5


class Examples:
    def __init__(self, scenarios: int) -> None:
        self.of_each = max(_WORST_OF_A_SCENARIO, 12 // max(1, scenarios))
        self._worst: dict[str, list[Record]] = {}
        self.short = 0
        """How many scored episodes fell short."""
        self.unscored: dict[str, list[Record]] = {}
        self.crashed: list[Record] = []
        """The first few scored episodes in which a call crashed."""
        self.latest: deque[Record] = deque(maxlen=_LATEST)
        """Of the collected ones."""

    def add(self, record: Record) -> None:
        if record.fault:
            some = self.unscored.setdefault(record.fault.cause, [])
            if len(some) < _OF_A_KIND:
                some.append(record)
            return
        if record.crashes and len(self.crashed) < _OF_A_KIND:
            self.crashed.append(record)
        if record.episode_id:
            self.latest.appendleft(record)
        if _gap(record) > VISIBLE:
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


def _gap(record: Record) -> float:
    return (1.0 if record.optimum is None else record.optimum) - (record.score or 0.0)


def _rank(record: Record) -> tuple[float, str, int, int]:
    return -_gap(record), record.scenario, record.seed, record.repeat
