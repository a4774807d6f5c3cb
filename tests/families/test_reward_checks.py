"""Short runs of `python -m checks.optimum` and `python -m checks.blind`."""

from functools import partial

import pytest

from agent_client import AsyncClient
from checks.blind.playing import for_seeds
from checks.blind.table import OPTIMUM, READER, as_markdown, measure, over_the_limit
from checks.optimum import Replay, replay


@pytest.mark.parametrize("split", ["train", "test"])
async def test_solves_actions_reach_its_score_and_the_rewards_add_up(address, split):
    async with AsyncClient(address) as client:
        for name in [s.name for s in await client.scenarios() if s.name.startswith("gen/")]:
            replays = await for_seeds(range(10), partial(replay, client, name, split=split))
            assert all(each.agrees for each in replays), (name, replays)
            assert any(each.optimum > 0 for each in replays)


async def test_blind_agents_stay_under_the_limit_where_a_reader_does_not(address):
    async with AsyncClient(address) as client:
        figures = await measure(client, "tasks", seeds=10, training_seeds=50)
    assert not over_the_limit(figures)
    assert figures["gen/tasks-medium"][READER] > 0.5


def test_the_checks_can_fail():
    assert not Replay(seed=0, optimum=1, score=0.9, total_reward=0.9).agrees
    assert not Replay(seed=0, optimum=1, score=1, total_reward=1.1).agrees
    rows = {OPTIMUM: 0.9, READER: 0.8, "random": 0.51}
    figures = {"gen/inbox-easy": rows, "gen/life-week": rows | {"by position": 0.2}}
    assert over_the_limit(figures) == ["random reaches 51% of the optimum on gen/life-week"]
    assert "| by position | – | 20% |" in as_markdown(figures)
