"""How often the 95% intervals hold the true value, on simulated runs whose truth is known.

python -m checks.evaluation.coverage [--trials 2000]
"""

import argparse
import random
from collections.abc import Callable
from typing import NamedTuple

from agent_client.scores import ScoreRange
from deskgym_tools.evaluation.comparison import Pairing
from deskgym_tools.evaluation.intervals import ClusteredMean, Estimate, weighted_mean

DIFFERENCES = ScoreRange(-1, 1)
REPEATS = 4
SIZES = (10, 30, 100, 300)


class Scores(NamedTuple):
    """An instance's mean score is drawn from Beta(a, b), and each play varies around it."""

    a: float
    b: float
    all_or_nothing: bool

    @property
    def mean(self) -> float:
        return self.a / (self.a + self.b)

    def instance(self, rng: random.Random) -> float:
        return rng.betavariate(self.a, self.b)

    def plays(self, level: float, rng: random.Random) -> list[float]:
        if self.all_or_nothing:
            return [float(rng.random() < level) for _ in range(REPEATS)]
        return [level + rng.uniform(-0.5, 0.5) * min(level, 1 - level) for _ in range(REPEATS)]


SPREAD = Scores(2, 2, False)
NEAR_THE_TOP = Scores(4.5, 0.5, False)
PASS_OR_FAIL = Scores(0.6, 0.6, True)
RARE_SUCCESS = Scores(0.2, 3.8, True)

# From a number of instances, one simulated run's estimate and the value that it estimates.
Trial = Callable[[int, random.Random], tuple[Estimate, float]]


def mean_of(scores: Scores, clustered: bool = True) -> Trial:
    def trial(instances: int, rng: random.Random) -> tuple[Estimate, float]:
        mean = ClusteredMean()
        for _ in range(instances):
            plays = scores.plays(scores.instance(rng), rng)
            for cluster in [plays] if clustered else [[play] for play in plays]:
                mean.add(sum(cluster), len(cluster))
        return mean.estimate(), scores.mean

    return trial


def overall(instances: int, rng: random.Random) -> tuple[Estimate, float]:
    parts = [mean_of(each)(instances, rng) for each in (SPREAD, NEAR_THE_TOP, PASS_OR_FAIL)]
    return weighted_mean([(1, part) for part, _ in parts]), sum(truth for _, truth in parts) / 3


def difference(instances: int, rng: random.Random) -> tuple[Estimate, float]:
    """Run B recovers a tenth of what run A loses."""
    pairing = Pairing(is_fixed=False)
    for _ in range(instances):
        level = SPREAD.instance(rng)
        runs = ClusteredMean(), ClusteredMean()
        for run, own in zip(runs, (level, level + (1 - level) / 10), strict=True):
            for play in SPREAD.plays(own, rng):
                run.add(play)
        pairing.add(*runs)
    return pairing.difference(), (1 - SPREAD.mean) / 10


TRIALS: dict[str, Trial] = {
    "scores spread around 0.5": mean_of(SPREAD),
    "scores near the top (mean 0.9)": mean_of(NEAR_THE_TOP),
    "0 or 1, half of each": mean_of(PASS_OR_FAIL),
    "0 or 1, with 5% ones": mean_of(RARE_SUCCESS),
    "overall mean of the first three": overall,
    "`compare`'s difference": difference,
    "the first row, if repeats counted as independent": mean_of(SPREAD, clustered=False),
}


def coverage(trial: Trial, instances: int, trials: int) -> float:
    rng, held = random.Random(instances), 0
    for _ in range(trials):
        estimate, truth = trial(instances, rng)
        is_score = trial is not difference
        interval = estimate.interval_over_tasks() if is_score else estimate.interval(DIFFERENCES)
        low, high = interval or (1, 0)
        held += low <= truth <= high
    return held / trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=2000)
    trials = parser.parse_args().trials
    print("| instances |", " | ".join(map(str, SIZES)), "|\n|---" + "|--:" * len(SIZES) + "|")
    for name, trial in TRIALS.items():
        cells = (f"{coverage(trial, size, trials):.1%}" for size in SIZES)
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
