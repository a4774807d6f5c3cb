"""verl's own configuration, dataset and workers. Its engine, which needs a GPU, is the loopback
model. The workers run in this process, so no Ray cluster starts."""

from contextlib import nullcontext
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
import verl
import yaml
from datasets import Dataset
from hydra import compose, initialize_config_dir
from transformers import AutoTokenizer
from verl.experimental.agent_loop.agent_loop import AgentLoopWorker
from verl.protocol import DataProto
from verl.trainer.ppo.v1 import agent_loop_tq
from verl.utils.dataset.rl_dataset import RLHFDataset, collate_fn
from verl.workers.rollout.replica import TokenOutput

import agent_client
from agent_client import EnvironmentFailed, SetupError, Unavailable
from agent_client.adapters.verl import dataset_rows
from tests.frameworks.plays import (
    REWARD,
    best_play,
    generated,
    mangled_play,
    with_and_without_repair,
    writing,
)
from tests.mock_model import says
from tests.test_docs import blocks

LOOP = {"name": "deskgym", "_target_": "agent_client.adapters.verl.DeskgymAgentLoop"}


class Engine:
    def __init__(self, model, tokenizer):
        self.model, self.tokenizer = model, tokenizer

    async def generate(self, request_id, *, prompt_ids, sampling_params):
        _, ids = await generated(self.model, self.tokenizer, prompt_ids)
        weights = dict.fromkeys(["min_global_steps", "max_global_steps"], len(self.model.requests))
        return TokenOutput(token_ids=ids, log_probs=[-1.0] * len(ids), extra_fields=weights)


@pytest.fixture(scope="module")
def tokenizer(tokenizer_folder):
    return AutoTokenizer.from_pretrained(tokenizer_folder)


@pytest.fixture
def load(model, tokenizer, tokenizer_folder, tmp_path, monkeypatch):
    """A worker and the first row, from the files `loops.yaml` and `train.parquet`."""
    monkeypatch.chdir(tmp_path)

    def load(*overrides, kind=AgentLoopWorker):
        overrides = [
            f"actor_rollout_ref.model.path={tokenizer_folder}",
            f"actor_rollout_ref.rollout.agent.agent_loop_config_path={tmp_path}/loops.yaml",
            "actor_rollout_ref.rollout.name=vllm",
            "actor_rollout_ref.rollout.calculate_log_probs=true",
            "data.max_prompt_length=6000",
            "data.max_response_length=2000",
            *overrides,
        ]
        with initialize_config_dir(
            str(Path(verl.__file__).parent / "trainer/config"), version_base=None
        ):
            config = compose("ppo_trainer", overrides)
        row = RLHFDataset("train.parquet", tokenizer, config.data)[0]
        return kind(config, Engine(model, tokenizer)), row

    return load


@pytest.fixture
def write(plugin_client, plugin_address, tmp_path):
    def write(scenario, **settings):
        loop = LOOP | {"settings": {"address": plugin_address} | settings}
        (tmp_path / "loops.yaml").write_text(yaml.safe_dump([loop]))
        rows = dataset_rows(plugin_client, scenario, [0])
        Dataset.from_list(rows).to_parquet(tmp_path / "train.parquet")

    return write


async def generate(worker, row):
    return await worker.generate_sequences(DataProto.from_single_dict(collate_fn([row])))


async def test_the_manuals_snippets_make_files_that_play(load, model, plugin_address, monkeypatch):
    (snippet,) = (each for each in blocks("trainers.md", "python") if "adapters.verl" in each)
    (loops,) = blocks("trainers.md", "yaml")
    monkeypatch.setattr(agent_client, "local_stack", lambda: nullcontext(plugin_address))
    exec(snippet, {})
    Path("loops.yaml").write_text(loops.replace("127.0.0.1:50051", plugin_address))
    model.will(says("Done."))
    assert (await generate(*load())).batch["rm_scores"].sum() == 0


@pytest.mark.parametrize("scenario", ["test/kinds", "gen/tasks-easy"])
async def test_the_best_play_gets_its_score_and_only_its_own_tokens_are_trained(
    write, load, model, tokenizer, plugin_client, scenario
):
    live = plugin_client.activity().live_episodes
    answers, score = best_play(plugin_client, scenario, writing)
    model.will(*answers, says("Done."))
    write(scenario, reward=REWARD, labels={"run": "exp7"})
    output = await generate(*load())
    batch, turns = output.batch, len(model.requests)
    assert batch["rm_scores"].sum() == pytest.approx(10 * score + 1)
    mask = batch["response_mask"].bool()
    trained = tokenizer.decode(batch["responses"][mask])
    assert trained.count("<tool_call>") == len(answers)
    assert "<|im_start|>" not in trained
    assert "<|im_start|>tool" in model.requests[1]["prompt"]
    assert batch["rollout_log_probs"].equal(-mask.float())
    assert tokenizer.decode(batch["input_ids"][batch["attention_mask"].bool()]).startswith(
        model.requests[-1]["prompt"]
    )
    weights = [output.non_tensor_batch[f"{end}_global_steps"][0] for end in ("min", "max")]
    assert weights == [1, turns]
    assert plugin_client.activity().live_episodes == live


@with_and_without_repair
async def test_a_mangled_call_is_repaired_and_counted_unless_that_is_off(
    write, load, model, plugin_client, repair, score, repairs
):
    model.will(*mangled_play(plugin_client, writing))
    write("test/kinds", repair=repair)
    output = await generate(*load())
    assert output.batch["rm_scores"].sum() == score
    assert output.non_tensor_batch["repairs"][0] == repairs


async def test_schemas_and_long_results_reach_the_model_whole(write, load, model):
    model.will(writing("setNote", {"key": "k", "value": "long " * 100}), says("Done."))
    write("test/kinds")
    await generate(*load())
    assert '"required": ["x", "y"]' in model.requests[0]["prompt"]
    assert model.requests[1]["prompt"].count("long " * 100) == 2


async def test_a_call_past_the_response_length_earns_nothing(write, load, model):
    model.will(writing("ok"), says("Hm. " * 100 + '{"name": "ok", "arguments": {}}'))
    write("test/faults")
    output = await generate(*load("data.max_response_length=100"))
    assert output.batch["rm_scores"].sum() == pytest.approx(1 / 3)


async def test_a_prompt_that_would_be_cut_is_refused(write, load):
    write("test/kinds")
    with pytest.raises(SetupError, match="max_prompt_length"):
        await generate(*load("data.max_prompt_length=200"))


@pytest.mark.parametrize(("tool", "error"), [("outage", Unavailable), ("fail", EnvironmentFailed)])
async def test_an_error_stops_the_older_trainers_worker(write, load, model, tool, error):
    model.will(writing("ok"), writing(tool))
    write("test/faults", timeout=5)
    with pytest.raises(error):
        await generate(*load())


async def test_the_default_trainers_worker_leaves_out_only_the_rollout_that_failed(
    write, load, model, monkeypatch
):
    queue = AsyncMock(init=lambda: None)
    monkeypatch.setattr(agent_loop_tq, "tq", queue)
    model.will(writing("outage"), says("Done."))
    write("test/faults", timeout=5, reward="tests.frameworks.plays:step_label")
    kind = agent_loop_tq.AgentLoopWorkerTQ.__ray_actor_class__
    worker, row = load("actor_rollout_ref.rollout.n=3", kind=kind)
    trajectory = {"step": 7, "sample_index": 0, "rollout_n": 0, "validate": False}
    await worker._run_prompt(row | {"uid": "u", "global_steps": 7}, {}, trajectory)
    kept = [call.kwargs["fields"] for call in queue.async_kv_batch_put.call_args_list]
    assert [each["rm_scores"][0].sum() for each in kept] == [7, 7]
    assert queue.async_kv_put.call_args.kwargs["tag"] == {"status": "failure"}
