"""The load driver, against a player that makes faults."""

import asyncio
import gc
from contextlib import asynccontextmanager

import pytest

from agent_client import TasksAction, Unavailable
from deskgym_tools.load.driver import Driver, Plan
from deskgym_tools.load.scripts import Script
from deskgym_tools.load.tally import Tally

SCRIPT = Script("any", 0, [TasksAction(command="list")], [0.5])


async def drive(plan, step):
    class Player:
        async def reset(self, scenario, seed): ...
        async def leave(self): ...

    async def player():
        made = Player()
        made.step = step
        return made

    @asynccontextmanager
    async def connect():
        yield player

    thresholds = gc.get_threshold()
    try:
        return await Driver(plan, [SCRIPT], 0).run(connect, lambda: None)
    finally:
        gc.unfreeze()
        gc.set_threshold(*thresholds)


async def test_wrong_rewards_and_errors_are_counted_by_cause():
    answers = iter([0.0, Unavailable("down", "store_unavailable"), 0.25])

    async def step(action):
        await asyncio.sleep(0.001)
        if isinstance(answer := next(answers, 0.5), Exception):
            raise answer
        return answer

    tally = await drive(Plan(agents=1, seconds=1, warm_up=0), step)
    assert (tally.wrong_rewards, tally.errors) == (2, {"store_unavailable": 1})


async def test_at_a_fixed_rate_a_stall_counts_against_every_step_that_it_held_back():
    stalls = iter([0.8])

    async def step(action):
        await asyncio.sleep(next(stalls, 0))
        return 0.5

    tally = await drive(Plan(agents=1, rate=100, seconds=1.2, warm_up=0), step)
    assert tally.steps <= 121
    # A closed loop would count one slow step, and a median near 0.
    assert tally.quantile(0.5) > 0.1


def test_quantiles_are_within_a_percent_after_adding_tallies():
    low, high = Tally(), Tally()
    for n in range(1, 1001):
        (low if n <= 500 else high).add_step(n / 1000)
    for share in (0.5, 0.99, 0.999):
        assert (low + high).quantile(share) == pytest.approx(share, rel=0.01)
    assert Tally().quantile(0.5) is None
