"""The last release's own client, run for real against today's services."""

import re
import subprocess
import sys

import pytest

from harness.processes import program

PROGRAM = """
import os, sys
import agent_client
from agent_client import Client

assert agent_client.__file__.startswith(os.getcwd())
with Client(sys.argv[1]) as client:
    scenarios = [it for it in client.scenarios() if not it.name.startswith(("test/", "books/"))]
    assert len(scenarios) >= 30
    for scenario in scenarios:
        episode, best = client.reset(scenario.name, 1), client.solve(scenario.name, 1)
        steps = [episode.step(action) for action in best.actions]
        assert episode.score() == steps[-1].score > 0
        assert episode.fork().history().steps == steps
    watched = [client.episode(each.id) for each in client.activity(100).episodes]
    assert {episode.id, sys.argv[2]} <= {each.id for each in watched}
    print(sum(len(each.history().steps) for each in watched))
"""


def test_it_lists_plays_and_watches_while_a_plug_ins_episode_is_live(
    plugin_address, plugin_client, tmp_path, pytestconfig
):
    checkout = pytestconfig.rootpath
    release = re.search(r"^RELEASE := (\w+)", (checkout / "Makefile").read_text(), re.M)[1]
    command = [program("git"), "archive", release, "deskgym", "agent_client"]
    archive = subprocess.run(command, cwd=checkout, capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs a clone with the commit {release}")
    subprocess.run(["tar", "-x"], cwd=tmp_path, input=archive.stdout, check=True)

    live = plugin_client.reset("test/long")
    live.step({"tool": "tick"})
    ran = subprocess.run(
        [sys.executable, "-c", PROGRAM, plugin_address, live.id],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    assert int(ran.stdout) > 36
    assert live.id in [each.id for each in plugin_client.activity(100).episodes]
