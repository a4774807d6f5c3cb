"""Plays what a run lacks, many episodes at once, and writes each as it ends."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import TypeVar

from agent_client import AsyncClient, NotAllowed
from deskgym import __version__
from deskgym_tools.evaluation.manifest import Manifest, Settings, Versions
from deskgym_tools.evaluation.plan import Seeds
from deskgym_tools.evaluation.record import Record

T = TypeVar("T")

# Past this many unscored episodes in a row, something is down, and going on only wastes time.
MAX_UNSCORED_IN_A_ROW = 100


async def survey(client: AsyncClient, settings: Settings, scenarios: Sequence[str]) -> Manifest:
    """Asks the stack what a run with these settings would be played against."""
    seed = next(iter(Seeds(settings.seeds)))

    async def versions(scenario: str) -> Versions:
        async with await client.reset(scenario, seed, split=settings.split) as episode:
            return Versions(
                rules_version=episode.rules_version,
                grader=episode.grader,
                first_instance=episode.instance_hash,
            )

    found = {scenario: await versions(scenario) for scenario in scenarios}
    try:
        await client.solve(scenarios[0], seed, split=settings.split)
        has_optimum = True
    except NotAllowed:
        has_optimum = False
    return Manifest(
        deskgym_version=__version__,
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        settings=settings,
        scenarios=found,
        has_optimum=has_optimum,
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
            elif record.fault.cause != "judge_garbled":
                in_a_row += 1
            if in_a_row >= MAX_UNSCORED_IN_A_ROW:
                raise _Hopeless

    workers = [asyncio.create_task(work()) for _ in range(concurrency)]
    try:
        await asyncio.gather(*workers)
    except _Hopeless:
        return f"Stopped early, after {MAX_UNSCORED_IN_A_ROW} unscored episodes in a row."
    finally:
        for worker in workers:
            worker.cancel()
        await asyncio.wait(workers)
    return None


class _Hopeless(Exception):
    pass
