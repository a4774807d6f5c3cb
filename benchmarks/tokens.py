"""Counts the tokens of an episode as TRL holds it, when the model plays `solve`'s actions.

    .venv-training/bin/python -m benchmarks.tokens [GLOB...]    (after `make test-training`)

The tokenizer is SmolLM2's, with Qwen2.5's template for tools, as in examples/train_trl.py.
"""

import runpy
import sys
from fnmatch import fnmatchcase
from pathlib import Path
from statistics import mean

from agent_client import Client, local_stack
from agent_client.adapters.trl import dataset_rows, environment_factory

SEEDS = range(20)


def main():
    globs = sys.argv[1:] or ["gen/*", "office/level-1"]
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples/train_trl.py"))
    tokenizer = example["load_tokenizer"]()
    print("| scenario | prompt | the model's calls | tool results | longest completion |")
    print("|---|--:|--:|--:|--:|")
    with local_stack() as address, Client(address) as client:
        for scenario in client.scenarios():
            if not any(fnmatchcase(scenario.name, glob) for glob in globs):
                continue
            counts, factories = [], environment_factory(client, scenario.name)
            for row in dataset_rows(client, scenario.name, SEEDS):
                tokens = example["demonstration"](client, tokenizer, row, factories)
                mask = tokens["assistant_masks"]
                prompt, calls = mask.index(1), sum(mask)
                counts.append((prompt, calls, len(mask) - prompt - calls))
            means = " | ".join(f"{mean(column):,.0f}" for column in zip(*counts, strict=True))
            longest = max(calls + results for _, calls, results in counts)
            print(f"| `{scenario.name}` | {means} | {longest:,} |")


if __name__ == "__main__":
    main()
