"""A grader that hangs, falls behind or sends nonsense never turns into a reward."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import grpc
import pytest

from agent_client import AsyncClient, Client, Unavailable
from deskgym.v1.grader_service_pb2 import IdentifyRequest
from deskgym.v1.grader_service_pb2_grpc import GraderServiceStub
from harness.processes import Processes, eventually, free_port
from tests.episodes import SCENARIO, afinish, finish, refusal, step
from tests.scrape import is_serving, metric

FAULTY_GRADER = str(Path(__file__).with_name("faulty_grader.py"))
SLOTS = 100


class Stack:
    def __init__(self, processes):
        port = free_port()
        self.fault = processes.folder / "fault"
        self.fault.write_text("")
        command = [sys.executable, FAULTY_GRADER, self.fault, "--listen", f"127.0.0.1:{port}"]
        self.grader = processes.start([*command, f"--max-in-flight={SLOTS}"], port, wait=False)
        self.env = processes.env(self.grader, metrics=f"127.0.0.1:{free_port()}")
        self.grader.wait()


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("grader")) as processes:
        yield Stack(processes)


@pytest.fixture
def stack(shared):
    yield shared
    shared.fault.write_text("")


@pytest.fixture
def episode(stack):
    with Client(stack.env.address) as client:
        episode = client.reset(SCENARIO)
        step(episode)
        yield episode


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("never answers", "grader_unavailable"),
        ("sends no reward", "grader_unavailable"),
        ("sends NaN", "grader_unavailable"),
        ("crashes", "internal"),
    ],
)
def test_a_faulty_grader_leaves_the_step_untaken(stack, episode, undisturbed, fault, reason):
    stack.fault.write_text(fault)
    assert "grader" in str(refusal(stack.env.address, episode, reason))
    assert episode.history().steps == undisturbed.steps[:1]
    eventually(lambda: metric(stack.env, "calls_in_flight") == 0)
    stack.fault.write_text("")
    assert finish(episode) == undisturbed


def test_a_frozen_grader_shows_in_health_and_its_late_answers_do_no_harm(
    stack, episode, undisturbed
):
    stack.grader.freeze()
    try:
        assert isinstance(refusal(stack.env.address, episode, "grader_unavailable"), Unavailable)
        eventually(lambda: not is_serving(stack.env))
    finally:
        stack.grader.thaw()
    eventually(lambda: is_serving(stack.env))
    assert episode.history().steps == undisturbed.steps[:1]
    assert finish(episode) == undisturbed


async def test_steps_that_time_out_behind_a_backlog_are_settled_by_repeating_them(
    stack, undisturbed
):
    async def settled(call):
        while True:
            with suppress(Unavailable):
                return await call()

    async with AsyncClient(stack.env.address) as client:
        ids = [(await client.reset(SCENARIO)).id for _ in range(100)]
        async with AsyncClient(stack.env.address, timeout=0.5) as hasty:
            episodes = [await settled(lambda: hasty.episode(each)) for each in ids]  # noqa: B023
            stack.fault.write_text("is slow")
            results = await asyncio.gather(*map(step, episodes), return_exceptions=True)
            stack.fault.write_text("")
            assert any(isinstance(result, Unavailable) for result in results)
            for episode, result in zip(episodes, results, strict=True):
                if isinstance(result, Unavailable):
                    result = await settled(lambda: step(episode))  # noqa: B023
                assert result == undisturbed.steps[0]
        for episode_id in ids[::10]:
            assert await afinish(await client.episode(episode_id)) == undisturbed


async def test_an_overloaded_grader_slows_agents_down_and_stays_healthy(stack, undisturbed):
    async with AsyncClient(stack.env.address) as client:
        episodes = await asyncio.gather(*(client.reset(SCENARIO) for _ in range(SLOTS + 10)))
        stack.fault.write_text("waits")
        steps = asyncio.gather(*map(step, episodes))
        await asyncio.to_thread(
            eventually, lambda: metric(stack.env, "errors_total", reason="overloaded")
        )
        with grpc.insecure_channel(stack.grader.address) as channel:
            assert GraderServiceStub(channel).Identify(IdentifyRequest()).grader
        stack.fault.write_text("")
        assert await steps == undisturbed.steps[:1] * len(episodes)


def test_sigterm_lets_a_step_in_flight_finish(stack, episode, undisturbed):
    stack.fault.write_text("waits")
    with ThreadPoolExecutor(1) as pool:
        taken = pool.submit(step, episode)
        eventually(lambda: metric(stack.env, "calls_in_flight") == 1)
        stack.env.popen.terminate()
        eventually(lambda: "draining" in stack.env.log.read_text())
        stack.fault.write_text("")
        assert taken.result() == undisturbed.steps[1]  # No other replica could have answered.
    assert stack.env.popen.wait(120) == 0
    stack.env.start()
    assert finish(episode) == undisturbed


async def test_a_client_whose_loop_is_blocked_does_not_hold_up_a_stop(stack, processes):
    env = processes.env(stack.grader, drain_seconds=3600)
    async with AsyncClient(env.address) as client:
        await client.reset(SCENARIO)
        env.popen.terminate()
        assert env.popen.wait(15) == 0  # gRPC by itself waits 20 s for the client's goodbye.
