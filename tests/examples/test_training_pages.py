"""The snippets that need no framework. The others are run by their framework's tests."""

import json
from contextlib import nullcontext

import pytest

import agent_client
from agent_client.rollouts import Rollout
from agent_client.tools import as_tool_call
from tests.mock_model import MockModel, calls, says
from tests.test_docs import blocks


@pytest.fixture(autouse=True)
def shared_stack(address, monkeypatch):
    for module in (agent_client, pytest.importorskip("agent_client.adapters.gymnasium._source")):
        monkeypatch.setattr(module, "local_stack", lambda **options: nullcontext(address))


def test_the_loop_earns_the_best_score_and_the_other_snippets_run(client, capsys):
    best = [as_tool_call(action) for action in client.solve("office/level-1", 7).actions]
    names = {}
    with MockModel() as model:
        model.will(*(calls(call.tool, json.dumps(call.arguments)) for call in best), says("Done."))
        for snippet in blocks("training.md", "python"):
            exec(snippet.replace("http://127.0.0.1:8000/v1", model.url), names)
    assert capsys.readouterr().out.startswith("1.0\n")
    with Rollout(client.reset("office/level-1"), reward=names["brisk"]) as rollout:
        assert rollout.finish().reward == -0.01


def test_gymnasiums_snippet_runs():
    names = {}
    exec(*blocks("gymnasium.md", "python"), names)
    assert len(names["rewards"]) == 64
