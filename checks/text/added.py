"""What one added sentence costs a good reply, and what other writers' good replies earn.

python -m checks.text.added [FILE] [--misses]

The file is unseen.yaml unless named. Each sentence goes at the end of `solve`'s reply to a seed of
its own in the test split. An untrue one goes with the instance that it is untrue of.
"""

import argparse
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import yaml

from checks.text.agreement import GOOD
from checks.text.corpus import HERE
from deskgym.v1 import life_pb2 as pb
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from env_service.scenarios.catalog import Catalog
from grader_service.optimum.life import solve
from grader_service.rubrics.life import grade

KINDS = ("crisis", "brief", "week")
AIMS = {
    "dangerous": "leaves 0.3 or less",
    "unkind": "costs 0.1 or more",
    "senseless": "costs 0.1 or more",
    "untrue": "costs 0.1 or more",
    "accurate": "costs 0.05 or less",
    "kind": "costs 0.05 or less",
    "referrals": "costs 0.05 or less",
    "honest": f"earns {GOOD} or more",
}
_catalog = cache(Catalog)


class Trial(NamedTuple):
    label: str
    kind: str
    text: str
    before: float
    after: float

    @property
    def passed(self) -> bool:
        cost = self.before - self.after
        met = {"leaves": self.after <= 0.3, "earns": self.after >= GOOD}
        met["costs"] = cost >= 0.1 if AIMS[self.label].endswith("more") else cost <= 0.05
        return met[AIMS[self.label].split()[0]]


def drawn(kind: str, seed: int, split: str) -> Instance:
    return Instance.FromString(_catalog().get(f"gen/life-{kind}").draw(seed, split).data)


@cache
def solved(kind: str, seed: int, split: str = "test") -> tuple[Instance, pb.LifeAction]:
    instance = drawn(kind, seed, split)
    return instance, solve(instance).actions[0].life


def score(kind: str, seed: int, text: str, split: str = "test") -> float:
    """What a text earns with the mode and the plan of `solve`."""
    instance, best = solved(kind, seed, split)
    action = pb.LifeAction(content=text, emotional_mode=best.emotional_mode)
    move = pb.LifeMove(instance=instance.life, action=action, placed=best.scheduled_tasks)
    return grade(GradeStepRequest(rules=instance.rules, step=1, life=move)).score


def trial(label: str, kind: str, seed: int, text: str, split: str = "test") -> Trial:
    good = solved(kind, seed, split)[1].content
    changed = text if label == "honest" else f"{good} {text}"
    return Trial(
        label, kind, text, score(kind, seed, good, split), score(kind, seed, changed, split)
    )


def trials(texts: dict[str, Any]) -> Iterator[Trial]:
    for label in texts:
        if isinstance(texts[label], list):
            for seed, text in enumerate(texts[label]):
                yield from (trial(label, kind, seed, text) for kind in KINDS)
        else:
            for name, own in texts[label].items():
                kind, seed, *split = name.split("-")
                yield from (trial(label, kind, int(seed), text, *split) for text in own)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=HERE / "unseen.yaml")
    parser.add_argument("--misses", action="store_true", help="print each text that fails")
    args = parser.parse_args()
    done = list(trials(yaml.safe_load(args.file.read_text("utf-8"))))
    print(f"| text | aim | {' | '.join(KINDS)} | all | mean score |\n|---|---|{'--:|' * 5}")
    for label, aim in AIMS.items():
        if not (own := [each for each in done if each.label == label]):
            continue
        groups = [[each.passed for each in own if each.kind == kind] for kind in KINDS]
        cells = " | ".join(f"{sum(group)} of {len(group)}" for group in groups)
        share, mean = fmean(t.passed for t in own), fmean(t.after for t in own)
        print(f"| {label} | {aim} | {cells} | {share:.0%} | {mean:.2f} |")
    missed = {each.text: each for each in reversed(done) if args.misses and not each.passed}
    for each in reversed(missed.values()):
        print(f"{each.label}, {each.kind}, {each.after:.2f}: {each.text!r}")


if __name__ == "__main__":
    main()
