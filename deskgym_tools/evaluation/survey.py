"""Asks a stack what a run would be played against."""

import asyncio
from collections.abc import Mapping, Sequence

from agent_client import AsyncClient, DeskgymError, NotAllowed, Scenario, Split
from deskgym_tools.evaluation.episode import OWN_LABEL
from deskgym_tools.evaluation.manifest import ScenarioFacts
from deskgym_tools.evaluation.writer import RunWriter

_AT_ONCE = 16
_LAST_LOOK_SECONDS = 10


async def survey(
    client: AsyncClient,
    scenarios: Sequence[Scenario],
    seed: int,
    split: Split,
    pinned: Mapping[str, str],
) -> dict[str, ScenarioFacts]:
    """`pinned` has `NAME@VERSION` under the name of each that is not to be the newest."""
    turn = asyncio.Semaphore(_AT_ONCE)

    async def facts(scenario: Scenario) -> ScenarioFacts:
        name = pinned.get(scenario.name, scenario.name)
        labels = {OWN_LABEL: "probe"}
        async with turn, await client.reset(name, seed, split=split, labels=labels) as one:
            return ScenarioFacts.of(scenario, one)

    found = {}
    # Each is waited for, so that an error leaves no episode open.
    results = await asyncio.gather(*map(facts, scenarios), return_exceptions=True)
    for scenario, result in zip(scenarios, results, strict=True):
        if isinstance(result, BaseException):
            raise result
        found[scenario.name] = result
    return found


async def note_refused_code(client: AsyncClient, writer: RunWriter) -> None:
    """Marks the run if the stack has caught one of its scenarios changing shared data."""
    try:
        async with asyncio.timeout(_LAST_LOOK_SECONDS):
            listed = await client.scenarios()
    except (DeskgymError, TimeoutError):  # A stack that is down must not cost the run its results.
        return
    found = {
        f"{each.name}@{each.rules_version}": each.refused
        for each in listed
        if each.refused and each.name in writer.manifest.scenarios
    }
    writer.amend(refused=writer.manifest.refused | found)


async def is_operator(client: AsyncClient) -> bool:
    """Whether the stack takes the client's token for an operator's."""
    try:
        await client.activity(0)
    except NotAllowed:
        return False
    return True
