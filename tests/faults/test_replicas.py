"""Two environment services and two graders on one Valkey. A test leaves them all running."""

import asyncio
import re
import socket
from contextlib import asynccontextmanager

import pytest
from redis import Redis

from agent_client import AsyncClient, Client, EpisodeNotFound, StepConflict, Unavailable
from deskgym.rpc import replicas
from harness.processes import Processes, eventually, free_port
from harness.proxy import Proxy
from tests.episodes import SCENARIO, afinish, finish, refusal, step
from tests.scrape import is_serving, metric


class Stack:
    def __init__(self, processes):
        def metrics():
            return f"127.0.0.1:{free_port()}"

        self.valkey = processes.valkey()
        self.graders = [processes.grader(wait=False, metrics=metrics()) for _ in range(2)]
        names = f"localhost:{self.graders[0].port},{self.graders[1].address}"
        self.envs = [
            processes.env(grader=names, store=self.valkey.url, wait=False, metrics=metrics())
            for _ in range(2)
        ]
        for process in processes.all:
            process.wait()
        self.addresses = [env.address for env in self.envs]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("replicas")) as processes:
        yield Stack(processes)


@pytest.fixture
def pair(stack):
    """A client of each replica."""
    with Client(stack.addresses[0]) as first, Client(stack.addresses[1]) as second:
        yield first, second


@pytest.fixture
def valkey(stack):
    with Redis(port=stack.valkey.port) as valkey:
        yield valkey


@asynccontextmanager
async def agents_at_play(address, undisturbed):
    """Any error or other result fails the test. Awaiting what it gives waits for more play."""
    episodes, goes_on = 0, True

    async def agent():
        nonlocal episodes
        while goes_on:
            async with await client.reset(SCENARIO) as episode:
                assert await afinish(episode) == undisturbed
            episodes += 1
            await asyncio.sleep(0.05)  # leaves CPU for the services that are starting

    async def more_play():
        goal = episodes + 16
        while episodes < goal:
            await asyncio.sleep(0.01)

    async with AsyncClient(address) as client, asyncio.TaskGroup() as group:
        for _ in range(8):
            group.create_task(agent())
        await more_play()
        yield more_play
        goes_on = False


async def until_all_take_steps(processes):
    before = [metric(process, "steps_total") for process in processes]
    for process, count in zip(processes, before, strict=True):
        await asyncio.to_thread(eventually, lambda: metric(process, "steps_total") > count)  # noqa: B023


def test_any_replica_serves_any_episode(pair, undisturbed):
    episode_id = pair[0].reset(SCENARIO).id
    for index, expected in enumerate(undisturbed.steps):
        assert step(pair[index % 2].episode(episode_id)) == expected
    assert finish(pair[1].episode(episode_id).fork(at_step=1)) == undisturbed


def test_a_replicas_memory_does_not_revive_an_episode_that_another_closed(pair):
    episode = pair[0].reset(SCENARIO)
    pair[1].episode(episode.id).close()
    with pytest.raises(EpisodeNotFound):
        step(episode)


async def test_of_two_workers_on_two_replicas_one_takes_the_step(stack, undisturbed):
    actions = undisturbed.actions[:2]

    async def race(actions):
        mine = await first.reset(SCENARIO)
        handles = mine, await second.episode(mine.id)
        steps = (handle.step(action) for handle, action in zip(handles, actions, strict=True))
        return await asyncio.gather(*steps, return_exceptions=True), await mine.history()

    async with AsyncClient(stack.addresses[0]) as first, AsyncClient(stack.addresses[1]) as second:
        for results, history in await asyncio.gather(*(race(actions) for _ in range(50))):
            (taken,) = history.actions
            assert results.pop(actions.index(taken)) == history.steps[0]
            assert isinstance(results[0], StepConflict)
        for results, history in await asyncio.gather(*(race(actions[:1] * 2) for _ in range(50))):
            assert results == history.steps * 2 == undisturbed.steps[:1] * 2


async def test_load_spreads_over_the_replicas_of_both_services(stack, undisturbed):
    async with agents_at_play(stack.addresses, undisturbed):
        await until_all_take_steps(stack.envs + stack.graders)


async def test_agents_fail_over_from_killed_replicas_and_use_them_again(stack, undisturbed):
    victims = stack.envs[0], stack.graders[0]
    async with agents_at_play(stack.addresses, undisturbed) as more_play:
        for process in victims:
            process.kill()
        await more_play()
        for process in victims:
            process.start(wait=False)
        for process in victims:
            await asyncio.to_thread(process.wait)
        await until_all_take_steps(victims)


async def test_a_rolling_restart_shows_agents_no_error(stack, undisturbed):
    async def restart(process):
        assert await asyncio.to_thread(process.stop) == 0
        await asyncio.to_thread(process.start)

    async with agents_at_play(stack.addresses, undisturbed) as more_play:
        for half in zip(stack.envs, stack.graders, strict=True):
            await asyncio.gather(*map(restart, half))
            await more_play()


async def test_a_name_reaches_the_replicas_that_it_stands_for_as_they_change(
    stack, undisturbed, monkeypatch
):
    hosts, port = ["127.0.0.2"], free_port()
    look_up = socket.getaddrinfo

    def resolver(name, *rest, **options):
        found = hosts if name == "env.test" else [name]
        return [entry for host in found for entry in look_up(host, *rest, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", resolver)
    monkeypatch.setattr(replicas, "_LOOK_EVERY", 0.1)
    with (
        Proxy(stack.envs[0].port, "127.0.0.2", port) as old,
        Proxy(stack.envs[1].port, "127.0.0.3", port) as added,
    ):
        async with agents_at_play(f"env.test:{port}", undisturbed) as more_play:
            assert not added.connections
            hosts.append("127.0.0.3")
            await until_all_take_steps(stack.envs)
            hosts.remove("127.0.0.2")
            await asyncio.to_thread(eventually, lambda: not old.callers)
            await more_play()


def test_acknowledged_steps_survive_a_killed_valkey(stack, pair, undisturbed):
    episode = pair[0].reset(SCENARIO)
    step(episode)
    stack.valkey.kill()
    try:
        eventually(lambda: not is_serving(stack.envs[0]))
        assert_store_is_unavailable(stack, episode, "the store failed")
    finally:
        stack.valkey.start()
    assert pair[1].episode(episode.id).steps_taken == 1
    assert finish(episode) == undisturbed
    eventually(lambda: is_serving(stack.envs[0]))


def test_a_full_valkey_refuses_steps_and_still_frees_episodes(stack, pair, valkey, undisturbed):
    episode, other = pair[0].reset(SCENARIO), pair[0].reset(SCENARIO)
    step(episode)
    valkey.config_set("maxmemory", 1)
    try:
        assert_store_is_unavailable(stack, episode, "maxmemory")
        eventually(lambda: not is_serving(stack.envs[0]))
        assert episode.history().steps == undisturbed.steps[:1]
        other.close()
        with pytest.raises(EpisodeNotFound):
            other.score()
    finally:
        valkey.config_set("maxmemory", 0)
    assert finish(episode) == undisturbed


def test_a_valkey_of_a_newer_format_is_not_written_to(stack, pair, valkey, processes, undisturbed):
    episode = pair[0].reset(SCENARIO)
    valkey.hset("deskgym:totals", "format", 4)
    try:
        late = processes.env(*stack.graders, store=stack.valkey.url, wait=False)
        assert_store_is_unavailable(stack, episode, "format 4.*upgrade")
        eventually(lambda: not is_serving(stack.envs[0]))
        assert late.popen.wait(120) == 1
        assert "format 4" in late.log.read_text()
    finally:
        valkey.hset("deskgym:totals", "format", 3)
    assert finish(episode) == undisturbed


def assert_store_is_unavailable(stack, episode, cause):
    error = refusal(stack.addresses[0], episode, "store_unavailable")
    assert isinstance(error, Unavailable)
    assert re.search(cause, str(error)), error
