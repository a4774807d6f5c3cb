"""`deskgym episodes` and `deskgym tasks`: a line for each row that a query finds."""

from collections.abc import Iterable, Iterator

from deskgym.errors import SetupError
from deskgym_tools.evaluation.query import Row, RunTable
from deskgym_tools.evaluation.selection import named
from deskgym_tools.evaluation.tables import ABSENT, listed, shown

# Where several seeds give one task, as past a data set's end, the lowest stands for it.
_TASKS = """
    SELECT scenario, split, min(seed) AS seed, task,
        count(score) AS plays, count(*) - count(score) AS unscored,
        count(*) FILTER (success) AS successes,
        CASE WHEN count(success) = count(score) THEN avg(success::INTEGER) END AS pass_rate,
        avg(score) AS score, min(score) AS lowest, max(score) AS highest,
        first(fields ORDER BY cardinality(fields) DESC, seed) AS fields
    FROM episodes WHERE task != '' GROUP BY scenario, split, task
"""


def episode_table(rows: Iterable[Row]) -> Iterator[str]:
    """A heading, and a line for each row of `RunTable.rows`."""
    heading = ["id", "scenario", "seed", "score", "success", "steps", "ending", "labels"]
    return listed(heading, map(_episode_cells, rows))


def _episode_cells(row: Row) -> list[str]:
    return [
        row["id"],
        row["scenario"],
        str(row["seed"]),
        shown(row["score"]),
        {True: "yes", False: "no", None: ABSENT}[row["success"]],
        str(row["steps"]),
        row["cause"] or row["ending"] or ABSENT,
        " ".join(f"{key}={value}" for key, value in row["labels"].items()),
    ]


def task_rows(table: RunTable, where: str | None, order: str | None) -> Iterator[Row]:
    """The figures of each task that meets a condition. Both arguments are SQL."""
    # The line breaks end any comment in the SQL that was given.
    return table.select(
        f"SELECT * FROM ({_TASKS}) AS tasks\nWHERE ({where or 'true'}\n)"
        f" ORDER BY\n{order or 'scenario'}\n, scenario, split, seed"
    )


def task_table(rows: Iterable[Row]) -> Iterator[str]:
    """A heading, and a line for each row of `task_rows`."""
    heading = ["scenario", "split", "seed", "plays", "pass_rate", "score", "lowest", "highest"]
    return listed(heading, map(_task_cells, rows))


def _task_cells(row: Row) -> list[str]:
    plain = [str(row[name]) for name in ("scenario", "split", "seed", "plays")]
    return plain + [shown(row[name]) for name in ("pass_rate", "score", "lowest", "highest")]


def seed_lines(rows: Iterable[Row]) -> list[str]:
    """The tasks' seeds, as a file for `--seeds @FILE` holds them.

    Raises:
        SetupError: There is none, or they are of several scenarios or splits, in which a seed means
            different tasks.
    """
    seeds, places = [], set()
    for row in rows:
        seeds.append(str(row["seed"]))
        places.add(f"{row['scenario']} ({row['split']})")
    if not seeds:
        raise SetupError("--seeds: no task matches, so there is no seed to print")
    if len(places) > 1:
        raise SetupError(
            f"--seeds: these tasks are of {named(sorted(places))}, and a seed means another task"
            " in each: keep to one with --where, such as \"scenario = 'NAME' AND split = 'train'\""
        )
    return seeds
