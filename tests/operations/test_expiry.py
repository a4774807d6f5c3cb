"""Idle episodes go away, and memory and disk stay bounded."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from redis import Redis

from agent_client import AsyncClient, Client, EpisodeNotFound
from harness.processes import Processes, eventually
from tests.episodes import SCENARIO, finish, step


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("expiry")) as processes:
        yield processes.grader()


def age_sqlite(db, seconds):
    db.execute("UPDATE episodes SET created = created - ?1, touched = touched - ?1", (seconds,))


async def test_sqlite_drops_what_was_idle_for_a_day_and_reuses_its_room(
    grader, processes, undisturbed
):
    env = processes.env(grader, cache_mb=0.05)  # room for a few dozen episodes
    file = processes.folder / "episodes.db"

    async def abandon_a_crowd():
        crowd = await asyncio.gather(*(client.reset(SCENARIO) for _ in range(600)))
        assert await asyncio.gather(*map(step, crowd)) == undisturbed.steps[:1] * len(crowd)
        await asyncio.gather(*(episode.close() for episode in crowd[:100]))
        return crowd[-1]

    def count(query):
        return db.execute(query).fetchone()[0]

    async with AsyncClient(env.address) as client:
        with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as db:
            busy, idle = await client.reset(SCENARIO), await abandon_a_crowd()
            pages = count("PRAGMA page_count")
            age_sqlite(db, 23 * 3600)
            await step(busy)
            age_sqlite(db, 2 * 3600)
            eventually(lambda: count("SELECT count(*) FROM episodes") == 1)

            with pytest.raises(EpisodeNotFound, match="expired"):
                await step(idle)
            assert await step(busy) == undisturbed.steps[1]
            assert (await client.activity(0)).live_episodes == 1
            await abandon_a_crowd()
            assert count("PRAGMA page_count") < 1.1 * pages


def test_valkey_drops_idle_episodes_and_an_id_can_then_be_used_again(
    grader, processes, undisturbed
):
    server = processes.valkey()
    lasting = processes.env(grader, store=server.url, wait=False)
    brief = processes.env(grader, store=server.url, expiry_seconds=0.5)
    with (
        Client(lasting.wait().address) as client,
        Client(brief.address) as hasty,
        Redis(port=server.port) as valkey,
    ):
        hasty.reset(SCENARIO).close()
        hasty.reset(SCENARIO)
        eventually(lambda: set(valkey.keys()) == {b"deskgym:totals", b"deskgym:tallies"})

        episode = client.reset(SCENARIO, episode_id="mine")
        valkey.pexpire("deskgym:log:mine", 60_000)
        step(episode)
        assert valkey.ttl("deskgym:log:mine") > 23 * 3600

        # The first replica still remembers the old episode of this id, at the same step.
        episode = client.reset(SCENARIO, episode_id="again")
        log = valkey.lrange("deskgym:log:again", 0, -1)
        valkey.lset("deskgym:log:again", 0, int(log[0]) + 1)
        assert finish(episode) == undisturbed
