"""The real GRPOTrainer and a real model, on a CPU. `make test-training` runs these."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from agent_client.adapters.trl import build_dataset, environment_factory, reward_function
from agent_client.tools import tool_definitions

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
    read = get_json_schema(getattr(environment_factory(client)[family](), shared["name"]))[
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
        environment_factory=environment_factory(client),
    )
    report(capsys, example, scenario, log)
    assert example.differing(log) > 0
    assert all(entry["reward"] == entry["rewards/TasksEnvironment/mean"] for entry in log)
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


def test_one_run_mixes_every_family(example, client, tmp_path):
    from transformers import LlamaConfig, LlamaForCausalLM

    tokenizer = example.load_tokenizer()
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    untrained = LlamaConfig(vocab_size=len(tokenizer), num_hidden_layers=1, **sizes)
    mix = ["gen/inbox-easy", "gen/tasks-easy", "gen/life-brief"]
    log = example.train(
        LlamaForCausalLM(untrained),
        tokenizer,
        3,
        tmp_path,
        train_dataset=build_dataset(client, mix, range(3)),
        environment_factory=environment_factory(client),
    )
    for family in ("Inbox", "Tasks", "Life"):
        assert sum(entry.get(f"rewards/{family}Environment/mean") == 0 for entry in log) == 1
