"""Episodes played once beforehand. Under load they are played again, and must pay the same."""

import asyncio
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from agent_client import (
    Action,
    AsyncClient,
    AsyncEpisode,
    EnvironmentFailed,
    InvalidAction,
    NotAllowed,
    Scenario,
)
from deskgym.actions import FINISH
from deskgym_tools.agents.baselines import BASELINES, has_rules

_AT_ONCE = 32
_RANDOM_CALLS = 200


class Script(NamedTuple):
    scenario: str
    seed: int
    actions: list[Action]
    rewards: list[float] | None  # None where they may vary, as when a model judges


async def record(client: AsyncClient, scenarios: Sequence[str], seeds: int) -> list[Script]:
    """An episode for each seed, with the scenarios taking turns."""
    turn = asyncio.Semaphore(_AT_ONCE)
    listed = {each.name: each for each in await client.scenarios()}

    async def play(scenario: Scenario, seed: int) -> Script:
        async with turn, await client.reset(scenario.name, seed) as episode:
            actions, rewards = [], []
            for action in await _actions(client, scenario, episode):
                # A call that uses no step is left out, so that any error under load is the stack's.
                with suppress(InvalidAction, EnvironmentFailed):
                    rewards.append((await episode.step(action)).reward)
                    actions.append(action)
                if episode.done:
                    break
            if closing := await episode.finish():
                actions.append(FINISH)
                rewards.append(closing.reward)
            is_judged = episode.family == "life" and episode.grader != "rubrics"
            may_vary = is_judged or not scenario.deterministic
            return Script(scenario.name, seed, actions, None if may_vary else rewards)

    plays = (play(listed[name], seed) for seed in range(seeds) for name in scenarios)
    return await asyncio.gather(*plays)


async def _actions(
    client: AsyncClient, scenario: Scenario, episode: AsyncEpisode[Any, Any]
) -> Iterator[Action]:
    """Those of the scripted agent, or else of the reference play, or else random ones."""
    rng = random.Random(episode.seed)
    if has_rules(scenario.family):
        return iter(lambda: BASELINES["scripted"](episode.observation, rng), None)
    if scenario.reference != "none":
        with suppress(NotAllowed):
            return iter((await client.solve(scenario.name, episode.seed)).actions)
    return islice(iter(lambda: BASELINES["random"](episode.observation, rng), None), _RANDOM_CALLS)
