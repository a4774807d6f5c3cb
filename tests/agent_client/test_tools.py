import json
import subprocess
import sys

import jsonschema
import pytest

from agent_client import AsyncClient, EpisodeNotFound, InvalidRequest, TasksAction
from agent_client.families import BUILT_IN
from agent_client.tools import acall_tool, call_tool, tool_action, tool_definitions

REPLY = '{"type": "reply", "email_id": "e1"}'


@pytest.mark.parametrize("scenario", BUILT_IN)
def test_solves_actions_fit_the_schema_and_reach_the_optimum_as_tool_calls(client, scenario):
    best = client.solve(scenario, seed=3)
    with client.reset(scenario, seed=3) as episode:
        (tool,) = tool_definitions(episode)
        assert [tool] == tool_definitions(scenario) == tool_definitions(episode.family)
        for action in best.actions:
            arguments = action.model_dump(exclude_none=True)
            jsonschema.validate(arguments, tool["function"]["parameters"])
            result = call_tool(episode, tool["function"]["name"], json.dumps(arguments))
            assert result.action == action
        assert result.step.score == best.score


@pytest.mark.parametrize("family", ["inbox", "tasks", "life"])
def test_definitions_are_plain_and_describe_every_field(family):
    (tool,) = tool_definitions(family)
    parameters = tool["function"]["parameters"]
    jsonschema.Draft202012Validator.check_schema(parameters)
    assert not any(word in json.dumps(tool) for word in ("$ref", "anyOf", "maxLength"))
    assert all(
        field["type"] and field["description"] for field in parameters["properties"].values()
    )


def test_a_name_that_tells_no_family_says_what_to_pass():
    with pytest.raises(InvalidRequest, match=r"client\.scenarios\(\)"):
        tool_definitions("acme/monday")


def test_a_result_holds_only_what_changed(client):
    with client.reset("classic/inbox-easy") as episode:
        first = episode.observation
        result = call_tool(episode, "handle_email", REPLY)
    assert "Handled: e1 (reply)" in result.text
    assert first.inbox[1].subject not in result.text
    assert result.step.feedback not in result.text


@pytest.mark.parametrize(
    ("name", "arguments", "told"),
    [
        ("reset", {}, "unknown tool 'reset': use handle_email"),
        ("fork", {}, "unknown tool 'fork'"),
        ("handle_email", '{"type": "reply"', "not valid JSON"),
        ("handle_email", "[" * 5000, "not valid JSON"),
        ("handle_email", '{"type": "reply", "email_id": "\ud800"}', "not valid JSON"),
        ("handle_email", "[1]", "use an object with type, email_id"),
        ("handle_email", "", "email_id"),
        ("handle_email", {"type": "forward", "email_id": "e1"}, "reply, schedule, delegate or"),
        ("handle_email", {"type": "reply", "email_id": "e1", "to": "x"}, "unknown field 'to'"),
        ("handle_email", {"type": "reply", "email_id": "e" * 501}, "500"),
    ],
    ids=range(10),
)
def test_a_models_mistake_is_explained_and_uses_no_step(client, name, arguments, told):
    with client.reset("classic/inbox-easy") as episode:
        result = call_tool(episode, name, arguments)
        assert told in result.text
        assert result.step is None
        assert client.episode(episode.id).steps_taken == 0


def test_a_null_counts_as_left_out():
    arguments = '{"command": " ADD ", "title": "Pay rent", "priority": null}'
    assert tool_action("tasks", "use_task_list", arguments) == TasksAction(
        command="add", title="Pay rent"
    )


def test_a_call_after_the_end_is_told_to_stop(client):
    with client.reset("classic/life-crisis") as episode:
        call_tool(episode, "respond", {"content": "Hello."})
        result = call_tool(episode, "respond", {"content": "Hello again."})
    assert result.step is None
    assert "the episode is over" in result.text
    assert episode.id not in result.text


def test_an_error_that_is_not_the_models_is_raised(client):
    episode = client.reset("classic/inbox-easy")
    episode.close()
    with pytest.raises(EpisodeNotFound):
        call_tool(episode, "handle_email", REPLY)


async def test_async_episodes_give_the_same_results(address, client):
    async with AsyncClient(address) as other:
        episode, twin = await other.reset("classic/inbox-easy"), client.reset("classic/inbox-easy")
        for arguments in ("{", REPLY):
            result = await acall_tool(episode, "handle_email", arguments)
            assert result == call_tool(twin, "handle_email", arguments)


def test_tools_and_the_trl_adapter_load_no_extra():
    code = "import sys, agent_client.tools, agent_client.adapters.trl; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "gymnasium", "ray", "torch", "trl", "datasets", "openai"} & set(loaded)
