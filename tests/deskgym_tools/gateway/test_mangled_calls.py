"""Calls as model servers mangle them, through the official MCP client and OpenEnv's."""

import pytest
from openenv.core.generic_client import GenericEnvClient

from agent_client.tools import as_tool_call
from tests.deskgym_tools.gateway.test_mcp import mcp_session

NAME = "use_task_list<|channel|>commentary"


@pytest.fixture
def spelled_out(client):
    """The arguments of the best play, with "not given" written in the fields that it leaves out."""
    calls = map(as_tool_call, client.solve("gen/tasks-hard", 0).actions)
    return [{"priority": "", "deadline": "None"} | call.arguments for call in calls]


async def test_the_best_play_scores_in_full_and_each_result_names_its_repairs(url, spelled_out):
    async with mcp_session(f"{url}/mcp?scenario=gen/tasks-hard&seed=0") as session:
        results = [await session.call_tool(NAME, arguments) for arguments in spelled_out]
    assert results[-1].meta["score"] == 1
    for result, arguments in zip(results, spelled_out, strict=True):
        blanks = sum(value in ("", "None") for value in arguments.values())
        assert result.meta["repairs"] == ["tool_name", *["not_given"] * blanks]


async def test_a_session_with_repairs_off_takes_calls_as_they_come(url, client):
    episode, add = client.reset("gen/tasks-hard"), {"command": "add", "title": "Milk"}
    async with mcp_session(f"{url}/mcp?episode_id={episode.id}&repair=false") as session:
        assert (await session.call_tool(NAME, add)).isError
        assert (await session.call_tool("use_task_list", add | {"priority": ""})).isError
        taken = await session.call_tool("use_task_list", add | {"deadline": "None"})
    assert "repairs" not in taken.meta
    assert [action.deadline for action in episode.history().actions] == ["None"]


@pytest.mark.parametrize("repair", [True, False])
async def test_an_openenv_tool_action_is_repaired_unless_it_says_not_to(url, repair):
    arguments = {"command": "add", "title": "Milk"}
    call = {"type": "call_tool", "tool_name": NAME, "arguments": arguments, "repair": repair}
    async with GenericEnvClient(url) as env:
        await env.reset(scenario="classic/tasks-easy")
        result = await env.step(call)
    assert (result.reward is not None) == repair
    assert result.metadata.get("repairs") == (["tool_name"] if repair else None)
