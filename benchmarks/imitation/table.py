"""Prints the table of docs/learning.md for a finished folder.

python -m benchmarks.imitation.table runs/imitation
"""

import json
import math
import sys
from pathlib import Path

_Z = 1.96


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """A 95% interval for a rate. Unlike the mean's, it has a width when all episodes fail."""
    middle, scale = successes + _Z**2 / 2, trials + _Z**2
    margin = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max(0, middle - margin) / scale, (middle + margin) / scale


def print_table(folder: Path) -> None:
    print("| model | score | 95% interval | successes | 95% interval | calls `finish` |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in ("before", "after"):
        run = json.loads((folder / name / "summary.json").read_bytes())["overall"]
        lines = (folder / name / "episodes.jsonl").read_bytes().splitlines()
        episodes = [each for each in map(json.loads, lines) if each["status"] == "scored"]
        count, successes = len(episodes), sum(bool(each["success"]) for each in episodes)
        finished = sum(any(a["tool"] == "finish" for a in each["actions"]) for each in episodes)
        cells = [
            f"{run['score']:.2f}",
            "{:.2f} to {:.2f}".format(*run["interval"]),
            f"{successes} of {count}",
            "{:.0%} to {:.0%}".format(*wilson(successes, count)),
            f"{finished} of {count}",
        ]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    print_table(Path(sys.argv[1]))
