"""The wins that are worth reading, since they may have used a hole in the reward."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from deskgym_tools.evaluation.folder import Line, Run
from deskgym_tools.evaluation.record import Record, Trace, is_finish
from deskgym_tools.evaluation.scratch import scratch_table

SHORT_SHARE = 0.5
_SHORT_SHOWN = 5
_ANSWERS_SHOWN = 3
# Fewer tasks than this may share an answer by chance, and fewer wins give no usual length.
_SEVERAL = 3

_PLAYS = "plays (scenario, task, is_win, steps, best_steps, answer, is_in_best, offset)"
# Where the best play is unknown, the other wins stand in for it.
_SHORT = f"""
    CREATE TABLE short AS SELECT * FROM (
        SELECT scenario, task, offset, steps, CASE
            WHEN best_steps IS NOT NULL THEN best_steps
            WHEN count(*) OVER of_task >= {_SEVERAL} THEN avg(steps) OVER of_task
            ELSE avg(steps) OVER of_scenario
        END AS usual
        FROM plays WHERE is_win
        WINDOW of_task AS (PARTITION BY scenario, task), of_scenario AS (PARTITION BY scenario)
    ) WHERE usual > 0 AND steps <= {SHORT_SHARE} * usual
"""
_SHORTEST = f"""
    SELECT offset, usual, min(1.0 * steps / usual) AS share FROM short
    GROUP BY scenario, task ORDER BY share, usual DESC, scenario, task LIMIT {_SHORT_SHOWN}
"""
# An answer is unexpected on a task if the best play does not give it. Where that play is unknown,
# it is unexpected if another answer won the task at least as often.
_ANSWERS = f"""
    WITH given AS (
        SELECT scenario, task, answer, sum(is_win) AS wins, count(*) AS plays,
            max(is_in_best) AS is_in_best, min(CASE WHEN is_win THEN offset END) AS offset
        FROM plays WHERE answer IS NOT NULL GROUP BY scenario, task, answer
    ), judged AS (
        SELECT *, wins > 0 AND coalesce(
            NOT is_in_best, count(*) OVER (PARTITION BY scenario, task ORDER BY wins DESC) > 1
        ) AS is_unexpected FROM given
    )
    SELECT coalesce(min(CASE WHEN is_unexpected THEN offset END), min(offset)),
        sum(wins > 0) AS tasks, sum(is_unexpected) AS unexpected, sum(wins), sum(plays)
    FROM judged GROUP BY scenario, answer
    HAVING unexpected >= {_SEVERAL}
        OR (tasks >= {_SEVERAL} AND sum(wins) = sum(plays) AND max(is_in_best) IS NULL)
    ORDER BY unexpected DESC, tasks DESC, scenario, answer LIMIT {_ANSWERS_SHOWN}
"""


class ShortWin(NamedTuple):
    """A win that took far fewer steps than usual."""

    record: Record
    usual_steps: float
    """Those of the best play or, if that is unknown, the mean of other wins."""


class SharedAnswer(NamedTuple):
    """An answer that won several tasks, with one episode that gave it."""

    example: Record
    action: dict[str, Any]
    tasks: int
    """How many it won."""
    unexpected: int
    """On how many of those the best play, or another win, has another answer."""
    wins: int
    plays: int


class WorthReading(NamedTuple):
    """The wins to show, and the counts of all wins and of all short ones."""

    wins: int
    short_in_all: int
    short: list[ShortWin]
    answers: list[SharedAnswer]


class Wins:
    """A run's plays, gathered as it streams past."""

    def __init__(self, run: Run, scratch: sqlite3.Connection) -> None:
        self._run = run
        self._scratch = scratch

    def add(self, line: Line) -> None:
        """Notes the run's next episode, if it is scored."""
        record = line.record
        if record.score is None:
            return
        best, answer = record.best, _answer(record)
        row = (
            record.scenario,
            self._run.manifest.task_of(record),
            record.is_win,
            _length(record),
            _length(best) if best else None,
            _digest(answer) if answer else None,
            answer in best.actions if best else None,
            line.offset,
        )
        self._scratch.execute("INSERT INTO plays VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)

    def worth_reading(self) -> WorthReading:
        """The shortest wins, one for a task, and the answers that won the most unexpectedly."""
        execute, record_at = self._scratch.execute, self._run.record_at
        execute(_SHORT)
        short = [ShortWin(record_at(offset), usual) for offset, usual, _ in execute(_SHORTEST)]
        answers = []
        for offset, *counts in execute(_ANSWERS):
            example = record_at(offset)
            answers.append(SharedAnswer(example, _answer(example) or {}, *counts))
        [wins] = execute("SELECT count(*) FROM plays WHERE is_win").fetchone()
        [short_in_all] = execute("SELECT count(*) FROM short").fetchone()
        return WorthReading(wins, short_in_all, short, answers)


@contextmanager
def gathering_wins(run: Run) -> Iterator[Wins]:
    """Gives an empty `Wins`, which keeps its plays on disk for the length of the block."""
    with scratch_table(_PLAYS) as scratch:
        yield Wins(run, scratch)


def _length(play: Trace) -> int:
    return sum(not is_finish(action) for action in play.actions)


def _answer(record: Record) -> dict[str, Any] | None:
    """The last action that says something: a call with no arguments, such as `submit`, does not."""
    saying = (action for action in reversed(record.actions) if action.get("arguments") != {})
    return next(saying, None)


def _digest(action: dict[str, Any]) -> bytes:
    return hashlib.sha256(json.dumps(action, sort_keys=True).encode()).digest()[:16]
