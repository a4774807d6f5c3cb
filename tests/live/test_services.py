"""Live episodes across replicas, restarts, outages and the bound on processes."""

import asyncio

import grpc
import pytest

from agent_client import AsyncClient, Client
from deskgym.errors import EpisodeLost, Overloaded, Unavailable
from deskgym.v1.env_service_pb2 import StepRequest
from deskgym.v1.env_service_pb2_grpc import EnvServiceStub
from harness.processes import eventually
from tests.live.ledgers import Ledgers, is_running
from tests.plugins.careless import call, said, served

ACTS_ON_THE_WORLD = "deterministic = False"


def replicas(processes, ledgers, count=2, **options):
    grader = processes.grader(wait=False, environments=ledgers.file)
    services = [
        processes.env(grader, wait=False, environments=ledgers.file, **options)
        for _ in range(count)
    ]
    return grader.wait(), *(service.wait() for service in services)


def add(client, episode_id, amount):
    return said(client.episode(episode_id), "add", amount=amount)


def test_replicas_take_turns_and_each_replays_only_what_it_missed(tmp_path, processes):
    ledgers = Ledgers(tmp_path)
    _, first, second = replicas(processes, ledgers)
    with Client(first.address) as one, Client(second.address) as other:
        episode_id = one.reset("ledger").id
        results = [add(client, episode_id, 1) for client in (one, other, one, other)]
        assert results[-1] == "[1, 1, 1, 1] 4"
        assert (len(ledgers.noted("start")), len(ledgers.noted("add"))) == (2, 3 + 4)

        other.episode(episode_id).close()
        eventually(lambda: not any(is_running(pid) for pid, _ in ledgers.noted("add")))
        assert len(ledgers.noted("close")) == 2


def test_a_killed_service_leaves_nothing_and_its_episodes_go_on(tmp_path, processes):
    ledgers = Ledgers(tmp_path)
    _, service = replicas(processes, ledgers, 1)
    with Client(service.address) as client:
        episode = client.reset("ledger")
        said(episode, "add", amount=4)
        pid, folder = ledgers.noted("add")[-1]
        service.kill()
        eventually(lambda: not is_running(pid) and not folder.parent.exists())
        service.start()
        assert said(episode, "add", amount=6) == "[4, 6] 2"
        assert episode.score() == 1


@pytest.mark.parametrize("members", ["", ACTS_ON_THE_WORLD])
def test_a_call_whose_grade_failed_is_not_run_again(tmp_path, processes, members):
    ledgers = Ledgers(tmp_path, members)
    grader, service = replicas(processes, ledgers, 1)
    with Client(service.address) as patient, Client(service.address, timeout=3) as impatient:
        same, other = patient.reset("ledger").id, patient.reset("ledger").id
        grader.kill()
        for episode_id in (same, other):
            with pytest.raises(Unavailable):
                add(impatient, episode_id, 1)
        grader.start()
        assert add(patient, same, 1) == "[1] 1"
        assert len(ledgers.noted("add")) == 2
        if members:
            with pytest.raises(EpisodeLost, match="has run `add`, which was not stored"):
                add(patient, other, 2)
        else:
            assert add(patient, other, 2) == "[2] 1"


def test_a_process_that_ran_another_call_than_the_log_has_is_replaced(tmp_path, processes):
    ledgers = Ledgers(tmp_path)
    _, second = replicas(processes, ledgers, 1)
    own_grader = processes.grader(environments=ledgers.file)
    first = processes.env(own_grader, environments=ledgers.file)
    with Client(first.address, timeout=3) as impatient, Client(second.address) as other:
        episode_id = other.reset("ledger").id
        own_grader.kill()
        with pytest.raises(Unavailable):
            add(impatient, episode_id, 1)
        assert add(other, episode_id, 2) == "[2] 1"
    own_grader.start()
    with Client(first.address) as patient:
        assert add(patient, episode_id, 3) == "[2, 3] 2"


def test_other_replicas_pass_steps_to_the_holder(tmp_path, processes):
    ledgers = Ledgers(tmp_path, ACTS_ON_THE_WORLD)
    _, holder, other = replicas(processes, ledgers, operator_token="op", agent_token="agent")
    with Client(holder.address, token="agent") as one, Client(other.address, token="agent") as two:
        episode_id = one.reset("ledger").id
        results = [add(client, episode_id, 1) for client in (two, one, two)]
        assert results[-1] == "[1, 1, 1] 3"
        assert two.reset("ledger", episode_id=episode_id).id == episode_id
        assert (len(ledgers.noted("start")), len(ledgers.noted("add"))) == (1, 3)

        holder.kill()
        with pytest.raises(EpisodeLost, match=r"step 4.*can't be reached"):
            add(two, episode_id, 1)
        holder.start()
        for client in (one, two):
            with pytest.raises(EpisodeLost, match="has stopped"):
                add(client, episode_id, 1)
        assert len(two.episode(episode_id).history().steps) == 3


def test_a_stored_step_is_repeated_after_its_holder_has_gone(tmp_path, processes):
    ledgers = Ledgers(tmp_path, ACTS_ON_THE_WORLD)
    _, holder, other = replicas(processes, ledgers)
    with Client(holder.address) as one, Client(other.address) as two:
        episode_id = one.reset("ledger").id
        first_try, retry = two.episode(episode_id), two.episode(episode_id)
        last_step = first_try.finish()
        holder.kill()
        assert retry.finish() == last_step


def test_the_workers_of_one_stack_pass_steps_to_each_other(tmp_path):
    ledgers = Ledgers(tmp_path, ACTS_ON_THE_WORLD)
    with served(ledgers.file, workers=2) as client:
        episode_id = client.reset("ledger").id
        for _ in range(12):  # Each new connection reaches either worker.
            with Client(client.address) as another:
                result = add(another, episode_id, 0)
    assert result == f"{[0] * 12} 12"


def test_racing_calls_run_once_where_nothing_can_be_undone(tmp_path):
    ledgers = Ledgers(tmp_path, ACTS_ON_THE_WORLD)

    async def race(address):
        async with AsyncClient(address) as client:
            episode = await client.reset("ledger")
            handles = [await client.episode(episode.id) for _ in range(8)]
            steps = [it.step(call("add", amount=number)) for number, it in enumerate(handles)]
            return await asyncio.gather(*steps, return_exceptions=True)

    with served(ledgers.file) as client:
        outcomes = asyncio.run(race(client.address))
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Step"] + ["StepConflict"] * 7
    assert len(ledgers.noted("add")) == 1


def test_a_crowd_past_the_bound_is_served_by_eviction(tmp_path):
    ledgers, all_open = Ledgers(tmp_path), asyncio.Barrier(16)

    async def play(client, seed):
        async with await client.reset("ledger", seed) as episode:
            await all_open.wait()
            for _ in range(3):
                step = await episode.step(call("add", amount=seed))
                await asyncio.sleep(0.05)
            return step.observation.message

    async def crowd(address):
        async with AsyncClient(address, timeout=200) as client:
            return await asyncio.gather(*(play(client, seed) for seed in range(16)))

    with served(ledgers.file, live_processes=6) as client:
        assert asyncio.run(crowd(client.address)) == [f"{[seed] * 3} 3" for seed in range(16)]
        assert len(ledgers.noted("start")) > 16
        eventually(lambda: len(ledgers.noted("close")) == len(ledgers.noted("start")))


def test_an_episode_that_cannot_come_back_is_never_evicted(tmp_path):
    ledgers = Ledgers(tmp_path, ACTS_ON_THE_WORLD)
    with served(ledgers.file, live_processes=2) as client:
        first, second = client.reset("ledger"), client.reset("ledger")
        with (
            Client(client.address, timeout=2) as impatient,
            pytest.raises(Overloaded, match="--live-processes"),
        ):
            impatient.reset("ledger")
        assert said(first, "add", amount=1) == "[1] 1"
        second.finish()
        assert said(client.reset("ledger"), "add", amount=2) == "[2] 1"


def test_an_expired_episode_is_closed(tmp_path):
    ledgers = Ledgers(tmp_path)
    with served(ledgers.file, expiry_seconds=1) as client:
        client.reset("ledger")
        eventually(lambda: ledgers.noted("close"))


def test_a_call_that_outlasts_its_caller_runs_once(tmp_path):
    slow = '@tool\ndef wait(self) -> int:\n    note("wait")\n    time.sleep(3)\n    return 7'
    ledgers = Ledgers(tmp_path, ACTS_ON_THE_WORLD, slow)
    with served(ledgers.file) as client:
        episode = client.reset("ledger")
        request = StepRequest(episode_id=episode.id, index=0)
        request.action.tools.tool, request.action.tools.arguments = "wait", "{}"
        with grpc.insecure_channel(client.address) as channel, pytest.raises(grpc.RpcError):
            EnvServiceStub(channel).Step(request, timeout=1)
        assert said(episode, "wait") == "7"
    assert len(ledgers.noted("wait")) == 1
