"""The hop inside one stack, which has no gRPC around it."""

import asyncio
import signal

import pytest

from agent_client import Client, Unavailable
from deskgym.rpc.address import Address
from deskgym.rpc.contract import GRADER
from deskgym.rpc.link import Link
from deskgym.stack import running_stack, scratch_defaults
from deskgym.v1 import grader_service_pb2 as pb
from tests.episodes import SCENARIO, finish


@pytest.fixture(scope="module")
def stack():
    with running_stack(scratch_defaults({"operator_token": "secret"})) as stack:
        yield stack


def link_to_grader(stack, token):
    folder = stack.sockets[0].removeprefix("unix:").rpartition("/")[0]
    address = Address.parse(f"direct:{folder}/grader-0")
    return Link(GRADER, [address], token=token, credentials=None, retried=(), patience=0.5)


@pytest.mark.parametrize("token", [None, "wrong"])
async def test_it_needs_the_token_too(stack, token):
    link = link_to_grader(stack, token)
    with pytest.raises(Unavailable):
        await link.call("identify", pb.IdentifyRequest(), 60)
    await link.close()


async def test_more_than_the_socket_holds_waits_for_a_grader_that_is_behind(stack):
    link, grader = link_to_grader(stack, "secret"), stack.processes[1][1]
    while not link.is_up:
        await asyncio.sleep(0.01)
    large = pb.GradeStepRequest(step_id="x" * 3 * 2**20)
    grader.send_signal(signal.SIGSTOP)
    try:
        calls = [link.call("grade_step", large, 60) for _ in range(10)]
        calls.append(link.call("identify", pb.IdentifyRequest(), 60))
        await asyncio.sleep(0.1)
    finally:
        grader.send_signal(signal.SIGCONT)
    *refused, identity = await asyncio.gather(*calls, return_exceptions=True)
    assert {error.reason for error in refused} == {"invalid_request"}  # It holds no move.
    assert identity.grader
    assert link.generation == 1
    await link.close()


def test_a_grader_stops_at_once_while_its_stream_is_open(stack, undisturbed):
    grader = stack.processes[1][1]
    with Client(stack.address, "secret") as client:
        assert finish(client.reset(SCENARIO)) == undisturbed
    grader.terminate()
    assert grader.wait(15) == 0  # It would drain for 20 s.
