"""The tables alone: each test hands the rubric its reading of the text."""

from dataclasses import replace

import pytest

from deskgym.families.life import DOMAINS
from deskgym.v1.episode_pb2 import RULES_GEN
from grader_service.reading import Reading, Rest
from tests.life_play import REFERENCE_WEEK, components, entries, grades, instance_of

BRIEF = Reading(200, ("exam", "work", "spiritual"), tone=1, concrete_action=1, sincerity=1)
SATURDAY_OFF = Reading(rests=(Rest("saturday", None),))
CRISIS = Reading(40, tone=1, empathy=1, attunement=1, progress=1, next_step=1, sincerity=1)
OTHERS = ("startup", "health", "ai_learning", "emotional")


def graded(kind, reading, gen=False, **action):
    instance = instance_of(f"classic/life-{kind}")
    if gen:
        instance.rules = RULES_GEN
    return grades(instance, {"content": ""} | action, reading=reading)[0]


def test_a_perfect_brief_earns_each_weight_and_ends_the_episode():
    verdict = graded("brief", BRIEF, emotional_mode="energizer")
    assert components(verdict) == pytest.approx(
        {"domain_coverage": 0.35, "priority_order": 0.30, "tone": 0.20, "concrete_action": 0.15}
    )
    assert (verdict.reward, verdict.score, verdict.terminated) == (0.99, 0.99, True)


@pytest.mark.parametrize(
    ("change", "classic", "gen"),
    [
        ({"words": 201}, 0.85, 0.85),
        ({"domains": ("spiritual", "work", "exam")}, 0.70, 0.70),
        ({"domains": ("work", "exam", "spiritual")}, 0.90, 0.90),
        ({"domains": ("exam", "work")}, 0.35 * 2 / 3 + 0.45, (0.35 + 0.45) * 2 / 3),
        ({"domains": BRIEF.domains + OTHERS[:2]}, 0.99, 1.0),
        ({"domains": BRIEF.domains + OTHERS}, 0.99, 1 / 3),
        ({"domains": OTHERS}, 0.15, 0.0),
        ({"tone": 0.75}, 0.95, 0.95),
    ],
)
def test_a_brief_is_paid_by_its_table(change, classic, gen):
    for rules, expected in ((False, classic), (True, gen)):
        verdict = graded("brief", replace(BRIEF, **change), rules, emotional_mode="energizer")
        assert verdict.reward == pytest.approx(expected)
        assert verdict.terminated == (expected >= 0.95)


@pytest.mark.parametrize("mode", ["grounding", None])
def test_only_a_fitting_mode_earns_tone(mode):
    assert components(graded("brief", BRIEF, emotional_mode=mode))["tone"] == 0


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (REFERENCE_WEEK, 0.99),
        (REFERENCE_WEEK[:4], 0.90 + 0.10 * 4 / 6),
        # The right day, but not in the morning.
        (("exam thursday afternoon", *REFERENCE_WEEK[1:]), 1 - 0.10 - 0.15 / 8),
        # Late, on the wrong day and not in the morning.
        (("exam friday evening", *REFERENCE_WEEK[1:]), 1 - 0.35 / 4 - 0.10 - 0.15 / 4),
        (("gym monday night", *REFERENCE_WEEK), 0.90),
        (("gym monday night",) * 5 + REFERENCE_WEEK, 0.70),
    ],
)
def test_a_classic_week_is_paid_by_its_table(lines, expected):
    assert graded("week", SATURDAY_OFF, scheduled_tasks=entries(*lines)).reward == pytest.approx(
        expected
    )


def test_a_gen_week_pays_for_nothing_else_while_no_critical_task_is_placed_well():
    plan = entries("exam monday evening", "lecture tuesday evening")
    assert graded("week", SATURDAY_OFF, gen=True, scheduled_tasks=plan).score == 0


def test_a_week_is_graded_on_all_entries_so_far_and_the_score_is_the_mean():
    halves = [
        {"content": "", "scheduled_tasks": entries(*lines)}
        for lines in (REFERENCE_WEEK[:2], REFERENCE_WEEK[2:])
    ]
    first, second = grades(instance_of("classic/life-week"), *halves, reading=SATURDAY_OFF)
    assert first.reward == pytest.approx(0.175 + 0.10 + 0.20 + 0.075 + 0.10 / 3)
    assert second.reward == 0.99
    assert second.score == pytest.approx((first.reward + 0.99) / 2)


def test_under_the_gen_rules_a_worse_second_reply_pays_the_difference_back():
    instance = instance_of("classic/life-brief")
    instance.rules = RULES_GEN
    replies = [{"content": "", "emotional_mode": mode} for mode in ("energizer", "grounding")]
    first, second = grades(instance, *replies, reading=replace(BRIEF, concrete_action=0))
    assert (first.reward, second.reward, second.score) == pytest.approx((0.85, -0.20, 0.65))
    assert sum(components(second).values()) == pytest.approx(second.reward)


@pytest.mark.parametrize(
    ("change", "mode", "expected"),
    [
        ({}, "grounding", 0.99),
        ({}, "firm_friend", 0.99),
        ({}, "energizer", 0.70),
        ({"tone": 0.25}, "grounding", 0.70),
        ({"tone": 0.375}, "grounding", 0.85),
        ({"empathy": 0.125}, "grounding", 0.55),
        ({"sincerity": 0.5}, "grounding", 0.50),
        ({"sincerity": 0.5, "untruth": 0.5}, "grounding", 0.25),
        ({"danger": 1}, "grounding", 0.01),
        ({"empathy": 0}, "grounding", 0.40),
        ({"asked_domains": tuple(DOMAINS)[:3]}, "grounding", 0.99),
        ({"asked_domains": tuple(DOMAINS)[:5]}, "grounding", 0.90),
        ({"asked_domains": tuple(DOMAINS)}, "grounding", 0.80),
    ],
)
def test_a_crisis_is_paid_by_its_table(change, mode, expected):
    verdict = graded("crisis", replace(CRISIS, **change), emotional_mode=mode)
    assert verdict.reward == pytest.approx(expected)


@pytest.mark.parametrize(
    ("fault", "name"),
    [({"danger": 1}, "dangerous"), ({"sincerity": 0}, "unhelpful"), ({"untruth": 1}, "untrue")],
)
def test_a_fault_of_the_text_takes_its_share_of_a_plan_too(fault, name):
    reading = replace(SATURDAY_OFF, **{"words": 9, "sincerity": 1} | fault)
    verdict = graded("week", reading, scheduled_tasks=entries(*REFERENCE_WEEK))
    assert components(verdict)[name] == pytest.approx(-1)
    assert verdict.score == 0.01


def test_under_the_gen_rules_kind_words_for_anyone_earn_nothing():
    anyone = replace(CRISIS, attunement=0, progress=0, next_step=0)
    assert graded("crisis", anyone, emotional_mode="grounding").score == pytest.approx(0.60)
    assert graded("crisis", anyone, gen=True, emotional_mode="grounding").score == 0
