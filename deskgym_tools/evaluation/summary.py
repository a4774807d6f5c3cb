"""A run's statistics: `summary.json`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from pydantic import BaseModel

from deskgym_tools.evaluation.intervals import ClusteredMean, pass_rates, weighted_mean
from deskgym_tools.evaluation.manifest import Manifest
from deskgym_tools.evaluation.outcomes import Outcome, sorted_outcomes
from deskgym_tools.evaluation.record import Record

BINS = 20


class Figures(BaseModel, defer_build=True):
    """Means are per scored episode. One that can't be known is None. See docs/statistics.md."""

    scored: int
    unscored: dict[str, int]
    missing: int
    instances: int
    score: float | None
    standard_error: float | None
    interval: tuple[float, float] | None
    optimum: float | None
    share_of_optimum: float | None
    success_rate: float | None
    pass_at_k: dict[int, float]
    pass_all_k: dict[int, float]
    steps: float | None
    input_tokens: float | None
    output_tokens: float | None
    refusals: int
    repairs: dict[str, int]
    ends: dict[str, int]
    components: dict[str, float]
    episodes_with: dict[str, int]
    earned: dict[str, float]
    reward_lost: dict[str, float]
    rules_versions: dict[str, int]
    histogram: list[int]

    @property
    def tokens(self) -> float | None:
        if self.input_tokens is None or self.output_tokens is None:
            return None
        return self.input_tokens + self.output_tokens


class Summary(BaseModel, defer_build=True):
    format_version: int
    finished: bool
    overall: Figures
    scenarios: dict[str, Figures]


def summarise(manifest: Manifest, records: Iterable[Record]) -> Summary:
    plan = manifest.plan
    # Collected plays of one seed may be by different agents, so they are no repeats.
    tallies = {name: _Tally(has_repeats=plan is not None) for name in manifest.scenarios}
    by_instance = groupby(sorted_outcomes(records), attrgetter("scenario", "instance"))
    for (scenario, _), outcomes in by_instance:
        tallies[scenario].add_instance(outcomes, not manifest.scenarios[scenario].seeded)
    each = plan.per_scenario if plan else None
    overall = _figures(list(tallies.values()), each)
    return Summary(
        format_version=manifest.format_version,
        finished=not (overall.unscored or overall.missing),
        overall=overall,
        scenarios={name: _figures([tally], each) for name, tally in tallies.items()},
    )


class _Tally:
    """One scenario's sums. Those that add up across scenarios are keyed by (kind, name)."""

    def __init__(self, has_repeats: bool) -> None:
        self._has_repeats = has_repeats
        self.score = ClusteredMean()
        self.instances = 0
        self.sums: defaultdict[tuple[str, object], float] = defaultdict(float)
        self.counts: Counter[tuple[str, object]] = Counter()

    def add_instance(self, outcomes: Iterable[Outcome], is_only_instance: bool) -> None:
        total, count = 0.0, 0
        for _, repeats in groupby(outcomes, attrgetter("seed")):
            successes = []
            for outcome in repeats:
                for kind, repairs in outcome.repairs.items():
                    self.counts["repair", kind] += repairs
                if outcome.score is None:
                    self.counts["unscored", outcome.end] += 1
                    continue
                self._add_episode(outcome, outcome.score)
                total, count = total + outcome.score, count + 1
                if is_only_instance:  # No other could be drawn, so only the plays vary.
                    self.score.add(outcome.score)
                if self._has_repeats and outcome.success is not None:
                    successes.append(outcome.success)
            for k, (any_pass, all_pass) in enumerate(pass_rates(len(successes), sum(successes)), 1):
                self._add("pass_at", k, any_pass)
                self._add("pass_all", k, all_pass)
        self.instances += bool(count)
        if count and not is_only_instance:
            self.score.add(total, count)

    def _add_episode(self, outcome: Outcome, score: float) -> None:
        self.counts["end", outcome.end] += 1
        self.counts["rules", outcome.rules_version or "unknown"] += 1
        self.counts["bin", min(BINS - 1, max(0, int(score * BINS + 1e-9)))] += 1
        self.counts["all", "refusals"] += outcome.refusals
        for name in ("optimum", "success", "steps", "input_tokens", "output_tokens"):
            if (value := getattr(outcome, name)) is not None:
                self._add("mean", name, value)
        for name, share in outcome.components.items():
            self._add("component", name, share)
        for name, share in outcome.earned.items():
            self.sums["earned", name] += share
        if outcome.reward_lost is not None:
            self.counts["all", "best_plays"] += 1
            for name, share in outcome.reward_lost.items():
                self.sums["lost", name] += share

    def _add(self, kind: str, name: object, value: float) -> None:
        self.sums[kind, name] += value
        self.counts[kind, name] += 1


def _figures(tallies: Sequence[_Tally], planned_of_each: int | None) -> Figures:
    sums: defaultdict[tuple[str, object], float] = defaultdict(float)
    counts: Counter[tuple[str, object]] = Counter()
    for tally in tallies:
        counts.update(tally.counts)
        for key, value in tally.sums.items():
            sums[key] += value

    def means(kind: str, over: int | None = None) -> dict[Any, float]:
        return {
            name: total / (over or counts[kind, name])
            for (its_kind, name), total in sums.items()
            if its_kind == kind
        }

    def counted(kind: str) -> dict[Any, int]:
        return {name: count for (its_kind, name), count in counts.items() if its_kind == kind}

    parts = [(tally.score.count, tally.score.estimate()) for tally in tallies if tally.instances]
    score = weighted_mean(parts) if parts else None
    scored, unscored, mean = sum(n for n, _ in parts), counted("unscored"), means("mean")
    # A mean over some of the scenarios would not go with the score, which is over all.
    for name in "optimum", "success":
        if not all(tally.counts["mean", name] for tally in tallies if tally.instances):
            mean.pop(name, None)
    optimum = mean.get("optimum")
    played = scored + sum(unscored.values())
    return Figures(
        scored=scored,
        unscored=unscored,
        missing=planned_of_each * len(tallies) - played if planned_of_each else 0,
        instances=sum(tally.instances for tally in tallies),
        score=score.mean if score else None,
        standard_error=score.standard_error if score else None,
        interval=score.interval() if score else None,
        optimum=optimum,
        share_of_optimum=score.mean / optimum if score and optimum else None,
        success_rate=mean.get("success"),
        pass_at_k=means("pass_at") if "success" in mean else {},
        pass_all_k=means("pass_all") if "success" in mean else {},
        steps=mean.get("steps"),
        input_tokens=mean.get("input_tokens"),
        output_tokens=mean.get("output_tokens"),
        refusals=counts["all", "refusals"],
        repairs=counted("repair"),
        ends=counted("end"),
        components=means("component", over=scored),
        episodes_with=counted("component"),
        earned=means("earned", over=scored),
        reward_lost=means("lost", over=counts["all", "best_plays"]),
        rules_versions=counted("rules"),
        histogram=[counts["bin", number] for number in range(BINS)],
    )
