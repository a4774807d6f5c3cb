"""Plays `solve`'s actions through the services, on every generated scenario.

Fails unless they reach `solve`'s score, with rewards that add up to it.
"""

import argparse
import asyncio
import math
import sys
from functools import partial
from statistics import fmean
from typing import Literal, NamedTuple

from agent_client import AsyncClient, local_stack
from checks.blind.playing import for_seeds

_TOLERANCE = 1e-9


class Replay(NamedTuple):
    seed: int
    optimum: float
    score: float
    total_reward: float

    @property
    def agrees(self) -> bool:
        return max(abs(self.score - self.optimum), abs(self.score - self.total_reward)) < _TOLERANCE


async def replay(
    client: AsyncClient, scenario: str, seed: int, split: Literal["train", "test"]
) -> Replay:
    best = await client.solve(scenario, seed, split=split)
    async with await client.reset(scenario, seed, split=split) as episode:
        rewards = [(await episode.step(action)).reward for action in best.actions]
        return Replay(seed, best.score, await episode.score(), math.fsum(rewards))


async def _all_agree(address: str, seeds: int) -> bool:
    print("| scenario | split | agree | mean optimum | lowest |\n|---|---|--:|--:|--:|")
    all_agree = True
    async with AsyncClient(address, timeout=600) as client:
        for name in [s.name for s in await client.scenarios() if s.name.startswith("gen/")]:
            for split in "train", "test":
                replays = await for_seeds(range(seeds), partial(replay, client, name, split=split))
                wrong = [each for each in replays if not each.agrees]
                optima = [each.optimum for each in replays]
                print(
                    f"| {name} | {split} | {seeds - len(wrong)} of {seeds} "
                    f"| {fmean(optima):.3f} | {min(optima):.3f} |",
                    flush=True,
                )
                for each in wrong[:3]:
                    print(f"{name}, {split}: {each}", file=sys.stderr)
                all_agree &= not wrong
    return all_agree


def main() -> None:
    parser = argparse.ArgumentParser("python -m checks.optimum", description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000, help="for each scenario and split")
    seeds = parser.parse_args().seeds
    with local_stack() as address:
        sys.exit(0 if asyncio.run(_all_agree(address, seeds)) else 1)


if __name__ == "__main__":
    main()
