"""Counts the tokens of the reference play's conversation, with the tools that its day offers.

It needs the environment of `make test-training`, for the tokenizer of examples/train_trl.py.
"""

import runpy
from pathlib import Path
from statistics import mean

from agent_client import Client, local_stack
from agent_client.tools import tool_definitions
from checks.office.playing import LEVELS, label, played, table

_MOST = [3000, 8000, 8000, *[16_000] * 3, *[64_000] * 5]


def count(tokenizer, client, level, seed):
    """Those of the prompt, of the model's calls, and of the results."""
    episode = played(level, seed)
    messages = [{"role": "user", "content": episode.instructions}]
    for step in episode.history:
        function = {"name": step.call.tool, "arguments": step.call.arguments}
        calls = [{"type": "function", "function": function}]
        messages.append({"role": "assistant", "content": "", "tool_calls": calls})
        messages.append({"role": "tool", "content": step.result})
    with client.reset(level.name, seed=seed) as served:
        tools = tool_definitions(served)
    tokens = tokenizer.apply_chat_template(messages, tools, return_assistant_tokens_mask=True)
    mask = tokens["assistant_masks"]
    prompt, calls = mask.index(1), sum(mask)
    return prompt, calls, len(mask) - prompt - calls


def run(seeds):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/train_trl.py"))
    tokenizer, rows, over = example["load_tokenizer"](), [], []
    with local_stack() as address, Client(address, timeout=600) as client:
        for level, most in zip(LEVELS, _MOST, strict=True):
            counts = [count(tokenizer, client, level, seed) for seed in seeds]
            longest = max(map(sum, counts))
            means = (f"{mean(column):,.0f}" for column in zip(*counts, strict=True))
            rows.append([label(level), *means, f"{longest:,}"])
            over += [f"{level.name} takes over {most:,} tokens"] * (longest > most)
    return table(["scenario", "prompt", "calls", "results", "longest in all"], rows), over
