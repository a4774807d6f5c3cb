"""How far a run has got, on stderr: a bar on a terminal, and a line for each tenth elsewhere."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from deskgym_tools.evaluation.record import Record

_Show = Callable[[int, str], None]


def tell(line: str) -> None:
    """Prints a line that is no result, to stderr."""
    print(line, file=sys.stderr, flush=True)


@contextmanager
def progress(total: int, done: int) -> Iterator[Callable[[Record], None]]:
    """Shows progress from `done` of `total` episodes, and gives a function to call with each."""
    unscored = 0
    with (_bar if sys.stderr.isatty() else _lines)(total, done) as show:

        def advance(record: Record) -> None:
            nonlocal done, unscored
            done += 1
            unscored += record.status == "unscored"
            show(done, f"episodes, {unscored:,} unscored" if unscored else "episodes")

        yield advance


@contextmanager
def _bar(total: int, done: int) -> Iterator[_Show]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("episodes", total=total, completed=done)
        yield lambda done, label: bar.update(task, completed=done, description=label)


@contextmanager
def _lines(total: int, done: int) -> Iterator[_Show]:
    def show(done: int, label: str) -> None:
        if total >= 100 and done % (total // 10) == 0:
            tell(f"{done:,} of {total:,} {label}")

    yield show
