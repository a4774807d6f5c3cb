import httpx
import pytest

from agent_client.prompts import request_fields
from harness.processes import free_port, program
from harness.small_model import serving
from tests.evaluations import deskgym, episodes

pytestmark = [pytest.mark.model, pytest.mark.timeout(900)]


@pytest.fixture
def play(address, tmp_path):
    def play(server, scenario, *flags):
        stack = ("--address", address, "--scenario", scenario, "--out", tmp_path)
        model = ("--base-url", server.url, "--model", server.model, "--api-key", "right")
        limits = ("--temperature", "0", "--max-tokens", "40", "--concurrency", "2")
        return deskgym("eval", "--agent", "llm", *stack, *model, *limits, *flags)

    return play


def test_a_real_model_plays_every_family(play, model_server, tmp_path):
    scenarios = "classic/inbox-easy,classic/tasks-easy,classic/life-crisis"
    assert play(model_server, scenarios, "--reply-format", "schema").code == 0
    played = episodes(tmp_path)
    assert [episode["status"] for episode in played] == ["scored"] * 3
    assert played[0]["actions"]
    assert all(episode["transcript"]["output_tokens"] > 0 for episode in played)


def test_a_real_server_takes_our_tools(play, model_server, tmp_path):
    assert play(model_server, "classic/tasks-easy").code == 0
    assert episodes(tmp_path)[0]["transcript"]["replies"]


@pytest.mark.parametrize("form", ["tools", "schema"])
def test_a_real_server_is_reached_through_the_responses_api(play, model_server, tmp_path, form):
    flags = ("--base-url", f"{model_server.url}/responses", "--reply-format", form)
    assert play(model_server, "classic/inbox-easy", *flags).code == 0
    transcript = episodes(tmp_path)[0]["transcript"]
    assert len(transcript["replies"]) > 1
    assert transcript["output_tokens"] > 0


@pytest.mark.parametrize("scenario", ["test/kinds", "office/level-10"])
def test_a_real_server_compiles_an_environments_tools(model_server, plugin_client, scenario):
    with plugin_client.reset(scenario) as episode:
        request = request_fields(episode, "schema") | {"max_tokens": 12, "temperature": 0}
    request["messages"] = [{"role": "user", "content": "Call a tool."}]
    answer = httpx.post(f"{model_server.url}/chat/completions", json=request, timeout=300)
    content = answer.raise_for_status().json()["choices"][0]["message"]["content"]
    assert "".join(content.split()).startswith('{"function":')


def test_a_real_servers_wrong_key_and_small_context_are_told_apart(play, tmp_path):
    program("llama-server")
    with serving(free_port(), context=256, api_key="right") as server:
        assert "check the key" in play(server, "classic/inbox-hard", "--api-key", "wrong").err
        result = play(server, "classic/inbox-hard")
    assert (result.code, episodes(tmp_path)) == (1, [])
    assert "the first prompt must fit" in result.err
