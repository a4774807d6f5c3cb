"""A run's results without their text, sorted by task."""

import pickle
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deskgym_tools.evaluation.manifest import Manifest, models_text
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.score_parts import score_parts
from deskgym_tools.evaluation.scratch import scratch_table


class Outcome(NamedTuple):
    """What the statistics need of one episode."""

    scenario: str
    task: str
    row: int
    """Its seed or, in a data set, the row that the seed picks."""
    rules_version: str | None
    grader: str | None
    models: str
    """Those that its environment asks, as `models_text` gives them."""
    score: float | None
    optimum: float | None
    success: bool | None
    tells_success: bool
    end: str
    """How it ended or, if it is unscored, the cause."""
    steps: int
    refusals: int
    crashes: int
    repairs: dict[str, int]
    input_tokens: int | None
    output_tokens: int | None
    components: dict[str, float]
    earned: dict[str, float]
    reward_lost: dict[str, float] | None


def sorted_outcomes(
    manifest: Manifest, records: Iterable[Record], by_instance: bool = False
) -> Iterator[Outcome]:
    """In the order of scenario, task, row and play. `by_instance` takes each instance as a task.

    They are sorted on disk, so memory stays flat. And sums over them come out the same to the
    last digit, in whatever order the episodes ended.
    """

    def entry(record: Record) -> tuple[object, ...]:
        task = (record.instance_hash or "") if by_instance else manifest.task_of(record)
        row = manifest.scenarios[record.scenario].row_of(record)
        play = record.episode_id or f"{record.seed:020} {record.repeat:05}"
        return record.scenario, task, f"{row:020}", play, pickle.dumps(_outcome(record, task, row))

    with scratch_table("outcomes (scenario, task, row, play, outcome)") as scratch:
        scratch.executemany("INSERT INTO outcomes VALUES (?, ?, ?, ?, ?)", map(entry, records))
        query = "SELECT outcome FROM outcomes ORDER BY scenario, task, row, play"
        for (outcome,) in scratch.execute(query):
            yield pickle.loads(outcome)


def _outcome(record: Record, task: str, row: int) -> Outcome:
    transcript = record.transcript
    earned = score_parts(record, record.score or 0, record.family)
    return Outcome(
        scenario=record.scenario,
        task=task,
        row=row,
        rules_version=record.rules_version,
        grader=record.grader,
        models=models_text(record.models),
        score=record.score,
        optimum=record.optimum,
        success=record.success,
        tells_success=record.tells_success,
        end=record.fault.cause if record.fault else record.end or "unknown",
        steps=len(record.rewards),
        refusals=len(record.refusals),
        crashes=len(record.crashes),
        repairs=record.repairs,
        input_tokens=transcript.input_tokens if transcript else None,
        output_tokens=transcript.output_tokens if transcript else None,
        components=record.component_totals(),
        earned=earned,
        reward_lost=_reward_lost(record, earned),
    )


def _reward_lost(record: Record, earned: dict[str, float]) -> dict[str, float] | None:
    """By part, what the best play earned beyond the agent. None if that play wasn't graded."""
    play = record.best
    if play is None or record.optimum is None or (play.actions and not play.rewards):
        return None
    best = score_parts(play, record.optimum, record.family)
    return {name: best.get(name, 0) - earned.get(name, 0) for name in best | earned}
