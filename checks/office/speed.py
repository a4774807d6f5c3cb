"""What a day costs: CPU to generate it and to play a step, and memory to keep many open."""

import asyncio
import time
from statistics import mean

import psutil

from agent_client import AsyncClient, local_stack
from checks.office.playing import table
from deskgym.authoring import LocalEpisode
from deskgym_office import Level5, Level10

OPEN_EPISODES, STEPS_INTO_THE_DAY, AT_ONCE = 1000, 20, 50


def generation(level, seeds):
    """Milliseconds, with the instance's way to JSON and back."""
    for seed in range(-20, 0):  # reads the data files
        LocalEpisode(level, 2**32 + seed)
    times = []
    for seed in seeds:
        start = time.process_time()
        LocalEpisode(level, seed)
        times.append(1000 * (time.process_time() - start))
    return mean(times)


def _services():
    return psutil.Process().children(recursive=True)


def _cpu():
    return time.process_time() + sum(sum(each.cpu_times()[:2]) for each in _services())


async def _play(episode, actions):
    for action in actions:
        await episode.step(action)


async def step(client, seeds):
    """Milliseconds in the client, both services and their workers, with all days played at once."""
    plays = [(await client.solve(Level5.name, seed)).actions for seed in seeds]
    episodes = [await client.reset(Level5.name, seed=seed) for seed in seeds]
    start = _cpu()
    await asyncio.gather(*map(_play, episodes, plays))
    return 1000 * (_cpu() - start) / sum(map(len, plays))


async def memory(client):
    """Megabytes of the services and their workers, with each episode on a day of its own."""

    async def begin(seed):
        episode = await client.reset(Level10.name, seed=seed)
        listing = await episode.step({"tool": "list_mail"})
        for line in listing.observation.message.splitlines()[1:-1][:STEPS_INTO_THE_DAY]:
            await episode.step({"tool": "read_mail", "arguments": {"mail": line.split()[0]}})

    for first in range(0, OPEN_EPISODES, AT_ONCE):
        await asyncio.gather(*map(begin, range(first, first + AT_ONCE)))
    # Forked workers share pages, which the proportional size counts once. Only Linux has it.
    sizes = (each.memory_full_info() for each in _services())
    return sum(getattr(size, "pss", size.rss) for size in sizes) / 1e6


async def _served(address, seeds):
    async with AsyncClient(address, timeout=600) as client:
        return await step(client, seeds), await memory(client)


def run(seeds):
    with local_stack() as address:
        per_step, megabytes = asyncio.run(_served(address, seeds))
    figures = [
        ("generating a level-5 day", generation(Level5, seeds), 20, "ms"),
        ("generating a level-10 day", generation(Level10, seeds), 100, "ms"),
        ("a level-5 step with its grade, over all processes", per_step, 1.5, "ms"),
        (f"{OPEN_EPISODES:,} open level-10 episodes", megabytes, 1000, "MB"),
    ]
    rows = [[what, f"{value:.3g} {unit}", f"{most} {unit}"] for what, value, most, unit in figures]
    over = [f"{what} is over its limit" for what, value, most, _ in figures if value > most]
    return table(["cost", "measured", "limit"], rows), over
