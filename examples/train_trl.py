"""Trains a small model with TRL's GRPOTrainer, on a CPU, in minutes.

    python examples/train_trl.py

SmolLM2-135M has never seen a tool, so it first imitates a few of `solve`'s episodes. With a model
that can call tools, all you need is `train`. docs/trl.md has the results.
"""

import argparse
import inspect
import statistics
import tempfile

from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer, set_seed
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer
from trl.chat_template_utils import qwen2_5_training_chat_template

from agent_client import Client, local_stack
from agent_client.adapters.trl import build_dataset, dataset_rows, environment_factory
from agent_client.tools import as_tool_call

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SMALL = {"use_cpu": True, "bf16": False, "gradient_checkpointing": False}
QUIET = {"save_strategy": "no", "report_to": "none", "logging_steps": 1, "disable_tqdm": True}


def load_tokenizer():
    tokenizer = AutoTokenizer.from_pretrained(MODEL, padding_side="left")
    # Its own template has no tools. This one marks turns with the same tokens.
    tokenizer.chat_template = qwen2_5_training_chat_template
    return tokenizer


def load_model():
    set_seed(0)
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype="float32")
    # Training only the top layers halves the time on a CPU.
    model.requires_grad_(False).model.layers[-8:].requires_grad_(True)
    return model


def demonstration(client, tokenizer, row, factories):
    """`solve`'s episode, as the tokens of the conversation that the trainer would hold."""
    environment = factories[row["environment"]]()
    methods = inspect.getmembers(environment, inspect.ismethod)
    tools = {
        method.__name__: method
        for name, method in methods
        if not name.startswith("_") and name not in ("reset", "get_reward")
    }
    messages = [
        {"role": "user", "content": row["prompt"][-1]["content"] + environment.reset(**row)}
    ]
    for action in client.solve(row["scenario"], row["seed"], split=row["split"]).actions:
        if (made := as_tool_call(action)).is_finish:
            break
        name, arguments = made.tool, made.arguments
        call = {"type": "function", "function": {"name": name, "arguments": arguments}}
        messages.append({"role": "assistant", "content": "", "tool_calls": [call]})
        messages.append({"role": "tool", "content": tools[name](**arguments)})
    messages.append({"role": "assistant", "content": "Done."})
    environment.episode.close()
    tokens = tokenizer.apply_chat_template(
        messages, list(tools.values()), return_assistant_tokens_mask=True
    )
    return {key: tokens[key] for key in ("input_ids", "assistant_masks")}


def answer(client, tokenizer, row):
    """`solve`'s reply in a scenario of one step, as the completion that is its action."""
    (action,) = client.solve(row["scenario"], row["seed"], split=row["split"]).actions
    reply = f"emotional_mode: {action.emotional_mode}\n{action.content}"
    messages = [*row["prompt"], {"role": "assistant", "content": reply}]
    tokens = tokenizer.apply_chat_template(messages, return_assistant_tokens_mask=True)
    return {key: tokens[key] for key in ("input_ids", "assistant_masks")}


def warm_up(model, tokenizer, client, scenario, episodes, folder, tools=True):
    rows = dataset_rows(client, scenario, range(10**6, 10**6 + episodes), tools=tools)
    if tools:
        factories = environment_factory(client, scenario)
        examples = [demonstration(client, tokenizer, row, factories) for row in rows]
    else:
        examples = [answer(client, tokenizer, row) for row in rows]
    config = SFTConfig(
        folder,
        per_device_train_batch_size=1,
        num_train_epochs=1,
        learning_rate=5e-4,
        max_length=None,
        **SMALL | QUIET,
    )
    SFTTrainer(
        model, config, train_dataset=Dataset.from_list(examples), processing_class=tokenizer
    ).train()


def train(model, tokenizer, steps, folder, **source):
    """Each step is one group of four. Gives the trainer's log of each."""
    config = GRPOConfig(
        folder,
        max_steps=steps,
        num_generations=4,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=4,
        max_completion_length=300,
        learning_rate=1e-5,
        **SMALL | QUIET,
    )
    trainer = GRPOTrainer(model, args=config, processing_class=tokenizer, **source)
    trainer.train()
    return [entry for entry in trainer.state.log_history if "reward" in entry]


def differing(log):
    """The share of groups whose rewards differ. Only those teach anything."""
    return 1 - statistics.mean(entry["frac_reward_zero_std"] for entry in log)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scenario", default="classic/tasks-easy")
    parser.add_argument("--warm-up", type=int, default=12, help="episodes to imitate first")
    parser.add_argument("--steps", type=int, default=4)
    options = parser.parse_args()
    model, tokenizer = load_model(), load_tokenizer()
    with local_stack() as address, Client(address) as client, tempfile.TemporaryDirectory() as out:
        if options.warm_up:
            warm_up(model, tokenizer, client, options.scenario, options.warm_up, out)
        log = train(
            model,
            tokenizer,
            options.steps,
            out,
            train_dataset=build_dataset(client, options.scenario, range(1000)),
            environment_factory=environment_factory(client, options.scenario),
        )
    print(f"mean reward: {statistics.mean(entry['reward'] for entry in log):.3f}")
    print(f"groups whose rewards differ: {differing(log):.0%} of {len(log)}")


if __name__ == "__main__":
    main()
