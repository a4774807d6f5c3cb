"""What a player says on closing an episode reaches whoever collects it."""

from contextlib import suppress

import pytest

from agent_client import Client, EnvironmentFailed, InvalidAction, InvalidRequest, local_stack
from harness.environments import FOLDER


@pytest.fixture(scope="module")
def client():
    stack = local_stack(environments=FOLDER / "faults.py", keep_closed=600)
    with stack as address, Client(address) as client:
        yield client


def test_an_error_and_a_record_are_kept_and_the_first_close_wins(client):
    episode = client.reset("test/faults")
    episode.finish()
    assert (episode.is_kept, client.played(episode.id).is_closed) == (True, False)
    with pytest.raises(InvalidRequest, match="record: use at most"):
        episode.close(record={"messages": "x" * 2**20})
    episode.close(error="model_unavailable: " + "é" * 5000, record={"reward": 0.5})
    episode.close(error="later: no")
    played = client.played(episode.id)
    assert (played.is_closed, played.record) == (True, {"reward": 0.5})
    assert (played.error[:20], len(played.error)) == ("model_unavailable: é", 2000)


@pytest.mark.parametrize(
    ("tools", "reason"),
    [(["fail"], "environment_failed"), (["fail", "ok"], None), (["unknown"], None)],
)
def test_a_plain_close_passes_on_the_failure_of_the_last_step(client, tools, reason):
    with client.reset("test/faults") as episode:
        for tool in tools:
            with suppress(EnvironmentFailed, InvalidAction):
                episode.step({"tool": tool})
    error = client.played(episode.id).error
    assert (error and error.partition(":")[0]) == reason


def test_an_exception_that_ends_the_block_is_passed_on_without_its_text(client):
    with suppress(KeyError), client.reset("test/faults") as episode:
        raise KeyError("a secret")
    assert client.played(episode.id).error == "agent_error: KeyError"


def test_played_episodes_are_counted_even_where_none_is_kept(plugin_client):
    run = {"run": "counted"}
    for labels in (run, run | {"step": "1"}, run | {"dashboard": "fork"}):
        plugin_client.reset("shop/refunds", labels=labels).close()
    plugin_client.reset("shop/refunds", labels=run)
    page = plugin_client.list_played(labels=run, without=["dashboard"], with_total=True)
    assert (page.total, page.episode_ids, page.keep_closed) == (2, [], 0)
