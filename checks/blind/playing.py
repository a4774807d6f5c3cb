"""Plays agents through the services, many episodes at once."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, TypeVar

from agent_client import AsyncClient

Agent = Callable[[Any, random.Random], Any]
T = TypeVar("T")

_AT_ONCE = 100


async def for_seeds(seeds: Iterable[int], run: Callable[[int], Awaitable[T]]) -> list[T]:
    pending, results = list(seeds), []
    for start in range(0, len(pending), _AT_ONCE):
        results += await asyncio.gather(*map(run, pending[start : start + _AT_ONCE]))
    return results


async def score_of(client: AsyncClient, scenario: str, seed: int, agent: Agent) -> float:
    """The score when the episode ends, or when the agent stops by returning None."""
    rng = random.Random(seed)
    async with await client.reset(scenario, seed) as episode:
        while not episode.observation.done:
            action = agent(episode.observation, rng)
            if action is None:
                break
            await episode.step(action)
        return await episode.score()


async def lesson(client: AsyncClient, scenario: str, seed: int) -> tuple[Any, Sequence[Any]]:
    """A first observation, and the best play from there."""
    async with await client.reset(scenario, seed) as episode:
        return episode.observation, (await client.solve(scenario, seed)).actions
