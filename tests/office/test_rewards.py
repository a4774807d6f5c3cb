"""Short runs of checks/office."""

from collections import Counter

import pytest

from checks.office import alternatives, blind, fairness, flawed, slips
from checks.office.playing import LADDER, SPLITS, label, played
from deskgym_office import KINDS, SKILLS, Level1, Level2, Level4, Level7, Office, Overload
from deskgym_office.kinds import BookMeeting

WAYS = [(kind, skill) for kind in KINDS for skill in (kind.skill, *kind.twists)]


def only(kind, skill, twisted=1):
    """Days of one request of this kind, which needs this skill."""
    attributes = {"requests": 1, "kinds": [kind], "skills": [skill, *{kind.skill} - {skill}]}
    attributes |= {"name": f"test/{kind.name()}-{skill}", "twisted": twisted, "shared": True}
    return type("Only", (Office,), attributes | {"__doc__": "One kind.", "deadlines": 1})


@pytest.mark.parametrize(("kind", "skill"), WAYS, ids=lambda way: getattr(way, "__name__", way))
def test_each_kind_is_fair_and_exact(kind, skill):
    level = only(kind, skill)
    for seed in range(3):
        episode = played(level, seed, "test")
        assert skill in episode.instance.requests[0].skills
        assert list(fairness.faults(episode)) == []
        assert played(level, seed, "test", blind.Idle).score.value == 0
    tried, passed = slips.passing_slips(level, 0, "test")
    assert tried > 1
    assert passed == []
    for player in alternatives.PLAYERS.values():
        assert played(level, 0, "test", player).score.success


@pytest.mark.parametrize("level", LADDER, ids=label)
def test_the_reference_play_is_fair_on_each_level(level):
    for split in SPLITS:
        for seed in range(1 + 100 // level.max_steps):
            assert list(fairness.faults(played(level, seed, split))) == []


def test_the_fairness_check_sees_a_play_that_does_not_look():
    class Clairvoyant(flawed.Reference):
        def look(self, look):
            yield from super().look(look) if look.tool == "list_mail" else ()

    episode = played(Level2, 0, "train", Clairvoyant)
    assert episode.score.success
    assert any("was not read in time" in fault for fault in fairness.faults(episode))


def test_any_free_slot_passes_and_no_other():
    level = only(BookMeeting, "fit", twisted=0)
    results = [alternatives.other_slots(level, seed, "train") for seed in range(4)]
    assert [line for *_, wrong in results for line in wrong] == []
    assert any(free > 1 and taken for free, taken, _ in results)


@pytest.mark.parametrize("policy", blind.POLICIES)
@pytest.mark.parametrize("level", [Level1, Level2, Level4], ids=label)
def test_a_blind_policy_scores_little(level, policy):
    days = [(seed, "train") for seed in range(400 // level.max_steps)]
    assert blind.POLICIES[policy](level, days) <= blind.limit(policy, level)


@pytest.mark.parametrize("skill", flawed.FLAWS)
def test_a_play_without_a_skill_loses_in_its_component(skill):
    score, by_skill = flawed.components(flawed.FLAWS[skill], range(2), Level7)
    assert by_skill[skill] == min(by_skill.values()) <= 0.5
    assert by_skill[skill] < score < 1


def test_the_overloaded_day_holds_only_some_of_its_requests():
    episode = played(Overload, 0)
    outcomes = Counter(line.partition(" |")[0] for line in episode.score.feedback.splitlines())
    assert outcomes["missed"] > 10
    assert not outcomes["harm"]
    # It does those that are worth most.
    assert outcomes["done"] / 40 + 0.15 < episode.score.value < 1
    assert episode.score.success is None


def test_there_are_enough_kinds_for_each_skill():
    assert len(KINDS) >= 25
    assert all(sum(skill == way for _, way in WAYS) >= 3 for skill in SKILLS)
