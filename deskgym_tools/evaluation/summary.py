"""A run's statistics: `summary.json`."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any

from pydantic import BaseModel

from agent_client.scores import ScoreRange
from deskgym_tools.evaluation.axes import Axis, axis_for, covering, is_bounded
from deskgym_tools.evaluation.intervals import ClusteredMean, pass_rates, weighted_mean
from deskgym_tools.evaluation.manifest import FORMAT_VERSION, Manifest, ScenarioFacts
from deskgym_tools.evaluation.outcomes import Outcome, sorted_outcomes
from deskgym_tools.evaluation.record import Record

BINS = 20

# A sum's or a count's kind and name, such as ("component", "harm").
_Key = tuple[str, object]
_EPISODES, _BEST_PLAYS = ("all", "episodes"), ("all", "best_plays")


class Figures(BaseModel, defer_build=True):
    """Means are per scored episode. One that can't be known is None. See docs/statistics.md."""

    scored: int
    unscored: dict[str, int]
    missing: int
    instances: int
    score_range: ScoreRange | None
    """None over scenarios whose ranges differ."""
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
    crashes: int
    episodes_crashed: int
    unsolved: int
    repairs: dict[str, int]
    ends: dict[str, int]
    components: dict[str, float]
    episodes_with: dict[str, int]
    in_successes: dict[str, float]
    earned: dict[str, float]
    reward_lost: dict[str, float]
    rules_versions: dict[str, int]
    models: dict[str, int]
    histogram: list[int]
    histogram_range: Axis | None
    """What the histogram spans: `score_range`, with a round number for an infinite end."""

    @property
    def tokens(self) -> float | None:
        """Input and output tokens together, if both are known."""
        if self.input_tokens is None or self.output_tokens is None:
            return None
        return self.input_tokens + self.output_tokens


class Summary(BaseModel, defer_build=True):
    """What `summary.json` holds."""

    format_version: int
    finished: bool
    in_doubt: dict[str, str]
    """For each scenario that was scored by code which a stack has since refused, the reason."""
    overall: Figures
    scenarios: dict[str, Figures]


def summarise(manifest: Manifest, records: Iterable[Record]) -> Summary:
    """Works out a run's statistics, reading its episodes once."""
    plan = manifest.plan
    # Collected plays of one seed may be by different agents, so they are no repeats.
    repeats = manifest.settings.repeats if manifest.settings else 0
    tallies = {name: _Tally(facts, repeats) for name, facts in manifest.scenarios.items()}

    def watched() -> Iterator[Record]:
        """Sorting reads every record first, so the extremes are known before any is tallied."""
        for record in records:
            tallies[record.scenario].note_extremes(record)
            yield record

    by_task = groupby(sorted_outcomes(manifest, watched()), attrgetter("scenario", "task"))
    for (scenario, _), outcomes in by_task:
        tallies[scenario].add_task(outcomes)
    each = plan.per_scenario if plan else None
    overall = _figures(list(tallies.values()), each)
    overall.missing += manifest.uncollected
    scenarios = {name: _figures([tally], each) for name, tally in tallies.items()}
    in_doubt = {}
    for name, figures in scenarios.items():
        for version in figures.rules_versions:
            if why := manifest.refusal_of(name, version):
                in_doubt[name] = why
    to_play_again = overall.unscored.keys() - {"forfeited"}
    return Summary(
        format_version=FORMAT_VERSION,
        finished=not overall.missing and (manifest.is_collected or not to_play_again),
        in_doubt=in_doubt,
        overall=overall,
        scenarios=scenarios,
    )


class _Sums:
    """Weighted sums, and the weights that went into each."""

    def __init__(self) -> None:
        self.totals: defaultdict[_Key, float] = defaultdict(float)
        self.weights: defaultdict[_Key, float] = defaultdict(float)

    def add(self, kind: str, name: object, value: float) -> None:
        self.totals[kind, name] += value
        self.weights[kind, name] += 1

    def include(self, other: "_Sums", weight: float) -> None:
        for key, total in other.totals.items():
            self.totals[key] += weight * total
            self.weights[key] += weight * other.weights[key]

    def means(self, kind: str, over: _Key | None = None) -> dict[Any, float]:
        """Each over the episodes that have it, or else over those that have the sum `over`."""
        return {
            name: total / self.weights[over or (kind, name)]
            for (its_kind, name), total in self.totals.items()
            if its_kind == kind
        }


class _Tally:
    """One scenario's sums and counts."""

    def __init__(self, facts: ScenarioFacts, repeats: int) -> None:
        self.facts = facts
        self._repeats = repeats
        self.score = ClusteredMean()
        self.scored = 0
        self.tasks = 0
        self.sums = _Sums()
        self.counts: Counter[_Key] = Counter()
        self._extremes: tuple[float, ...] = ()

    def note_extremes(self, record: Record) -> None:
        if record.score is not None:
            seen = [*self._extremes, record.score]
            if record.optimum is not None:
                seen.append(record.optimum)
            self._extremes = min(seen), max(seen)

    @cached_property
    def histogram_range(self) -> Axis:
        return axis_for(self.facts.score_range, self._extremes)

    def add_task(self, outcomes: Iterable[Outcome]) -> None:
        task_total, task_weight = 0.0, 0
        for _, plays in groupby(outcomes, attrgetter("row")):
            total, weight = self._add_row(plays)
            task_total += total
            task_weight += weight
        if task_weight:
            self.tasks += 1
            if self.facts.seeded:
                self.score.add(task_total, task_weight)

    def _add_row(self, plays: Iterable[Outcome]) -> tuple[float, int]:
        """Adds the plays of one seed or row, and gives their weighted score and their weight."""
        is_data_set = bool(self.facts.sizes)
        sums = _Sums() if is_data_set else self.sums
        total, scored, judged, successes = 0.0, 0, 0, 0
        for outcome in plays:
            self._count(outcome)
            if outcome.score is None:
                continue
            _add_episode(sums, outcome, outcome.score)
            total += outcome.score
            scored += 1
            if not self.facts.seeded:  # No other task could be drawn, so only the plays vary.
                self.score.add(outcome.score)
            if outcome.success is not None:
                judged += 1
                successes += outcome.success
        self.scored += scored
        if self._repeats:
            for k, rates in enumerate(pass_rates(judged, successes)[: self._repeats], 1):
                self.sums.add("pass_at", k, rates[0])
                self.sums.add("pass_all", k, rates[1])
        if is_data_set and scored:
            # Seeds past the end come back to some rows. Each row still weighs the same.
            self.sums.include(sums, 1 / scored)
            return total / scored, 1
        return total, scored

    def _count(self, outcome: Outcome) -> None:
        for kind, repairs in outcome.repairs.items():
            self.counts["repair", kind] += repairs
        self.counts["all", "crashes"] += outcome.crashes
        self.counts["all", "episodes_crashed"] += bool(outcome.crashes)
        if outcome.score is None:
            self.counts["unscored", outcome.end] += 1
            return
        self.counts["end", outcome.end] += 1
        self.counts["rules", outcome.rules_version or "unknown"] += 1
        if outcome.models:
            self.counts["models", outcome.models] += 1
        position = self.histogram_range.position(outcome.score)
        self.counts["bin", min(BINS - 1, int(position * BINS + 1e-9))] += 1
        self.counts["all", "refusals"] += outcome.refusals
        self.counts["known", "optimum"] += outcome.optimum is not None
        self.counts["known", "success"] += outcome.tells_success
        self.counts["all", "unsolved"] += outcome.optimum == self.facts.score_range.low
        for name in outcome.components:
            self.counts["component", name] += 1


def _add_episode(sums: _Sums, outcome: Outcome, score: float) -> None:
    sums.add(*_EPISODES, score)
    for name in ("optimum", "success", "steps", "input_tokens", "output_tokens"):
        if (value := getattr(outcome, name)) is not None:
            sums.add("mean", name, value)
    for name, share in outcome.components.items():
        sums.add("component", name, share)
        if outcome.success:
            sums.add("in_successes", name, share)
    for name, share in outcome.earned.items():
        sums.add("earned", name, share)
    if outcome.reward_lost is not None:
        sums.add(*_BEST_PLAYS, score)
        for name, share in outcome.reward_lost.items():
            sums.add("lost", name, share)


def _figures(tallies: Sequence[_Tally], planned_of_each: int | None) -> Figures:
    sums = _Sums()
    counts: Counter[_Key] = Counter()
    for tally in tallies:
        counts.update(tally.counts)
    with_scores = [tally for tally in tallies if tally.scored]
    for tally in with_scores:  # A scenario weighs as much as its scored episodes.
        sums.include(tally.sums, tally.scored / tally.score.count)

    def counted(kind: str) -> dict[Any, int]:
        return {name: count for (its_kind, name), count in counts.items() if its_kind == kind}

    parts = [(tally.scored, tally.score.estimate()) for tally in with_scores]
    score = weighted_mean(parts) if parts else None
    scored, unscored, mean = sum(n for n, _ in parts), counted("unscored"), sums.means("mean")
    # A mean over some of the scenarios would not go with the score, which is over all.
    for name in "optimum", "success":
        if not all(tally.counts["known", name] for tally in with_scores):
            mean.pop(name, None)
    optimum = mean.get("optimum")
    interval = None
    if score:
        draws_tasks = any(tally.facts.seeded for tally in with_scores)
        within = _range_of_the_mean(with_scores)
        interval = score.interval_over_tasks(within) if draws_tasks else score.interval(within)
    ranges = {tally.facts.score_range for tally in with_scores or tallies}
    score_range = covering(ranges) if len(ranges) <= 1 else None
    axes = {tally.histogram_range for tally in with_scores or tallies} or {Axis()}
    histogram_range = axes.pop() if len(axes) == 1 else None
    share = None
    if score and optimum is not None:
        if score_range:
            share = score_range.share_of(score.mean, optimum)
        else:
            share = _share_over_mixed_ranges(with_scores)
    played = scored + sum(unscored.values())
    return Figures(
        scored=scored,
        unscored=unscored,
        missing=planned_of_each * len(tallies) - played if planned_of_each else 0,
        instances=sum(tally.tasks for tally in tallies),
        score_range=score_range,
        score=score.mean if score else None,
        standard_error=score.standard_error if score else None,
        interval=interval,
        optimum=optimum,
        share_of_optimum=share,
        success_rate=mean.get("success"),
        pass_at_k=sums.means("pass_at") if "success" in mean else {},
        pass_all_k=sums.means("pass_all") if "success" in mean else {},
        steps=mean.get("steps"),
        input_tokens=mean.get("input_tokens"),
        output_tokens=mean.get("output_tokens"),
        refusals=counts["all", "refusals"],
        crashes=counts["all", "crashes"],
        episodes_crashed=counts["all", "episodes_crashed"],
        unsolved=counts["all", "unsolved"],
        repairs=counted("repair"),
        ends=counted("end"),
        components=sums.means("component", over=_EPISODES),
        episodes_with=counted("component"),
        in_successes=sums.means("in_successes"),
        earned=sums.means("earned", over=_EPISODES),
        reward_lost=sums.means("lost", over=_BEST_PLAYS),
        rules_versions=counted("rules"),
        models=counted("models"),
        histogram=[counts["bin", number] for number in range(BINS)] if histogram_range else [],
        histogram_range=histogram_range,
    )


def _range_of_the_mean(tallies: Sequence[_Tally]) -> ScoreRange:
    scored = sum(tally.scored for tally in tallies)
    low = math.fsum(tally.scored * tally.facts.score_range.low for tally in tallies)
    high = math.fsum(tally.scored * tally.facts.score_range.high for tally in tallies)
    return ScoreRange(low / scored, high / scored)


def _share_over_mixed_ranges(tallies: Sequence[_Tally]) -> float | None:
    """Each range is first scaled to run from 0 to 1, or the widest would decide alone."""
    score, optimum = 0.0, 0.0
    for tally in tallies:
        if not is_bounded(tally.facts.score_range):
            return None
        scores = Axis(*tally.facts.score_range)
        score += tally.scored * scores.position(tally.score.estimate().mean)
        optimum += tally.scored * scores.position(tally.sums.means("mean")["optimum"])
    return score / optimum if optimum else None
