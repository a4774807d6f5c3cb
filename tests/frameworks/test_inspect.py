import math
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from inspect_ai import eval as inspect_eval
from inspect_ai.log import list_eval_logs, read_eval_log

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
from tests.mock_model import STALL, fails, pictures_in, says
from tests.test_docs import blocks


@pytest.fixture
def evaluate(model, plugin_address, tmp_path):
    def evaluate(scenario, limits=None, **arguments):
        (log,) = inspect_eval(
            "deskgym/play",
            "openai-api/mock/m",
            model_base_url=model.url,
            model_args={"api_key": "none"},
            task_args={"scenarios": scenario, "seeds": 1, "address": plugin_address} | arguments,
            log_dir=str(tmp_path),
            display="none",
            max_samples=1,
            max_retries=0,
            **limits or {},
        )
        return log

    return evaluate


def rewards(log):
    assert log.status == "success", log.error
    return [sample.scores["reward"].value for sample in log.samples]


def means(log):
    return {score.name: score.metrics["mean"].value for score in log.results.scores}


def test_the_manuals_command_finds_the_task_and_starts_a_stack(model, tmp_path):
    (command,) = (each for each in blocks("trainers.md", "sh") if each.startswith("inspect eval"))
    words = shlex.split(command.replace("\\\n", "").replace("http://127.0.0.1:8000/v1", model.url))
    model.will(whole(says("Done.")))
    subprocess.run(
        [Path(sys.executable).with_name("inspect"), *words[1:]],
        cwd=tmp_path,
        env=os.environ | {"LOCAL_API_KEY": "none"},
        check=True,
    )
    (log,) = list_eval_logs(str(tmp_path / "logs"))
    assert rewards(read_eval_log(log)) == [0] * 20


@pytest.mark.parametrize("scenario", ["test/kinds", "gen/tasks-easy"])
def test_the_best_play_gets_its_score(evaluate, model, plugin_client, scenario):
    answers, score = best_play(plugin_client, scenario, calling, "test")
    model.will(*answers, whole(says("Done.")))
    assert rewards(evaluate(scenario, reward=REWARD, labels={"run": "exp7"})) == [10 * score + 1]
    assert model.requests[1]["messages"][-1]["role"] == "tool"


@with_and_without_repair
def test_a_mangled_call_is_repaired_and_counted_unless_that_is_off(
    evaluate, model, plugin_client, repair, score, repairs
):
    model.will(*mangled_play(plugin_client, calling, "test"))
    found = means(evaluate("test/kinds", repair=repair))
    assert (found["reward"], found["repairs"]) == (score, repairs)


def test_the_model_sees_whole_schemas_and_a_broken_call_is_not_taken(evaluate, model):
    model.will(calling("submit", '{"a": '), whole(says("Done.")))
    log = evaluate("test/kinds")
    tools = {each["function"]["name"]: each["function"] for each in model.requests[0]["tools"]}
    assert tools["draw"]["parameters"]["properties"]["points"]["items"]["required"] == ["x", "y"]
    assert "No step was used" in model.requests[1]["messages"][-1]["content"]
    assert means(log)["refusals"] == 1


def test_an_outage_is_left_out_of_the_mean_and_counted(evaluate, model):
    model.will(calling("ok"), calling("outage"), *[calling("ok")] * 3, whole(says("Done.")))
    log = evaluate("test/faults", seeds=2, timeout=5)
    assert [math.isnan(reward) for reward in rewards(log)] == [True, False]
    assert (means(log)["reward"], means(log)["outage"]) == (1, 0.5)


def test_a_crash_is_counted_and_the_episode_is_scored(evaluate, model):
    model.will(calling("fail"), calling("ok"), whole(says("Done.")))
    found = means(evaluate("test/faults"))
    assert (found["reward"], found["environment_failed"]) == (pytest.approx(1 / 3), 1)


def test_a_sample_that_runs_out_of_time_is_scored_as_it_stands(evaluate, model):
    model.will(calling("ok"), STALL)
    assert rewards(evaluate("test/faults", {"time_limit": 8})) == [pytest.approx(1 / 3)]


def test_a_sample_that_meets_a_limit_is_scored_as_it_stands_and_closed(
    evaluate, model, plugin_client
):
    live = plugin_client.activity().live_episodes
    model.will(calling("ok"))
    assert rewards(evaluate("test/faults", {"message_limit": 4})) == [pytest.approx(1 / 3)]
    assert plugin_client.activity().live_episodes == live


def test_a_full_context_ends_the_episode_unless_nothing_ever_fitted(evaluate, model):
    full = fails(400, "This model's maximum context length is 9 tokens", "context_length_exceeded")
    model.will(calling("ok"), full)
    assert rewards(evaluate("test/faults")) == [pytest.approx(1 / 3)]
    assert "does not fit" in evaluate("test/faults").error.message


def test_a_sample_whose_model_failed_is_kept_unscored_with_its_reasoning(evaluate, model):
    model.will(calling(*FIRST_EMAIL, reasoning_content="Hm."), fails(401))
    with kept_record() as (address, record):
        assert evaluate("classic/inbox-easy", address=address).status == "error"
    assert (record["error"].partition(":")[0], record["reward"]) == ("agent_error", None)
    assert record["messages"][2]["reasoning"] == "Hm."


@pytest.mark.parametrize("error", [fails(400, "Prompt too long"), fails(400, "tool_use_failed")])
def test_an_error_that_the_model_caused_does_not_escape_its_score(evaluate, model, error):
    model.will(calling("ok"), error)
    assert rewards(evaluate("test/faults")) == [pytest.approx(1 / 3)]


def test_pictures_reach_the_model(evaluate, model, gallery_address):
    model.will(calling("look"), calling("earn", {"points": 1}), whole(says("Done.")))
    assert rewards(evaluate("gallery", address=gallery_address)) == [1]
    assert pictures_in(model.requests[-1]) == [("user", MAP.data_url), ("user", PHOTO.data_url)]
