"""Learns `gen/inbox-*` from rewards alone: Ray actors collect rollouts from one stack.

    python examples/train_ray.py

At every step an actor forks the episode, and tries an action on each fork. The group's mean reward
is the baseline, so no value function is needed. It prints a JSON line for each point of the curve.
"""

import argparse
import asyncio
import json

import numpy as np
from inbox_policy import Reading, action, new_weights

from agent_client import AsyncClient, local_stack
from deskgym_tools.local_ray import local_ray

SCENARIOS = ("gen/inbox-easy", "gen/inbox-medium", "gen/inbox-hard")
FIRST_TRAINING_SEED = 10**6  # evaluation uses those from 0
GROUP = 4
BATCH = 32
RATE = 0.4


class Actor:
    def __init__(self, address, hide_policy):
        self.client = AsyncClient(address)
        self.hide_policy = hide_policy

    def read(self, weights, observation):
        return Reading(weights, observation, [] if self.hide_policy else observation.policy)

    async def gradient(self, weights, seeds):
        return total(await asyncio.gather(*(self.rollout(weights, seed) for seed in seeds)))

    async def rollout(self, weights, seed):
        rng = np.random.default_rng(seed)
        episode = await self.client.reset(SCENARIOS[seed % len(SCENARIOS)], seed)
        reading = self.read(weights, episode.observation)
        by_logit = np.zeros_like(reading.logits)
        while not episode.done:
            seen, chances = episode.observation, reading.chances(episode.observation)
            choices = rng.choice(len(chances), GROUP, p=chances)
            forks = await asyncio.gather(*(episode.fork() for _ in choices[1:]))
            steps = await asyncio.gather(
                *(
                    member.step(action(seen, choice))
                    for member, choice in zip([episode, *forks], choices, strict=True)
                )
            )
            await asyncio.gather(*(fork.close() for fork in forks))
            rewards = np.array([step.reward for step in steps])
            # A group's advantages sum to 0, so the softmax's own term drops out of the gradient.
            advantages = (rewards - rewards.mean()) / (rewards.std() + 0.01)
            np.add.at(by_logit.ravel(), choices, advantages)
        await episode.close()
        return reading.gradient(by_logit)

    async def evaluate(self, weights, scenario, split, seeds):
        async def play(seed):
            async with await self.client.reset(scenario, seed, split=split) as episode:
                reading = self.read(weights, episode.observation)
                while not episode.done:
                    best = reading.chances(episode.observation).argmax()
                    await episode.step(action(episode.observation, best))
                return await episode.score()

        return float(np.mean(await asyncio.gather(*map(play, range(seeds)))))


def total(gradients):
    return {name: sum(gradient[name] for gradient in gradients) for name in gradients[0]}


def train(ray, actors, options):
    weights, squares = new_weights(), new_weights()
    for update in range(options.updates + 1):
        if update % options.evaluate_every == 0 or update == options.updates:
            cases = [(scenario, split) for scenario in SCENARIOS for split in ("train", "test")]
            scores = ray.get(
                [
                    actors[n % len(actors)].evaluate.remote(weights, *case, options.seeds)
                    for n, case in enumerate(cases)
                ]
            )
            for (scenario, split), score in zip(cases, scores, strict=True):
                point = {"episodes": update * BATCH, "scenario": scenario, "split": split}
                print(json.dumps(point | {"score": round(score, 4)}), flush=True)
        if update < options.updates:
            first = FIRST_TRAINING_SEED + update * BATCH
            shares = [range(first + n, first + BATCH, len(actors)) for n in range(len(actors))]
            calls = [a.gradient.remote(weights, s) for a, s in zip(actors, shares, strict=True)]
            for name, gradient in total(ray.get(calls)).items():  # AdaGrad
                squares[name] += gradient**2
                weights[name] += RATE * gradient / np.sqrt(squares[name] + 1)


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("use 1 or more")
    return int(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--updates", type=positive, default=100, help=f"of {BATCH} episodes each")
    parser.add_argument("--evaluate-every", type=positive, default=20, help="in updates")
    parser.add_argument("--seeds", type=positive, default=100, help="for each evaluation")
    parser.add_argument("--actors", type=int, default=2, choices=range(1, BATCH + 1), metavar="N")
    parser.add_argument("--hide-policy", action="store_true", help="show only the emails")
    options = parser.parse_args()
    with local_stack() as address, local_ray(options.actors) as ray:
        remote = ray.remote(num_cpus=1)(Actor)
        actors = [remote.remote(address, options.hide_policy) for _ in range(options.actors)]
        train(ray, actors, options)


if __name__ == "__main__":
    main()
