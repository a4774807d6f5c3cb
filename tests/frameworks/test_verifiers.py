import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from verifiers.v1.cli.eval.runner import run_eval
from verifiers.v1.configs.cli.eval import EvalConfig

from tests.agent_client.galleries import MAP, PHOTO
from tests.frameworks.plays import (
    FIRST_EMAIL,
    REWARD,
    best_play,
    calling,
    kept_record,
    mangled_play,
    whole,
    with_and_without_repair,
)
from tests.mock_model import fails, pictures_in, says
from tests.test_docs import blocks

DONE = whole(says("Done."))


@pytest.fixture
def evaluate(model, plugin_address, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))

    async def evaluate(scenario, agent=None, **settings):
        task = {"address": plugin_address} | settings
        taskset = {"id": "deskgym-taskset", "scenarios": scenario, "seeds": 1, "task": task}
        config = EvalConfig(
            env={"taskset": taskset, "agent": agent or {}},
            client={"type": "eval", "base_url": model.url, "api_key_var": "NO_KEY"},
            model="m",
            push=False,
            rich=None,
            output_dir=tmp_path,
        )
        assert config.env.agent.runtime.type == "subprocess"
        (episode,) = await run_eval(config)
        return episode.traces[0]

    return evaluate


def test_the_manuals_command_finds_the_task_set_and_starts_a_stack(model, tmp_path, monkeypatch):
    (command,) = (each for each in blocks("trainers.md", "sh") if each.startswith("vf-eval"))
    words = shlex.split(command.replace("\\\n", "").replace("http://127.0.0.1:8000/v1", model.url))
    assert "--no-push" in words
    monkeypatch.setenv("HOME", str(tmp_path))
    model.will(DONE)
    subprocess.run(
        [Path(sys.executable).with_name("vf-eval"), *words[1:]], cwd=tmp_path, check=True
    )
    (traces,) = tmp_path.rglob("traces.jsonl")
    episodes = [json.loads(line) for line in traces.read_text().splitlines()]
    assert [each["traces"][0]["rewards"]["deskgym"]["score"] for each in episodes] == [0] * 20


@pytest.mark.parametrize("scenario", ["test/kinds", "gen/tasks-easy"])
async def test_the_best_play_is_one_trace_with_its_score(evaluate, model, plugin_client, scenario):
    live = plugin_client.activity().live_episodes
    answers, score = best_play(plugin_client, scenario, calling)
    model.will(*answers, DONE)
    trace = await evaluate(scenario, reward=REWARD, labels={"run": "exp7"})
    assert (trace.ok, trace.reward, trace.info["score"]) == (True, 10 * score + 1, score)
    assert len(trace.branches) == 1
    assert model.requests[1]["messages"][-1]["role"] == "tool"
    assert plugin_client.activity().live_episodes == live


async def test_an_outage_fails_the_trace_and_is_counted(evaluate, model):
    model.will(calling("ok"), calling("outage"))
    trace = await evaluate("test/faults", timeout=5)
    assert (trace.ok, trace.rewards, trace.metrics["outage"]) == (False, {}, 1)


async def test_a_crash_is_counted_and_the_episode_is_scored(evaluate, model):
    model.will(calling("fail"), calling("ok"), DONE)
    trace = await evaluate("test/faults")
    assert (trace.reward, trace.metrics["environment_failed"]) == (pytest.approx(1 / 3), 1)


@with_and_without_repair
async def test_a_mangled_call_is_repaired_and_counted_unless_that_is_off(
    evaluate, model, plugin_client, repair, score, repairs
):
    model.will(*mangled_play(plugin_client, calling))
    trace = await evaluate("test/kinds", repair=repair)
    assert (trace.reward, trace.metrics["repairs"]) == (score, repairs)


async def test_a_rollout_that_meets_a_limit_is_scored_as_it_stands(evaluate, model):
    model.will(calling("ok"))
    trace = await evaluate("test/faults", {"max_turns": 2})
    assert (trace.stop_condition, trace.reward) == ("max_turns", pytest.approx(2 / 3))


async def test_a_full_context_ends_the_episode_unless_nothing_ever_fitted(evaluate, model):
    full = fails(400, "This model's maximum context length is 9 tokens", "context_length_exceeded")
    model.will(calling("ok"), full)
    assert (await evaluate("test/faults")).reward == pytest.approx(1 / 3)
    assert not (await evaluate("test/faults")).ok


@pytest.mark.parametrize(
    "error", [fails(400, "Range of input length should be [1, 9]"), fails(400, "tool_use_failed")]
)
async def test_an_error_that_the_model_caused_does_not_escape_its_score(evaluate, model, error):
    model.will(calling("ok"), error)
    trace = await evaluate("test/faults")
    assert (trace.ok, trace.reward) == (True, pytest.approx(1 / 3))


async def test_a_rollout_whose_model_failed_is_kept_unscored_with_its_reasoning(evaluate, model):
    model.will(calling(*FIRST_EMAIL, reasoning_content="Hm."), fails(401))
    with kept_record() as (address, record):
        await evaluate("classic/inbox-easy", address=address)
    assert ("provider_error" in record["error"], record["reward"]) == (True, None)
    assert record["messages"][2]["reasoning_content"] == "Hm."


async def test_pictures_reach_the_model(evaluate, model, gallery_address):
    model.will(calling("look"), calling("earn", {"points": 1}), DONE)
    assert (await evaluate("gallery", address=gallery_address)).reward == 1
    assert pictures_in(model.requests[-1]) == [("user", MAP.data_url), ("user", PHOTO.data_url)]
