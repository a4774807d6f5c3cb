"""OpenEnv's own clients and validator, against the root."""

import asyncio
import json

import jsonschema
import pytest
from openenv.cli.__main__ import app as openenv_cli
from openenv.core.generic_client import GenericEnvClient
from typer.testing import CliRunner
from websockets.sync.client import connect

from agent_client import EpisodeNotFound, InboxAction
from agent_client.tools import call_tool
from tests.gateways import best_play
from tests.test_docs import blocks

REPLY = {"type": "reply", "email_id": "e1"}


async def test_the_async_client_gets_the_rewards_of_grpc_in_every_scenario(url, client):
    async def play(scenario):
        actions, expected = best_play(client, scenario, seed=5)
        async with GenericEnvClient(url) as env:
            await env.reset(scenario=scenario, seed=5)
            results = [await env.step(action) for action in actions]
            state = await env.state()
        for result, step in zip(results, expected, strict=True):
            assert (result.reward, result.done) == (step.reward, step.done)
            assert result.metadata["components"] == step.components
            seen = type(step.observation)(**result.observation, done=result.done)
            assert seen == step.observation
        assert state["rewards"] == [step.reward for step in expected]
        assert state["score"] == expected[-1].score

    scenarios = [scenario.name for scenario in client.scenarios() if scenario.family != "tools"]
    assert len(scenarios) == 18
    await asyncio.gather(*map(play, scenarios))


def test_the_sync_client_plays_the_default_scenario(url):
    with GenericEnvClient(url).sync() as env:
        assert env.state() == {"episode_id": None, "step_count": 0}
        assert env.reset().metadata["scenario"] == "classic/inbox-easy"
        moves = [("reply", "e1"), ("reply", "e2"), ("delegate", "e3")]
        results = [env.step({"type": t, "email_id": e, "metadata": {}}) for t, e in moves]
    assert [result.reward for result in results] == pytest.approx([0.50, 0.41, 0.26])
    assert results[-1].done


def test_the_manuals_examples_run(url, capsys):
    for example in blocks("http.md", "python"):
        if "GenericEnvClient" in example:
            exec(example.replace("http://127.0.0.1:8000", url), {})
    assert capsys.readouterr().out.startswith("0.5 False")


def test_a_mistake_raises_with_its_cause_and_the_connection_goes_on(url):
    with GenericEnvClient(url).sync() as env:
        with pytest.raises(RuntimeError, match="send a reset first"):
            env.step(REPLY)
        env.reset(scenario="classic/inbox-easy")
        with pytest.raises(RuntimeError, match="classic/inbox-hard"):
            env.reset(scenario="classic/inbox-hrad")
        with pytest.raises(RuntimeError, match="unknown field 'senario': use scenario"):
            env.reset(senario="gen/inbox-hard")
        with pytest.raises(RuntimeError, match=r"'forward'.*VALIDATION_ERROR"):
            env.step({"type": "forward", "email_id": "e1"})
        assert env.step(REPLY).observation["step"] == 1


def test_a_reset_with_no_seed_gives_a_new_instance_and_names_its_seed(url):
    with GenericEnvClient(url).sync() as env:
        first, second = (env.reset(scenario="gen/inbox-easy") for _ in range(2))
        again = env.reset(scenario="gen/inbox-easy", seed=first.metadata["seed"])
    assert second.observation["inbox"] != first.observation["inbox"] == again.observation["inbox"]


def test_a_connection_closes_its_episodes_but_not_one_that_the_caller_named(url, client):
    with GenericEnvClient(url).sync() as env:
        replaced = env.reset().metadata["episode_id"]
        env.reset(episode_id="kept-by-name")
        env.reset()
    with pytest.raises(EpisodeNotFound):
        client.episode(replaced)
    assert client.episode("kept-by-name").steps_taken == 0


def test_an_episode_outlives_a_cut_connection(url, http):
    with connect(url.replace("http", "ws") + "/ws") as socket:
        socket.send('{"type": "reset"}')
        episode_id = json.loads(socket.recv())["data"]["metadata"]["episode_id"]
    assert http.post("/step", json={"episode_id": episode_id, "action": REPLY}).json()["reward"]


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("{", "INVALID_JSON"),
        ("[" * 100_000, "INVALID_JSON"),
        (b"\xff", "INVALID_JSON"),
        ('{"type": "step", "data": {"email_id": "\\ud800"}}', "INVALID_JSON"),
        ("[]", "VALIDATION_ERROR"),
        ('{"type": "reset", "data": {"seed": NaN}}', "VALIDATION_ERROR"),
        ('{"type": "reset", "data": {"seed": -1}}', "VALIDATION_ERROR"),
        ('{"type": "dance"}', "UNKNOWN_TYPE"),
    ],
    ids=lambda value: repr(value[:40]),
)
def test_a_bad_message_gets_an_error_message(url, message, code):
    with connect(url.replace("http", "ws") + "/ws") as socket:
        socket.send(message)
        assert json.loads(socket.recv())["data"]["code"] == code
        socket.send('{"type": "state"}')
        assert json.loads(socket.recv())["type"] == "state"


@pytest.mark.parametrize("scenario", ["gen/inbox-hard", "gen/tasks-hard", "gen/life-week"])
def test_plain_http_plays_and_keeps_to_the_published_schemas(http, client, scenario):
    schema = http.get("/schema").json()
    actions, expected = best_play(client, scenario, seed=2)
    http.post("/reset", json={"scenario": scenario, "seed": 2})
    for action, step in zip(actions, expected, strict=True):
        result = http.post("/step", json={"action": action}).json()
        assert result["reward"] == step.reward
        jsonschema.validate(action, schema["action"])
        jsonschema.validate(result["observation"] | {"done": result["done"]}, schema["observation"])
    jsonschema.validate(http.get("/state").json(), schema["state"])


def test_a_step_with_its_index_is_safe_to_send_again(http):
    http.post("/reset")
    first, again = (http.post("/step", json={"action": REPLY, "index": 0}) for _ in range(2))
    assert first.json() == again.json()
    for index in (0, 2):
        other = http.post("/step", json={"action": REPLY | {"email_id": "e2"}, "index": index})
        assert (other.status_code, other.json()["reason"]) == (409, "step_conflict")
    assert http.get("/state").json()["step_count"] == 1


@pytest.mark.parametrize("base", ["", "/env/gen/inbox-hard"])
def test_any_earlier_step_is_answered_as_it_was_then(http, client, base):
    actions, _ = best_play(client, "gen/inbox-hard")
    http.post(base + "/reset", json={"scenario": "gen/inbox-hard", "seed": 0})
    first, again = (
        [
            http.post(base + "/step", json={"action": a, "index": n}).json()
            for n, a in enumerate(actions)
        ]
        for _ in range(2)
    )
    assert first == again


def test_one_scenarios_url_shows_what_the_tool_route_shows_and_no_reward(url, http, client):
    base = url + "/env/gen/inbox-hard"
    actions, expected = best_play(client, "gen/inbox-hard", seed=4)
    with GenericEnvClient(base).sync() as env, client.reset("gen/inbox-hard", 4) as episode:
        assert env.reset(seed=4).observation == {"text": episode.observation.to_text()}
        for action, step in zip(actions, expected, strict=True):
            result = env.step(action)
            assert result.observation == {"text": call_tool(episode, "handle_email", action).text}
            assert (result.reward, result.metadata["score"]) == (step.reward, step.score)
        assert env.state()["observation"] == {"text": episode.observation.to_text()}
        with pytest.raises(RuntimeError, match="this URL plays gen/inbox-hard"):
            env.reset(scenario="gen/inbox-easy")
    schema = http.get(base + "/schema").json()
    assert schema["action"]["properties"].keys() == InboxAction.model_fields.keys()
    assert "reward" not in json.dumps([schema["action"], schema["observation"]])
    assert "did you mean gen/inbox-hard" in http.get("/env/gen/inbox-hrad/schema").text


def test_a_reset_never_passes_a_played_episode_off_as_new(http):
    http.post("/reset", json={"episode_id": "played", "seed": 0})
    http.post("/step", json={"action": REPLY, "episode_id": "played"})
    again = http.post("/reset", json={"episode_id": "played", "seed": 0})
    assert (again.status_code, again.json()["reason"]) == (409, "episode_exists")


def test_before_a_reset_there_is_no_state_and_no_step(http):
    newcomer = {"Cookie": "deskgym_caller=never-reset"}
    assert http.get("/state", headers=newcomer).json()["episode_id"] is None
    refused = http.post("/step", json={"action": REPLY}, headers=newcomer)
    assert refused.status_code == 404
    assert "call /reset" in refused.json()["detail"]


@pytest.mark.parametrize("base", ["", "/tasks", "/env/gen/inbox-easy"])
def test_openenv_validate_passes(url, base):
    result = CliRunner().invoke(openenv_cli, ["validate", "--url", url + base, "--timeout", "60"])
    assert result.exit_code == 0, result.output
    assert "openenv-http/1.x" in result.output
