import pytest

from benchmarks.small_model import serving
from tests.evaluations import deskgym, episodes
from tests.processes import program

pytestmark = [pytest.mark.model, pytest.mark.timeout(900)]


@pytest.fixture
def play(plugin_address, tmp_path):
    def play(server, scenario, *flags):
        stack = ("--address", plugin_address, "--scenario", scenario, "--out", tmp_path)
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


@pytest.mark.parametrize("reply_format", ["tools", "schema"])
def test_a_real_server_takes_every_kind_of_argument_and_the_reply_tool(
    play, model_server, tmp_path, reply_format
):
    assert play(model_server, "test/kinds,test/chat", "--reply-format", reply_format).code == 0
    assert [bool(episode["transcript"]["replies"]) for episode in episodes(tmp_path)] == [True] * 2


def test_a_real_servers_wrong_key_and_small_context_are_told_apart(play, tmp_path):
    program("llama-server")
    with serving(context=256, api_key="right") as server:
        assert "check the key" in play(server, "classic/inbox-hard", "--api-key", "wrong").err
        result = play(server, "classic/inbox-hard")
    assert (result.code, episodes(tmp_path)) == (1, [])
    assert "the first prompt must fit" in result.err
