"""Faults between a client and a service that is well."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from agent_client import AsyncClient, Client, EpisodeNotFound, Unavailable
from deskgym.rpc import replicas, stream
from harness.processes import eventually
from harness.proxy import Proxy
from tests.episodes import SCENARIO, afinish, finish, step


@pytest.fixture
def proxy(address):
    with Proxy(int(address.rpartition(":")[2])) as proxy:
        yield proxy


@pytest.fixture
def remote(proxy):
    with Client(proxy.address) as remote:
        remote.scenarios()
        yield remote


@pytest.fixture
def less_patience(monkeypatch):
    monkeypatch.setattr(stream, "_PROBE_AFTER", 0.3)
    monkeypatch.setattr(stream, "_DEAD_AFTER", 0.8)


@pytest.fixture
def losing_the_reply(client, proxy):
    """Makes a call, and cuts it off once the store has changed. It gives the change too."""

    def totals():
        activity = client.activity(0)
        return activity.live_episodes, activity.total_steps

    def call(function):
        before, connections = totals(), proxy.connections
        proxy.lose_replies()
        with ThreadPoolExecutor(1) as pool:
            result = pool.submit(function)
            eventually(lambda: totals() != before)
            proxy.cut()
        assert proxy.connections > connections
        after = totals()
        return result.result(), {"episodes": after[0] - before[0], "steps": after[1] - before[1]}

    return call


def test_a_step_whose_reply_is_lost_is_taken_once(remote, losing_the_reply, undisturbed):
    episode = remote.reset(SCENARIO)
    for expected in undisturbed.steps:  # The last one too, when the episode is already over.
        taken, change = losing_the_reply(lambda: step(episode))
        assert (taken, change) == (expected, {"episodes": 0, "steps": 1})
    assert episode.history() == undisturbed


def test_a_reset_whose_reply_is_lost_starts_one_episode(remote, losing_the_reply, undisturbed):
    episode, change = losing_the_reply(lambda: remote.reset(SCENARIO))
    assert change == {"episodes": 1, "steps": 0}
    assert finish(episode) == undisturbed


def test_a_fork_whose_reply_is_lost_makes_one_copy(remote, losing_the_reply, undisturbed):
    original = remote.reset(SCENARIO)
    step(original)
    copy, change = losing_the_reply(original.fork)
    assert change == {"episodes": 1, "steps": 0}
    assert copy.steps_taken == 1
    assert finish(copy) == finish(original) == undisturbed


def test_a_close_that_arrives_twice_closes_one_episode(remote, losing_the_reply):
    episode = remote.reset(SCENARIO)
    _, change = losing_the_reply(episode.close)
    assert change == {"episodes": -1, "steps": 0}
    with pytest.raises(EpisodeNotFound):
        remote.reset(SCENARIO, episode_id=episode.id)


def test_an_episode_outlives_its_connections(remote, proxy, undisturbed):
    episode = remote.reset(SCENARIO)
    for expected in undisturbed.steps:
        proxy.cut()
        assert step(episode) == expected
    assert proxy.connections > len(undisturbed.steps)


@pytest.mark.usefixtures("less_patience")
def test_a_connection_that_goes_silent_is_replaced(remote, proxy, undisturbed):
    episode = remote.reset(SCENARIO)
    step(episode)
    proxy.silence()
    assert finish(episode) == undisturbed


@pytest.mark.usefixtures("less_patience")
def test_silence_is_noticed_even_if_every_call_times_out_sooner(client, proxy):
    episode_id = client.reset(SCENARIO).id
    with Client(proxy.address, timeout=0.1) as hasty:

        def is_answered():
            with suppress(Unavailable):
                return hasty.episode(episode_id)

        eventually(is_answered)
        proxy.silence()
        assert not is_answered()
        eventually(is_answered)


async def test_an_agent_may_think_for_longer_than_any_timer(proxy, undisturbed, monkeypatch):
    # Minutes, as the client's timers see them: it outlasts the silence limit and a stream's life.
    monkeypatch.setattr(stream, "_DEAD_AFTER", 0.5)
    monkeypatch.setattr(replicas, "_STREAM_AGE", 0.3)
    monkeypatch.setattr(replicas, "_LOOK_EVERY", 0.1)
    async with AsyncClient(proxy.address) as remote:
        episode = await remote.reset(SCENARIO)
        await step(episode)
        while proxy.connections < 3:
            await asyncio.sleep(0.05)
        assert await afinish(episode) == undisturbed
    eventually(lambda: not proxy.callers)


async def test_an_agent_that_blocks_the_loop_does_not_time_out_the_others(address, undisturbed):
    async with AsyncClient(address) as patient:
        episode_id = (await patient.reset(SCENARIO)).id
    async with AsyncClient(address, timeout=2) as remote:
        other = asyncio.create_task(step(await remote.episode(episode_id)))
        await asyncio.sleep(0)
        time.sleep(2.2)
        assert await other == undisturbed.steps[0]
