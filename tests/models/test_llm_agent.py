import pytest

from benchmarks.small_model import serving
from tests.evaluations import deskgym, episodes
from tests.processes import program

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


def test_a_real_servers_wrong_key_and_full_context_are_told_apart(play, tmp_path):
    program("llama-server")
    with serving(context=256, api_key="right") as server:
        assert "check the key" in play(server, "classic/inbox-hard", "--api-key", "wrong").err
        assert play(server, "classic/inbox-hard").code == 0
    assert episodes(tmp_path)[0]["end"] == "context_overflow"
