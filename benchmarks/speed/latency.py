"""What one call costs: late in a long episode, and beside a flood of slow ones."""

import asyncio
import multiprocessing
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from statistics import median, quantiles
from typing import Any

from agent_client import AsyncClient, Client, ToolCall
from benchmarks.speed.measure import INBOX
from benchmarks.speed.systems import deskgym
from benchmarks.speed.tables import print_table
from harness.measuring import System

_LOADS = "benchmarks/speed/loads.py,benchmarks/speed/recall.py"
_COUNT = ToolCall(tool="count")
_LIST_MAIL = ToolCall(tool="list_mail")
_EPISODES, _SAMPLED_STEPS = 8, 48
_PROSE = "That sounds like a heavy week, and I can see why you feel worn out by it all. " * 250


def long_episodes() -> None:
    rows = []
    for title, scenario, options in (
        ("a state of 2 kB", "bench/count", {}),
        ("with an instance of 8 MiB", "bench/large", {}),
        ("whose tool and grade read the history", "bench/recall", {}),
        ("the first, with no cache", "bench/count", {"cache_mb": 0}),
    ):
        with deskgym(environments=_LOADS, **options) as system, Client(system.address) as client:
            times = _early_and_late(client, scenario)
        for call, (early, late) in times.items():
            rows.append((title, call, f"{early:.2f}", f"{late:.2f}", f"{late / early:.2f}"))
    header = ("episode", "call", "ms from step 10", "ms from step 1,000", "ratio")
    print_table("One agent, early and late in an episode", header, rows)


def _early_and_late(client: Client, scenario: str) -> dict[str, tuple[float, float]]:
    """Forks at both points take turns, so that the machine's drift falls on both alike."""
    episode = client.reset(scenario)
    for _ in range(999):
        episode.step(_COUNT)
    times: dict[tuple[str, int], list[float]] = {}
    for _ in range(_EPISODES):
        with ExitStack() as forks:
            copies = {at: forks.enter_context(episode.fork(at)) for at in (9, 999)}
            for _ in range(_SAMPLED_STEPS):
                for at, copy in copies.items():
                    began = time.perf_counter()
                    copy.step(_COUNT)
                    between = time.perf_counter()
                    copy.score()
                    times.setdefault(("step", at), []).append(between - began)
                    times.setdefault(("score", at), []).append(time.perf_counter() - between)
    return {
        call: (1000 * median(times[call, 9]), 1000 * median(times[call, 999]))
        for call in ("step", "score")
    }


async def _step(client: AsyncClient, scenario: str, seed: int, action: Any) -> None:
    await (await client.reset(scenario, seed)).step(action)


Flood = Callable[[AsyncClient, int], Awaitable[object]]
_FLOODS: dict[str, tuple[int, Flood]] = {
    "nothing": (1, lambda client, n: asyncio.sleep(3)),
    'life replies of `"Ok. " * 5000`': (
        128,
        lambda client, n: _step(client, "gen/life-crisis", n, {"content": "Ok. " * 5000}),
    ),
    "life replies of 19,500 characters": (
        256,
        lambda client, n: _step(client, "gen/life-crisis", n, {"content": f"{n} {_PROSE}"}),
    ),
    "resets of `gen/inbox-hard`": (4096, lambda client, n: client.reset("gen/inbox-hard", n)),
    "solves of `gen/inbox-hard`": (512, lambda client, n: client.solve("gen/inbox-hard", n)),
    "resets of `office/level-10`": (128, lambda client, n: client.reset("office/level-10", n)),
    "tools that compute for 0.1 s": (
        128,
        lambda client, n: _step(client, "bench/count", n, ToolCall(tool="compute")),
    ),
    "grades that compute for 0.1 s": (
        128,
        lambda client, n: _step(
            client, "bench/count", n, ToolCall(tool="compute", arguments={"in_grade": True})
        ),
    ),
    "tools that sleep for 2 s": (
        128,
        lambda client, n: _step(client, "bench/count", n, ToolCall(tool="hang")),
    ),
    "agents in two tools that sleep for 10 s": (
        64,
        lambda client, n: _step(client, "bench/other", n, ToolCall(tool=f"sleep{n % 2}")),
    ),
    "agents in 16 such tools": (
        64,
        lambda client, n: _step(client, "bench/other", n, ToolCall(tool=f"sleep{2 + n % 16}")),
    ),
}


def _flood(address: str, title: str, count: int, go: Any) -> None:
    async def flood() -> None:
        async with AsyncClient(address) as client:
            if "agents" not in title:  # Those tools are not known to be slow when the flood begins.
                await _FLOODS[title][1](client, count)  # Loads what its first call needs.
            await client.scenarios()
            go.set()
            await asyncio.gather(*(_FLOODS[title][1](client, n) for n in range(count)))

    asyncio.run(flood())


def floods() -> None:
    """Any call that fails stops the benchmark."""
    rows, processes = [], multiprocessing.get_context("spawn")
    with deskgym(environments=_LOADS) as system, Client(system.address) as client:
        client.reset("office/level-1").close()
        for title, (count, _) in _FLOODS.items():
            go = processes.Event()
            flood = processes.Process(target=_flood, args=(system.address, title, count, go))
            flood.start()
            go.wait(120)
            began = time.monotonic()
            times = _bystanders(client, flood.is_alive)
            if flood.exitcode:
                raise RuntimeError(f"a call failed in the flood of {title}")
            seconds = f"{time.monotonic() - began:.1f}"
            rows.append((f"{count:,} {title}", seconds, *map(_p99, times)))
    header = (
        "all at once",
        "seconds",
        "an inbox step's p99, ms",
        "a plug-in step's",
        "an office reset's",
    )
    print_table("Bystanders during a flood", header, rows)


def _bystanders(client: Client, goes_on: Callable[[], bool]) -> list[list[float]]:
    times: list[list[float]] = [[], [], []]
    actions: tuple[Any, Any] = {"type": "reply", "email_id": "e1"}, _COUNT
    while goes_on():
        for scenario, action, taken in zip((INBOX, "bench/other"), actions, times, strict=False):
            with client.reset(scenario) as episode:
                for _ in range(5):
                    began = time.perf_counter()
                    episode.step(action)
                    taken.append(time.perf_counter() - began)
                    time.sleep(0.005)
        began = time.perf_counter()
        with client.reset("office/level-1", len(times[2])):
            times[2].append(time.perf_counter() - began)
    return times


def many_days() -> None:
    """Each day has one agent, and they take turns to list their mail."""

    async def cost(system: System, days: int) -> tuple[float, float]:
        async with AsyncClient(system.address, timeout=600) as client:
            resets = (client.reset("office/level-10", seed) for seed in range(days))
            episodes = await asyncio.gather(*resets)
            for rounds in (2, 7000 // days):  # The first warms up.
                before = sum(system.cpu_seconds().values())
                for _ in range(rounds):
                    for first in range(0, days, 20):
                        steps = (each.step(_LIST_MAIL) for each in episodes[first : first + 20])
                        await asyncio.gather(*steps)
            used = sum(system.cpu_seconds().values()) - before
            return 1e6 * used / (rounds * days), system.megabytes()

    costs = {}
    for days in (140, 200, 1000):
        with deskgym() as system:
            costs[days] = asyncio.run(cost(system, days))
    rows = [
        (f"{days:,}", f"{cpu:.0f}", f"{cpu / costs[140][0]:.2f}", f"{megabytes:,.0f}")
        for days, (cpu, megabytes) in costs.items()
    ]
    header = ("level-10 days in play", "CPU µs per step", "× 140 days", "MB of the stack")
    print_table("Many large instances", header, rows)


def large_calls() -> None:
    async def play(client: AsyncClient, scenario: str, seed: int) -> None:
        async with await client.reset(scenario, seed) as episode:
            for _ in range(3):
                await episode.step(_COUNT)

    async def watched(system: System, scenario: str, callers: int) -> tuple[float, float]:
        peak = stall = 0.0
        async with AsyncClient(system.address) as client:
            bystander = await client.reset(INBOX)
            playing = asyncio.gather(*(play(client, scenario, seed) for seed in range(callers)))
            while not playing.done():
                began = time.perf_counter()
                await bystander.score()
                stall = max(stall, time.perf_counter() - began)
                peak = max(peak, system.processes["env"][0].memory_info().rss)
                await asyncio.sleep(0.01)
            await playing
        return peak / 2**20, stall

    rows = []
    for title, scenario, callers in (
        ("instances of 16 MiB", "bench/largest", 64),
        ("states of 2 MiB", "bench/fullest", 256),
    ):
        with deskgym(environments=_LOADS) as system:
            began = time.monotonic()
            peak, stall = asyncio.run(watched(system, scenario, callers))
        seconds = time.monotonic() - began
        rows.append(
            (f"{callers} on {title}", f"{seconds:.0f}", f"{peak:.0f}", f"{1000 * stall:.0f}")
        )
    header = ("callers", "seconds", "peak MiB of the service", "a bystander's longest wait, ms")
    print_table("Callers at the limits of size", header, rows)


def _p99(seconds: list[float]) -> str:
    return f"{1000 * quantiles(seconds, n=100, method='inclusive')[98]:.0f}"
