"""Plays what a run lacks, many episodes at once, and writes each as it ends."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from typing import Any, TypeVar

from deskgym_tools.evaluation.record import Record

T = TypeVar("T")

# Past this many unscored episodes in a row, something is down, and going on only wastes time.
MAX_UNSCORED_IN_A_ROW = 100
# These are faults of one environment's code, and say nothing of the other episodes.
_NO_OUTAGES = (
    "environment_failed",
    "environment_refused",
    "episode_lost",
    "forfeited",
    "other_instance",
    "action_refused",
)


async def play_all(
    jobs: Iterator[T],
    play: Callable[[T], Awaitable[Record]],
    keep: Callable[[Record], None],
    concurrency: int,
) -> str | None:
    """Plays every job, or else says why it stopped early."""
    in_a_row = 0

    async def work() -> None:
        nonlocal in_a_row
        for job in jobs:
            record = await play(job)
            keep(record)
            if record.fault is None:
                in_a_row = 0
            elif record.fault.cause not in _NO_OUTAGES:
                in_a_row += 1
            if in_a_row >= MAX_UNSCORED_IN_A_ROW:
                raise _TooManyUnscored

    try:
        await together(work() for _ in range(concurrency))
    except _TooManyUnscored:
        return f"Stopped early, after {MAX_UNSCORED_IN_A_ROW} unscored episodes in a row."
    return None


async def together(work: Iterable[Coroutine[Any, Any, None]]) -> None:
    """The first error ends all of them, and is raised as it is."""
    workers = [asyncio.create_task(each) for each in work]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()
        await asyncio.gather(*workers, return_exceptions=True)


class _TooManyUnscored(Exception):
    pass
