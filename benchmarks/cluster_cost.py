"""`python -m benchmarks.cluster_cost`: Valkey's CPU for each step, on one server and on shards.

The same agents play whole episodes, with reset and close, through a real stack on each store in
turn. The CPU is all that the primaries used meanwhile, in the kernel too.
"""

import asyncio
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer
import uvloop

from agent_client import AsyncClient, local_stack
from harness.processes import Process, Processes
from harness.valkey_cluster import Cluster, info

_SCENARIO = "classic/inbox-hard"


def main(
    agents: Annotated[int, typer.Option(min=1)] = 256,
    steps: Annotated[int, typer.Option(min=1, help="For each store in each round.")] = 40_000,
    rounds: Annotated[int, typer.Option(min=1)] = 5,
    appendfsync: Literal["always", "everysec"] = "always",
) -> None:
    with TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        options = {"appendfsync": appendfsync, "auto_aof_rewrite_percentage": 0}
        server = processes.valkey(**options)
        stores = {"one server": (server.url, [server])}
        for name, shards in ("one shard", 1), ("three shards", 3):
            cluster = Cluster(processes, shards, replicas=0, node_timeout=15_000, **options)
            stores[name] = cluster.url, cluster.servers
        costs: dict[str, list[list[float]]] = {name: [] for name in stores}
        for _ in range(rounds):
            for name, (url, primaries) in stores.items():
                with local_stack(store=url) as address:
                    costs[name].append(uvloop.run(_measure(address, primaries, agents, steps)))

    print(f"{agents} agents, appendfsync {appendfsync}, median (range) of {rounds} rounds\n")
    print("| store | CPU per step, µs | against one server | against one shard | shards' shares |")
    print("|---|--:|--:|--:|--:|")
    totals = {name: [sum(each) for each in measured] for name, measured in costs.items()}
    for name, total in totals.items():
        ratios = [
            _spread([mine / other for mine, other in zip(total, totals[base], strict=True)], ".2f")
            for base in ("one server", "one shard")
        ]
        shares = [f"{sum(shard) / sum(total):.0%}" for shard in zip(*costs[name], strict=True)]
        print(f"| {name} | {_spread(total, '.1f')} | {' | '.join(ratios)} | {', '.join(shares)} |")


async def _measure(address: str, primaries: list[Process], agents: int, steps: int) -> list[float]:
    """Each primary's microseconds of CPU, divided by all steps."""
    async with AsyncClient(address) as client:
        actions = (await client.solve(_SCENARIO)).actions
        taken = 0

        async def play() -> None:
            nonlocal taken
            while taken < steps:
                async with await client.reset(_SCENARIO) as episode:
                    for action in actions:
                        await episode.step(action)
                        taken += 1

        before = [_cpu_seconds(primary) for primary in primaries]
        await asyncio.gather(*(play() for _ in range(agents)))
    after = map(_cpu_seconds, primaries)
    return [(end - start) / taken * 1e6 for start, end in zip(before, after, strict=True)]


def _cpu_seconds(server: Process) -> float:
    used = info(server)
    return float(used["used_cpu_user"]) + float(used["used_cpu_sys"])


def _spread(values: list[float], form: str) -> str:
    return f"{statistics.median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


if __name__ == "__main__":
    typer.run(main)
