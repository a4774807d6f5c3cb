"""Tokens, roles, and secrets that stay out of logs."""

import grpc
import pytest

from agent_client import Client, NotAllowed, Unavailable
from deskgym.rpc.address import Address
from deskgym.rpc.contract import ENV, GRADER
from harness.processes import Processes, eventually, free_port
from tests.episodes import SCENARIO, finish, refusal
from tests.scrape import is_serving

OPERATOR, OLD_OPERATOR, AGENT = "hush-operator", "hush-old", "hush-agent"
FOR_OPERATORS = {"solve", "get_instance", "list_episodes", "list_played", "get_played"}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("access")) as processes:
        valkey = processes.valkey(requirepass="hush-store")
        grader = processes.grader(wait=False, operator_token=OPERATOR, log_level="debug")
        env = processes.env(
            grader,
            store=f"redis://:hush-store@{valkey.address}",
            operator_token=f"{OPERATOR},{OLD_OPERATOR}",
            agent_token=AGENT,
            split_secret="hush-split",
            log_level="debug",
        )
        yield env, grader.wait(), valkey


def codes(process, contract, authorization):
    """The status of an empty request to each of a service's methods."""
    metadata = [("authorization", authorization)] if authorization else []
    with grpc.insecure_channel(process.address) as channel:
        return {
            name: channel.unary_unary(f"/{contract.name}/{method.name}")
            .future(b"", metadata=metadata)
            .code()
            .name
            for name, method in contract.methods.items()
        }


def test_an_agent_can_play_and_no_more(stack, undisturbed):
    with Client(stack[0].address, AGENT) as agent:
        episode = agent.reset(SCENARIO)
        assert finish(episode.fork()) == undisturbed
        for call in (lambda: agent.solve(SCENARIO), lambda: agent.instance(episode.id)):
            with pytest.raises(NotAllowed, match="operator"):
                call()
        with pytest.raises(NotAllowed, match="operator"):
            agent.activity()
        episode.close()
    found = codes(stack[0], ENV, f"Bearer {AGENT}")
    assert {name for name, code in found.items() if code == "PERMISSION_DENIED"} == FOR_OPERATORS


@pytest.mark.parametrize("token", [OPERATOR, OLD_OPERATOR])
def test_any_operator_token_allows_all_calls(stack, token):
    with Client(stack[0].address, token) as operator:
        episode = operator.reset(SCENARIO)
        assert operator.solve(SCENARIO).actions
        assert "inbox" in operator.instance(episode.id)
        assert episode.id in [each.id for each in operator.activity().episodes]


@pytest.mark.parametrize("token", [None, "hush-wrong", AGENT[:-1], f"{OPERATOR},{OLD_OPERATOR}"])
def test_a_wrong_token_is_refused_without_retries(stack, token):
    # A client that kept trying would outlast the test's own time limit.
    with Client(stack[0].address, token, 3600) as stranger, pytest.raises(NotAllowed) as caught:
        stranger.scenarios()
    assert "token" in str(caught.value)
    assert "hush" not in str(caught.value)
    assert set(codes(stack[0], ENV, token and f"Bearer {token}").values()) == {"UNAUTHENTICATED"}


def test_only_an_operator_can_call_the_grader(stack):
    for authorization in (None, f"Bearer {AGENT}", f"Basic {OPERATOR}"):
        assert set(codes(stack[1], GRADER, authorization).values()) == {"UNAUTHENTICATED"}
    assert codes(stack[1], GRADER, f"bearer {OPERATOR}")["identify"] == "OK"


def test_a_replica_that_refuses_the_token_does_not_hide_one_that_takes_it(stack, address):
    for _ in range(5):
        with Client([stack[0].address, address], "hush-wrong") as client:
            assert client.scenarios()


def test_a_wrong_token_for_the_grader_is_an_outage_and_not_the_agents_fault(stack, processes):
    store = f"redis://:hush-store@{stack[2].address}"
    env = processes.env(stack[1], store=store, grader_token="hush-wrong")
    with Client(stack[0].address, AGENT) as agent:
        error = refusal(env.address, agent.reset(SCENARIO), "grader_unavailable")
    assert isinstance(error, Unavailable)
    assert "the grader refused" in str(error)
    assert not is_serving(env)
    assert "hush" not in env.log.read_text()


def test_an_unsafe_or_mistyped_start_is_refused_without_showing_secrets(stack, processes):
    options = {
        "--allow-anonymous": {"listen": f"0.0.0.0:{free_port()}"},
        "must differ": {"operator_token": "hush-a,hush-b", "agent_token": "hush-b"},
        "no spaces": {"operator_token": "hush hush"},
        "password": {"store": f"redis://:hush-wrong@{stack[2].address}"},
        "--store": {"store": f"valkey://:hush@{stack[2].address}"},
        "unknown option": {"store": f"redis://{stack[2].address}?pasword=hush"},
        "--operator-tokn": {"operator_tokn": "hush"},
    }
    starts = {cause: processes.env(stack[1], wait=False, **own) for cause, own in options.items()}
    for cause, env in starts.items():
        assert env.popen.wait(200) != 0
        assert cause in env.log.read_text()
        assert "hush" not in env.log.read_text()


def test_only_loopback_counts_as_local():
    local = ["127.0.0.1:1", "127.8.9.1:1", "[::1]:1", "LocalHost:1", "unix:/run/deskgym"]
    beyond = ["0.0.0.0:1", "[::]:1", "192.0.2.1:1", "localhost.test:1", "0:1"]
    assert [text for text in local + beyond if Address.parse(text).is_local] == local


def test_no_secret_reaches_a_log_even_in_an_outage(stack):
    env, grader, valkey = stack
    with Client(env.address, AGENT) as agent:
        finish(agent.reset(SCENARIO))
        assert "hush" not in repr(agent) + repr(agent.reset(SCENARIO))
    codes(env, ENV, "Bearer hush-wrong")
    valkey.kill()
    try:
        eventually(lambda: "store_unavailable" in env.log.read_text())
    finally:
        valkey.start()
    logs = env.log.read_text() + grader.log.read_text()
    assert all(event in logs for event in ("stepped", "graded"))
    assert "hush" not in logs
