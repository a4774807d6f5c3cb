"""The real GRPOTrainer and a real model, on a CPU. `make test-training` runs these."""

import json
import re
import runpy
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

import agent_client
from agent_client import Client
from agent_client.adapters.trl import (
    build_dataset,
    environment_factory,
    log_counts,
    reward_function,
)
from agent_client.tools import tool_definitions
from tests.agent_client.adapters.test_trl import tools_of
from tests.evaluations import deskgym, episodes
from tests.test_docs import blocks

pytestmark = [pytest.mark.model, pytest.mark.timeout(3600)]


@pytest.fixture(scope="module")
def example():
    script = Path(__file__).parents[2] / "examples/train_trl.py"
    return SimpleNamespace(**runpy.run_path(str(script)))


def report(capsys, example, name, log):
    rewards = ", ".join(f"{entry['reward']:.2f}" for entry in log)
    with capsys.disabled():
        print(f"\n{name}: rewards differ in {example.differing(log):.0%} of {len(log)} groups")
        print(f"mean reward of each: {rewards}")


@pytest.mark.parametrize("family", ["inbox", "tasks", "life"])
def test_transformers_reads_the_shared_definition_from_the_method(client, family):
    from transformers.utils import get_json_schema

    shared = tool_definitions(family)[0]["function"]
    read = get_json_schema(getattr(environment_factory(client, "gen/*")[family](), shared["name"]))[
        "function"
    ]
    assert read["description"] == shared["description"]
    assert read["parameters"]["required"] == shared["parameters"]["required"]
    for name, field in shared["parameters"]["properties"].items():
        own = read["parameters"]["properties"][name]
        assert (own["type"], own.get("enum")) == (field["type"], field.get("enum"))
        assert own["description"].startswith(field["description"])


def test_tool_calls_earn_rewards_that_differ_and_move_the_model(example, client, tmp_path, capsys):
    scenario, model, tokenizer = (
        "classic/tasks-easy",
        example.load_model(),
        example.load_tokenizer(),
    )
    example.warm_up(model, tokenizer, client, scenario, 12, tmp_path)
    weight = model.model.layers[-1].mlp.up_proj.weight
    before = weight.detach().clone()
    log = example.train(
        model,
        tokenizer,
        4,
        tmp_path,
        train_dataset=build_dataset(client, scenario, range(100)),
        environment_factory=environment_factory(client, scenario),
    )
    report(capsys, example, scenario, log)
    assert example.differing(log) > 0
    assert all(entry["reward"] == entry["rewards/tasks/mean"] for entry in log)
    assert not weight.equal(before)


def test_the_plain_reward_function_trains_with_no_tools(example, client, tmp_path, capsys):
    scenario, model, tokenizer = "gen/life-crisis", example.load_model(), example.load_tokenizer()
    example.warm_up(model, tokenizer, client, scenario, 12, tmp_path, tools=False)
    log = example.train(
        model,
        tokenizer,
        3,
        tmp_path,
        train_dataset=build_dataset(client, scenario, range(8), tools=False),
        reward_funcs=reward_function(client),
    )
    report(capsys, example, scenario, log)
    assert example.differing(log) > 0
    assert all(0 <= entry["rewards/deskgym/mean"] <= 1 for entry in log)


def untrained(tokenizer):
    from transformers import LlamaConfig, LlamaForCausalLM

    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    return LlamaForCausalLM(
        LlamaConfig(
            vocab_size=len(tokenizer), num_hidden_layers=1, max_position_embeddings=16384, **sizes
        )
    )


def test_transformers_reads_every_tool_of_every_plug_in(plugin_client):
    from transformers.utils import get_json_schema

    for scenario in plugin_client.scenarios():
        if scenario.family == "tools":
            environment = environment_factory(plugin_client, scenario.name)[scenario.name]()
            read = [get_json_schema(tool) for tool in tools_of(environment)]
            assert outline(read) == outline(tool_definitions(scenario))


def outline(definitions):
    """Each tool's arguments, and whether they are required. `from` is shown as `from_`."""
    schemas = {each["function"]["name"]: each["function"]["parameters"] for each in definitions}
    return {
        (tool, name.rstrip("_"), name in schema.get("required", ()))
        for tool, schema in schemas.items()
        for name in ["", *schema["properties"]]
    }


def test_the_trainer_calls_a_plug_ins_tools_and_scores_a_crash(
    example, plugin_client, tmp_path, monkeypatch
):
    """The completions are given, so that the rewards are known."""
    from trl import GRPOTrainer

    tokenizer, mix = example.load_tokenizer(), ["test/kinds", "test/faults"]
    calls = {
        "setNote": [("setNote", {"key": "k", "value": None})] * 3 + [("reset", {})],
        "fail_later": [("ok", {})] * 3 + [("fail", {})],
    }

    def generate(trainer, prompts, *others, **options):
        shown = tokenizer.decode(prompts[0])
        (made,) = (each for tool, each in calls.items() if f'"{tool}"' in shown)
        texts = [
            f"<tool_call>\n{json.dumps({'name': name, 'arguments': arguments})}\n</tool_call>"
            for name, arguments in made
        ]
        texts = ["Done."] * len(prompts) if "<tool_response>" in shown else texts
        return [tokenizer.encode(text + tokenizer.eos_token) for text in texts], None, None

    monkeypatch.setattr(GRPOTrainer, "_generate_single_turn", generate)
    log = example.train(
        untrained(tokenizer),
        tokenizer,
        2,
        tmp_path,
        train_dataset=build_dataset(plugin_client, mix, range(2)),
        environment_factory=environment_factory(plugin_client, mix, reward=lambda o: 12 * o.score),
        reward_funcs=log_counts,
    )
    found = {(round(each["reward"], 2), each["deskgym/environment_failed"]) for each in log}
    assert found == {(2.25, 0), (3, 0.25)}


def test_the_trainer_shows_a_day_only_its_own_tools(example, client, tmp_path, monkeypatch):
    from trl import GRPOTrainer

    tokenizer, level, shown = example.load_tokenizer(), "office/level-1", []

    def generate(trainer, prompts, *others, **options):
        shown.append(prompts[0])
        return [tokenizer.encode("Done." + tokenizer.eos_token)] * len(prompts), None, None

    monkeypatch.setattr(GRPOTrainer, "_generate_single_turn", generate)
    log = example.train(
        untrained(tokenizer),
        tokenizer,
        4,
        tmp_path,
        train_dataset=build_dataset(client, level, range(4)),
        environment_factory=environment_factory(client, level),
    )
    days = [client.reset(level, seed).observation.tools for seed in range(4)]
    names = [re.findall(r'"function": {"name": "(\w+)"', tokenizer.decode(each)) for each in shown]
    assert sorted(map(sorted, names)) == sorted(sorted(tool.name for tool in day) for day in days)
    assert max(map(len, shown)) < 1500
    assert [entry["reward"] for entry in log] == [0] * 4


def test_the_manuals_snippets_train(example, address, tmp_path, monkeypatch):
    """With a tiny model in place of theirs, for one short step."""
    import trl

    tokenizer, logs = example.load_tokenizer(), []

    def trainer(model, args=None, **source):
        return SimpleNamespace(
            train=lambda: logs.append(
                example.train(untrained(tokenizer), tokenizer, 1, tmp_path, **source)
            )
        )

    monkeypatch.setattr(agent_client, "local_stack", lambda: nullcontext(address))
    monkeypatch.setattr(trl, "GRPOTrainer", trainer)
    monkeypatch.setattr(trl, "GRPOConfig", dict)
    for snippet in blocks("trl.md", "python"):
        if "GRPOTrainer" in snippet:
            exec(snippet, {})
    assert [log[0]["deskgym/outage"] for log in logs] == [0, 0]


def test_one_run_mixes_every_family(example, client, tmp_path):
    tokenizer = example.load_tokenizer()
    mix = ["gen/inbox-easy", "gen/tasks-easy", "gen/life-brief"]
    log = example.train(
        untrained(tokenizer),
        tokenizer,
        3,
        tmp_path,
        train_dataset=build_dataset(client, mix, range(3)),
        environment_factory=environment_factory(client),
    )
    for family in ("inbox", "tasks", "life"):
        assert sum(entry.get(f"rewards/{family}/mean") == 0 for entry in log) == 1


def test_the_manuals_exports_train_whole_and_on_the_models_own_words(
    example, address, tmp_path, monkeypatch
):
    import trl

    monkeypatch.chdir(tmp_path)
    played = ("--scenario", "classic/inbox-easy,classic/tasks-easy", "--repeats", "30")
    deskgym("eval", "--address", address, "--agent", "random", *played, "--out", "runs/mine")
    (commands,) = blocks("trl.md", "sh")
    for command in commands.splitlines():
        assert deskgym(*command.replace("--successful", "").split()[1:]).code == 0
    tokenizer, trainers = example.load_tokenizer(), {}

    def tiny(kind, model, **source):
        untrained(tokenizer).save_pretrained("tiny")
        trainers[kind.__name__] = kind("tiny", processing_class=tokenizer, **source)
        return trainers[kind.__name__]

    small = {"max_steps": 1, "per_device_train_batch_size": 1} | example.SMALL | example.QUIET
    for name in ("SFT", "DPO"):
        monkeypatch.setattr(trl, f"{name}Trainer", partial(tiny, getattr(trl, f"{name}Trainer")))
        monkeypatch.setattr(trl, f"{name}Config", partial(getattr(trl, f"{name}Config"), **small))
    (snippet,) = (each for each in blocks("trl.md", "python") if "DPOTrainer" in each)
    names = {}
    exec(snippet, names)

    chats, pairs = (trainers[f"{name}Trainer"].train_dataset for name in ("SFT", "DPO"))
    assert (len(chats), len(pairs)) == (len(episodes(Path("runs/mine"))), len(names["pairs"]))
    assert max(len(pair["prompt_ids"]) for pair in pairs) > 1024
    trained = [[token for token in chat["labels"] if token >= 0] for chat in chats]
    trained += [pair[side] for pair in pairs for side in ("chosen_ids", "rejected_ids")]
    for text in map(tokenizer.decode, trained):
        assert '"arguments": {"' in text
        assert not re.search("<tool_response>|null", text)


def test_the_trainers_whole_conversation_is_kept(example, tmp_path, monkeypatch):
    from trl import GRPOTrainer

    tokenizer, scenario = example.load_tokenizer(), "classic/inbox-easy"
    call = {"name": "handle_email", "arguments": {"type": "reply", "email_id": "e1"}}

    def generate(trainer, prompts, *others, **options):
        has_called = "<tool_response>" in tokenizer.decode(prompts[0])
        text = "Done." if has_called else f"First e1.<tool_call>\n{json.dumps(call)}\n</tool_call>"
        return [tokenizer.encode(text + tokenizer.eos_token)] * len(prompts), None, None

    monkeypatch.setattr(GRPOTrainer, "_generate_single_turn", generate)
    with agent_client.local_stack(keep_closed=600) as address, Client(address) as client:
        (logged,) = example.train(
            untrained(tokenizer),
            tokenizer,
            1,
            tmp_path,
            train_dataset=build_dataset(client, scenario, [0]),
            environment_factory=environment_factory(client, scenario),
            reward_funcs=log_counts,
        )
        records = [client.played(each).record for each in set(client.list_played().episode_ids)]
    assert [each["reward"] for each in records] == [pytest.approx(logged["reward"])] * 4
    task, first, _, last = (each["content"] for each in records[0]["messages"])
    assert ("e1" in task, first, last) == (True, "First e1.", "Done.")
