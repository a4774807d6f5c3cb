"""Episodes as they go when nothing is broken, which is what the others are held to."""

import asyncio
import random
from contextlib import suppress
from typing import Any, NamedTuple

from agent_client import Action, AsyncClient, InvalidAction, Observation, Scenario, Step
from deskgym_tools.agents.baselines import BASELINES, has_rules
from harness.environments import EXAMPLES, FOLDER, REFUNDS

# Beside the built-in scenarios and the office: a plain plug-in, one with an `async` tool, a
# live one, and one with a workspace.
ENVIRONMENTS = f"{REFUNDS},{FOLDER}/chat.py,{EXAMPLES}/ledger.py,{FOLDER}/files.py"
# These have the most ways to go wrong, so they are played this many times as often as the others.
HOSTED = ("team/ledger", "test/journal")
_TURNS_OF_HOSTED = 3

_AT_ONCE = 64
_MOST_TRIES = 30
_SCRIPTED_SHARE, _SOLVED_SHARE = 0.4, 0.8


class Play(NamedTuple):
    scenario: str
    seed: int
    first_observation: Observation
    actions: list[Action]
    steps: list[Step[Any]]


async def record_plays(
    address: str, count: int, seed: int, only_hosted: bool = False
) -> list[Play]:
    """Plays every scenario in turn, with good and random actions mixed so that rewards vary."""
    async with AsyncClient(address) as client:
        # A step of the books runs Python in a sandbox, which would take most of the trial's time.
        scenarios = [it for it in await client.scenarios() if not it.name.startswith("books/")]
        scenarios = [it for it in scenarios if not it.refused]  # as with no bubblewrap
        hosted = [it for it in scenarios if it.name in HOSTED]
        scenarios = hosted if only_hosted else hosted * (_TURNS_OF_HOSTED - 1) + scenarios
        room = asyncio.Semaphore(_AT_ONCE)

        async def record(number: int) -> Play:
            rng = random.Random(f"{seed}/{number}")
            async with room:
                return await _record(client, scenarios[number % len(scenarios)], rng)

        return await asyncio.gather(*map(record, range(count)))


async def _record(client: AsyncClient, scenario: Scenario, rng: random.Random) -> Play:
    async with await client.reset(scenario.name, rng.getrandbits(32)) as episode:
        play = Play(scenario.name, episode.seed, episode.observation, [], [])
        is_scripted, solution = has_rules(scenario.family), []
        if not is_scripted and scenario.reference != "none":
            solution = list((await client.solve(scenario.name, episode.seed)).actions)
        for _ in range(_MOST_TRIES):
            is_good = rng.random() < (_SCRIPTED_SHARE if is_scripted else _SOLVED_SHARE)
            if solution and is_good:
                action = solution.pop(0)
            else:
                agent = BASELINES["scripted" if is_good and is_scripted else "random"]
                action = agent(episode.observation, rng)
            with suppress(InvalidAction):
                play.steps.append(await episode.step(action))
                play.actions.append(action)
            if episode.done:
                return play
        if last := await episode.finish():
            play.steps.append(last)
            play.actions.append((await episode.history()).actions[-1])
    return play
