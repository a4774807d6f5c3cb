"""The official MCP client, and OpenEnv's, against `/mcp`."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from openenv.core.mcp_client import MCPToolClient

from agent_client import EpisodeNotFound
from tests.gateways import best_play

REPLY = {"type": "reply", "email_id": "e1"}


@asynccontextmanager
async def mcp_session(url):
    async with (
        streamable_http_client(url) as (read, write, _),
        ClientSession(read, write) as session,
    ):
        await session.initialize()
        yield session


@pytest.mark.parametrize("scenario", ["gen/inbox-medium", "gen/tasks-medium", "gen/life-week"])
async def test_the_official_client_gets_the_rewards_of_grpc(url, client, scenario):
    actions, expected = best_play(client, scenario, seed=3)
    async with mcp_session(f"{url}/mcp?scenario={scenario}&seed=3") as session:
        observe, act = (await session.list_tools()).tools
        seen = await session.call_tool(observe.name)
        results = [await session.call_tool(act.name, action) for action in actions]
    assert seen.content[0].text == client.reset(scenario, 3).observation.to_text()
    assert [result.meta["reward"] for result in results] == [step.reward for step in expected]
    with pytest.raises(EpisodeNotFound):
        client.episode(seen.meta["episode_id"])


async def test_a_model_can_neither_reset_nor_fork_and_its_mistakes_use_no_step(url, client):
    episode = client.reset("classic/inbox-easy")
    async with mcp_session(f"{url}/mcp?episode_id={episode.id}") as session:
        tools = (await session.list_tools()).tools
        assert [tool.name for tool in tools] == ["observe", "handle_email"]
        for name, arguments in [("reset", {}), ("fork", {}), ("handle_email", {"type": "zap"})]:
            assert (await session.call_tool(name, arguments)).isError
        assert not (await session.call_tool("handle_email", REPLY)).isError
    assert len(episode.history().steps) == 1


async def test_tool_calls_sent_together_each_take_a_step(url, client):
    episode = client.reset("classic/tasks-hard")
    async with mcp_session(f"{url}/mcp?episode_id={episode.id}") as session:
        adds = [{"command": "add", "title": title} for title in "aabcde"]
        await asyncio.gather(*(session.call_tool("use_task_list", add) for add in adds))
    assert sorted(action.title for action in episode.history().actions) == list("aabcde")


async def test_openenvs_tool_client_plays_the_episode_that_it_reset(url):
    async with MCPToolClient(url) as env:
        await env.reset(scenario="classic/tasks-easy")
        assert [tool.name for tool in await env.list_tools()] == ["observe", "use_task_list"]
        await env.call_tool("use_task_list", command="add", title="Milk")
        result = await env.step(_Add())
    assert result.metadata["score"] == pytest.approx(0.8)


class _Add:
    def model_dump(self):
        return {"command": "add", "title": "Eggs"}


@pytest.mark.parametrize(
    ("body", "query", "code"),
    [
        ("{", "", -32700),
        ("{}", "", -32600),
        ('{"jsonrpc": "2.0", "id": 1, "method": "server/discover"}', "", -32601),
        ('{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}', "", -32602),
        ('{"jsonrpc": "2.0", "id": 1, "method": "initialize"}', "?seed=x", -32602),
        ('{"jsonrpc": "2.0", "id": 1, "method": "initialize"}', "?scenario=x", -32000),
    ],
)
def test_a_bad_request_gets_a_json_rpc_error(http, body, query, code):
    assert http.post("/mcp" + query, content=body).json()["error"]["code"] == code


def test_a_session_that_is_gone_is_not_found(http):
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    assert http.post("/mcp", json=request, headers={"Mcp-Session-Id": "gone"}).status_code == 404
