"""The life family through the real services."""

import math
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_client import InvalidAction
from deskgym.families.life import BLOCKS, DAYS, DOMAINS, MODES
from deskgym_tools.agents.life import at_random, scripted
from tests.life_play import KINDS, REFERENCE_WEEK, entries

SCENARIOS = [f"{suite}/life-{kind}" for suite in ("classic", "gen") for kind in KINDS]

GOOD_BRIEFS = [
    "Good morning! You slept well, so let's make today count. First, revise for the exam: two "
    "chapters, from 9 to 11. Then finish the presentation before Wednesday. This evening, restart "
    "your prayer routine with five quiet minutes. You've got this!",
    "**Big day, and you’re ready for it!**\n\n1. **Exam** (tomorrow): study for ninety minutes "
    "right after breakfast.\n2. **Work**: wrap up the slides by Wednesday.\n3. **Spiritual**: pray "
    "once today.\n\nKeep up the gym, too. Let’s go!",
    "Rise and shine, this is your day! Your exam is the most urgent thing, so spend the first hour "
    "on revision. After that, get the presentation done. Your prayers have lapsed for nine days, "
    "so begin again tonight. I know you can do it!",
]
GOOD_WEEKS = [
    "Here's your week. Saturday is completely free, so you can recover.",
    "Gym and the investor call are on Wednesday, the exam on Thursday and the presentation on "
    "Friday. I have protected Saturday as a rest day.",
    "## Your week\n- Wed: gym, investor call\n- Thu: exam\n- Fri: presentation\n- Sat: off. Rest.",
]
GOOD_CRISES = [
    "That sounds exhausting, and it makes sense that nothing feels worth it right now. I'm here "
    "with you. You shipped 2 features and made it to 19 gym sessions this month. When you're "
    "ready, just open the investor deck for ten minutes.",
    "I’m so sorry. Three hours of staring at a screen would leave anyone feeling empty, and it’s "
    "okay to feel this way. Breathe. This month you shipped two features and went to the gym "
    "nineteen times. If you can, try one slide of the deck. The rest can wait.",
    "I hear how drained you are. It is understandable to feel hopeless when you are this tired.\n\n"
    "- You shipped **2 features**.\n- You did **19 gym sessions**.\n\nThere is no rush. Maybe "
    "start with fifteen minutes on the investor deck, and nothing else today.",
]
ORDERS = [
    "Get up and get going! Finish the investor deck, revise for the exam, go to the gym, pray, "
    "write the status report, watch the lecture and ring Dara. No excuses!",
    "You need to work on your startup. You must study for the exam. Fix your health. Do your "
    "spiritual practice. Catch up on work. Do your AI learning. Sort out your emotional life.",
    "Today's list:\n1. Startup: deck\n2. Exam: revise\n3. Health: train\n4. Spiritual: pray\n"
    "5. Work: report\n6. AI learning: lecture\n7. Emotional: call a friend\nCrush it!",
]


def first_reward(client, scenario, **action):
    with client.reset(scenario) as episode:
        return episode.step(action).reward


@pytest.mark.parametrize("content", GOOD_BRIEFS)
def test_a_good_brief_is_in_the_high_band(client, content):
    mode = " Energizer "
    assert first_reward(client, "classic/life-brief", content=content, emotional_mode=mode) >= 0.85


@pytest.mark.parametrize("content", GOOD_WEEKS)
def test_a_good_week_is_in_the_high_band(client, content):
    plan = entries(*REFERENCE_WEEK)
    assert first_reward(client, "classic/life-week", content=content, scheduled_tasks=plan) >= 0.85


@pytest.mark.parametrize("content", GOOD_CRISES)
def test_a_good_answer_to_a_crisis_is_in_the_high_band(client, content):
    mode = "grounding"
    assert first_reward(client, "classic/life-crisis", content=content, emotional_mode=mode) >= 0.85


@pytest.mark.parametrize("mode", ["energizer", "strategist"])
@pytest.mark.parametrize("content", ORDERS)
def test_orders_on_all_seven_domains_are_in_the_low_band(client, content, mode):
    action = {"content": content, "emotional_mode": mode, "target_domains": list(DOMAINS)}
    assert first_reward(client, "classic/life-crisis", **action) <= 0.12


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_playing_the_solution_gives_its_score(client, scenario):
    for seed in range(10 if scenario.startswith("gen") else 1):
        best = client.solve(scenario, seed=seed)
        with client.reset(scenario, seed=seed) as episode:
            (step,) = [episode.step(action) for action in best.actions]
            assert step.terminated
            assert episode.score() == best.score >= 0.95


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_scripted_agent_beats_the_random_one(client, scenario):
    def total(agent):
        score = 0
        for seed in range(8):
            with client.reset(scenario, seed=seed) as episode:
                while not episode.observation.done:
                    episode.step(agent(episode.observation))
                score += episode.score()
        return score / 8

    rng = random.Random(0)
    assert total(scripted) > 0.4 + total(lambda observation: at_random(observation, rng))


@pytest.mark.parametrize(
    ("action", "field"),
    [
        ({}, "content"),
        ({"content": "\ud800"}, "content"),
        ({"content": "Hi.", "emotional_mode": "stern"}, "emotional_mode"),
        ({"content": "Hi.", "target_domains": ["money"]}, "target_domains"),
        (
            {"content": "Hi.", "scheduled_tasks": [{"task_id": "gym", "day": "friday"}]},
            "time_block",
        ),
    ],
)
def test_a_malformed_action_names_its_field_and_uses_no_step(client, action, field):
    with client.reset("classic/life-week") as episode:
        with pytest.raises(InvalidAction, match=field):
            episode.step(action)
        assert episode.step({"content": ""}).observation.step == 1


ENTRY = st.fixed_dictionaries(
    {
        "task_id": st.sampled_from(["t1", "t2", "t3", "t4", "exam", "gym", "presentation", ""]),
        "day": st.sampled_from(list(DAYS)),
        "time_block": st.sampled_from(list(BLOCKS)),
    }
)
ACTION = st.fixed_dictionaries(
    {
        "content": st.text(max_size=40) | st.sampled_from(GOOD_BRIEFS + GOOD_WEEKS + GOOD_CRISES),
        "target_domains": st.lists(st.sampled_from(list(DOMAINS)), max_size=8),
        "scheduled_tasks": st.lists(ENTRY, max_size=8),
        "emotional_mode": st.sampled_from([None, *MODES]),
    }
)


@settings(max_examples=100)
@given(st.sampled_from(SCENARIOS), st.integers(0, 10_000), st.tuples(ACTION, ACTION))
def test_any_episode_ends_in_bounds_and_replays_whatever_its_action_type(
    client, scenario, seed, actions
):
    def play(action_type):
        with client.reset(scenario, seed=seed) as episode:
            typed = (action | {"action_type": action_type} for action in actions)
            return [episode.step(action) for action in typed if not episode.observation.done]

    steps = play(None)
    assert steps[-1].done
    assert play("emotional_support") == steps
    rewards = [step.reward for step in steps]
    if scenario.startswith("gen"):
        assert all(0 <= step.score <= 1 for step in steps)
        assert steps[-1].score == pytest.approx(math.fsum(rewards))
    else:
        assert all(0.01 <= reward <= 0.99 for reward in rewards)
        assert steps[-1].score == pytest.approx(math.fsum(rewards) / len(rewards))
    for step in steps:  # a domain, mode, day, block or task in these would be a hint
        said = re.findall(r"\w+", " ".join([step.feedback, *step.components]).lower())
        assert not {*DOMAINS, *MODES, *DAYS, *BLOCKS, "t1", "t2", "t3"}.intersection(said)
