"""Trains examples/train_ray.py with and without the company's policy, and plots both curves.

    python -m benchmarks.learning

It writes the plot of docs/learning.md, and prints the table that goes with it.
"""

import argparse
import json
import random
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from matplotlib.figure import Figure

from agent_client import Client, local_stack
from deskgym_tools.agents.baselines import BASELINES

ROOT = Path(__file__).parents[1]
SPLITS = {"train": ("unseen seeds", "#1f6fb2"), "test": ("test split", "#d1661a")}


def curves(options, *flags):
    """The score after each number of episodes, by scenario and split."""
    command = [sys.executable, ROOT / "examples/train_ray.py", *flags]
    command += ["--updates", str(options.updates), "--seeds", str(options.seeds)]
    found = defaultdict(dict)
    for line in subprocess.check_output(command, text=True).splitlines():
        point = json.loads(line)
        found[point["scenario"], point["split"]][point["episodes"]] = point["score"]
    return found


def bounds(client, scenario, split, seeds):
    """The mean scores of `random` and `optimal`, on the seeds that the curve uses."""

    def at_random(seed):
        rng = random.Random(seed)
        with client.reset(scenario, seed, split=split) as episode:
            while not episode.done:
                episode.step(BASELINES["random"](episode.observation, rng))
            return episode.score()

    best = mean(client.solve(scenario, seed, split=split).score for seed in range(seeds))
    return mean(map(at_random, range(seeds))), best


def plot(sighted, blind, limits, path):
    scenarios = list(dict.fromkeys(scenario for scenario, _ in sighted))
    figure = Figure(figsize=(10, 3.9), dpi=120, layout="constrained")
    panels = figure.subplots(1, len(scenarios), sharey=True)
    for panel, scenario in zip(panels, scenarios, strict=True):
        for split, (name, colour) in SPLITS.items():
            for found, style, label in (
                (sighted, "-", name),
                (blind, "--", f"{name}, policy hidden"),
            ):
                curve = found[scenario, split]
                panel.plot(list(curve), list(curve.values()), style, color=colour, label=label)
        for name, level in zip(("random", "optimal"), limits[scenario, "train"], strict=True):
            panel.axhline(level, color="0.4", linewidth=0.9, linestyle=":")
            above = name == "optimal"
            panel.annotate(
                name,
                (0.98, level),
                (0, 3 if above else -10),
                xycoords=("axes fraction", "data"),
                textcoords="offset points",
                ha="right",
                color="0.3",
            )
        panel.set(title=scenario, xlabel="training episodes", ylim=(-0.05, 1.08))
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("mean score")
    legend = panels[0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--updates", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--out", type=Path, default=ROOT / "docs/images/learning.png")
    options = parser.parse_args()
    sighted, blind = curves(options), curves(options, "--hide-policy")
    with local_stack() as address, Client(address) as client:
        limits = {case: bounds(client, *case, options.seeds) for case in sighted}
    plot(sighted, blind, limits, options.out)
    print("| scenario | on | `random` | policy hidden | trained | `optimal` |")
    print("|---|---|--:|--:|--:|--:|")
    for case, (low, high) in limits.items():
        last = max(sighted[case])
        scores = " | ".join(f"{x:.2f}" for x in (low, blind[case][last], sighted[case][last], high))
        print(f"| `{case[0]}` | {SPLITS[case[1]][0]} | {scores} |")


if __name__ == "__main__":
    main()
