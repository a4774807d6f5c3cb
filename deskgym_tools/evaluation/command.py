"""What `eval` and `rescore` do alike: fill a folder, show the progress, print the table."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import redirect_stdout
from typing import Any, TypeVar

import uvloop

from deskgym_tools.evaluation.folder import SUMMARY, RunWriter
from deskgym_tools.evaluation.log_lines import episode_lines, one_line
from deskgym_tools.evaluation.progress import progress, tell
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.runner import play_all
from deskgym_tools.evaluation.summary import summarise
from deskgym_tools.evaluation.tables import aligned, counted, remarks, score_table, warnings
from deskgym_tools.evaluation.whole_files import write_whole

T = TypeVar("T")

_AGAIN = "The same command plays what is missing."


def run_to_the_end(work: Coroutine[Any, Any, int]) -> int:
    """The command's exit code. Ctrl-C and SIGTERM stop it in good order."""

    async def main() -> int:
        task = asyncio.ensure_future(work)
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await task

    try:
        return uvloop.run(main())
    except (KeyboardInterrupt, asyncio.CancelledError):
        tell(f"Interrupted. {_AGAIN}")
        return 130


async def fill(
    writer: RunWriter,
    jobs: Iterable[T],
    play: Callable[[T], Awaitable[Record]],
    concurrency: int,
    log_steps: bool,
    again: str = _AGAIN,
) -> int:
    """Plays the jobs into the run, prints its table, and gives the exit code."""
    run = writer.run
    settings = run.manifest.settings
    if writer.already_scored:
        tell(f"Resuming {run.path}: {writer.already_scored:,} of {run.plan.size:,} are scored.")
    else:
        tell(f"Playing {counted(run.plan.size, 'episode')} into {run.path}")
    causes: set[str] = set()

    with progress(run.plan.size, writer.already_scored) as advance:
        results = sys.stdout

        def keep(record: Record) -> None:
            writer.add(record)
            advance(record)
            if log_steps:
                print(episode_lines(record, settings.player), file=results, flush=True)
            if record.fault and record.fault.cause not in causes:
                causes.add(record.fault.cause)
                tell(
                    f"Unscored ({record.fault.cause}), first on {record.scenario} seed"
                    f" {record.seed}: {one_line(record.fault.message)}"
                )

        with redirect_stdout(sys.stderr):  # What an agent prints is no result.
            if stopped := await play_all(iter(jobs), play, keep, concurrency):
                tell(stopped)

    summary = summarise(run.manifest, run.records())
    write_whole(run.path / SUMMARY, summary.model_dump_json(indent=2) + "\n")
    notes = [*warnings(summary.overall), *([] if summary.finished else [again]), *remarks(summary)]
    table = aligned(score_table(summary, settings.repeats))
    print(table, *notes, sep="\n", file=sys.stderr if log_steps else sys.stdout)
    return 0 if summary.finished else 1
