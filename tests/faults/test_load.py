"""Bursts, cancellations, large batches, and the limits that refuse what is too much."""

import asyncio
import gc

import grpc
import psutil
import pytest

from agent_client import AsyncClient, Client, DeskgymError, Overloaded
from deskgym.limits import MAX_BATCH_CALLS, MAX_REQUEST_BYTES
from deskgym.rpc.stream import Call
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.env_service_pb2_grpc import EnvServiceStub
from harness.processes import Processes, eventually, free_port
from tests.episodes import SCENARIO, afinish, finish, step
from tests.scrape import metric

SLOTS, MOST_EPISODES = 200, 300
MIB = 2**20


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """An environment service with low limits, and its grader."""
    with Processes(tmp_path_factory.mktemp("load")) as processes:
        metrics = f"127.0.0.1:{free_port()}"
        yield processes.pair(max_in_flight=SLOTS, max_episodes=MOST_EPISODES, metrics=metrics)


@pytest.fixture
def stub(address):
    with grpc.insecure_channel(address) as channel:
        yield EnvServiceStub(channel)


async def test_a_burst_of_ten_thousand_steps_is_all_answered(address, undisturbed):
    async with AsyncClient(address, timeout=250) as client:
        episodes = await asyncio.gather(*(client.reset(SCENARIO) for _ in range(10_000)))
        before = (await client.activity(0)).total_steps
        steps = await asyncio.gather(*(each.step(undisturbed.actions[0]) for each in episodes))
        assert {taken.reward for taken in steps} == {undisturbed.steps[0].reward}
        assert (await client.activity(0)).total_steps == before + 10_000
        await asyncio.gather(*(episode.close() for episode in episodes))


def test_a_burst_of_unary_calls_is_not_cancelled_by_grpc(client, stub):
    request = pb.ScoreRequest(episode_id=client.reset(SCENARIO).id)
    calls = [stub.Score.future(request, timeout=250) for _ in range(3000)]
    assert {call.code() for call in calls} == {grpc.StatusCode.OK}


async def test_overload_is_refused_with_a_hint_and_the_client_waits_it_out(small, undisturbed):
    env, grader = small
    async with AsyncClient(env.address) as client, grpc.aio.insecure_channel(env.address) as plain:
        episodes = await asyncio.gather(*(client.reset(SCENARIO) for _ in range(SLOTS + 50)))
        grader.freeze()
        try:
            steps = asyncio.gather(*map(step, episodes))
            refusal = None
            while not refusal:
                call = EnvServiceStub(plain).Score(pb.ScoreRequest(episode_id=episodes[0].id))
                if await call.code() == grpc.StatusCode.RESOURCE_EXHAUSTED:
                    refusal = await call.trailing_metadata()
            assert metric(env, "calls_in_flight") <= SLOTS
        finally:
            grader.thaw()
        assert (refusal["deskgym-reason"], refusal["retry-after-ms"]) == ("overloaded", "100")
        assert await steps == undisturbed.steps[:1] * len(episodes)
        await asyncio.gather(*(episode.close() for episode in episodes))


def test_resets_past_the_limit_are_refused_until_an_episode_is_closed(small, undisturbed):
    env, _ = small
    with Client(env.address) as client, Client(env.address, timeout=0.3) as hasty:
        episodes = [client.reset(SCENARIO) for _ in range(MOST_EPISODES)]

        def refusal():
            with pytest.raises(DeskgymError) as caught:
                hasty.reset(SCENARIO)
            return isinstance(caught.value, Overloaded) and caught.value

        error = eventually(refusal)
        assert "--max-episodes" in str(error)
        assert error.retry_after == 1
        assert finish(episodes[0]) == undisturbed
        episodes.pop().close()
        for episode in [*episodes, client.reset(SCENARIO)]:
            episode.close()


async def test_calls_cancelled_by_the_thousand_leave_nothing_behind(small, undisturbed):
    env, _ = small

    async def cancel_a_crowd():
        for _ in range(10):
            calls = [asyncio.create_task(step(episode)) for episode in episodes]
            calls += [asyncio.ensure_future(stub.Step(request)) for request in requests]
            for _ in range(3):  # Enough for them to be sent, and not for an answer.
                await asyncio.sleep(0)
            assert sum(call.cancel() for call in calls) > len(episodes) / 2
            await asyncio.wait(calls)
            await episodes[0].score()
        await asyncio.to_thread(eventually, lambda: metric(env, "calls_in_flight") == 0)
        return psutil.Process(env.pid).memory_info().rss

    def calls_in_memory():
        gc.collect()
        return sum(type(each) is Call for each in gc.get_objects())

    async with AsyncClient(env.address) as client, grpc.aio.insecure_channel(env.address) as plain:
        stub = EnvServiceStub(plain)
        episodes = await asyncio.gather(*(client.reset(SCENARIO) for _ in range(150)))
        action = {"inbox": undisturbed.actions[0]._to_wire()}
        requests = [pb.StepRequest(episode_id=e.id, index=0, action=action) for e in episodes[:20]]
        warm = await cancel_a_crowd()
        for _ in range(3):
            memory = await cancel_a_crowd()
        assert memory - warm < 8 * MIB
        await asyncio.to_thread(eventually, lambda: calls_in_memory() < 20)
        assert await asyncio.gather(*map(afinish, episodes)) == [undisturbed] * len(episodes)
        await asyncio.gather(*(episode.close() for episode in episodes))


def test_replies_past_four_mib_reach_a_stub_with_default_limits(client, stub):
    episode = client.reset(SCENARIO)
    finish(episode)
    request = pb.GetEpisodeRequest(episode_id=episode.id, include_history=True)
    whole = stub.GetEpisode(request)
    count = 12 * MIB // whole.ByteSize()
    batch = pb.BatchRequest(calls=[pb.Call(id=n, get_episode=request) for n in range(count)])
    replies = list(stub.Batch(iter([batch])))
    results = {result.id: result.get_episode for reply in replies for result in reply.results}
    assert results == dict.fromkeys(range(count), whole)
    assert max(reply.ByteSize() for reply in replies) < 1.1 * MIB


@pytest.mark.parametrize(
    ("calls", "code", "cause"),
    [
        (
            [{"close_episode": {}}] * (MAX_BATCH_CALLS + 1),
            "INVALID_ARGUMENT",
            f"most {MAX_BATCH_CALLS}",
        ),
        (
            [{"close_episode": {"episode_id": "x" * MAX_REQUEST_BYTES}}],
            "RESOURCE_EXHAUSTED",
            "larger",
        ),
    ],
    ids=["calls", "bytes"],
)
def test_a_batch_past_a_limit_ends_only_its_own_stream(client, stub, calls, code, cause):
    with pytest.raises(grpc.RpcError, match=cause) as caught:
        list(stub.Batch(iter([pb.BatchRequest(calls=calls)])))
    assert caught.value.code().name == code
    assert client.scenarios()
