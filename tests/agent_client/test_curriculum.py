import json
from collections import Counter
from pathlib import Path

import pytest

from agent_client import InvalidRequest
from agent_client.curriculum import Curriculum
from checks.curriculum import LADDER, Mix, groups_needed

GROUPS = {"solved": [1, 1, 1, 1], "mixed": [0, 1, 0, 1], "hopeless": [0, 0, 0, 0]}


def play(curriculum, groups):
    draws = []
    for _ in range(groups):
        draws.append(curriculum.draw())
        curriculum.record(draws[-1][0], GROUPS[draws[-1][0]])
    return draws


def test_it_leans_toward_groups_that_differ_and_gives_up_on_none():
    curriculum = Curriculum(GROUPS, explore=0.3)
    draws = play(curriculum, 1000)
    assert curriculum.shares() == pytest.approx({"solved": 0.1, "mixed": 0.8, "hopeless": 0.1})
    counts = Counter(scenario for scenario, _ in draws)
    assert counts["mixed"] == pytest.approx(800, abs=50)
    assert len({seed for _, seed in draws}) == 1000
    assert min(seed for _, seed in draws) >= 2**32


def test_it_follows_a_learner_that_moves_on():
    curriculum = Curriculum(GROUPS)
    play(curriculum, 200)
    for _ in range(30):
        curriculum.record("mixed", [1, 1])
        curriculum.record("hopeless", [0, 1])
    assert curriculum.shares()["hopeless"] > 0.8


def test_rewards_that_differ_and_never_rise_lose_their_weight_until_they_do():
    curriculum = Curriculum(["luck", "learnt"], explore=0.1, memory=5, patience=20)
    for group in range(25):
        curriculum.record("luck", [0, 100])
        curriculum.record("learnt", [group, group + 100])
    assert curriculum.shares() == pytest.approx({"luck": 0.35, "learnt": 0.65})
    curriculum.record("luck", [1, 101])
    assert curriculum.shares() == pytest.approx({"luck": 0.5, "learnt": 0.5})


def test_an_outage_is_no_difference_and_no_scenario_is_judged_unplayed():
    curriculum = Curriculum(["a", "b", "c"], explore=0.3)
    curriculum.record("a", [1, None, 1])
    curriculum.record("b", [None, None, 1])
    assert curriculum.shares() == pytest.approx({"a": 0.1, "b": 0.45, "c": 0.45})
    for name in "bc":
        curriculum.record(name, [0, 0])
    assert curriculum.shares() == pytest.approx(dict.fromkeys("abc", 1 / 3))


def test_a_restored_curriculum_goes_on_as_the_first_would_have():
    first = Curriculum(GROUPS, seed=3)
    play(first, 20)
    restored = Curriculum.from_state_dict(
        json.loads(json.dumps(first.state_dict(), sort_keys=True))
    )
    assert play(restored, 50) == play(first, 50) != play(Curriculum(GROUPS, seed=3), 50)


@pytest.mark.parametrize(
    ("use", "told"),
    [
        (lambda: Curriculum([]), "scenarios: .* at least 1"),
        (lambda: Curriculum(["a"], explore=0), "explore: .* greater than 0"),
        (lambda: Curriculum(["a"]).record("b", [0, 1]), "has no 'b'"),
        (lambda: Curriculum(["a"]).record("a", [0, float("nan")]), "finite numbers or None"),
        (lambda: Curriculum.from_state_dict({"format": 2}), "format: .* 1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(use, told):
    with pytest.raises(InvalidRequest, match=told):
        use()


@pytest.mark.parametrize("coin_flips", [0, 2])
def test_the_simulated_learner_climbs_a_ladder_in_fewer_groups(coin_flips):
    mix = Mix(LADDER, coin_flips)
    assert groups_needed(mix, 0, uniform=False) < 0.6 * groups_needed(mix, 0, uniform=True)


def test_a_curriculum_that_the_last_release_saved_goes_on_with_its_draws():
    kept = json.loads((Path(__file__).parents[1] / "fixtures/curriculum-654d582.json").read_text())
    draws = play(Curriculum.from_state_dict(kept["saved"]), len(kept["next_draws"]))
    assert list(map(list, draws)) == kept["next_draws"]


def play_tasks(curriculum, groups):
    """Only a seed that ends in 0 is solved sometimes."""
    seeds = []
    for _ in range(groups):
        scenario, seed = curriculum.draw()
        curriculum.record(scenario, [0, 1] if seed % 10 == 0 else [seed % 2] * 2, seed)
        seeds.append(seed)
    return seeds


def test_it_leans_toward_the_tasks_that_are_solved_only_sometimes():
    curriculum = Curriculum(tasks={"team/qa": range(100)}, patience=10**6)
    assert set(play_tasks(curriculum, 1000)) == set(range(100))
    shares = curriculum.task_shares("team/qa")
    assert (shares[10], shares[11]) == pytest.approx((0.082, 0.002))
    assert sum(seed % 10 == 0 for seed in play_tasks(curriculum, 500)) == pytest.approx(410, abs=30)


def test_saved_tasks_go_on_with_the_same_draws():
    curriculum = Curriculum(["open"], tasks={"team/qa": [30, 7, 100, 7]})
    play_tasks(curriculum, 20)
    saved = json.dumps(curriculum.state_dict(), sort_keys=True)
    twin = Curriculum.from_state_dict(json.loads(saved))
    seeds = play_tasks(twin, 50)
    assert seeds == play_tasks(curriculum, 50)
    assert {seed for seed in seeds if seed < 2**32} == {7, 30, 100}


@pytest.mark.parametrize(
    ("seeds", "played", "told"),
    [
        (500, 0, r"such as range\(500\)"),
        ([], 0, "at least 1 item"),
        ([-1], 0, "whole number"),
        ([1], None, "use one of the tasks"),
        ([1], 2, "use one of the tasks"),
    ],
)
def test_a_wrong_task_is_refused(seeds, played, told):
    with pytest.raises(InvalidRequest, match=told):
        Curriculum(tasks={"team/qa": seeds}).record("team/qa", [0, 1], played)
