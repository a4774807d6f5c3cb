"""Episodes played once beforehand. Under load they are played again, and must pay the same."""

import asyncio
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from agent_client import Action, AsyncClient

_AT_ONCE = 32


class Script(NamedTuple):
    scenario: str
    seed: int
    actions: list[Action]
    rewards: list[float] | None  # None where a model judges, since its verdicts may vary


async def record(client: AsyncClient, scenarios: Sequence[str], seeds: int) -> list[Script]:
    """The scripted agent's episodes, with the scenarios taking turns."""
    turn = asyncio.Semaphore(_AT_ONCE)

    async def play(scenario: str, seed: int) -> Script:
        async with turn, await client.reset(scenario, seed) as episode:
            act = import_module(f"deskgym_tools.agents.{episode.family}").scripted
            actions, rewards = [], []
            while not episode.done:
                actions.append(act(episode.observation))
                rewards.append((await episode.step(actions[-1])).reward)
            is_judged = episode.family == "life" and episode.grader != "rubrics"
            return Script(scenario, seed, actions, None if is_judged else rewards)

    return await asyncio.gather(*(play(name, seed) for seed in range(seeds) for name in scenarios))
