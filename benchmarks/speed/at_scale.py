"""The parts of the benchmark that measure Deskgym alone: crowds, open episodes, time, start-up."""

import subprocess
import sys
import tempfile
import time
from statistics import mean

from benchmarks.speed.measure import INBOX, MIX, measure, scripts_of
from benchmarks.speed.systems import deskgym
from benchmarks.speed.tables import print_table, spread
from deskgym_tools.load.driver import Plan

_SOAK_EXPIRY = 60


def crowd() -> None:
    plan = Plan(agents=65_000, think=50, seconds=30)
    rows = []
    for work in (INBOX, MIX):
        scripts = scripts_of(work)
        with deskgym() as system:
            run = measure(system, scripts, plan, weigh=True)
        figures = (run.steps_per_second, run.p50_ms, run.p99_ms, max(run.megabytes))
        rows.append((work, *(f"{figure:,.0f}" for figure in figures)))
    print_table(
        f"{plan.agents:,} agents that think for {plan.think:g} s, with no error",
        ("work", "steps/s", "p50 ms", "p99 ms", "MB, both services"),
        rows,
    )


def open_episodes() -> None:
    scripts, rows, base = scripts_of(INBOX), [], 0.0
    for episodes, cache_mb in ((20_000, 256), (200_000, 256), (200_000, 16)):
        with deskgym(cache_mb=cache_mb) as system:
            run = measure(
                system, scripts, Plan(agents=256, open_episodes=episodes, seconds=10), weigh=True
            )
        micros = 1e6 / run.steps_per_second
        base = base or micros
        env, memory = run.cpu_us_per_step["env"], max(run.megabytes)
        times = (f"{micros:.0f}", f"{micros / base:.2f}", f"{env:.0f}", f"{memory:.0f}")
        rows.append((f"{episodes:,}", str(cache_mb), *times))
    print_table(
        f"{INBOX}, 256 agents that take turns at many open episodes",
        ("open", "--cache-mb", "µs per step", "× first row", "env CPU µs", "MB, both services"),
        rows,
    )


def soak() -> None:
    plan, scripts = Plan(agents=256, seconds=600), scripts_of(INBOX)
    with deskgym(expiry_seconds=_SOAK_EXPIRY) as system:
        run = measure(system, scripts, plan, weigh=True)
    fifth = len(run.megabytes) // 5

    def by_fifth(series: list[float]) -> list[str]:
        return [f"{mean(series[n * fifth : (n + 1) * fifth]):.0f}" for n in range(5)]

    print_table(
        f"{INBOX}, {run.steps_per_second * plan.seconds:,.0f} steps in 10 minutes at full load,"
        f" --expiry-seconds {_SOAK_EXPIRY}",
        ("minutes", "0–2", "2–4", "4–6", "6–8", "8–10"),
        [
            ("MB of memory, both services", *by_fifth(run.megabytes)),
            ("MB of store", *by_fifth(run.store_megabytes)),
        ],
    )


def start_up(repeats: int) -> None:
    rows = []
    for scenario in ("classic/inbox-easy", "gen/inbox-hard", "gen/life-crisis"):
        seconds = []
        for _ in range(repeats):
            with tempfile.TemporaryDirectory() as folder:
                command = [sys.executable, "-m", "deskgym_tools", "eval", "--scenario", scenario]
                began = time.perf_counter()
                subprocess.run(
                    [*command, "--out", f"{folder}/run"], check=True, capture_output=True
                )
                seconds.append(time.perf_counter() - began)
        rows.append((scenario, spread(seconds, ".2f")))
    print_table("`deskgym eval` on one scenario, from launch to exit", ("scenario", "s"), rows)
