"""One stack, under agents and faults, until it has had enough of both."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from agent_client import AsyncClient
from checks.chaos import leftovers
from checks.chaos.agents import Agent, Collector, Tally, Violation
from checks.chaos.faults import Fault
from checks.chaos.layouts import AnyPart, Layout
from checks.chaos.plays import Play

_PATIENT_SECONDS, _IMPATIENT_SECONDS = 120, 0.5
_IMPATIENT_EVERY = 4
_OVERLAPPING_SHARE = 0.3
_REPORT_EVERY = 25  # faults

Faults = Sequence[tuple[Fault, AnyPart]]


@dataclass
class Outcome:
    tally: Tally = field(default_factory=Tally)
    faults: Counter[str] = field(default_factory=Counter)
    seconds: float = 0.0
    violation: str | None = None


async def run_trial(
    layout: Layout, plays: Sequence[Play], *, agents: int, steps: int, faults: Faults, seed: int
) -> Outcome:
    """Stops at the first violation."""
    outcome, began = Outcome(), time.monotonic()
    tally = outcome.tally
    async with (
        AsyncClient(layout.addresses, timeout=_PATIENT_SECONDS) as patient,
        AsyncClient(layout.addresses, timeout=_IMPATIENT_SECONDS) as impatient,
    ):
        collector = Collector(patient)
        try:
            async with asyncio.TaskGroup() as group:
                breaking = group.create_task(_break(outcome, steps, faults, seed))
                for number in range(agents):
                    client = patient if (number + 1) % _IMPATIENT_EVERY else impatient
                    rng = random.Random(f"{seed}/agent/{number}")
                    agent = Agent(client, patient, rng, tally, collector)
                    group.create_task(agent.run(plays, lambda: not breaking.done()))
            _check_totals(tally, *await _totals(patient))
        except* Violation as found:
            outcome.violation = str(found.exceptions[0])
    outcome.seconds = time.monotonic() - began
    outcome.violation = outcome.violation or _what_is_left(layout)
    return outcome


def _what_is_left(layout: Layout) -> str | None:
    if left := leftovers.of_closed_episodes(layout.temporary):
        return f"all episodes are closed, and {len(left)} things are left, such as {left[0]}"
    layout.stop_services()
    if left := leftovers.of_stopped_services(layout.temporary):
        return f"the services have stopped, and {len(left)} things are left, such as {left[0]}"
    return None


async def _break(outcome: Outcome, steps: int, faults: Faults, seed: int) -> None:
    """Spreads the faults over the steps, so that each one meets a stack at work."""
    rng, tally = random.Random(f"{seed}/faults"), outcome.tally
    under_way: dict[str, asyncio.Task[None]] = {}

    async def until(count: int) -> None:
        while tally.steps < count:
            await asyncio.sleep(0.01)

    try:
        for number, (fault, part) in enumerate(faults):
            if part.name in under_way:
                await asyncio.shield(under_way[part.name])
            if number == 0 or rng.random() > _OVERLAPPING_SHARE:
                share = steps // len(faults)
                await until(max(tally.steps + share // 2, share * number))
            own_rng = random.Random(f"{seed}/fault/{number}")
            under_way[part.name] = asyncio.create_task(asyncio.to_thread(fault, part, own_rng))
            outcome.faults[fault.__name__.replace("_", " ")] += 1
            if (number + 1) % _REPORT_EVERY == 0:
                print(f"{number + 1:,} faults, {tally.steps:,} steps", flush=True)
        await asyncio.shield(asyncio.gather(*under_way.values()))
        await until(max(steps, tally.steps + 1))
    finally:
        # A fault left half done could start a process after the others have been stopped.
        await asyncio.gather(*under_way.values())


async def _totals(client: AsyncClient) -> tuple[int, int]:
    activity = await client.activity(0)
    return activity.total_steps, activity.live_episodes


def _check_totals(tally: Tally, stored_steps: int, live_episodes: int) -> None:
    if stored_steps != tally.steps:
        raise Violation(f"the store took {stored_steps} steps, and agents took {tally.steps}")
    if live_episodes:
        raise Violation(f"{live_episodes} episodes are live, though agents closed all of theirs")
