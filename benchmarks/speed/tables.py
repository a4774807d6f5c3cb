"""Results as Markdown, ready for docs/performance.md."""

from collections.abc import Iterable, Sequence
from statistics import median


def spread(values: Sequence[float], style: str) -> str:
    """The median, with the lowest and the highest."""
    low, middle, high = (format(pick(values), style) for pick in (min, median, max))
    return middle if low == high else f"{middle} ({low}–{high})"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]
    print(f"{title}:", "", *lines, "", sep="\n", flush=True)
