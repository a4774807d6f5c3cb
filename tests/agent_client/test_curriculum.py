import json
from collections import Counter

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
