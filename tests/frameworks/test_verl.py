"""verl's own configuration, dataset and workers. Its engine, which needs a GPU, is the loopback
model. The workers run in this process, so no Ray cluster starts."""

from contextlib import nullcontext
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
import trl
import verl
import yaml
from datasets import Dataset
from hydra import compose, initialize_config_dir
from transformers import AutoConfig, AutoTokenizer
from verl.experimental.agent_loop.agent_loop import AgentLoopWorker
from verl.experimental.agent_loop.tool_parser import FunctionCall, ToolParser
from verl.protocol import DataProto
from verl.trainer.ppo.v1 import agent_loop_tq
from verl.utils.dataset.rl_dataset import RLHFDataset, collate_fn
from verl.workers.rollout.replica import TokenOutput

import agent_client
from agent_client import SetupError, Unavailable
from agent_client.adapters.verl import dataset_rows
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
from tests.mock_model import says
from tests.test_docs import blocks
from tests.written_formats import FORMATS, written

LOOP = {"name": "deskgym", "_target_": "agent_client.adapters.verl.DeskgymAgentLoop"}


class Engine:
    def __init__(self, model, tokenizer):
        self.model, self.tokenizer = model, tokenizer

    async def generate(self, request_id, *, prompt_ids, sampling_params):
        _, ids = await generated(self.model, self.tokenizer, prompt_ids)
        stops = [at for at, id in enumerate(ids) if id in sampling_params.get("stop_token_ids", ())]
        ids = ids[: stops[0] + 1] if stops else ids
        weights = dict.fromkeys(["min_global_steps", "max_global_steps"], len(self.model.requests))
        return TokenOutput(token_ids=ids, log_probs=[-1.0] * len(ids), extra_fields=weights)


@pytest.fixture(scope="module")
def tokenizer(tokenizer_folder):
    return AutoTokenizer.from_pretrained(tokenizer_folder)


@pytest.fixture
def load(model, tokenizer_folder, tmp_path, monkeypatch):
    """A worker and the first row, from the files `loops.yaml` and `train.parquet`."""
    monkeypatch.chdir(tmp_path)

    def load(*overrides, kind=AgentLoopWorker, folder=tokenizer_folder):
        tokenizer = AutoTokenizer.from_pretrained(folder)
        overrides = [
            f"actor_rollout_ref.model.path={folder}",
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


async def test_a_crash_is_told_to_the_model_and_the_episode_is_scored(write, load, model):
    model.will(writing("fail"), writing("ok"), says("Done."))
    write("test/faults")
    output = await generate(*load())
    assert output.batch["rm_scores"].sum() == pytest.approx(1 / 3)
    assert output.non_tensor_batch["environment_failed"][0] == 1
    assert "the call failed" in model.requests[1]["prompt"]


async def test_an_outage_stops_the_older_trainers_worker(write, load, model):
    model.will(writing("ok"), writing("outage"))
    write("test/faults", timeout=5)
    with pytest.raises(Unavailable):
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


def test_every_format_that_verl_knows_is_tested():
    assert ToolParser._registry.keys() - {"shouted"} == set(FORMATS)


# A format's `model_type`, which picks verl's builder of tokens, its chat template, and its marks.
MODELS = {
    "gpt-oss": ("gpt_oss", "gptoss", ["<|start|>", "<|end|>", "<|call|>", "<|return|>"]),
    "gemma4": ("gemma4", "gemma4", ["<tool_call|>", "<|tool_response>", "<|turn>", "<turn|>"]),
    "glm": ("glm4_moe", "glm4moe", ["<|observation|>", "<|user|>"]),
    "qwen3_coder": ("qwen3", "qwen3_coder", []),
    "minimax": ("minimax_m2", None, ["[e~["]),
    "deepseek_v4": ("deepseek_v4", None, ["<｜end▁of▁sentence｜>"]),
}


@pytest.fixture
def folder_of(tokenizer_folder, tmp_path):
    """The small model's vocabulary, dressed as a model of that format."""

    def folder_of(form):
        if form not in MODELS:
            return tokenizer_folder
        model_type, template, marks = MODELS[form]
        tokenizer = AutoTokenizer.from_pretrained(tokenizer_folder)
        tokenizer.add_tokens(marks, special_tokens=True)
        if template:
            file = Path(trl.__file__).with_name("chat_templates") / f"{template}.jinja"
            tokenizer.chat_template = file.read_text("utf-8")
        tokenizer.save_pretrained(tmp_path / form)
        config = AutoConfig.for_model(model_type, architectures=["SomeForCausalLM"])
        config.save_pretrained(tmp_path / form)
        return tmp_path / form

    return folder_of


@pytest.mark.parametrize("form", FORMATS)
async def test_a_model_of_each_format_plays_to_the_best_score_with_no_repair(
    write, load, model, plugin_client, folder_of, form
):
    def calling(tool, arguments):
        return says(written(form, tool, arguments))

    answers, score = best_play(plugin_client, "test/kinds", calling)
    nested = calling("draw", {"points": [{"x": 1, "y": 2}, {"x": 3, "y": 4}], "closed": True})
    broken = says(written(form, "observe", {}).partition("serve")[0])
    model.will(nested, broken, *answers)
    write("test/kinds")
    chosen = f"actor_rollout_ref.rollout.multi_turn.format={form}"
    output = await generate(*load(chosen, folder=folder_of(form)))
    assert output.batch["rm_scores"].sum() == score
    assert (output.non_tensor_batch["repairs"][0], output.non_tensor_batch["refusals"][0]) == (0, 1)
    result_marks = {"gpt-oss": "functions.draw to=assistant", "gemma4": "response:draw"}
    assert result_marks.get(form, "draw") in model.requests[1]["prompt"]


async def test_generation_stops_at_the_parsers_token(write, load, model, folder_of):
    model.will(says(written("gemma4", "ok", {}) * 3), says("Done."))
    write("test/faults")
    chosen = "actor_rollout_ref.rollout.multi_turn.format=gemma4"
    output = await generate(*load(chosen, folder=folder_of("gemma4")))
    assert output.batch["rm_scores"].sum() == pytest.approx(1 / 3)


@pytest.mark.parametrize("form", ["minimax", "deepseek_v4"])
async def test_a_model_plays_even_if_the_format_was_left_at_its_default(write, load, model, form):
    model.will(says(written(form, "ok", {})), says("Done."))
    write("test/faults")
    assert (await generate(*load())).batch["rm_scores"].sum() == pytest.approx(1 / 3)


async def test_a_call_in_the_reasoning_is_not_taken(write, load, model):
    model.will(says(f"<think>{written('hermes', 'ok', {})}</think>Done."))
    write("test/faults")
    assert (await generate(*load())).batch["rm_scores"].sum() == 0


@ToolParser.register("shouted")
class Shouted(ToolParser):
    async def extract_tool_calls(self, responses_ids, tools=None):
        text = self.tokenizer.decode(responses_ids)
        return "", [FunctionCall(name=text.lower(), arguments="{}")] if text.isupper() else []


async def test_a_parser_of_ones_own_is_used(write, load, model):
    model.will(says("OK"), says("Done."))
    write("test/faults")
    output = await generate(*load("actor_rollout_ref.rollout.multi_turn.format=shouted"))
    assert output.batch["rm_scores"].sum() == pytest.approx(1 / 3)


async def test_the_models_words_and_its_reward_are_kept(write, load, model):
    model.will(says(f"<think>Hm.</think>{written('hermes', *FIRST_EMAIL)}"), says("Done."))
    with kept_record() as (address, record):
        write("classic/inbox-easy", address=address)
        output = await generate(*load())
    assert record["reward"] == pytest.approx(output.batch["rm_scores"].sum().item())
    assert record["messages"][2]["content"].startswith("<think>Hm.")
