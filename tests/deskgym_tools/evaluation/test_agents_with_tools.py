"""The LLM agent and the random one in environments with tools."""

import json
import random
import re

import pytest

from deskgym_tools.agents.baselines import BASELINES
from deskgym_tools.agents.player import Transcript
from tests.evaluations import deskgym, episodes
from tests.mock_model import calls, calls_each, says

NOTE = ("setNote", '{"key": "why", "value": null}')


def target(request):
    return re.search(r"total to (\d+)", request["messages"][1]["content"])[1]


def roles(messages):
    return " ".join(message["role"] for message in messages[2:])


@pytest.fixture
def llm(plugin_address, mock, run):
    def llm(scenario, *flags):
        stack = ("--address", plugin_address, "--out", run, "--scenario", scenario)
        assert deskgym("eval", *stack, "--agent", "llm", "--base-url", mock.url, *flags).code == 0
        return episodes(run)[0]

    return llm


def test_every_call_of_a_reply_is_taken_in_order_and_a_plain_message_stops(llm, mock):
    def first(request):
        bad = [("<finish>", "{}"), ("add", "{"), ("add", '{"amount": "many"}')]
        return calls_each(("reset", ""), *bad, ("add", f'{{"amount": {target(request)}}}'), NOTE)

    mock.will(first, says("That is all."))
    episode = llm("test/kinds")
    assert (episode["score"], episode["end"], len(episode["refusals"])) == (1, "stopped", 3)
    assert [each["tool"] for each in episode["actions"]] == ["reset", "add", "setNote", "<finish>"]
    reply, *results = mock.requests[1]["messages"][2:]
    assert [r["tool_call_id"] for r in results] == [call["id"] for call in reply["tool_calls"]]
    assert [r["content"].startswith("Error") for r in results] == [0, 1, 1, 1, 0, 0]
    sent_back = [json.loads(call["function"]["arguments"]) for call in reply["tool_calls"]]
    assert sent_back[-1] == {"key": "why", "value": None}
    kept = Transcript(**episode["transcript"]).accepted(len(episode["actions"]))
    assert (roles(kept), len(kept[2]["tool_calls"])) == ("assistant tool tool tool assistant", 3)


def test_calls_after_the_end_are_not_taken(llm, mock):
    mock.will(calls_each(NOTE, ("submit", "{}"), ("reset", "{}")))
    episode = llm("test/kinds")
    assert (episode["end"], len(episode["actions"]), len(mock.requests)) == ("terminated", 2, 1)


def test_three_replies_of_bad_calls_end_the_episode(llm, mock):
    mock.will(calls("add", "{}", "{}"))
    episode = llm("test/kinds")
    assert (episode["end"], len(mock.requests)) == ("unparsed", 3)
    assert Transcript(**episode["transcript"]).accepted(1) == []


def test_a_plain_message_is_a_call_of_the_reply_tool(llm, mock):
    def greets(request):
        return says(f"<think>Hm.</think>Hello, {request['messages'][3]['content'].split()[0]}!")

    mock.will(calls("who", "{}"), greets)
    episode = llm("test/chat")
    assert (episode["score"], episode["actions"][1]["tool"]) == (1, "say")
    assert roles(mock.requests[2]["messages"]) == "assistant tool assistant user"


@pytest.mark.parametrize("reply_format", ["json", "schema"])
def test_calls_may_be_written_as_json(llm, mock, reply_format):
    def both(request):
        add = {"name": "add", "arguments": {"amount": int(target(request))}}
        return says(f'{json.dumps(add)}\n{{"name": "setNote", "arguments": {NOTE[1]}}}')

    mock.will(says("Let me see."), both, says('{"name": "(stop)", "arguments": {}}'))
    episode = llm("test/kinds", "--reply-format", reply_format)
    assert (episode["score"], episode["end"], len(episode["refusals"])) == (1, "stopped", 1)
    assert episode["transcript"]["repairs"] == {}
    assert roles(mock.requests[2]["messages"]) == "assistant user assistant user"


def test_repairs_can_be_turned_off(llm, mock):
    mock.will(calls("functions.submit", "{}"))
    episode = llm("test/kinds", "--no-repair")
    assert (episode["end"], episode["transcript"]["repairs"]) == ("unparsed", {})


def test_the_random_agents_calls_are_all_valid_and_reach_every_tool(plugin_client):
    rng, called = random.Random(0), set()
    for seed in range(10):
        with plugin_client.reset("test/kinds", seed) as episode:
            while not episode.done:
                action = BASELINES["random"](episode.observation, rng)
                episode.step(action)
                called.add(action.tool)
    assert called == {tool.name for tool in episode.observation.tools}
