"""Environments with tools of their own, through OpenEnv and MCP."""

import json

import httpx
import jsonschema
import pytest
from openenv.core.generic_client import GenericEnvClient
from openenv.core.mcp_client import MCPToolClient

from agent_client import Client, EpisodeNotFound, local_stack
from harness.environments import ENVIRONMENTS, REFUNDS
from harness.processes import eventually
from tests.deskgym_tools.gateway.test_mcp import mcp_session
from tests.gateways import best_play, gateway_to

FINISH = {"type": "finish_episode"}


@pytest.fixture(scope="module")
def address():
    with local_stack(environments=ENVIRONMENTS, keep_closed=3600) as address:
        yield address


@pytest.fixture(scope="module")
def client(address):
    with Client(address) as client:
        yield client


@pytest.fixture(scope="module")
def url(address):
    with gateway_to(address) as url:
        yield url


@pytest.fixture
def http(url):
    with httpx.Client(base_url=url, timeout=60) as http:
        yield http


@pytest.mark.parametrize("base", ["", "/env/test/kinds"])
def test_openenv_gives_the_rewards_of_grpc_and_keeps_to_its_schemas(url, http, client, base):
    actions, expected = best_play(client, "test/kinds", seed=1)
    schema = http.get(base + "/schema").json()
    with GenericEnvClient(url + base).sync() as env:
        started = env.reset(scenario="test/kinds", seed=1)
        results = [env.step(action) for action in actions]
    assert "setNote" in [tool["name"] for tool in started.metadata["tools"]]
    assert [result.reward for result in results] == [step.reward for step in expected]
    assert results[-1].metadata["success"] is True
    assert {"why": None} in (
        json.loads(v) for v in results[1].observation.values() if "why" in str(v)
    )
    for action, result in zip(actions, results, strict=True):
        jsonschema.validate(action, schema["action"])
        jsonschema.validate(result.observation | {"done": result.done}, schema["observation"])


def test_one_scenarios_schema_tells_a_wrong_call(http):
    fits = jsonschema.Draft202012Validator(http.get("/env/test/kinds/schema").json()["action"])
    assert fits.is_valid({"tool": "draw", "arguments": {"points": [{"x": 1, "y": 2}]}})
    assert not fits.is_valid({"tool": "draw", "arguments": {"points": [{"x": 1}]}})
    assert not fits.is_valid({"tool": "look_up", "arguments": {}})


async def test_mcp_offers_every_tool_under_its_own_name(url):
    async with mcp_session(f"{url}/mcp?scenario=test/kinds") as session:
        names = [tool.name for tool in (await session.list_tools()).tools]
        task = await session.call_tool("observe_task")
        results = [
            await session.call_tool("add", {"amount": 5}),
            await session.call_tool("observe"),
            await session.call_tool("reset"),
            await session.call_tool("setNote", {"key": "k", "value": None}),
            await session.call_tool("add", {"amount": -9}),
            await session.call_tool("<finish>"),
        ]
    assert names[0] == "observe_task"
    assert {"observe", "reset", "setNote"} < set(names)
    assert task.content[0].text.startswith("Bring the total")
    assert results[1].content[0].text == "The total is 5."
    assert json.loads(results[3].content[0].text) == {"k": None}
    assert [result.isError for result in results] == [False] * 4 + [True] * 2
    assert ["reward" in result.meta for result in results] == [True] * 5 + [False]


def last_step(client, episode_id):
    def is_closed():
        try:
            client.episode(episode_id)
        except EpisodeNotFound:
            return True

    eventually(is_closed)
    history = client.played(episode_id).history
    return history.actions[-1].is_finish, history.steps[-1].score


async def test_the_end_of_an_mcp_session_gives_the_last_grade(url, client):
    async with mcp_session(f"{url}/mcp?scenario=test/chat") as session:
        name = (await session.call_tool("who")).content[0].text
        said = await session.call_tool("say", {"text": name})
    assert said.meta["score"] == 0
    assert last_step(client, said.meta["episode_id"]) == (True, 1)


async def test_the_end_of_openenvs_tool_client_gives_the_last_grade(url, client):
    async with MCPToolClient(url + "/env/test/chat") as env:
        started = await env.reset()
        name = (await env.call_tool("who"))["content"][0]["text"]
        await env.call_tool("say", text=name)
    assert "on the line" in started.observation.text
    assert last_step(client, started.metadata["episode_id"]) == (True, 1)


def test_a_harness_finishes_an_episode_and_no_tool_call_does(http):
    http.post("/reset", json={"scenario": "test/chat"})
    name = http.post("/step", json={"action": {"tool": "who"}}).json()["observation"]["message"]
    http.post("/step", json={"action": {"tool": "say", "arguments": {"text": name}}})
    assert http.post("/step", json={"action": {"tool": "<finish>"}}).status_code == 422
    finished, repeated, after = (
        http.post("/step", json={"action": FINISH, "index": index}).json() for index in (2, 2, 3)
    )
    assert (finished["reward"], finished["done"]) == (1, True)
    assert repeated == finished
    assert (after["reward"], after["metadata"]["score"]) == (None, 1)


async def test_an_environments_failure_is_an_error_and_the_episode_goes_on(url, http):
    episode_id = http.post("/env/test/faults/reset").json()["metadata"]["episode_id"]
    failed = http.post("/env/test/faults/step", json={"action": {"tool": "fail"}})
    assert (failed.status_code, failed.json()["reason"]) == (424, "environment_failed")
    assert "hidden-answer" not in failed.text
    async with mcp_session(f"{url}/mcp?episode_id={episode_id}") as session:
        told = await session.call_tool("fail")
        assert (told.isError, told.meta["crash"]) == (True, "environment_failed")
        assert "hidden-answer" not in told.model_dump_json()
        assert (await session.call_tool("ok")).content[0].text == "1"


def test_a_websocket_that_closes_after_an_outage_leaves_its_episode_unscored(address, client):
    with gateway_to(address, timeout=2) as url, GenericEnvClient(url).sync() as env:
        episode_id = env.reset(scenario="test/faults").metadata["episode_id"]
        with pytest.raises(RuntimeError, match="EXECUTION_ERROR"):
            env.step({"tool": "outage"})
        env.reset(scenario="test/faults")  # It ends the episode before.
    played = client.played(episode_id)
    assert (bool(played.error), played.history.steps) == (True, [])


UNGRADABLE = """
class Ungradable(Refunds):
    name = "x/ungradable"
    def grade(self):
        return 1 / self.state.refunded
"""


def test_a_session_whose_last_grade_crashes_gets_the_lowest_score(tmp_path):
    (file := tmp_path / "ungradable.py").write_text(REFUNDS.read_text() + UNGRADABLE)
    with local_stack(environments=str(file)) as address, gateway_to(address) as url:

        def rpc(method, **params):
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            answer = httpx.post(f"{url}/mcp?scenario=x/ungradable", json=request, timeout=60)
            return answer.json()["result"]

        session = rpc("openenv/session/create")["session_id"]
        assert rpc("openenv/session/close", session_id=session)["score"] == 0
