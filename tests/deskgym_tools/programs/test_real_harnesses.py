"""The examples for two harnesses from the registries, against a model on loopback."""

import shlex
import socket
import sys
from pathlib import Path

import pytest

from harness.processes import program
from tests.deskgym_tools.programs.shopkeeper import PROMPT_TOKEN_IDS
from tests.evaluations import episodes
from tests.mock_model import fails

EXAMPLES = Path(__file__).parents[3] / "examples" / "harnesses"
AGENTS_SDK = shlex.join([sys.executable, str(EXAMPLES / "openai_agents.py")])
OPENCODE = shlex.quote(str(EXAMPLES / "opencode.sh"))
TOKENS = ("--extra-body", '{"logprobs": true, "return_token_ids": true}')


@pytest.fixture(autouse=True)
def no_call_to_the_outside(monkeypatch):
    """Both harnesses would send such a call to their proxy, which is a port that only listens."""
    with socket.create_server(("127.0.0.1", 0)) as trap:
        for name in ("http_proxy", "https_proxy", "npm_config_proxy", "npm_config_https_proxy"):
            for spelling in (name, name.upper()):
                monkeypatch.setenv(spelling, f"http://127.0.0.1:{trap.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        yield
        trap.setblocking(False)
        with pytest.raises(BlockingIOError):
            trap.accept()


def played_well(evaluate, run, model, command, *flags):
    result = evaluate(command, "--base-url", model.url, "--model", "small", *flags)
    [line] = episodes(run)
    assert (result.code, line["score"], line["end"]) == (0, 1, "terminated"), line["program"]
    assert [action["tool"] for action in line["actions"]] == ["look_up", "settle"]
    assert {request["model"] for request in model.requests} == {"small"}
    roles = [message["role"] for message in line["transcript"]["messages"]]
    assert roles[:5] == ["system", "user", "assistant", "tool", "assistant"]
    return line


def assert_has_tokens(line):
    calling = [reply for reply in line["transcript"]["replies"] if "tool_calls" in reply]
    assert len(calling) == 2
    for reply in calling:
        written = reply["tool_calls"][0]["function"]["arguments"]
        assert bytes(reply["token_ids"]).decode() == written
        assert "".join(each["token"] for each in reply["logprobs"]["content"]) == written
        assert reply["prompt_token_ids"] == PROMPT_TOKEN_IDS


def test_the_agents_sdk_plays_through_chat_completions(evaluate, run, model):
    assert_has_tokens(played_well(evaluate, run, model, AGENTS_SDK, *TOKENS))


def test_the_agents_sdk_plays_through_the_responses_api(evaluate, run, model):
    line = played_well(evaluate, run, model, f"{AGENTS_SDK} --responses")
    assert set(model.paths) == {"/v1/responses"}
    assert line["transcript"]["output_tokens"] >= 20


def test_opencode_plays_through_streams_and_has_only_the_episodes_tools(evaluate, run, model):
    program("opencode")
    assert_has_tokens(played_well(evaluate, run, model, OPENCODE, *TOKENS))
    assert all(request["stream"] for request in model.requests)
    offered = {
        t["function"]["name"] for request in model.requests for t in request.get("tools", ())
    }
    assert offered == {"desk_observe", "desk_look_up", "desk_settle"}


def test_an_outage_leaves_opencodes_episode_unscored(evaluate, run, model):
    program("opencode")
    model.will(fails(503))
    assert evaluate(OPENCODE, "--base-url", model.url, "--timeout", 5).code == 1
    [line] = episodes(run)
    assert (line["score"], line["fault"]["cause"]) == (None, "model_unavailable")
