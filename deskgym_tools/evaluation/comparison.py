"""The difference between two runs, on the instances that both played."""

import heapq
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from pydantic import BaseModel

from agent_client.scores import UNIT_RANGE, ScoreRange
from deskgym.errors import SetupError, quoted
from deskgym_tools.evaluation.axes import covering
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.intervals import ClusteredMean, Estimate, weighted_mean, weighted_sum
from deskgym_tools.evaluation.manifest import ScenarioFacts, differences, is_source_change
from deskgym_tools.evaluation.outcomes import Outcome, sorted_outcomes
from deskgym_tools.evaluation.tables import counted


class Contrast(BaseModel):
    """Two runs' mean scores on the tasks that both scored, and their difference."""

    pairs: int
    """The instances that both runs scored."""
    a: float
    b: float
    difference: float
    """B less A."""
    standard_error: float | None
    interval: tuple[float, float] | None


class Change(BaseModel):
    """An episode that a run and its rescored copy score differently."""

    id: str
    scenario: str
    seed: int
    a: float | None
    b: float | None
    cause: str | None
    """Why one of them has no score."""


class Comparison(BaseModel):
    """What `deskgym compare --json` prints."""

    format_version: int = 1
    overall: Contrast | None
    """None only if a run and its rescored copy have no scored episode in common."""
    scenarios: dict[str, Contrast]
    settings: dict[str, tuple[Any, Any]]
    """Those that differ, as A has them and as B has them."""
    unpaired: dict[str, tuple[int, int]]
    """For each scenario, the instances that only A, and only B, scored."""
    left_out: tuple[int, int]
    """The episodes of A, and of B, that are unscored or not played."""
    mixes_ranges: bool = False
    """Whether `overall` is a mean over scenarios whose scores have different ranges."""
    changed: list[Change] | None = None
    """Only for a run and its rescored copy. The largest change comes first."""


class Pairing:
    """One scenario's instances. Each counts once, with the mean of its plays in either run."""

    def __init__(self, is_fixed: bool, score_range: ScoreRange = UNIT_RANGE) -> None:
        self.score_range = score_range
        self.alone = [0, 0]
        self.episodes = 0
        self.sides = (ClusteredMean(), ClusteredMean())
        self._is_fixed = is_fixed
        self._differences = ClusteredMean()
        self._latest = Estimate(0, None, 0)

    @property
    def pairs(self) -> int:
        """How many instances both runs scored."""
        return self._differences.count

    def add(self, a: ClusteredMean, b: ClusteredMean) -> None:
        """Adds an instance, by each run's plays of it."""
        if not (a.count and b.count):
            self.alone[0 if a.count else 1] += 1
            return
        first, second = a.estimate(), b.estimate()
        self._latest = weighted_sum([(-1, first), (1, second)])
        self._differences.add(self._latest.mean)
        self.sides[0].add(first.mean)
        self.sides[1].add(second.mean)
        self.episodes += min(a.count, b.count)

    def difference(self) -> Estimate:
        """B's mean less A's. It needs at least one pair."""
        # With one instance and no other to draw, only the two runs' plays vary.
        return self._latest if self._is_fixed else self._differences.estimate()


def compare(a: Run, b: Run, allow_unscored: bool) -> Comparison:
    """Pairs two runs' episodes by scenario and task, and gives the differences.

    Args:
        a: The run to compare against.
        b: The new run.
        allow_unscored: Whether to leave out unscored and missing episodes, rather than refuse.

    Raises:
        SetupError: The runs have other rules, graders or models, scores that are missing or in
            doubt, or no task in common.
    """
    runs = a, b
    # Where an earlier release wrote one of the runs, the same rules have two names.
    alike: dict[str, set[str | None]] = {}
    for name, ours in a.manifest.scenarios.items():
        theirs = b.manifest.scenarios.get(name, ours)
        if ours.has_rules_of(theirs):
            alike[name] = {ours.rules_version, theirs.rules_version}
        if a.plan and b.plan:  # Collected episodes each have their own versions.
            _check_same_rules(name, a, ours, b, theirs, alike.get(name))
    pairings = new_pairings(a, b)
    left_out = [run.plan.size if run.plan else run.manifest.uncollected for run in runs]
    first_seen: dict[str, tuple[Run, Outcome]] = {}
    outcomes = heapq.merge(*_sides(runs), key=lambda row: row[0])
    for (scenario, _), rows in groupby(outcomes, lambda row: row[0]):
        plays = (ClusteredMean(), ClusteredMean())
        for _, side, outcome in rows:
            left_out[side] += runs[side].plan is None
            if outcome.score is not None:
                seen = runs[side], outcome
                first = first_seen.setdefault(scenario, seen)
                _check_same_rules(scenario, *first, *seen, alike.get(scenario))
                _check_same_models(*first, *seen)
                _check_not_refused(*seen)
                plays[side].add(outcome.score)
                left_out[side] -= 1
        if plays[0].count or plays[1].count:
            pairings[scenario].add(*plays)

    for run, count in zip(runs, left_out, strict=True):
        if count and not allow_unscored:
            finish = "" if run.manifest.is_collected else "finish the run, or "
            raise SetupError(
                f"{run.path} has {counted(count, 'episode')} unscored or not played, and they may"
                f" be its worst: {finish}give --allow-unscored"
            )
    if not any(pairing.pairs for pairing in pairings.values()):
        raise SetupError(
            "the runs have no instance in common: play the same scenarios, seeds and split, on"
            " stacks with the same split secret"
        )
    return comparison_of(a, b, pairings, (left_out[0], left_out[1]))


def new_pairings(a: Run, b: Run) -> dict[str, Pairing]:
    """An empty `Pairing` for each scenario that either run has."""
    ours, theirs = a.manifest.scenarios, b.manifest.scenarios
    pairings = {}
    for name, facts in (ours | theirs).items():
        scores = covering([facts.score_range, ours.get(name, facts).score_range])
        pairings[name] = Pairing(not facts.seeded, scores)
    return pairings


def comparison_of(
    a: Run, b: Run, pairings: dict[str, Pairing], left_out: tuple[int, int]
) -> Comparison:
    """Sums up the scenarios' pairings. `left_out` counts the episodes of A and of B in none."""
    paired = {name: pairing for name, pairing in pairings.items() if pairing.pairs}
    return Comparison(
        overall=_contrast(list(paired.values())) if paired else None,
        scenarios={name: _contrast([pairing]) for name, pairing in paired.items()},
        settings={name: (was, now) for name, was, now in differences(a.manifest, b.manifest)},
        unpaired={n: (p.alone[0], p.alone[1]) for n, p in pairings.items() if any(p.alone)},
        left_out=left_out,
        mixes_ranges=len({pairing.score_range for pairing in paired.values()}) > 1,
    )


def _check_not_refused(run: Run, outcome: Outcome) -> None:
    if why := run.manifest.refusal_of(outcome.scenario, outcome.rules_version):
        raise SetupError(
            f"the scores of {outcome.scenario} in {run.path} can't be trusted: {why}. Mend it, and"
            " play again or use deskgym rescore"
        )


def _check_same_models(a: Run, ours: Outcome, b: Run, theirs: Outcome) -> None:
    if ours.models != theirs.models:
        raise SetupError(
            f"{ours.scenario} asked the models {quoted(ours.models)} in {a.path} and"
            f" {quoted(theirs.models)} in {b.path}: give both the same, by playing again or, if"
            " only `grade` asks the one that differs, with deskgym rescore"
        )


def _check_same_rules(
    scenario: str,
    a: Run,
    ours: ScenarioFacts | Outcome,
    b: Run,
    theirs: ScenarioFacts | Outcome,
    alike: set[str | None] | None,
) -> None:
    versions = {ours.rules_version, theirs.rules_version}
    if len(versions) > 1 and versions != alike:
        is_edited = is_source_change(ours.rules_version or "", theirs.rules_version or "")
        raise SetupError(
            f"{scenario} has rules version {ours.rules_version} in {a.path} and"
            f" {theirs.rules_version} in {b.path}{', so its files were changed' * is_edited}:"
            " give both the same rules, by playing again or with deskgym rescore"
        )
    if ours.grader != theirs.grader:
        raise SetupError(
            f"{scenario} has grader {ours.grader} in {a.path} and {theirs.grader} in {b.path}:"
            " give both the same grader with deskgym rescore"
        )


def _sides(runs: tuple[Run, Run]) -> list[Iterator[tuple[tuple[str, str], int, Outcome]]]:
    """Each run's outcomes, under the scenario and task by which they pair."""
    facts = [each for run in runs for each in run.manifest.scenarios.values()]
    # The lines of an older run have no task hash, so both runs go by their instances' hashes.
    by_instance = any(each.first_task is None for each in facts)

    def side(number: int) -> Iterator[tuple[tuple[str, str], int, Outcome]]:
        run = runs[number]
        for outcome in sorted_outcomes(run.manifest, run.records(), by_instance):
            yield (outcome.scenario, outcome.task), number, outcome

    return [side(0), side(1)]


def _contrast(pairings: list[Pairing]) -> Contrast:
    difference = weighted_mean([(each.episodes, each.difference()) for each in pairings])
    a, b = (
        weighted_mean([(each.episodes, each.sides[side].estimate()) for each in pairings]).mean
        for side in (0, 1)
    )
    widest = max(each.score_range.high - each.score_range.low for each in pairings)
    return Contrast(
        pairs=sum(each.pairs for each in pairings),
        a=a,
        b=b,
        difference=difference.mean,
        standard_error=difference.standard_error,
        interval=difference.interval(ScoreRange(-widest, widest)),
    )
