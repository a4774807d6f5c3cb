"""The parts of the benchmark that set us beside OpenEnv. The systems take turns within one run."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.speed.measure import (
    ENVIRONMENTS,
    INBOX,
    MIX,
    OFFICE,
    OFFICE_IN_GROUPS,
    SHOP,
    TRIVIAL,
    measure,
    scripts_of,
)
from benchmarks.speed.plot import plot_curves
from benchmarks.speed.systems import deskgym, deskgym_unary, openenv, released
from benchmarks.speed.tables import print_table, spread
from deskgym_tools.load.driver import Plan
from deskgym_tools.load.scripts import Script
from harness.measuring import Sample, System

OURS, TUNED, DEFAULT = "Deskgym", "OpenEnv, tuned", "OpenEnv, as it comes"
CROWD = Plan(agents=256, seconds=5)
_OWN_EPISODES = 900
# The module that serves each work inside OpenEnv, if it is not `openenv_server`.
_PEERS = {SHOP: "plugins", TRIVIAL: "trivial", OFFICE: "plugins", OFFICE_IN_GROUPS: "plugins"}
_AGENTS = (1, 4, 16, 64, 256, 1024)

Entrants = dict[str, tuple[System, Plan]]
Starter = Callable[[], AbstractContextManager[System]]


def throughput(repeats: int) -> None:
    for work in (INBOX, MIX):
        _compare(work, repeats, {OURS: deskgym, "Deskgym on Valkey": partial(deskgym, valkey=True)})


def plugins(repeats: int) -> None:
    for work in (SHOP, TRIVIAL, OFFICE, OFFICE_IN_GROUPS):
        _compare(work, repeats, {OURS: partial(deskgym, environments=ENVIRONMENTS)})


def untuned(repeats: int) -> None:
    others = {"Deskgym, unary calls": deskgym_unary, DEFAULT: partial(openenv, tuned=False)}
    _compare(INBOX, repeats, others)


def against_release(repeats: int, commit: str) -> None:
    rows = []
    for work in (INBOX, MIX):
        # Rewards may have been corrected since, so they aren't compared.
        scripts = [script._replace(rewards=None) for script in scripts_of(work)]
        with deskgym() as ours, released(commit) as earlier:
            runs = _in_turn({OURS: (ours, CROWD), commit: (earlier, CROWD)}, scripts, repeats)
        ratio = spread(_ratios(runs[OURS], runs[commit]), ".2f")
        rows.append((work, ratio, _cpu(runs[OURS]), _cpu(runs[commit])))
    header = ("work", f"× {commit}", "CPU µs per step", f"those of {commit}")
    print_table(f"{CROWD.agents} agents, against the last release's services", header, rows)


def _compare(work: str, repeats: int, others: dict[str, Starter]) -> None:
    scripts = scripts_of(work)
    with ExitStack() as running:
        entrants = {name: (running.enter_context(start()), CROWD) for name, start in others.items()}
        entrants[TUNED], best = best_tuning(running, scripts, _PEERS.get(work, "server"))
        samples = _in_turn(entrants, scripts, repeats)
    print_comparison(work, samples, best)
    if work in (INBOX, MIX):
        print(f"The scenarios' own work, with no server: {_own_work(scripts):.0f} µs per step\n")


def print_comparison(work: str, samples: dict[str, list[Sample]], best: float) -> None:
    """`best` is tuned OpenEnv's best trial, which one of its rounds may still beat."""
    best = max(best, *(run.steps_per_second for run in samples[TUNED]))
    print_table(
        f"{work}, {CROWD.agents} agents",
        ("system", "steps/s", "× tuned, by round", "× tuned's best", "p99 ms", "CPU µs per step"),
        [
            (
                name,
                spread([run.steps_per_second for run in runs], ",.0f"),
                spread(_ratios(runs, samples[TUNED]), ".2f"),
                f"{median(run.steps_per_second for run in runs) / best:.2f}",
                f"{median(run.p99_ms for run in runs):.0f}",
                _cpu(runs),
            )
            for name, runs in samples.items()
        ],
    )


def one_agent(repeats: int) -> None:
    plan = Plan(agents=1, seconds=3)
    with deskgym() as ours, openenv(tuned=True) as tuned:
        samples = _in_turn({OURS: (ours, plan), TUNED: (tuned, plan)}, scripts_of(INBOX), repeats)
    print_table(
        f"{INBOX}, one agent",
        ("system", "ms per step, with resets", "× tuned", "p50 ms", "CPU µs per step"),
        [
            (
                name,
                spread([1000 / run.steps_per_second for run in runs], ".2f"),
                spread(_ratios(samples[TUNED], runs), ".2f"),
                f"{median(run.p50_ms for run in runs):.2f}",
                _cpu(runs),
            )
            for name, runs in samples.items()
        ],
    )


def curves(picture: Path) -> None:
    scripts = scripts_of(INBOX)
    with ExitStack() as running:
        entrants = {
            OURS: (running.enter_context(deskgym()), CROWD),
            TUNED: best_tuning(running, scripts)[0],
            DEFAULT: (running.enter_context(openenv(tuned=False)), CROWD),
        }
        points: dict[str, list[Sample]] = {name: [] for name in entrants}
        for agents in _AGENTS:
            for name, (system, plan) in entrants.items():
                sized = replace(plan, agents=agents, seconds=3, drivers=min(plan.drivers, agents))
                points[name].append(measure(system, scripts, sized))
    plot_curves(_AGENTS, points, INBOX, picture)
    print(f"Throughput and p99 against concurrency: {picture}\n")


def best_tuning(
    running: ExitStack, scripts: Sequence[Script], peer: str = "server"
) -> tuple[tuple[System, Plan], float]:
    """OpenEnv gets whichever number of workers and drivers suits it best. Gives that rate too."""
    servers = {n: running.enter_context(openenv(tuned=True, workers=n, peer=peer)) for n in (1, 2)}
    speeds = {
        (workers, drivers): measure(
            servers[workers], scripts, replace(CROWD, seconds=3, drivers=drivers)
        ).steps_per_second
        for workers, drivers in ((1, 1), (2, 1), (2, 2))
    }
    workers, drivers = max(speeds, key=speeds.__getitem__)
    tried = ", ".join(f"{w}/{d}: {speed:,.0f}" for (w, d), speed in speeds.items())
    print(f"Tuned OpenEnv's steps/s by workers/drivers: {tried}\n", flush=True)
    return (servers[workers], replace(CROWD, drivers=drivers)), speeds[workers, drivers]


def _own_work(scripts: Sequence[Script]) -> float:
    """CPU µs per step of generating, moving, grading and observing, which every system must do."""
    from benchmarks.speed.openenv_server import DeskAction, Tuned

    environment, plays = Tuned(), []
    for script in islice(cycle(scripts), 2 * _OWN_EPISODES):
        actions = [DeskAction(action=each.model_dump(exclude_none=True)) for each in script.actions]
        plays.append((script, actions))
    for half in (plays[:_OWN_EPISODES], plays[_OWN_EPISODES:]):  # The first warms up.
        began = time.process_time()
        for script, actions in half:
            environment.reset(script.seed, script.scenario)
            for action in actions:
                environment.step(action)
    return 1e6 * (time.process_time() - began) / sum(len(actions) for _, actions in half)


def _in_turn(
    entrants: Entrants, scripts: Sequence[Script], repeats: int
) -> dict[str, list[Sample]]:
    samples: dict[str, list[Sample]] = {name: [] for name in entrants}
    for _ in range(repeats):
        for name, (system, plan) in entrants.items():
            samples[name].append(measure(system, scripts, plan))
    return samples


def _ratios(over: list[Sample], under: list[Sample]) -> list[float]:
    return [a.steps_per_second / b.steps_per_second for a, b in zip(over, under, strict=True)]


def _cpu(runs: list[Sample]) -> str:
    return ", ".join(
        f"{process} {median(run.cpu_us_per_step[process] for run in runs):.0f}"
        for process in runs[0].cpu_us_per_step
    )
