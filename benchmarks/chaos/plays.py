"""Episodes as they go when nothing is broken, which is what the others are held to."""

import asyncio
import random
from typing import Any, NamedTuple

from agent_client import Action, AsyncClient, Observation, Scenario, Step
from deskgym_tools.agents.baselines import BASELINES

_AT_ONCE = 64


class Play(NamedTuple):
    scenario: str
    seed: int
    first_observation: Observation
    actions: list[Action]
    steps: list[Step[Any]]


async def record_plays(address: str, count: int, seed: int) -> list[Play]:
    """Plays every scenario in turn, with good and random actions mixed so that rewards vary."""
    async with AsyncClient(address) as client:
        scenarios = await client.scenarios()
        room = asyncio.Semaphore(_AT_ONCE)

        async def record(number: int) -> Play:
            rng = random.Random(f"{seed}/{number}")
            async with room:
                return await _record(client, scenarios[number % len(scenarios)], rng)

        return await asyncio.gather(*map(record, range(count)))


async def _record(client: AsyncClient, scenario: Scenario, rng: random.Random) -> Play:
    async with await client.reset(scenario.name, rng.getrandbits(32)) as episode:
        play = Play(scenario.name, episode.seed, episode.observation, [], [])
        while not episode.done:
            agent = BASELINES["scripted" if rng.random() < 0.4 else "random"]
            action = agent(episode.observation, rng)
            play.actions.append(action)
            play.steps.append(await episode.step(action))
    return play
