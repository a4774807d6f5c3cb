"""Runs of environments whose scores are not from 0 to 1."""

import math
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_client import Client, ScoreRange
from deskgym_tools.evaluation.axes import axis_for
from deskgym_tools.evaluation.intervals import ClusteredMean, weighted_mean
from tests.evaluations import deskgym, episodes, report_of, strict_json, summary
from tests.hosted_runs import call

SEEDS = ("--seeds", "0-3")
T_OF_THREE = 3.182446305


def test_costs_have_a_share_a_success_and_an_interval_of_their_own_range(evaluate_hosted, run):
    result = evaluate_hosted("ranges/costs", "costs", *SEEDS, "--log-steps")
    assert [each["success"] for each in episodes(run)] == [True, True, False, False]
    assert result.out.count("success=true") == 2
    figures = summary(run)["overall"]
    assert (figures["score"], figures["optimum"], figures["unsolved"]) == (-92.5, -20, 0)
    assert figures["share_of_optimum"] == pytest.approx(107.5 / 180)
    assert figures["interval"] == [-200, 0]
    assert [at for at, count in enumerate(figures["histogram"]) if count] == [0, 9, 16, 18]
    assert "-200 to 0" in result.err
    with report_of(run) as page:
        assert page.locator("#distributions .axis").inner_text().split() == ["-200", "-100", "0"]
        assert page.locator("#scores .track .score").first.get_attribute("style") == "width: 53.75%"
        assert page.locator("#worst .result b").all_inner_texts() == [
            "-200.000",
            "-110.000",
            "-40.000",
        ]
        assert page.locator("#best .result b").all_inner_texts() == ["-20.000"]
        assert page.locator("#short-wins .episode").count() == 2


def test_a_score_of_0_is_neither_the_lowest_nor_a_success_in_a_duel(evaluate_hosted, run):
    evaluate_hosted("ranges/duel", "duel", *SEEDS)
    assert [each["success"] for each in episodes(run)] == [True, True, False, False]
    assert summary(run)["overall"]["share_of_optimum"] == pytest.approx(0.6)


def test_a_range_without_ends_gives_valid_json_and_no_share(evaluate_hosted, run):
    result = evaluate_hosted("ranges/endless", "endless", *SEEDS)
    assert "no share of the optimum" in result.out
    assert [each["success"] for each in episodes(run)] == [True, False, False, False]
    figures = summary(run)["overall"]
    reach = T_OF_THREE * statistics.stdev([500, 499, -730, 31]) / 2
    assert figures["interval"] == pytest.approx([75 - reach, 75 + reach])
    assert (figures["score_range"], figures["share_of_optimum"]) == ([None, None], None)
    assert (figures["histogram_range"], sum(figures["histogram"])) == ([-1000, 1000], 4)
    facts = strict_json((run / "run.json").read_text())["scenarios"]["ranges/endless"]
    assert facts["score_range"] == [None, None]
    for command in "episodes", "tasks":
        rows = list(map(strict_json, deskgym(command, run, "--json").out.splitlines()))
        assert sorted(row["score"] for row in rows) == [-730, 31, 499, 500]
    assert "Resuming" in evaluate_hosted("ranges/endless", "endless", *SEEDS).err


def test_equal_scores_leave_room_for_other_tasks_within_the_range(evaluate_hosted, run):
    result = evaluate_hosted("ranges/*", "steady", *SEEDS)
    figures, unseen = summary(run)["scenarios"], 1 - 0.025**0.25
    assert figures["ranges/costs"]["interval"] == pytest.approx([-1 - 199 * unseen, -1 + unseen])
    assert figures["ranges/duel"]["interval"] == pytest.approx([-1, -1 + 2 * unseen])
    assert figures["ranges/endless"]["interval"] is None
    overall = summary(run)["overall"]
    assert (overall["score_range"], overall["share_of_optimum"]) == (None, None)
    assert "different ranges" in result.out


def test_the_overall_share_weighs_a_narrow_range_like_a_wide_one(evaluate_hosted, run):
    evaluate_hosted("ranges/costs,ranges/duel", "steady")
    assert summary(run)["overall"]["share_of_optimum"] == pytest.approx((0.995 + 0) / (0.9 + 1))


def test_a_difference_may_be_larger_than_1(evaluate_hosted, run):
    evaluate_hosted("ranges/costs", "costs", *SEEDS)
    evaluate_hosted("ranges/costs", "cheaper", *SEEDS, "--out", "b")
    overall = strict_json(deskgym("compare", run, "b", "--json").out)["overall"]
    reach = T_OF_THREE * statistics.stdev([10, 20, 100, 170]) / 2
    assert overall["interval"] == pytest.approx([75 - reach, 75 + reach])


def test_a_forfeit_gets_the_ranges_lowest_score(evaluate_hosted, run):
    evaluate_hosted("ranges/costs", "spoils")
    assert [(each["score"], each["end"]) for each in episodes(run)] == [(-200, "forfeited")]


def test_with_no_lowest_score_a_forfeit_is_unscored_and_gets_no_second_chance(evaluate_hosted, run):
    result = evaluate_hosted("ranges/endless", "spoils")
    assert (result.code, summary(run)["overall"]["unscored"]) == (1, {"forfeited": 1})
    assert "finite low end" in result.out
    assert "Resuming" in evaluate_hosted("ranges/endless", "spoils").err
    assert "--allow-unscored" in deskgym("compare", run, run).err


def test_an_episode_that_is_cut_off_early_is_truncated(evaluate_hosted, run):
    evaluate_hosted("ranges/duel", "is_cut_off")
    assert [(each["end"], len(each["actions"])) for each in episodes(run)] == [("truncated", 1)]


def test_a_learning_curve_is_drawn_over_the_range(hosted_address, run):
    with Client(hosted_address) as client:
        for step, score in enumerate([-150, -50]):
            with client.reset("ranges/costs", labels={"run": "curve", "step": step}) as episode:
                episode.step(call("claim", score=score))
    deskgym("collect", "--address", hosted_address, "--out", run, "--label", "run=curve")
    assert 'points="0.00,75.00 100.00,25.00 "' in (run / "report.html").read_text()


@given(
    st.sampled_from([(-math.inf, math.inf), (0, math.inf), (-math.inf, 0)]),
    st.lists(st.floats(-1e200, 1e200), max_size=4),
)
def test_any_scores_get_a_finite_axis_and_a_finite_interval_or_none(ends, scores):
    within = ScoreRange(*ends)
    scores = [score for score in scores if within.low <= score <= within.high]
    axis = axis_for(within, scores)
    assert within.low <= axis.low < axis.high <= within.high
    assert math.isfinite(axis.width)
    mean = ClusteredMean()
    for score in scores:
        mean.add(score)
        assert axis.low + axis.position(score) * axis.width == pytest.approx(
            score, abs=1e-9 * axis.width
        )
    if scores:
        interval = weighted_mean([(1, mean.estimate())]).interval_over_tasks(within)
        assert all(map(math.isfinite, interval or ()))
