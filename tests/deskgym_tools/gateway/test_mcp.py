"""The official MCP client, and OpenEnv's, against `/mcp`."""

import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from openenv.core.env_server.mcp_types import CallToolAction, ListToolsAction, WSMCPResponse
from openenv.core.mcp_client import MCPToolClient
from websockets.sync.client import connect

from agent_client import EpisodeNotFound
from tests.gateways import best_play
from tests.test_docs import ROOT, blocks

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


async def test_openenvs_tool_actions_are_steps(url, client):
    async with MCPToolClient(url) as env:
        started = await env.reset(scenario="classic/inbox-easy")
        listed = await env.step(ListToolsAction())
        refused = await env.step(CallToolAction(tool_name="handle_email", arguments={"type": "x"}))
        taken = await env.step(CallToolAction(tool_name="handle_email", arguments=REPLY))
        assert client.episode(started.metadata["episode_id"]).steps_taken == 1
    assert "email_id" in listed.observation.tools[1].input_schema["properties"]
    assert (refused.reward, refused.observation.error.error_type) == (None, "invalid_args")
    assert (taken.reward, taken.observation.error) == (0.5, None)
    assert "e1" in taken.observation.result["content"][0]["text"]


def test_mcp_messages_on_the_websocket_play_its_episode(url):
    with connect(url.replace("http", "ws") + "/ws") as socket:

        def ask(method, **params):
            request = {"jsonrpc": "2.0", "id": 7, "method": method, "params": params}
            socket.send(json.dumps({"type": "mcp", "data": request}))
            reply = json.loads(socket.recv())
            assert WSMCPResponse(**reply).data["id"] == 7
            return reply["data"]

        assert ask("tools/list")["result"]["tools"][1]["name"] == "handle_email"
        taken = ask("tools/call", name="handle_email", arguments=REPLY)
        assert taken["result"]["_meta"]["reward"] == 0.5
        assert ask("prompts/list")["error"]["code"] == -32601
        socket.send('{"type": "state"}')
        assert json.loads(socket.recv())["data"]["step_count"] == 1


@pytest.mark.parametrize(("query", "repairs"), [("", ["encoded_twice"]), ("&repair=false", None)])
def test_a_mangled_call_is_repaired_and_says_so_unless_told_not_to(http, client, query, repairs):
    params = {"name": "handle_email", "arguments": json.dumps(json.dumps(REPLY))}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    path = f"/mcp?episode_id={client.reset('classic/inbox-easy').id}{query}"
    result = http.post(path, json=request).json()["result"]
    assert (result["_meta"].get("repairs"), result["isError"]) == (repairs, not repairs)


@pytest.fixture
def python_with_mcp_2():
    if not (python := ROOT / ".venv-mcp2" / "bin" / "python").exists():
        pytest.skip("needs version 2 of the mcp package: run `make .venv-mcp2/.ready`")
    return python


def printed_by(python, *arguments):
    ended = subprocess.run([python, *arguments], capture_output=True, text=True, timeout=200)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


def test_the_manuals_example_runs_on_both_major_versions(url, python_with_mcp_2):
    (example,) = (block for block in blocks("http.md", "python") if "from mcp" in block)
    example = example.replace("http://127.0.0.1:8000", url)
    first, second = (printed_by(p, "-c", example) for p in (sys.executable, python_with_mcp_2))
    assert first == second
    assert "Inbox" in first


def test_version_2_of_the_client_plays_in_every_mode(url, python_with_mcp_2):
    played = printed_by(python_with_mcp_2, Path(__file__).with_name("mcp_2_agent.py"), url)
    assert json.loads(played) == {
        "auto": ["2025-11-25", 0.5],
        "auto, named": ["2026-07-28", 0.5],
        "pinned": ["2026-07-28", 0.5],
        "pinned, named": ["2026-07-28", 0.5],
    }
