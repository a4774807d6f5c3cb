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

_LOADS = "benchmarks/speed/loads.py"
_COUNT = ToolCall(tool="count")
_EPISODES, _SAMPLED_STEPS = 8, 48
_PROSE = "That sounds like a heavy week, and I can see why you feel worn out by it all. " * 250


def long_episodes() -> None:
    rows = []
    for title, scenario, options in (
        ("a state of 2 kB", "bench/count", {}),
        ("with an instance of 8 MiB", "bench/large", {}),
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
}


def _flood(address: str, title: str, count: int, go: Any) -> None:
    async def flood() -> None:
        async with AsyncClient(address) as client:
            await _FLOODS[title][1](client, count)  # Loads what the first call of its kind needs.
            go.set()
            await asyncio.gather(*(_FLOODS[title][1](client, n) for n in range(count)))

    asyncio.run(flood())


def floods() -> None:
    """Any call that fails stops the benchmark."""
    rows, processes = [], multiprocessing.get_context("spawn")
    with deskgym(environments=_LOADS) as system, Client(system.address) as client:
        for title, (count, _) in _FLOODS.items():
            go = processes.Event()
            flood = processes.Process(target=_flood, args=(system.address, title, count, go))
            flood.start()
            go.wait(120)
            began = time.monotonic()
            inbox, plugin = _bystanders(client, flood.is_alive)
            if flood.exitcode:
                raise RuntimeError(f"a call failed in the flood of {title}")
            seconds = f"{time.monotonic() - began:.1f}"
            rows.append((f"{count:,} {title}", seconds, _p99(inbox), _p99(plugin)))
    header = ("all at once", "seconds", "an inbox step's p99, ms", "a plug-in step's p99, ms")
    print_table("Bystanders during a flood", header, rows)


def _bystanders(client: Client, goes_on: Callable[[], bool]) -> tuple[list[float], list[float]]:
    times: tuple[list[float], list[float]] = [], []
    actions: tuple[Any, Any] = {"type": "reply", "email_id": "e1"}, _COUNT
    while goes_on():
        for scenario, action, taken in zip((INBOX, "bench/other"), actions, times, strict=True):
            with client.reset(scenario) as episode:
                for _ in range(5):
                    began = time.perf_counter()
                    episode.step(action)
                    taken.append(time.perf_counter() - began)
                    time.sleep(0.005)
    return times


def _p99(seconds: list[float]) -> str:
    return f"{1000 * quantiles(seconds, n=100, method='inclusive')[98]:.0f}"
