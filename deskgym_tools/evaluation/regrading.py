"""The difference between a run and its rescored copy, episode by episode."""

from collections.abc import Iterator
from itertools import groupby

from deskgym_tools.evaluation.comparison import Change, Comparison, comparison_of, new_pairings
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.intervals import ClusteredMean
from deskgym_tools.evaluation.scratch import scratch_table

_BOTH = """
    SELECT a.scenario, a.task, a.id, a.seed, a.score, b.score, coalesce(a.cause, b.cause)
    FROM plays a JOIN plays b ON a.id = b.id AND a.side = 0 AND b.side = 1
    ORDER BY a.scenario, a.task, a.id
"""


def is_regrading(a: Run, b: Run) -> bool:
    """Whether `deskgym rescore` made either run from the other."""
    return a.fingerprint == b.manifest.rescored_from or b.fingerprint == a.manifest.rescored_from


def compare_gradings(a: Run, b: Run) -> Comparison:
    """Lists the episodes whose scores differ. The means are over those that both runs scored."""
    pairings = new_pairings(a, b)
    changes: list[Change] = []
    scored_by_both = 0
    with scratch_table("plays (side, scenario, task, id, seed, score, cause)") as scratch:
        sizes = []
        for side, run in enumerate((a, b)):
            insert = f"INSERT INTO plays VALUES ({side}, ?, ?, ?, ?, ?, ?)"
            count = scratch.executemany(insert, _plays(run)).rowcount
            sizes.append(run.plan.size if run.plan else count)
        scratch.execute("CREATE INDEX by_id ON plays (id, side)")
        for (scenario, _), rows in groupby(scratch.execute(_BOTH), lambda row: row[:2]):
            in_a, in_b = ClusteredMean(), ClusteredMean()
            for _, _, episode, seed, was, now, cause in rows:
                if _differ(was, now):
                    changes.append(
                        Change(id=episode, scenario=scenario, seed=seed, a=was, b=now, cause=cause)
                    )
                if was is not None and now is not None:
                    in_a.add(was)
                    in_b.add(now)
            if in_a.count:
                pairings[scenario].add(in_a, in_b)
                scored_by_both += in_a.count
    left_out = sizes[0] - scored_by_both, sizes[1] - scored_by_both
    changes.sort(key=_largest_first)
    return comparison_of(a, b, pairings, left_out).model_copy(update={"changed": changes})


def _plays(run: Run) -> Iterator[tuple[object, ...]]:
    for record in run.records():
        cause = record.fault.cause if record.fault else None
        task = run.manifest.task_of(record)
        # A seed may be too large for one of SQLite's integers.
        yield record.scenario, task, record.id, str(record.seed), record.score, cause


def _differ(was: float | None, now: float | None) -> bool:
    if was is None or now is None:
        return was != now
    return abs(was - now) > 1e-9


def _largest_first(change: Change) -> tuple[float, str, int]:
    """Those that lost or gained a score come last."""
    size = 0 if change.a is None or change.b is None else abs(change.b - change.a)
    return -size, change.scenario, change.seed
