"""SkyRL's own generator and dataset. Its engine, which needs a GPU, is the loopback model."""

import asyncio
import gc
import json
import typing
from contextlib import nullcontext
from unittest.mock import patch

import pytest
import skyrl_gym
import typing_extensions
from datasets import Dataset
from transformers import AutoTokenizer

import agent_client
from agent_client import SetupError, Unavailable
from agent_client.adapters.skyrl import dataset_rows, register
from tests.frameworks.plays import (
    FIRST_EMAIL,
    REWARD,
    best_play,
    generated,
    kept_record,
    mangled_play,
    with_and_without_repair,
    writing,
)
from tests.mock_model import fails, says
from tests.test_docs import blocks

# SkyRL asks for Python 3.12. This is all that its generator lacks in 3.11.
with patch.object(typing, "TypedDict", typing_extensions.TypedDict):
    from skyrl.train.config import GeneratorConfig, SkyRLGymConfig, SkyRLTrainConfig
    from skyrl.train.dataset import PromptDataset
    from skyrl.train.generators.base import TrajectoryID
    from skyrl.train.generators.skyrl_gym_generator import SkyRLGymGenerator


class Engine:
    def __init__(self, model, tokenizer):
        self.model, self.tokenizer = model, tokenizer

    async def generate(self, request, model=None):
        text, ids = await generated(self.model, self.tokenizer, request["prompt_token_ids"][0])
        return {"responses": [text], "response_ids": [ids], "stop_reasons": ["stop"]}

    async def finish_session(self, session):
        pass


@pytest.fixture
def generate(model, tokenizer_folder):
    tokenizer = AutoTokenizer.from_pretrained(tokenizer_folder)

    async def generate(file, **options):
        prompt, env_class, extras, _ = PromptDataset(str(file), tokenizer, 512, num_workers=1)[0]
        config = GeneratorConfig(**{"max_turns": 20, "max_input_length": 8000} | options)
        config.sampling_params.logprobs = None
        generator = SkyRLGymGenerator(config, SkyRLGymConfig(), Engine(model, tokenizer), tokenizer)
        batch = {"prompts": [prompt], "env_classes": [env_class], "env_extras": [extras]}
        batch["trajectory_ids"] = [TrajectoryID("0", 0)]
        return await generator.generate(batch, disable_tqdm=True)

    yield generate
    skyrl_gym.envs.registration.registry.pop("deskgym", None)


@pytest.fixture
def play(generate, plugin_client, plugin_address, tmp_path):
    async def play(scenario, options=None, **settings):
        register(**{"address": plugin_address} | settings)
        Dataset.from_list(dataset_rows(plugin_client, scenario, [0])).to_parquet(
            tmp_path / "a.parquet"
        )
        return await generate(tmp_path / "a.parquet", **options or {})

    return play


async def test_the_manuals_snippet_makes_a_dataset_that_plays(
    generate, model, plugin_address, tmp_path, monkeypatch
):
    (snippet,) = (each for each in blocks("trainers.md", "python") if "adapters.skyrl" in each)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(agent_client, "local_stack", lambda: nullcontext(plugin_address))
    exec(snippet.replace("127.0.0.1:50051", plugin_address), {})
    model.will(says("Done."))
    assert sum((await generate("train.parquet"))["rewards"][0]) == 0


@pytest.mark.parametrize("scenario", ["test/kinds", "gen/tasks-easy"])
async def test_the_best_play_gets_its_score_on_its_last_token(play, model, plugin_client, scenario):
    live = plugin_client.activity().live_episodes
    answers, score = best_play(plugin_client, scenario, writing)
    model.will(*answers, says("Done."))
    output = await play(scenario, reward=REWARD, labels={"run": "exp7"})
    assert sum(output["rewards"][0]) == output["rewards"][0][-1] == 10 * score + 1
    assert '"properties"' in model.requests[0]["prompt"]
    assert set(output["loss_masks"][0]) == {0, 1}
    assert plugin_client.activity().live_episodes == live


@with_and_without_repair
async def test_a_mangled_call_is_repaired_and_counted_unless_that_is_off(
    play, model, plugin_client, repair, score, repairs
):
    model.will(*mangled_play(plugin_client, writing))
    output = await play("test/kinds", repair=repair)
    assert sum(output["rewards"][0]) == score
    assert output["rollout_metrics"]["environment/repairs"] == repairs


async def test_the_last_turn_that_skyrl_allows_is_scored(play, model):
    model.will(writing("ok"))
    output = await play("test/faults", {"max_turns": 2})
    assert sum(output["rewards"][0]) == pytest.approx(2 / 3)


@pytest.mark.parametrize("options", [{}, {"step_wise_trajectories": True}])
async def test_a_trajectory_past_the_input_length_is_scored_as_it_stands(play, model, options):
    model.will(writing("ok"), says(" ".join(["Hm"] * 3000) + ' {"name": "ok", "arguments": {}}'))
    output = await play("test/faults", {"max_input_length": 3000} | options, reward=REWARD)
    paid = [reward for rewards in output["rewards"] for reward in rewards if reward]
    assert paid == [pytest.approx(10 * len(model.requests) / 3)]
    assert isinstance(paid[0], float)
    assert options or output["rollout_metrics"]["environment/cut_off"] == 1


@pytest.mark.parametrize("setting", ["max_input_length", "max_turns"])
async def test_a_default_that_no_episode_fits_is_refused_by_name(play, plugin_client, setting):
    live = plugin_client.activity().live_episodes
    default = getattr(SkyRLTrainConfig().generator, setting)
    with pytest.raises(SetupError, match=f"raise generator.{setting}.*{default}"):
        await play("office/level-1", {setting: default})
    assert plugin_client.activity().live_episodes == live


async def test_an_outage_stops_the_generator_and_closes_the_episode(play, model, plugin_client):
    live = plugin_client.activity().live_episodes
    model.will(writing("ok"), writing("outage"))
    with pytest.raises(Unavailable):
        await play("test/faults", timeout=5)
    assert plugin_client.activity().live_episodes == live


async def test_an_episode_is_closed_after_the_engine_fails(play, model, plugin_client):
    live = plugin_client.activity().live_episodes
    model.will(writing("ok"), fails(500))
    with pytest.raises(KeyError):
        await play("test/faults")
    async with asyncio.timeout(30):
        while plugin_client.activity().live_episodes != live:
            gc.collect()
            await asyncio.sleep(0.05)


async def test_a_crash_is_counted_and_the_episode_is_scored(play, model):
    model.will(writing("ok"), writing("fail"))
    output = await play("test/faults")
    assert sum(output["rewards"][0]) == pytest.approx(1 / 3)
    assert output["rollout_metrics"]["environment/environment_failed"] == 1


async def test_the_models_words_and_its_reward_are_kept(play, model):
    model.will(says(f"<think>Hm.</think>{json.dumps(FIRST_EMAIL[1])}"), says("Done."))
    with kept_record() as (address, record):
        output = await play("classic/inbox-easy", address=address)
    assert record["reward"] == sum(output["rewards"][0]) > 0
    assert record["messages"][2]["content"].startswith("<think>Hm.")
