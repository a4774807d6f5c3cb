"""What `eval`, `rescore` and `collect` do alike: fill a folder, and end with its results."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO, TypeVar

from agent_client import AsyncClient
from deskgym.errors import DeskgymError
from deskgym.loops import run_on_new_loop
from deskgym_tools.evaluation.folder import EPISODES, EXPORTS, REPORT, SUMMARY, Run
from deskgym_tools.evaluation.log_lines import episode_lines, one_line
from deskgym_tools.evaluation.progress import progress, tell
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.remarks import remarks, warnings
from deskgym_tools.evaluation.report import report_page
from deskgym_tools.evaluation.runner import play_all
from deskgym_tools.evaluation.summary import Summary
from deskgym_tools.evaluation.survey import note_refused_code
from deskgym_tools.evaluation.tables import aligned, counted, score_table
from deskgym_tools.evaluation.whole_files import write_whole
from deskgym_tools.evaluation.writer import RunWriter

T = TypeVar("T")

_AGAIN = "The same command plays what is missing."


def run_to_the_end(work: Coroutine[Any, Any, int], again: str = _AGAIN) -> int:
    """The command's exit code. Ctrl-C and SIGTERM stop it in good order."""

    async def main() -> int:
        task = asyncio.ensure_future(work)
        if sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await task

    try:
        return run_on_new_loop(main())
    except (KeyboardInterrupt, asyncio.CancelledError):
        tell(f"Interrupted. {again}")
        return 130


async def fill(
    client: AsyncClient,
    writer: RunWriter,
    jobs: Iterable[T],
    play: Callable[[T], Awaitable[Record]],
    total: int,
    *,
    concurrency: int,
    log_steps: bool,
    again: str = _AGAIN,
) -> int:
    """Plays the jobs into a run that is to hold `total` episodes, and gives the exit code."""
    if writer.held:
        tell(f"Resuming {writer.path}: {writer.held:,} of {total:,} are scored.")
    else:
        tell(f"Playing {counted(total, 'episode')} into {writer.path}")
    told: set[str] = set()
    table = sys.stderr if log_steps else sys.stdout

    with results_if_stopped(writer.path, table), progress(total, writer.held) as advance:
        lines = sys.stdout  # A progress bar puts its own in the place of the real one.

        def keep(record: Record) -> None:
            writer.add(record)
            advance(record)
            if log_steps:
                player = writer.manifest.player_of(record.scenario)
                print(episode_lines(record, player), file=lines, flush=True)
            for kind, message in _troubles(record):
                if kind not in told:
                    told.add(kind)
                    where = f"{record.scenario} seed {record.seed}"
                    tell(f"{kind}, first on {where}: {one_line(message)}")

        with redirect_stdout(sys.stderr):  # What an agent prints is no result.
            if stopped := await play_all(iter(jobs), play, keep, concurrency):
                tell(stopped)
        await note_refused_code(client, writer)

    summary = print_results(writer.path, table, again)
    has_failures = summary.overall.crashes or "program_failed" in summary.overall.ends
    return 0 if summary.finished and not (has_failures or summary.in_doubt) else 1


def _troubles(record: Record) -> Iterator[tuple[str, str]]:
    for crash in record.crashes:
        yield f"A crash ({crash.cause})", crash.message
    if record.program and record.end == "program_failed":
        last_line = record.program.output.strip().rpartition("\n")[2]
        yield "The program failed", f"exit code {record.program.exit_code}: {last_line}"
    if record.fault:
        yield f"Unscored ({record.fault.cause})", record.fault.message


@contextmanager
def results_if_stopped(path: Path, table: TextIO) -> Iterator[None]:
    """What was played before a signal or an error still gets its summary and its report."""
    try:
        yield
    except (asyncio.CancelledError, KeyboardInterrupt):
        print_results(path, table)
        raise
    except DeskgymError:
        with suppress(DeskgymError):  # The first error is the one to tell.
            if next(Run(path).records(), None):
                write_results(Run(path))
        raise


def write_results(run: Run) -> Summary:
    """Writes a run's `summary.json` and `report.html`, and gives the summary."""
    summary, page = report_page(run)
    write_whole(run.path / SUMMARY, summary.model_dump_json(indent=2) + "\n")
    write_whole(run.path / REPORT, page, is_shared=True)
    return summary


def print_results(path: Path, table: TextIO, again: str = "") -> Summary:
    """Writes the summary and the report, and prints the table with its notes."""
    run = Run(path)
    summary = write_results(run)
    notes = [
        *warnings(summary, run.manifest),
        "" if summary.finished else again,
        *remarks(summary, run.manifest),
    ]
    changed = (path / EPISODES).stat().st_mtime
    for form, name in EXPORTS.items():
        if (path / name).exists() and (path / name).stat().st_mtime < changed:
            notes.append(f"{name} is older than the run: deskgym report {path} --format {form}")
    rows = aligned(score_table(summary, run.manifest))
    said = (one_line(note) for note in notes if note)
    print(rows, *said, f"Report: {path / REPORT}", sep="\n", file=table)
    return summary
