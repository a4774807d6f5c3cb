"""Asks a stack what a run would be played against."""

import asyncio
from collections.abc import Sequence

from agent_client import AsyncClient, NotAllowed, Scenario, Split
from deskgym_tools.evaluation.episode import OWN_LABEL
from deskgym_tools.evaluation.manifest import ScenarioFacts

_AT_ONCE = 16


async def survey(
    client: AsyncClient, scenarios: Sequence[Scenario], seed: int, split: Split
) -> dict[str, ScenarioFacts]:
    turn = asyncio.Semaphore(_AT_ONCE)

    async def facts(scenario: Scenario) -> ScenarioFacts:
        labels = {OWN_LABEL: "probe"}
        async with turn, await client.reset(scenario.name, seed, split=split, labels=labels) as one:
            return ScenarioFacts.of(scenario, one)

    found = {}
    # Each is waited for, so that an error leaves no episode open.
    results = await asyncio.gather(*map(facts, scenarios), return_exceptions=True)
    for scenario, result in zip(scenarios, results, strict=True):
        if isinstance(result, BaseException):
            raise result
        found[scenario.name] = result
    return found


async def is_operator(client: AsyncClient) -> bool:
    try:
        await client.activity(0)
    except NotAllowed:
        return False
    return True
