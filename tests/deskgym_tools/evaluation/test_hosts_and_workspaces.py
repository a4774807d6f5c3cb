"""Each kind of host, and a workspace, through `eval`, resuming, the exports and both replays."""

from pathlib import Path

import pytest

from agent_client import local_stack
from tests.evaluations import deskgym, episodes, exported, replay, summary
from tests.hosting.hosted_examples import EXAMPLES, needs
from tests.workspaces import shells

CLIFF = '''
from functools import partial

import gymnasium

from deskgym.hosting import GymnasiumHost


class Cliff(GymnasiumHost):
    """Each move costs 1, and a fall 100."""

    name = "team/cliff"
    environment = partial(gymnasium.make, "CliffWalking-v1", max_episode_steps=6)
    max_steps = 20
    stop_reward = -1000
'''


def played_every_way(source, scenario, agent, run):
    """Gives the run's lines, once a resumed run, a rescored one and a replay have equalled them."""
    with local_stack(environments=source) as address:
        flags = ("--address", address, "--scenario", scenario, "--agent", agent, "--seeds", "0-1")
        result = deskgym("eval", *flags, "--out", run)
        assert result.code == 0, result.err
        whole, file = episodes(run), run / "episodes.jsonl"
        file.write_bytes(file.read_bytes()[:-10])
        assert "1 of 2 are scored" in deskgym("eval", *flags, "--out", run).err
        assert deskgym("rescore", run, "--address", address, "--out", "again").code == 0
    assert episodes(run) == episodes(Path("again")) == whole
    assert "0 scores changed" in deskgym("compare", run, "again").out
    assert len(exported(run, "chat")) == 2
    assert f"{scenario}:" in (run / "report.html").read_text()
    result = replay(run, 1, "--environments", source)
    assert result.returncode == 0, result.stdout + result.stderr
    return whole


def test_gymnasium_keeps_its_negative_rewards_and_its_truncation(run, tmp_path):
    needs("gymnasium")
    source = tmp_path / "source" / "cliff.py"
    source.parent.mkdir()
    source.write_text(CLIFF)
    for line in played_every_way(source, "team/cliff", "random", run):
        assert (line["end"], len(line["actions"]), line["success"]) == ("truncated", 6, None)
        assert line["score"] == sum(line["rewards"]) < 0
    assert summary(run)["overall"]["score_range"] == [None, None]


def test_an_openenv_class(run):
    needs("openenv")
    for line in played_every_way(EXAMPLES / "guess.py", "team/guess", "random", run):
        assert line["score"] == pytest.approx(sum(line["rewards"]))


def test_an_mcp_server(run):
    needs("mcp_server_sqlite")
    lines = played_every_way(EXAMPLES / "invoices.py", "team/invoices", "optimal", run)
    assert [line["score"] for line in lines] == [1, 1]


@shells.needs_sandbox
def test_a_workspace(run):
    lines = played_every_way(shells.__file__, "test/shell", "optimal", run)
    assert [(line["score"], line["tool_errors"]) for line in lines] == [(1, [2])] * 2
