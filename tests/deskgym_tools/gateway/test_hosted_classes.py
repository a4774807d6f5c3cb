"""Pictures, other ranges of scores, early truncation and live classes, through each way in."""

import copy
import json
import os
import signal
from base64 import b64decode

import httpx
import jsonschema
import psutil
import pytest
from openenv.core.generic_client import GenericEnvClient

from agent_client import AsyncClient, Client, local_stack
from harness.processes import eventually
from tests.agent_client import galleries
from tests.agent_client.galleries import MAP, PHOTO
from tests.deskgym_tools.gateway.test_mcp import mcp_session
from tests.gateways import gateway_to


@pytest.fixture(scope="module")
def address():
    with local_stack(environments=galleries.__file__, keep_closed=3600) as address:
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


class Session:
    """An MCP session, opened and closed as by OpenEnv's client, which is told the score."""

    def __init__(self, http, scenario):
        self.http, self._path, self.id = http, f"/mcp?scenario={scenario}", None
        self.id = self._ask("openenv/session/create")["result"]["session_id"]

    def _ask(self, method, **params):
        params["session_id"] = self.id
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return self.http.post(self._path, json=request).json()

    def call(self, name, **arguments):
        reply = self._ask("tools/call", name=name, arguments=arguments)
        return reply.get("result") or reply["error"]

    def close(self):
        return self._ask("openenv/session/close")["result"]["score"]


def action(tool, **arguments):
    return {"tool": tool, "arguments": arguments}


def pictures(placed):
    return [(b64decode(each["data"], validate=True), each["media_type"]) for each in placed]


def strict_json(response):
    return json.loads(response.text, parse_constant=lambda name: pytest.fail(f"{name} is no JSON"))


def kill(pid):
    os.kill(int(pid), signal.SIGKILL)
    wait_until_gone(pid)


def wait_until_gone(pid):
    eventually(lambda: not psutil.pid_exists(int(pid)))


async def test_mcp_gives_pictures_as_image_content_in_their_places(url):
    async with mcp_session(url + "/mcp?scenario=gallery") as mcp:
        task, seen = await mcp.call_tool("observe"), await mcp.call_tool("look")
    assert [part.type for part in task.content] == ["text", "image", "text"]
    assert b64decode(task.content[1].data) == MAP.data
    text, photo = seen.content
    assert (text.text, b64decode(photo.data), photo.mimeType) == (
        *("On the wall:", PHOTO.data, "image/jpeg"),
    )


@pytest.mark.parametrize(
    ("base", "opening"), [("", "instruction_images"), ("/env/gallery", "images")]
)
def test_openenv_gives_pictures_beside_the_text(url, http, base, opening):
    with GenericEnvClient(url + base).sync() as env:
        started, seen = env.reset(scenario="gallery"), env.step(action("look"))
        called = env.step({"type": "call_tool", "tool_name": "look"})
    assert pictures(started.observation[opening]) == [(MAP.data, "image/png")]
    assert pictures(seen.observation["images"]) == [(PHOTO.data, "image/jpeg")]
    assert seen.observation["images"][0]["offset"] == len("On the wall:")
    assert called.observation["result"]["content"][1]["type"] == "image"
    schema = http.get(base + "/schema").json()["observation"]
    jsonschema.validate(seen.observation | {"done": False}, schema)

    http.post(base + "/reset", json={"scenario": "gallery"})
    stepped = http.post(base + "/step", json={"action": action("look")}).json()
    assert stepped["observation"]["images"] == seen.observation["images"]
    state = http.get(base + "/state").json()
    assert pictures(state["observation"]["images"])[-1] == (PHOTO.data, "image/jpeg")


@pytest.mark.parametrize(
    ("scenario", "ends"), [("album", [0, 1]), ("debts", [-10, 10]), ("abyss", [None, None])]
)
def test_a_range_of_scores_is_valid_json(url, http, scenario, ends):
    started = strict_json(http.post("/reset", json={"scenario": scenario}))
    assert started["metadata"]["score_range"] == ends
    state = strict_json(http.get("/state"))
    assert state["score_range"] == ends
    jsonschema.validate(state, http.get("/schema").json()["state"])
    with GenericEnvClient(url).sync() as env:
        assert env.reset(scenario=scenario).metadata["score_range"] == ends


@pytest.mark.parametrize(("scenario", "forfeit"), [("debts", -10), ("abyss", None)])
def test_a_crash_of_the_last_grade_never_beats_a_negative_score(http, client, scenario, forfeit):
    honest, spoilt = Session(http, scenario), Session(http, scenario)
    assert honest.call("earn", points=-4)["_meta"]["reward"] == -4
    spoilt.call("spoil")
    assert (honest.close(), spoilt.close()) == (-4, forfeit)
    assert client.played(spoilt.id).error.startswith("environment_failed")


def test_an_episode_may_be_cut_off_before_its_last_step(url, http):
    meta = Session(http, "debts").call("time_out")["_meta"]
    assert (meta["done"], meta["truncated"], meta["terminated"]) == (True, True, False)
    with GenericEnvClient(url).sync() as env:
        env.reset(scenario="debts")
        result = env.step(action("time_out"))
    assert (result.done, result.metadata["truncated"]) == (True, True)
    http.post("/reset", json={"scenario": "debts"})
    cut_off = {"action": action("time_out"), "index": 0}
    first, again = (http.post("/step", json=cut_off).json() for _ in range(2))
    assert (first["metadata"]["truncated"], again) == (True, first)
    assert http.post("/step", json={"action": action("earn", points=1)}).status_code == 409


async def test_no_process_outlives_its_mcp_session(url):
    async with mcp_session(url + "/mcp?scenario=outside") as mcp:
        pid = (await mcp.call_tool("pid")).content[0].text
        assert (await mcp.call_tool("pid")).content[0].text == pid
        assert psutil.pid_exists(int(pid))
    wait_until_gone(pid)


def test_none_outlives_the_next_reset_or_the_close_of_a_websocket(url):
    with GenericEnvClient(url).sync() as env:
        env.reset(scenario="outside")
        first = env.step(action("pid")).observation["message"]
        env.reset(scenario="outside")
        wait_until_gone(first)
        second = env.step(action("pid")).observation["message"]
    wait_until_gone(second)


def test_none_outlives_an_episode_that_is_finished_over_http(http):
    http.post("/reset", json={"scenario": "outside"})
    pid = http.post("/step", json={"action": action("pid")}).json()["observation"]["message"]
    assert http.post("/step", json={"action": {"type": "finish_episode"}}).json()["done"]
    wait_until_gone(pid)


def test_a_lost_episode_is_gone_and_has_no_score(url, http, client):
    http.post("/reset", json={"scenario": "outside"})
    kill(http.post("/step", json={"action": action("pid")}).json()["observation"]["message"])
    lost = http.post("/step", json={"action": action("pid")})
    assert (lost.status_code, lost.json()["reason"]) == (410, "episode_lost")
    assert http.get("/state").json()["step_count"] == 1

    for calls_again in (False, True):
        session = Session(http, "outside")
        kill(session.call("pid")["content"][0]["text"])
        if calls_again:
            assert session.call("pid")["data"]["reason"] == "episode_lost"
        assert session.close() is None
        assert client.played(session.id).error.startswith("episode_lost")


@pytest.mark.parametrize("calls_again", [False, True])
def test_one_that_the_agents_crash_has_cost_its_process_is_forfeited(http, client, calls_again):
    session = Session(http, "outside")
    session.call("earn", points=-2)
    assert session.call("crash")["isError"]
    if calls_again:
        assert session.call("pid")["_meta"]["crash"] == "environment_failed"
    assert session.close() == -10
    assert client.played(session.id).error.startswith("environment_failed")


def test_a_live_episode_that_can_be_replayed_goes_on_after_a_crash(http):
    session = Session(http, "replayed")
    session.call("earn", points=2), session.call("crash"), session.call("earn", points=3)
    assert session.close() == 5


def test_a_refused_fork_is_the_callers_mistake(http):
    episode_id = http.post("/reset", json={"scenario": "outside"}).json()["metadata"]["episode_id"]
    http.post("/step", json={"action": action("pid")})
    refused = http.post(f"/web/api/episodes/{episode_id}/forks", json={"at_step": 1})
    assert (refused.status_code, "fork" in refused.json()["detail"]) == (422, True), refused.text


@pytest.mark.parametrize("scenario", ["debts", "replayed"])
@pytest.mark.parametrize("points", [1, 2], ids=["the same call", "another call"])
def test_a_call_is_a_new_step_after_another_client_has_moved_on(http, client, scenario, points):
    session = Session(http, scenario)
    session.call("earn", points=1)
    client.episode(session.id).step(action("earn", points=points))
    assert session.call("earn", points=1)["_meta"]["score"] == 2 + points
    assert session.call("earn", points=1)["_meta"]["score"] == 3 + points


def test_two_gateways_take_turns_with_the_same_call(address, http):
    with gateway_to(address) as other_url, httpx.Client(base_url=other_url) as other_http:
        here = Session(http, "debts")
        there = copy.copy(here)
        there.http = other_http
        scores = [each.call("earn", points=1)["_meta"]["score"] for each in [here, there] * 3]
    assert scores == [1, 2, 3, 4, 5, 6]


def test_a_session_sees_what_another_client_did_and_that_it_closed(http, client):
    session = Session(http, "debts")
    session.call("earn", points=1)
    other = client.episode(session.id)
    other.step(action("spoil"))
    assert "Spoiled." in session.call("observe")["content"][0]["text"]
    other.close()
    assert session.call("observe")["data"]["reason"] == "episode_not_found"


def test_steps_in_a_row_need_no_read(http, monkeypatch):
    session, reads, read = Session(http, "debts"), [], AsyncClient.episode
    monkeypatch.setattr(AsyncClient, "episode", lambda *given: reads.append(given) or read(*given))
    assert [session.call("earn", points=1)["_meta"]["score"] for _ in range(4)] == [1, 2, 3, 4]
    assert reads == []
