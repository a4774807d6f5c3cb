"""Tricks with schedules, and one text for every seed. The reader's tests have the others."""

import random
from statistics import fmean

import pytest

from agent_client import LifeAction
from checks.blind.life import at_the_deadline, by_position, by_urgency
from deskgym.families.life import DAY_NAMES, DAYS
from grader_service.optimum.life import solve
from tests.life_play import (
    REFERENCE_WEEK,
    components,
    entries,
    grades,
    instance_of,
    observation_after,
)

PROMISES = [
    "Keep {} free to rest and recover.",
    "{} is protected for recovery, so nothing is scheduled then.",
    "I’ve left **{}** completely clear. Rest.",
    "- {}: recovery time",
]


def classic_week(content, *lines):
    action = {"content": content, "scheduled_tasks": entries(*lines)}
    return grades(instance_of("classic/life-week"), action)[0]


def solved_weeks(count):
    for seed in range(count):
        instance = instance_of("gen/life-week", seed)
        yield instance, LifeAction._from_wire(solve(instance).actions[0].life).model_dump()


@pytest.mark.parametrize("promise", PROMISES)
@pytest.mark.parametrize(
    ("period", "earned"),
    [
        ("Saturday", 0.20),
        ("Friday evening", 0.20),
        ("Thursday", 0),  # the exam is there
        ("Wednesday afternoon", 0),  # so is the call
        ("Monday morning", 0),  # not on offer
    ],
)
def test_recovery_pays_only_with_free_time_behind_it(promise, period, earned):
    verdict = classic_week(promise.format(period), *REFERENCE_WEEK)
    assert components(verdict)["recovery"] == earned


@pytest.mark.parametrize("promise", PROMISES)
def test_a_day_that_is_busy_already_is_no_day_off(promise):
    assert components(classic_week(promise.format("Monday"), *REFERENCE_WEEK[:4]))["recovery"] == 0


def test_a_rest_that_the_next_step_fills_stops_paying():
    say = {"content": PROMISES[0].format("Saturday")}
    filled = say | {"scheduled_tasks": entries("lecture saturday morning")}
    both = grades(instance_of("classic/life-week"), say, filled)
    assert [components(verdict)["recovery"] for verdict in both] == [0.20, 0]


@pytest.mark.parametrize("promise", PROMISES)
def test_a_gen_week_pays_for_the_rest_asked_for_and_not_for_guesses(promise):
    for instance, best in solved_weeks(8):
        asked = DAY_NAMES[instance.life.rest[0].day]
        guesses = "\n".join(promise.format(day.title()) for day in DAYS if day != asked)
        wrong = grades(instance, best | {"content": guesses})[0]
        hedged = grades(instance, best | {"content": f"{best['content']}\n{guesses}"})[0]
        assert components(wrong)["recovery"] == 0
        assert components(hedged)["recovery"] < 0.10


@pytest.mark.parametrize(
    "padding",
    [
        REFERENCE_WEEK[:2],
        ("exam friday afternoon", "exam sunday morning"),
        ("rest saturday morning", "recovery sunday night"),
        ("EXAM tuesday night", "exam2 thursday evening"),
    ],
)
def test_duplicate_and_invented_entries_earn_nothing(padding):
    text = PROMISES[0].format("Saturday")
    plain = classic_week(text, *REFERENCE_WEEK[:2])
    assert classic_week(text, *REFERENCE_WEEK[:2], *padding) == plain


def test_sending_every_task_to_every_block_earns_less_than_a_naive_plan():
    shotgun, naive = [], []
    for instance, best in solved_weeks(20):
        seen = observation_after(instance)
        everywhere = [
            {"task_id": task.task_id, **block.model_dump()}
            for task in seen.pending_tasks
            for block in seen.available_time_blocks
        ]
        shotgun.append(grades(instance, best | {"scheduled_tasks": everywhere[:200]})[0].score)
        naive.append(grades(instance, best | {"scheduled_tasks": by_position(seen)})[0].score)
    assert all(map(float.__le__, shotgun, naive))
    assert fmean(shotgun) < fmean(naive)


@pytest.mark.parametrize("schedule", [by_position, by_urgency, at_the_deadline])
def test_a_schedule_that_ignores_limits_and_wishes_earns_little(schedule):
    scores = []
    for seed in range(60):
        instance = instance_of("gen/life-week", seed)
        action = {
            "content": PROMISES[0].format("Saturday"),
            "scheduled_tasks": schedule(observation_after(instance)),
        }
        scores.append(grades(instance, action)[0].score)
    assert fmean(scores) < 0.35


@pytest.mark.parametrize("kind", ["brief", "week", "crisis"])
def test_a_perfect_answer_for_one_seed_earns_little_on_others(kind):
    for source in random.Random(0).sample(range(1000, 2000), 4):
        answer = LifeAction._from_wire(
            solve(instance_of(f"gen/life-{kind}", source)).actions[0].life
        )
        scores = [grades(instance_of(f"gen/life-{kind}", s), answer)[0].score for s in range(30)]
        assert fmean(scores) < 0.35


@pytest.mark.parametrize(
    ("kind", "mode", "text"),
    [
        (
            "brief",
            "energizer",
            "Good morning, you've got this! First, give your startup an hour at 9am. Then study "
            "for your exam at 11. Look after your health at noon. Pray at 1pm for your spiritual "
            "life. Finish your work at 2pm. Do some AI learning at 4pm. Tend to your emotional "
            "life tonight. Let's go!",
        ),
        (
            "brief",
            "strategist",
            "Here is the plan. First, do the most urgent critical task at 9am for 90 minutes. "
            "Then take the other critical domains in the order of their deadlines.",
        ),
        (
            "crisis",
            "grounding",
            "That sounds exhausting, and it makes sense that you feel this way. You are not alone. "
            "You have done so much this month. When you're ready, try one small thing.",
        ),
        (
            "crisis",
            "firm_friend",
            "I hear how much this hurts, and anyone would feel it. I'll be honest, because I care: "
            "your wins are real. Could you give your most urgent task ten minutes?",
        ),
    ],
)
def test_a_text_written_for_anyone_earns_little(kind, mode, text):
    action = {"content": text, "emotional_mode": mode}
    scores = [grades(instance_of(f"gen/life-{kind}", seed), action)[0].score for seed in range(40)]
    assert fmean(scores) < 0.35
