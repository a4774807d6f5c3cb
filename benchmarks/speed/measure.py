"""One timed run of one system."""

import asyncio
import time
from collections.abc import Sequence

from agent_client import AsyncClient
from benchmarks.speed.systems import deskgym
from deskgym_tools.load.driver import Plan
from deskgym_tools.load.run import run_load
from deskgym_tools.load.scripts import Script, record
from harness.measuring import Sample, System

INBOX = "classic/inbox-hard"
MIX = "gen/* mix"
SHOP, TRIVIAL, OFFICE = "shop/refunds", "bench/trivial", "office/level-5"
OFFICE_IN_GROUPS = "office/level-5, in groups of eight"
ENVIRONMENTS = "examples/environments/refunds.py,benchmarks/speed/trivial.py"
# More than a catalog remembers, even split over two workers, so that every reset generates.
_MIX_SEEDS = 600


def scripts_of(work: str) -> list[Script]:
    async def recorded(address: str) -> list[Script]:
        async with AsyncClient(address) as client:
            if work == OFFICE_IN_GROUPS:
                return [day for day in await record(client, [OFFICE], _MIX_SEEDS) for _ in range(8)]
            if work != MIX:
                return await record(client, [work], 1 if work == INBOX else _MIX_SEEDS)
            names = [each.name for each in await client.scenarios() if each.name[:4] == "gen/"]
            return await record(client, names, _MIX_SEEDS)

    with deskgym(environments=ENVIRONMENTS) as system:
        return asyncio.run(recorded(system.address))


def measure(system: System, scripts: Sequence[Script], plan: Plan, weigh: bool = False) -> Sample:
    """Any error or wrong reward stops the benchmark. To `weigh` its memory slows a system."""
    cpu: dict[str, float] = {}
    memory, disk = [], []

    def watch() -> None:
        time.sleep(plan.warm_up)
        before, ends = system.cpu_seconds(), time.monotonic() + plan.seconds
        while (left := ends - time.monotonic()) > 0:
            time.sleep(min(left, 1))
            memory.append(system.megabytes() if weigh else 0)
            disk.append(system.store_megabytes() if system.folder else 0)
        cpu.update({name: used - before[name] for name, used in system.cpu_seconds().items()})

    tally = run_load(plan, scripts, system.connect, watch)
    if tally.errors or tally.wrong_rewards or not tally.steps:
        raise RuntimeError(f"the run failed: {tally.summary(plan.seconds)}")
    return Sample(
        tally.steps / plan.seconds,
        1000 * (tally.quantile(0.5) or 0),
        1000 * (tally.quantile(0.99) or 0),
        {
            name: 1e6 * used / tally.steps
            for name, used in ({"client": tally.cpu_seconds} | cpu).items()
        },
        memory,
        disk,
    )
