"""The contract as an agent in any language meets it: generated stubs, and no client of ours."""

import uuid

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.env_service_pb2_grpc import EnvServiceStub
from harness.processes import eventually

EASY = "classic/inbox-easy"


@pytest.fixture(scope="module")
def channel(address):
    with grpc.insecure_channel(address) as channel:
        yield channel


@pytest.fixture(scope="module")
def stub(channel):
    return EnvServiceStub(channel)


def reset(stub, scenario=EASY):
    return stub.Reset(pb.ResetRequest(scenario=scenario)).episode.id


def reply(episode_id, index, email_id):
    action = {"inbox": {"type": "INBOX_ACTION_TYPE_REPLY", "email_id": email_id}}
    return pb.StepRequest(episode_id=episode_id, index=index, action=action)


def failure(call, request):
    with pytest.raises(grpc.RpcError) as caught:
        call(request)
    error = caught.value
    return error.code().name, dict(error.trailing_metadata())["deskgym-reason"], error.details()


def steps_taken(stub, episode_id):
    return stub.GetEpisode(pb.GetEpisodeRequest(episode_id=episode_id)).episode.steps


def test_a_repeated_step_gets_its_first_answer_and_another_action_is_aborted(stub):
    episode = reset(stub)
    first = stub.Step(reply(episode, 0, "e1"))
    stub.Step(reply(episode, 1, "e2"))
    assert first.grade.reward == 0.5
    assert len(first.observation.inbox.inbox) == 4
    assert stub.Step(reply(episode, 0, "e1")) == first
    assert failure(stub.Step, reply(episode, 0, "e3"))[:2] == ("ABORTED", "step_conflict")
    assert "next index is 2" in failure(stub.Step, reply(episode, 5, "e3"))[2]
    assert steps_taken(stub, episode) == 2


def test_the_last_step_can_be_repeated_but_not_followed(stub):
    episode = reset(stub)
    last = [stub.Step(reply(episode, index, "nobody")) for index in range(6)][-1]
    assert (last.truncated, last.grade.terminated) == (True, False)
    assert stub.Step(reply(episode, 5, "nobody")) == last
    assert failure(stub.Step, reply(episode, 6, "e1"))[:2] == (
        "FAILED_PRECONDITION",
        "episode_over",
    )


def test_a_repeated_reset_gets_its_first_answer_and_other_parameters_are_refused(stub):
    request = pb.ResetRequest(scenario=EASY, episode_id=str(uuid.uuid4()))
    first = stub.Reset(request)
    stub.Step(reply(request.episode_id, 0, "e1"))
    assert stub.Reset(request) == first
    assert steps_taken(stub, request.episode_id) == 1
    request.seed = 1
    assert failure(stub.Reset, request)[:2] == ("ALREADY_EXISTS", "episode_exists")


def test_a_late_reset_does_not_revive_a_closed_episode(stub):
    request = pb.ResetRequest(scenario=EASY, episode_id=str(uuid.uuid4()))
    stub.Reset(request)
    stub.CloseEpisode(pb.CloseEpisodeRequest(episode_id=request.episode_id))
    assert failure(stub.Reset, request)[:2] == ("NOT_FOUND", "episode_not_found")


def test_a_repeated_fork_finds_its_copy_after_the_original_is_closed(stub):
    episode = reset(stub)
    stub.Step(reply(episode, 0, "e1"))
    request = pb.ForkRequest(episode_id=episode, at_step=1, new_episode_id=str(uuid.uuid4()))
    first = stub.Fork(request)
    stub.CloseEpisode(pb.CloseEpisodeRequest(episode_id=episode))
    assert stub.Fork(request) == first
    request.at_step = 0
    assert failure(stub.Fork, request)[1] == "episode_exists"


def test_absent_numbers_are_not_taken_for_zero(stub):
    episode = reset(stub)
    assert failure(stub.Step, reply(episode, None, "e1"))[2].startswith("index")
    assert failure(stub.Fork, pb.ForkRequest(episode_id=episode))[2].startswith("at_step")


@pytest.mark.parametrize(
    ("scenario", "action", "field"),
    [
        (EASY, {}, "action"),
        (EASY, {"tasks": {"command": "TASKS_COMMAND_LIST"}}, "action"),
        (EASY, {"inbox": {"type": 99, "email_id": "e1"}}, "type"),
        (EASY, {"inbox": {"type": 1}}, "email_id"),
        ("classic/tasks-easy", {"tasks": {"command": "TASKS_COMMAND_ADD"}}, "title"),
        ("classic/life-brief", {"life": {"content": "x" * 10_000_000}}, "content"),
    ],
)
def test_the_service_checks_actions_itself(stub, scenario, action, field):
    episode = reset(stub, scenario)
    request = pb.StepRequest(episode_id=episode, index=0, action=action)
    status, reason, message = failure(stub.Step, request)
    assert (status, reason) == ("INVALID_ARGUMENT", "invalid_action")
    assert message.startswith(field)
    assert steps_taken(stub, episode) == 0


def test_a_huge_name_keeps_its_status(stub):
    assert failure(stub.Reset, pb.ResetRequest(scenario="é" * 100_000))[0] == "NOT_FOUND"


def test_each_call_in_a_batch_gets_its_own_result(stub):
    episode = reset(stub)
    calls = [
        pb.Call(id=1, step=reply("unknown", 0, "e1")),
        pb.Call(id=2),
        pb.Call(id=3, step=reply(episode, 0, "e1")),
    ]
    batches = stub.Batch(iter([pb.BatchRequest(calls=calls)]))
    results = {result.id: result for batch in batches for result in batch.results}
    assert [results[n].WhichOneof("response") for n in (1, 2, 3)] == ["error", "error", "step"]
    assert results[3].step == stub.Step(reply(episode, 0, "e1"))


def test_it_has_standard_health_and_reflection(channel):
    check = health_pb2_grpc.HealthStub(channel).Check
    request = health_pb2.HealthCheckRequest(service="deskgym.v1.EnvService")
    eventually(lambda: check(request).status == health_pb2.HealthCheckResponse.SERVING)
    reflected = ProtoReflectionDescriptorDatabase(channel)
    assert "deskgym.v1.EnvService" in reflected.get_services()
    assert reflected.FindFileContainingSymbol("deskgym.v1.InboxAction").name.endswith("inbox.proto")
