"""Live episodes beside tuned OpenEnv, both running a class whose reset loads 3 MB of JSON."""

import asyncio
import json
import os
import random
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from agent_client import Action, ToolCall
from benchmarks.speed.against_openenv import OURS, TUNED
from benchmarks.speed.measure import measure
from benchmarks.speed.players import arguments_alone, openenv_players
from benchmarks.speed.systems import deskgym, openenv
from benchmarks.speed.tables import print_table, spread
from deskgym_tools.load.driver import Plan
from deskgym_tools.load.scripts import Script
from harness.measuring import System

# Resets are slow here, so a run is long, and has few enough agents for each to play many episodes.
_PLAN = Plan(agents=64, seconds=15, warm_up=3)
_GROUP = 8
# More than any run gets through, so that no instance comes round again.
_SEEDS = 4000
_CATALOGUE_BYTES = 3_000_000
# Episodes are opened this many at a time, until a server takes the most or too little is left.
_BATCH, _MOST_MB, _LEAST_FREE_MB = 5 * _GROUP, 14_000, 4_000


def live(repeats: int, plan: Plan = _PLAN, open_episodes: int = 1000) -> None:
    """Prints episodes a second, in groups and each on its own instance, and then memory.

    Args:
        repeats: The rounds, in each of which both systems have a run.
        plan: The size of one run.
        open_episodes: How many episodes are open when memory is measured.
    """
    with _catalogue():
        alone = _scripts()
        in_groups = [script for script in alone for _ in range(_GROUP)]
        works = {"in groups of eight": in_groups, "each on its own instance": alone}
        print_table(
            f"A class whose reset loads 3 MB of JSON, in episodes/s with {plan.agents} agents",
            ("episodes", OURS, TUNED, "× tuned, by round", "× tuned's best", "workers/drivers"),
            [(work, *_throughput(scripts, plan, repeats)) for work, scripts in works.items()],
        )
        rows = []
        for name, start in ((OURS, _ours), (TUNED, partial(_theirs, workers=1))):
            with start() as system:
                rows.append((name, *asyncio.run(_memory(system, in_groups, open_episodes))))
        print_table(
            f"{open_episodes:,} open episodes of that class, in groups of eight, as PSS",
            ("system", "MB when idle", "MB with them open", "MB per episode"),
            rows,
        )


@contextmanager
def _catalogue() -> Iterator[None]:
    """Writes the class's JSON file, and names it to the servers that are started in the block."""
    from benchmarks.speed.openenv_live import CATALOGUE  # OpenEnv takes seconds to import.

    rng, products, size = random.Random(0), [], 0
    while size < _CATALOGUE_BYTES:
        product = {
            "name": f"product {len(products)}",
            "cost": rng.randint(100, 5000),
            "cents": rng.randint(100, 9000),
            "stock": rng.randint(0, 500),
            "tags": [f"tag {rng.randint(0, 99)}" for _ in range(3)],
            "supplier": {"id": rng.randint(0, 999), "note": rng.randbytes(24).hex()},
        }
        products.append(json.dumps(product))
        size += len(products[-1]) + 1
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "catalogue.json")
        file.write_text(f"[{','.join(products)}]")
        os.environ[CATALOGUE] = str(file)
        try:
            yield
        finally:
            del os.environ[CATALOGUE]


def _scripts() -> list[Script]:
    """A play of each seed, with the rewards that the class itself gives for it."""
    from benchmarks.speed.openenv_live import STEPS, Reprice, Shop

    rng, shop, scripts = random.Random(0), Shop(), []
    shop.reset()
    for seed in range(_SEEDS):
        shop.begin(seed)
        moves = [
            {"product": rng.randrange(10**6), "cents": rng.randint(100, 9000)} for _ in range(STEPS)
        ]
        calls: list[Action] = [ToolCall(tool="act", arguments=move) for move in moves]
        rewards = [shop.step(Reprice(**move)).reward for move in moves]
        scripts.append(Script("bench/shop", seed, calls, rewards))
    return scripts


@contextmanager
def _ours() -> Iterator[System]:
    with deskgym(environments=Path(__file__).with_name("hosted_shop.py")) as system:
        yield system


@contextmanager
def _theirs(workers: int) -> Iterator[System]:
    with openenv(tuned=True, workers=workers, peer="live") as system:
        yield replace(system, connect=partial(openenv_players, system.address, arguments_alone))


def _throughput(scripts: Sequence[Script], plan: Plan, repeats: int) -> tuple[str, ...]:
    """A row of the table. OpenEnv gets whichever number of workers and drivers suits it best."""

    def rate(system: System, drivers: int) -> float:
        sample = measure(system, scripts, replace(plan, drivers=drivers))
        return sample.steps_per_second / len(scripts[0].actions)

    with ExitStack() as running:
        ours = running.enter_context(_ours())
        servers = {workers: running.enter_context(_theirs(workers)) for workers in (1, 2)}
        trials = {(w, d): rate(servers[w], d) for w, d in ((1, 1), (2, 1), (2, 2))}
        workers, drivers = max(trials, key=trials.__getitem__)
        rounds = [(rate(ours, 1), rate(servers[workers], drivers)) for _ in range(repeats)]
    our_rates, their_rates = zip(*rounds, strict=True)
    return (
        spread(our_rates, ",.1f"),
        spread(their_rates, ",.1f"),
        spread([mine / theirs for mine, theirs in rounds], ".2f"),
        f"{median(our_rates) / max(*trials.values(), *their_rates):.2f}",
        f"{workers}/{drivers}",
    )


async def _memory(system: System, scripts: Sequence[Script], wanted: int) -> tuple[str, str, str]:
    """A row of the table. Each episode has taken all but its last step, so it has copied its pages.

    If the episodes would not fit, the figure is scaled in a straight line from those that did.
    """
    idle = used = system.megabytes()
    async with system.connect() as new_player:

        async def open_episode(script: Script) -> None:
            player = await new_player()
            await player.reset(script.scenario, script.seed)
            for action in script.actions[:-1]:
                await player.step(action)

        opened = 0
        while opened < wanted and _has_room(used):
            batch = scripts[opened : min(opened + _BATCH, wanted)]
            await asyncio.gather(*map(open_episode, batch))
            opened, used = opened + len(batch), await asyncio.to_thread(system.megabytes)
    if not opened:
        raise RuntimeError(f"measuring memory needs more than {_LEAST_FREE_MB:,} MB free")
    each = (used - idle) / opened
    scaled = f", scaled from {opened:,}" if opened < wanted else ""
    return f"{idle:,.0f}", f"{idle + each * wanted:,.0f}{scaled}", f"{each:.1f}"


def _has_room(used_mb: float) -> bool:
    return used_mb < _MOST_MB and psutil.virtual_memory().available / 1e6 > _LEAST_FREE_MB
