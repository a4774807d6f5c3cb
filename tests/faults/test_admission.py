"""The serving side under large and slow work, with handlers that the tests steer."""

import asyncio
import time
from contextlib import asynccontextmanager
from types import SimpleNamespace

import grpc
import pytest

from deskgym.errors import InvalidAction, InvalidRequest, Overloaded
from deskgym.rpc import stream
from deskgym.rpc.address import Address
from deskgym.rpc.contract import ENV
from deskgym.rpc.link import Link
from deskgym.service import batches, dispatch, endpoints, errands, room
from deskgym.service.access import Access
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.env_service_pb2_grpc import EnvServiceStub

MIB = 2**20


def score(request, deadline):
    return pb.ScoreResponse(score=1)


@asynccontextmanager
async def serving(**handlers):
    dispatcher = dispatch.Dispatcher(
        ENV,
        SimpleNamespace(**dict.fromkeys(ENV.methods, score) | handlers),
        for_agents=(),
        for_operators={},
        health_checks=(),
        in_batches=("step", "get_episode"),
        max_in_flight=8192,
        metrics=None,
        tracing=None,
    )
    ends = endpoints.Endpoints(dispatcher, Access(None))
    server = grpc.aio.server(handlers=[ends.handler()])
    address = Address("127.0.0.1", server.add_insecure_port("127.0.0.1:0"))
    await server.start()
    watching = asyncio.create_task(ends.watch())
    link = Link(ENV, [address], token=None, credentials=None, retried=())
    try:
        async with grpc.aio.insecure_channel(str(address)) as channel:
            stub = EnvServiceStub(channel)
            yield SimpleNamespace(link=link, stub=stub, room=dispatcher.room, address=address)
    finally:
        watching.cancel()
        await link.close()
        await server.stop(0)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


def unknown_field(size):
    return b"\xc2\x3e" + pb.ScoreRequest(episode_id="x" * size).SerializeToString()[1:]


@pytest.mark.parametrize("size", [10, 100_000])
async def test_a_handler_never_sees_an_unknown_field(size):
    seen = []

    def step(request, deadline):
        seen.append(request.SerializeToString())
        return pb.StepResponse()

    clean = pb.StepRequest(episode_id="e", index=0, action={"inbox": {"email_id": "e1"}})
    padded = pb.StepRequest.FromString(clean.SerializeToString())
    padded.action.inbox.MergeFromString(unknown_field(size))
    assert padded.ByteSize() > size
    async with serving(step=step) as service:
        await service.stub.Step(padded)
        await service.link.call("step", padded, 60)
        await asyncio.gather(*(service.link.call("step", padded, 60) for _ in range(2)))
    assert seen == [clean.SerializeToString()] * 4


async def test_a_request_past_the_limit_fails_alone_and_names_its_bulk():
    huge = pb.StepRequest(action={"life": {"content": "x" * 40 * MIB}})
    padded = pb.ScoreRequest.FromString(unknown_field(2 * MIB))
    async with serving() as service:
        results = await asyncio.gather(
            service.link.call("step", huge, 60),
            service.link.call("score", padded, 60),
            service.link.call("score", pb.ScoreRequest(), 60),
            return_exceptions=True,
        )
        batch = pb.BatchRequest(calls=[{"id": 1, "score": padded}, {"id": 2, "score": {}}])
        replies = [reply async for reply in service.stub.Batch(iter([batch]))]
        assert await service.stub.Score(padded).code() == grpc.StatusCode.INVALID_ARGUMENT
    assert list(map(type, results)) == [InvalidAction, InvalidRequest, pb.ScoreResponse]
    assert str(results[0]).startswith("content: too large")
    refused, answered = (result for reply in replies for result in reply.results)
    assert "1,048,576 bytes" in refused.error.message
    assert answered.score.score == 1


async def test_large_requests_are_admitted_by_bytes_and_small_ones_go_on(monkeypatch):
    monkeypatch.setattr(dispatch, "_MAX_BYTES_IN_FLIGHT", MIB)
    release = asyncio.Event()

    async def step(request, deadline):
        await release.wait()
        return pb.StepResponse()

    large = pb.StepRequest(episode_id="x" * 300_000)
    async with serving(step=step) as service:
        calls = [service.link.call("step", large, 60) for _ in range(5)]
        await until(lambda: sum(call.done() for call in calls) == 2)
        assert await service.link.call("score", pb.ScoreRequest(), 60)
        release.set()
        results = await asyncio.gather(*calls, return_exceptions=True)
        assert list(map(type, results)) == [pb.StepResponse] * 3 + [Overloaded] * 2
        assert await service.link.call("step", large, 60) == pb.StepResponse()


class LargeReplies:
    def __init__(self):
        self.building = self.most = 0

    async def __call__(self, request, deadline):
        await errands.wait_for_room(MIB)
        self.building += 1
        self.most = max(self.most, self.building)
        await asyncio.sleep(0.005)
        self.building -= 1
        if request.episode_id == "fails":
            raise InvalidRequest("no")
        return pb.GetEpisodeResponse(episode={"id": "x" * MIB})


@pytest.mark.parametrize(("size", "most"), [(3 * MIB, 3), (MIB // 2, 1)])
async def test_large_replies_take_turns_and_give_their_room_back(monkeypatch, size, most):
    monkeypatch.setattr(room, "_ROOM_BYTES", size)
    handler = LargeReplies()
    requests = [pb.GetEpisodeRequest(episode_id=name) for name in ["fine", "fails"] * 5]
    async with serving(get_episode=handler) as service:
        calls = [service.link.call("get_episode", request, 60) for request in requests]
        calls += [service.stub.GetEpisode(request) for request in requests]
        results = await asyncio.gather(*calls, return_exceptions=True)
        assert [isinstance(result, Exception) for result in results] == [False, True] * 10
        assert handler.most == most
        await until(lambda: service.room.used == 0)


async def test_a_caller_that_reads_nothing_can_not_keep_the_room(monkeypatch):
    monkeypatch.setattr(room, "_ROOM_BYTES", 3 * MIB)
    monkeypatch.setattr(batches, "_STUCK_AFTER", 0.05)
    monkeypatch.setattr(endpoints, "_WATCH_EVERY", 0.02)
    request = pb.GetEpisodeRequest()
    async with (
        serving(get_episode=LargeReplies()) as service,
        grpc.aio.insecure_channel(str(service.address), [("grpc.http2.bdp_probe", 0)]) as channel,
    ):
        deaf = EnvServiceStub(channel).Batch()
        await deaf.write(pb.BatchRequest(calls=[{"get_episode": request}] * 30))
        await until(lambda: service.room.waiting)
        assert await service.link.call("get_episode", request, 60)
        deaf.cancel()
        await until(lambda: service.room.used == 0)


async def test_a_bystander_is_answered_in_the_middle_of_one_large_batch():
    worked = []

    def step(request, deadline):
        time.sleep(0.002)
        worked.append(request.index)
        return pb.StepResponse()

    async with serving(step=step) as service:
        await service.link.call("score", pb.ScoreRequest(), 60)
        flood = service.stub.Batch()
        await flood.write(pb.BatchRequest(calls=[{"step": {"index": n}} for n in range(1000)]))
        await until(lambda: worked)
        await service.link.call("score", pb.ScoreRequest(), 60)
        assert len(worked) < 1000
        flood.cancel()


async def test_a_service_whose_loop_is_busy_is_not_sent_its_work_again(monkeypatch):
    monkeypatch.setattr(stream, "_PROBE_AFTER", 0.1)
    monkeypatch.setattr(stream, "_DEAD_AFTER", 1.0)
    worked = []

    def step(request, deadline):
        worked.append(request)
        time.sleep(1.5)
        return pb.StepResponse()

    async def call(address):
        link = Link(ENV, [address], token=None, credentials=None, retried=())
        try:
            await link.call("step", pb.StepRequest(), 60)
        finally:
            await link.close()

    async with serving(step=step) as service:
        await asyncio.to_thread(asyncio.run, call(service.address))
    assert len(worked) == 1
