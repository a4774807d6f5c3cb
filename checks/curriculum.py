"""What `Curriculum` gains over uniform draws, for a simulated learner. No model is trained.

    python -m checks.curriculum

The learner passes a level with the chance sigmoid(shared skill + skill at that level - difficulty).
Each group of eight rollouts moves both skills by GRPO's update, which is 0 if all score alike.
The measure is the number of groups until it passes every level four times in five.
"""

import argparse
import math
import random
import statistics
from typing import NamedTuple

from agent_client.curriculum import Curriculum

GROUP = 8
OWN_RATE, SHARED_RATE = 0.02, 0.01
GOAL = 0.8


class Mix(NamedTuple):
    difficulties: list[float]
    coin_flips: int = 0
    """Further scenarios, whose rewards differ and teach nothing."""
    pace: float = 1
    """How fast the learner is."""


LADDER = [3.0 * level - 3 for level in range(10)]
MIXES = {
    "a ladder of ten levels": Mix(LADDER),
    "ten equally hard levels": Mix([1.0] * 10),
    "the ladder, and two scenarios that pay at random": Mix(LADDER, coin_flips=2),
    "a gentle ladder, and a learner 50 times slower": Mix([n - 3.0 for n in range(10)], pace=0.02),
}


def groups_needed(mix: Mix, seed: int, *, uniform: bool) -> int:
    luck = random.Random(seed)
    own = {f"level-{n}": -difficulty for n, difficulty in enumerate(mix.difficulties)}
    names = [*own, *(f"coin-{n}" for n in range(mix.coin_flips))]
    curriculum, shared, groups = Curriculum(names, seed=seed), 0.0, 0
    while _sigmoid(shared + min(own.values())) < GOAL:
        name = luck.choice(names) if uniform else curriculum.draw()[0]
        chance = _sigmoid(shared + own[name]) if name in own else 0.5
        rewards = [float(luck.random() < chance) for _ in range(GROUP)]
        if not uniform:
            curriculum.record(name, rewards)
        groups += 1
        mean = statistics.fmean(rewards)
        if name in own and (deviation := math.sqrt(mean * (1 - mean))):
            gradient = statistics.fmean((r - mean) / deviation * (r - chance) for r in rewards)
            own[name] += mix.pace * OWN_RATE * GROUP * gradient
            shared += mix.pace * SHARED_RATE * GROUP * gradient
    return groups


def _sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


def _with_interval(counts: list[int]) -> str:
    margin = 1.96 * statistics.stdev(counts) / math.sqrt(len(counts))
    return f"{statistics.fmean(counts):,.0f} ± {margin:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=30, help="of each kind")
    seeds = range(parser.parse_args().runs)
    print("| simulated scenarios | uniform | curriculum | gain |\n|---|--:|--:|--:|")
    for name, mix in MIXES.items():
        uniform, leaning = (
            [groups_needed(mix, seed, uniform=even) for seed in seeds] for even in (True, False)
        )
        gain = sum(uniform) / sum(leaning)
        print(f"| {name} | {_with_interval(uniform)} | {_with_interval(leaning)} | {gain:.2f}× |")


if __name__ == "__main__":
    main()
