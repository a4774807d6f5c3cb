"""A run's statistics as text, for the terminal and the report alike."""

from collections.abc import Callable, Iterator, Sequence

from deskgym_tools.evaluation.episode import TRIES
from deskgym_tools.evaluation.outcomes import is_fixed
from deskgym_tools.evaluation.summary import Figures, Summary

ABSENT = "-"


def shown(value: float | None, form: str = ".3f") -> str:
    return ABSENT if value is None else format(value, form)


def span(interval: tuple[float, float] | None, form: str = ".3f") -> str:
    return ABSENT if interval is None else f"{interval[0]:{form}} to {interval[1]:{form}}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def score_table(summary: Summary, repeats: int) -> list[list[str]]:
    """The heading, a row for each scenario and one for all. Empty columns are left out."""
    columns: dict[str, Callable[[Figures], str]] = {
        "episodes": lambda f: f"{f.scored:,}",
        "unscored": lambda f: shown(sum(f.unscored.values()) or None, ","),
        "score": lambda f: shown(f.score),
        "95% interval": lambda f: span(f.interval),
        "optimum": lambda f: shown(f.optimum),
        "share": lambda f: shown(f.share_of_optimum, ".0%"),
        "success": lambda f: shown(f.success_rate, ".0%"),
    }
    if repeats > 1:
        columns[f"pass@{repeats}"] = lambda f: shown(f.pass_at_k.get(repeats), ".0%")
        columns[f"pass^{repeats}"] = lambda f: shown(f.pass_all_k.get(repeats), ".0%")
    columns |= {
        "steps": lambda f: shown(f.steps, ".1f"),
        "tokens": lambda f: shown(f.tokens, ",.0f"),
        "unparsed": lambda f: shown(f.ends.get("unparsed"), ","),
        "overflowed": lambda f: shown(f.ends.get("context_overflow"), ","),
    }
    rows = [*summary.scenarios.items(), ("overall", summary.overall)]
    kept = {
        heading: cell
        for heading, cell in columns.items()
        if heading == "score" or any(cell(figures) != ABSENT for _, figures in rows)
    }
    return [["scenario", *kept]] + [
        [name, *(cell(f) for cell in kept.values())] for name, f in rows
    ]


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """A heading, rows and a total. No figure is ever cut or wrapped to fit a terminal."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in rows
    ]
    rule = "-" * len(lines[0])
    return "\n".join([lines[0], rule, *lines[1:-1], rule, lines[-1]])


def warnings(figures: Figures) -> Iterator[str]:
    """What keeps the run from being finished."""
    causes = dict(figures.unscored)
    garbled = causes.pop("judge_garbled", 0)
    if causes:
        each = ", ".join(f"{cause}: {count:,}" for cause, count in sorted(causes.items()))
        yield f"{counted(sum(causes.values()), 'episode')} unscored, and in no mean ({each})."
    if garbled:
        yield (
            f"{counted(garbled, 'episode')} unscored because the judge garbled its verdict"
            " (judge_garbled). Bad text could hide there: read each one's fault.action."
        )
    if figures.missing:
        yield f"{counted(figures.missing, 'episode')} not played yet."


def remarks(summary: Summary) -> Iterator[str]:
    """What a reader of the table should know."""
    overall = summary.overall
    if overall.refusals:
        yield (
            f"{counted(overall.refusals, 'answer')} could not be parsed, and"
            f" {counted(overall.ends.get('unparsed', 0), 'episode')} ended on {TRIES} in a row."
            " Such an episode is scored as it stood."
        )
    if overflowed := overall.ends.get("context_overflow"):
        yield (
            f"{counted(overflowed, 'episode')} overflowed the model's context."
            " Such an episode is scored as it stood."
        )
    if any(is_fixed(name) and figures.interval for name, figures in summary.scenarios.items()):
        yield "Outside gen/ a scenario is one instance, so its interval is the agent's luck alone."
    if overall.scored and overall.optimum is None:
        yield "The optimum needs an operator's token, so the figures that use it are left out."
