"""A run's statistics as text, for the terminal and the report alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from agent_client.scores import UNIT_RANGE
from deskgym_tools.evaluation.log_lines import one_line
from deskgym_tools.evaluation.manifest import Manifest
from deskgym_tools.evaluation.summary import Figures, Summary

ABSENT = "-"
_ROWS_MEASURED = 1000


def shown(value: float | None, form: str = "z.3f") -> str:
    """A figure in a format, or a dash if it is unknown."""
    return ABSENT if value is None else format(value, form)


def span(interval: tuple[float, float] | None, form: str = "z.3f") -> str:
    """An interval as `LOW to HIGH`, or a dash if it is unknown."""
    return ABSENT if interval is None else f"{interval[0]:{form}} to {interval[1]:{form}}"


def counted(count: int, noun: str) -> str:
    """Such as `1 episode` or `1,200 episodes`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def score_table(summary: Summary, manifest: Manifest) -> list[list[str]]:
    """The heading, a row for each scenario and one for all. Empty columns are left out."""
    has_other_ranges = summary.overall.score_range != UNIT_RANGE
    columns: dict[str, Callable[[Figures], str]] = {
        "episodes": lambda f: f"{f.scored:,}",
        "unscored": lambda f: shown(sum(f.unscored.values()) or None, ","),
        "range": lambda f: span(f.score_range if has_other_ranges else None, "zg"),
        "score": lambda f: shown(f.score),
        "95% interval": lambda f: span(f.interval),
        "optimum": lambda f: shown(f.optimum),
        "share": lambda f: shown(f.share_of_optimum, ".0%"),
        "success": lambda f: shown(f.success_rate, ".0%"),
    }
    if manifest.settings and (repeats := manifest.settings.repeats) > 1:
        columns[f"pass@{repeats}"] = lambda f: shown(f.pass_at_k.get(repeats), ".0%")
        columns[f"pass^{repeats}"] = lambda f: shown(f.pass_all_k.get(repeats), ".0%")
    columns |= {
        "steps": lambda f: shown(f.steps, ".1f"),
        "tokens": lambda f: shown(f.tokens, ",.0f"),
        "unparsed": lambda f: shown(f.ends.get("unparsed"), ","),
        "crashes": lambda f: shown(f.crashes or None, ","),
        "repairs": lambda f: shown(sum(f.repairs.values()) or None, ","),
        "overflowed": lambda f: shown(f.ends.get("context_overflow"), ","),
    }
    rows = [*summary.scenarios.items(), ("overall", summary.overall)]
    kept = {
        heading: cell
        for heading, cell in columns.items()
        if heading == "score" or any(cell(figures) != ABSENT for _, figures in rows)
    }
    table = [["scenario", *kept]]
    table += [[one_line(name), *(cell(f) for cell in kept.values())] for name, f in rows]
    if any(facts.stand_in for facts in manifest.scenarios.values()):
        agents = ["agent", *map(manifest.player_of, summary.scenarios), ""]
        for row, agent in zip(table, agents, strict=True):
            row.insert(1, agent)
    return table


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """A heading, rows and a total. No figure is ever cut or wrapped to fit a terminal."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in rows
    ]
    rule = "-" * len(lines[0])
    return "\n".join([lines[0], rule, *lines[1:-1], rule, lines[-1]])


def listed(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """A heading and any number of rows. The first rows decide how wide the columns are."""
    lines = chain([heading], ([one_line(cell) for cell in row] for row in rows))
    first = list(islice(lines, _ROWS_MEASURED))
    widths = [max(map(len, column)) for column in zip(*first, strict=True)]
    for cells in chain(first, lines):
        yield "  ".join(map(str.ljust, cells, widths)).rstrip()
