"""A comparison as text for the terminal."""

from collections.abc import Iterator

from deskgym_tools.evaluation.comparison import Change, Comparison, Contrast
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.log_lines import one_line
from deskgym_tools.evaluation.remarks import MIXED_RANGES
from deskgym_tools.evaluation.tables import ABSENT, aligned, counted, listed, shown, span

_SIGNED = "+z.3f"
_MAX_SETTING = 200


def comparison_lines(comparison: Comparison, a: Run, b: Run) -> Iterator[str]:
    """The changed episodes if there are any, the table, and what differs between the runs."""
    for letter, run in (("A", a), ("B", b)):
        yield f"{letter}: {run.path} ({one_line(run.manifest.player)})"
    yield ""
    if comparison.changed is not None:
        yield from _changes(comparison.changed)
    if comparison.overall:
        yield _table(comparison, comparison.overall)
        if comparison.mixes_ranges:
            yield MIXED_RANGES
        yield ""

    yield "Settings that differ:" if comparison.settings else "The settings are the same."
    for name, values in comparison.settings.items():
        was, now = (repr(value) for value in values)
        yield f"  {name}: A has {_cut(was)}, B has {_cut(now)}"
    yield "Instances left unpaired:" if comparison.unpaired else "Every instance is paired."
    for name, (only_a, only_b) in comparison.unpaired.items():
        yield f"  {name}: {only_a:,} only in A, {only_b:,} only in B"
    if any(comparison.left_out):
        in_a, in_b = comparison.left_out
        yield f"Episodes left out as unscored or not played: {in_a:,} of A, {in_b:,} of B."


def _table(comparison: Comparison, overall: Contrast) -> str:
    # Two gradings of the same play can be higher and lower, but neither is the better play.
    verdict = "better" if comparison.changed is None else "higher"
    rows = [["scenario", "pairs", "A", "B", "B - A", "95% interval", verdict]]
    for name, each in (*comparison.scenarios.items(), ("overall", overall)):
        low, high = each.interval or (0, 0)
        better = "B" if low > 1e-9 else "A" if high < -1e-9 else ABSENT
        figures = [shown(each.a), shown(each.b), shown(each.difference, _SIGNED)]
        rows.append([name, f"{each.pairs:,}", *figures, span(each.interval, _SIGNED), better])
    return aligned(rows)


def _changes(changes: list[Change]) -> Iterator[str]:
    if changes:
        yield from listed(["id", "scenario", "seed", "A", "B", "B - A"], map(_cells, changes))
        yield ""
    yield f"These are two gradings of the same play. {counted(len(changes), 'score')} changed."
    yield ""


def _cells(change: Change) -> list[str]:
    if change.a is None or change.b is None:
        difference = f"unscored: {change.cause}"
    else:
        difference = shown(change.b - change.a, _SIGNED)
    scores = [shown(change.a), shown(change.b), difference]
    return [change.id, change.scenario, str(change.seed), *scores]


def _cut(text: str) -> str:
    return text if len(text) <= _MAX_SETTING else text[:_MAX_SETTING] + "..."
