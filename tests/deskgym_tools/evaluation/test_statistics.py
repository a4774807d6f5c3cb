import json
import math
import random
import statistics
from itertools import combinations
from pathlib import Path

import pytest

from checks.evaluation.coverage import RARE_SUCCESS, SPREAD, coverage, difference, mean_of, overall
from deskgym_tools.evaluation.intervals import ClusteredMean, pass_rates, t_quantile
from tests.evaluations import deskgym, episodes, exported, summary


@pytest.mark.parametrize(
    ("freedom", "printed"), [(1, 12.706), (4, 2.776), (5, 2.571), (9, 2.262), (120, 1.980)]
)
def test_t_agrees_with_the_printed_tables(freedom, printed):
    assert t_quantile(freedom) == pytest.approx(printed, abs=1e-3)


def test_uneven_clusters_agree_with_the_sandwich_formula():
    rng = random.Random(0)
    clusters = [[rng.random() for _ in range(rng.randint(1, 5))] for _ in range(12)]
    ours, values = ClusteredMean(), [value for cluster in clusters for value in cluster]
    for cluster in clusters:
        ours.add(sum(cluster), len(cluster))
    mean = statistics.fmean(values)
    squares = sum(sum(value - mean for value in cluster) ** 2 for cluster in clusters)
    assert ours.estimate() == pytest.approx((mean, squares / len(values) ** 2 * 12 / 11, 11))


@pytest.mark.parametrize("successes", range(6))
def test_pass_rates_agree_with_counting_every_draw(successes):
    plays = [n < successes for n in range(5)]
    for k, rates in enumerate(pass_rates(5, successes), 1):
        draws = list(combinations(plays, k))
        assert rates == pytest.approx([statistics.fmean(map(test, draws)) for test in (any, all)])


@pytest.mark.parametrize("trial", [mean_of(SPREAD), overall, difference])
def test_intervals_hold_the_truth_nineteen_times_in_twenty(trial):
    assert 0.92 <= coverage(trial, instances=20, trials=600) <= 0.975


def test_equal_scores_on_a_few_tasks_leave_room_for_others(evaluate_flawed, run):
    evaluate_flawed("sum", "gives_up", "--seeds", "0-9", "--repeats", "2")
    # Clopper and Pearson's limit for no success in 10, as tables print it.
    assert summary(run)["overall"]["interval"] == pytest.approx([0, 0.3085], abs=1e-4)
    assert coverage(mean_of(RARE_SUCCESS), instances=10, trials=600) > 0.93


def test_the_simulation_catches_an_interval_that_ignores_clusters():
    assert coverage(mean_of(SPREAD, clustered=False), instances=20, trials=200) < 0.8


def test_the_summary_agrees_with_a_plain_calculation(evaluate, run):
    flags = ("--agent", "random", "--seeds", "0-9", "--repeats", "3")
    out = evaluate(*flags, scenario="gen/inbox-easy,classic/tasks-easy").out
    assert "pass@3  pass^3" in out
    for name, figures in summary(run)["scenarios"].items():
        played = [episode for episode in episodes(run) if episode["scenario"] == name]
        by_seed = [played[n : n + 3] for n in range(0, 30, 3)]
        scores = [episode["score"] for episode in played]
        seed_means = [statistics.fmean(e["score"] for e in plays) for plays in by_seed]
        units = seed_means if name.startswith("gen/") else scores
        passed = [[e["score"] >= 0.85 * e["optimum"] for e in plays] for plays in by_seed]
        expected = {
            "score": statistics.fmean(scores),
            "standard_error": statistics.stdev(units) / math.sqrt(len(units)),
            "share_of_optimum": sum(scores) / sum(e["optimum"] for e in played),
            "success_rate": sum(map(sum, passed)) / 30,
            "steps": statistics.fmean(len(e["actions"]) for e in played),
            "instances": 10 if name.startswith("gen/") else 1,
        }
        assert {key: figures[key] for key in expected} == pytest.approx(expected)
        assert figures["pass_at_k"]["3"] == pytest.approx(statistics.fmean(map(any, passed)))
        assert figures["pass_all_k"]["3"] == pytest.approx(statistics.fmean(map(all, passed)))
        assert sum(figures["components"].values()) == pytest.approx(figures["score"])
        lost = figures["optimum"] - figures["score"]
        assert sum(figures["reward_lost"].values()) == pytest.approx(lost)


def test_repeats_of_one_generated_instance_give_no_interval(evaluate, run):
    evaluate("--agent", "random", "--repeats", "10", scenario="gen/inbox-easy")
    assert summary(run)["overall"]["interval"] is None


def test_each_row_of_a_data_set_weighs_the_same(evaluate_flawed, run):
    result = evaluate_flawed("rows", "knows_only_0", "--seeds", "0-3", "--repeats", "2")
    evaluate_flawed("rows", "knows_only_0", "--seeds", "0-2", "--repeats", "2", "--out", "once")
    assert "Each row still weighs the same" in result.out
    past_the_end, once = (summary(each)["overall"] for each in (run, Path("once")))
    assert (past_the_end["scored"], past_the_end["score"]) == (8, pytest.approx(1 / 3))
    for name in "score", "interval", "success_rate", "pass_at_k", "pass_all_k", "instances":
        assert past_the_end[name] == pytest.approx(once[name])


def test_a_data_set_weighs_as_much_as_another_scenario(evaluate_flawed, run):
    evaluate_flawed("rows,flawed/sum", "knows_only_0", "--seeds", "0-3")
    overall = summary(run)["overall"]
    assert [overall["score"], overall["success_rate"]] == pytest.approx([(1 / 3 + 1 / 4) / 2] * 2)


def test_a_score_of_0_is_no_success_even_where_solve_gets_no_more(evaluate_flawed, run):
    result = evaluate_flawed("unsolved", "gives_up", "--log-steps")
    assert [(each["optimum"], each["success"]) for each in episodes(run)] == [(0, False)]
    assert "[END] success=false" in result.out
    assert "In 1 episode of flawed/unsolved even the best play has the lowest" in result.err

    file = run / "episodes.jsonl"  # as an earlier release wrote it
    file.write_text(file.read_text().replace('"success":false', '"success":true'))
    assert exported(run, "chat", "--successful") == []


def test_a_task_that_opens_in_other_words_each_time_is_one_task(evaluate_flawed, run):
    flags = ("sometimes_right", "--seeds", "0-9", "--repeats", "4")
    evaluate_flawed("talkative", *flags)
    played, figures = episodes(run), summary(run)["overall"]
    assert (len({each["instance_hash"] for each in played}), figures["instances"]) == (40, 10)
    by_seed = [[each["score"] for each in played[n : n + 4]] for n in range(0, 40, 4)]
    means = [statistics.fmean(scores) for scores in by_seed]
    assert figures["standard_error"] == pytest.approx(statistics.stdev(means) / math.sqrt(10))
    assert figures["pass_all_k"]["4"] == pytest.approx(statistics.fmean(map(all, by_seed)))
    assert "40 of 40 are scored" in evaluate_flawed("talkative", *flags).err

    evaluate_flawed("talkative", *flags, "--out", "other")
    assert json.loads(deskgym("compare", run, "other", "--json").out)["overall"]["pairs"] == 10
    pairs = exported(run, "pairs")
    assert len(pairs) == sum(min(sum(scores), 4 - sum(scores)) for scores in by_seed) > 0
    chats = [(chat["messages"], chat["score"]) for chat in exported(run, "chat")]
    for pair in pairs:  # Each side answers its own opening.
        for side in "chosen", "rejected":
            assert (pair["prompt"] + pair[side], pair[f"score_{side}"]) in chats
