"""A run's results without their text, sorted by instance."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

from deskgym_tools.evaluation.record import Record, Trace


class Outcome(NamedTuple):
    scenario: str
    instance: str
    seed: int
    score: float | None
    optimum: float | None
    success: bool | None
    end: str
    """How it ended or, if it is unscored, the cause."""
    steps: int
    refusals: int
    input_tokens: int | None
    output_tokens: int | None
    components: dict[str, float]
    reward_lost: dict[str, float] | None


def is_fixed(scenario: str) -> bool:
    """Whether the scenario has one instance, whatever the seed."""
    return not scenario.startswith("gen/")


def sorted_outcomes(records: Iterable[Record]) -> Iterator[Outcome]:
    """In the order of scenario, instance, seed and repeat.

    They are sorted on disk, so memory stays flat. And sums over them come out the same to the
    last digit, in whatever order the episodes ended.
    """
    rows = (
        (r.scenario, r.instance_hash or "", f"{r.seed:020}", r.repeat, pickle.dumps(_outcome(r)))
        for r in records
    )
    with closing(sqlite3.connect("")) as scratch:
        scratch.execute("CREATE TABLE outcomes (scenario, instance, seed, repeat, outcome)")
        scratch.executemany("INSERT INTO outcomes VALUES (?, ?, ?, ?, ?)", rows)
        query = "SELECT outcome FROM outcomes ORDER BY scenario, instance, seed, repeat"
        for (outcome,) in scratch.execute(query):
            yield pickle.loads(outcome)


def _outcome(record: Record) -> Outcome:
    transcript = record.transcript
    return Outcome(
        scenario=record.scenario,
        instance=record.instance_hash or "",
        seed=record.seed,
        score=record.score,
        optimum=record.optimum,
        success=record.success,
        end=record.fault.cause if record.fault else record.end or "unknown",
        steps=len(record.rewards),
        refusals=len(record.refusals),
        input_tokens=transcript.input_tokens if transcript else None,
        output_tokens=transcript.output_tokens if transcript else None,
        components=record.component_totals(),
        reward_lost=_reward_lost(record),
    )


def _reward_lost(record: Record) -> dict[str, float] | None:
    """By component, what the best play earned beyond the agent."""
    if not (record.best and record.best.components):
        return None
    best, own = (_earned(trace, record.family) for trace in (record.best, record))
    return {name: best.get(name, 0) - own.get(name, 0) for name in best | own}


def _earned(trace: Trace, family: str | None) -> dict[str, float]:
    if family != "life" or not trace.components:
        return trace.component_totals()
    # Each life step grades the whole task afresh, so a sum would pay for needing a second try.
    return {name: share for name, share in trace.components[-1].items() if name != "previous_score"}
