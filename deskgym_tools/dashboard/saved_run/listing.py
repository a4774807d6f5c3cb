"""The table of a run's episodes and its learning curve, for whatever the page's filters select."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, FiniteFloat

from deskgym_tools.evaluation.query import Row, RunTable
from deskgym_tools.evaluation.report.curves import CURVE_POINTS, LIKELY_LABELS

ROWS_IN_A_PAGE = 50

_COLUMNS = """
    id, scenario, seed::VARCHAR AS seed, score, [range_low, range_high] AS score_range, optimum,
    success, ending, cause, steps, labels, fields
"""
# The label that the curve is drawn against, as a number. Its name is the query's next parameter.
_NUMBER = "TRY_CAST(labels[?] AS DOUBLE)"
_OUTCOMES = {"success": "success", "failure": "NOT success", "unscored": "score IS NULL"}


class Selection(BaseModel, frozen=True):
    """What the page asks for. An episode must meet every filter that is given."""

    text: str = ""
    """Words that occur together in what the agent saw, did, wrote or was told, in any case."""
    id: str = ""
    """A part of the id."""
    scenario: str = ""
    seed: Annotated[int, Field(ge=0, lt=2**64)] | None = None
    label: str = ""
    """A label that the episode has, with the `value`, if one is given."""
    value: str = ""
    field: str = ""
    """A field that the instance has, with the `field_value`, if one is given."""
    field_value: str = ""
    lowest: FiniteFloat | None = None
    highest: FiniteFloat | None = None
    outcome: Literal["success", "failure", "unscored"] | None = None
    by: str = ""
    """The numeric label of the curve. `start` and `end` are the range of one of its points."""
    start: FiniteFloat | None = None
    end: FiniteFloat | None = None
    sort: Literal["id", "scenario", "seed", "score", "steps", "label"] | None = None
    descending: bool = False
    page: Annotated[int, Field(ge=1, le=10**9)] = 1


def page_of(table: RunTable, selection: Selection) -> Row:
    """One page of the selected episodes, with the count and the mean score of them all."""
    where, parameters = _condition(selection)
    order = "byte_offset"
    if selection.sort == "label":
        order = _NUMBER
        parameters.append(selection.by)
    elif selection.sort:
        order = f"episodes.{selection.sort}"
    direction = "DESC" if selection.descending else "ASC"
    # The totals come with the rows, so that the episodes' text is searched only once.
    sql = f"""
        SELECT {_COLUMNS}, count(*) OVER () AS total, avg(score) OVER () AS mean
        FROM episodes WHERE {where}
        ORDER BY {order} {direction} NULLS LAST, byte_offset LIMIT ? OFFSET ?
    """
    skipped = (selection.page - 1) * ROWS_IN_A_PAGE
    rows = list(table.select(sql, [*parameters, ROWS_IN_A_PAGE, skipped]))
    if not rows and selection.page > 1:
        return page_of(table, selection.model_copy(update={"page": 1}))
    total = rows[0]["total"] if rows else 0
    return {
        "rows": rows,
        "total": total,
        "mean": rows[0]["mean"] if rows else None,
        "page": selection.page,
        "pages": max(1, -(-total // ROWS_IN_A_PAGE)),
    }


def label_keys(table: RunTable) -> list[Row]:
    """Each label's `key`, and the `low` and `high` of its values that are numbers.

    Those that look like a training step come first.
    """
    sql = """
        SELECT key, min(number) AS low, max(number) AS high FROM (
            SELECT key, CASE WHEN abs(TRY_CAST(value AS DOUBLE)) < 1e100 THEN value::DOUBLE END
            FROM (SELECT unnest(map_entries(labels), recursive := true) FROM episodes)
        ) AS labelled (key, number)
        GROUP BY key ORDER BY list_position(?, key) NULLS LAST, key
    """
    return list(table.select(sql, [list(LIKELY_LABELS)]))


def field_names(table: RunTable) -> list[str]:
    """The names of the fields that authors attached to the run's instances."""
    sql = "SELECT DISTINCT unnest(map_keys(fields)) AS name FROM episodes ORDER BY name"
    return [row["name"] for row in table.select(sql)]


def curve_of(table: RunTable, selection: Selection, low: float, high: float) -> list[Row]:
    """The mean score against the label `selection.by`, whose values run from `low` to `high`.

    Close values share a point, which has their `start` and `end`. The whole curve is given even if
    one point is selected.
    """
    where, parameters = _condition(selection.model_copy(update={"start": None, "end": None}))
    sql = f"""
        SELECT min(number) AS start, max(number) AS "end", avg(number) AS "at",
            avg(score) AS score, count(*) AS episodes
        FROM (SELECT {_NUMBER} AS number, score FROM episodes WHERE {where})
        WHERE score IS NOT NULL AND number BETWEEN ? AND ?
        GROUP BY round((number - ?) / ? * {CURVE_POINTS}) ORDER BY start
    """
    return list(table.select(sql, [selection.by, *parameters, low, high, low, high - low]))


def _condition(selection: Selection) -> tuple[str, list[object]]:
    """SQL for the filters that are given, and its parameters. No user's text gets into the SQL."""
    label, field, by = selection.label, selection.field, selection.by
    # Each filter's last parameter is what the user gave.
    filters: dict[str, list[object]] = {
        "contains(id, ?)": [selection.id.strip()],
        "scenario = ?": [selection.scenario],
        "seed = ?": [selection.seed],
        "map_contains(labels, ?)": [label],
        "labels[?] = ?": [label, selection.value if label else ""],
        "map_contains(fields, ?)": [field],
        "fields[?] = ?": [field, selection.field_value if field else ""],
        # Scores are compared as the page shows them.
        "round(score, 3) >= ?": [selection.lowest],
        "round(score, 3) <= ?": [selection.highest],
        f"{_NUMBER} >= ?": [by, selection.start],
        f"{_NUMBER} <= ?": [by, selection.end],
        "contains(lower(text), lower(?))": [selection.text.strip()],
    }
    given = {sql: values for sql, values in filters.items() if values[-1] not in (None, "")}
    if selection.outcome:
        given[_OUTCOMES[selection.outcome]] = []
    parameters = [value for values in given.values() for value in values]
    return " AND ".join(given) or "true", parameters
