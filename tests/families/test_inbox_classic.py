"""`classic/inbox-*`, through the real services."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_client import EpisodeOver, InboxAction, InvalidAction
from deskgym_tools.agents.inbox import scripted
from tests.inbox_play import LEVELS, TYPES, actions

OPTIMA = {"easy": 0.9058, "medium": 0.8688, "hard": 0.7393}


def to_four_places(score):
    return pytest.approx(score, abs=0.000051)


@pytest.mark.parametrize(
    ("level", "play", "rewards", "score"),
    [
        ("easy", "r1 r2 d3", [0.50, 0.41, 0.26], 0.9058),
        ("easy", "i1 r4 r2 r2 d3", [-0.27, -0.12, 0.32, -0.02, 0.26], 0.5038),
        ("easy", "r1 r1 r2 d3", [0.50, -0.02, 0.32, 0.26], 0.8808),
        ("medium", "r3 s1 r4 s2 s5", [0.50, 0.4925, 0.32, 0.32, 0.26], 0.8662),
        ("medium", "r3 s1 r4 s2 d6 d7 s5", [0.50, 0.4925, 0.32, 0.32, 0.03, 0.03, 0.26], 0.8688),
        (
            "hard",
            "r2 r3 r4 r1 r5 d6 r7 r8",
            [0.50, 0.50, 0.0625, 0.38, 0.32, 0.32, -0.02, -0.02],
            0.6813,
        ),
        (
            "hard",
            "r2 r3 r1 s4 r5 d6 s7 r8",
            [0.50, 0.50, 0.4775, 0.08, 0.32, 0.32, 0.26, -0.02],
            0.7393,
        ),
    ],
)
def test_worked_examples(client, level, play, rewards, score):
    episode = client.reset(f"classic/inbox-{level}")
    steps = [episode.step(action) for action in actions(play)]
    assert [step.reward for step in steps] == pytest.approx(rewards)
    assert episode.score() == to_four_places(score)
    assert [step.done for step in steps] == [False] * (len(steps) - 1) + [True]
    assert steps[-1].truncated == (level == "hard")


@pytest.mark.parametrize("level", LEVELS)
def test_solve_gives_the_known_optimum_and_actions_that_reach_it(client, level):
    best = client.solve(f"classic/inbox-{level}")
    episode = client.reset(f"classic/inbox-{level}")
    for action in best.actions:
        episode.step(action)
    assert episode.observation.done
    assert episode.score() == best.score == to_four_places(OPTIMA[level])


@pytest.mark.parametrize("level", LEVELS)
def test_the_scripted_agent_comes_close_to_the_optimum(client, level):
    episode = client.reset(f"classic/inbox-{level}")
    while not episode.observation.done:
        episode.step(scripted(episode.observation))
    assert episode.score() > OPTIMA[level] - 0.003


def test_the_first_observation(client):
    seen = client.reset("classic/inbox-hard", seed=5).observation
    assert seen == client.reset("classic/inbox-hard", seed=6).observation
    assert (seen.time, seen.step, seen.steps_remaining, seen.total_reward) == ("8:00 AM", 0, 8, 0)
    assert [(entry.time_slot, entry.locked) for entry in seen.calendar] == [(3, True)]
    assert [goal.id for goal in seen.goals] == [f"g{number}" for number in range(1, 8)]
    assert [goal.due_step for goal in seen.goals] == [None, 2, 2, 2, None, None, None]
    assert seen.goals[1].description.startswith("Due by step 2: ")
    assert seen.pending_goals == seen.goals
    assert seen.free_slots is None
    assert {email.action_taken for email in seen.inbox} == {None}


def test_meetings_take_the_earliest_free_slots_and_the_clock_passes_noon(client):
    episode = client.reset("classic/inbox-hard")
    for action in actions("s4 s7 s8 s9 i10"):
        seen = episode.step(action).observation
    assert [entry.time_slot for entry in seen.calendar] == [3, 1, 2, 4, 5]
    assert seen.calendar[1].title == "My resignation"
    assert seen.time == "1:00 PM"
    assert [goal.id for goal in seen.pending_goals] == ["g1", "g2", "g3", "g5", "g6"]
    assert seen == client.episode(episode.id).observation


def test_components_are_the_reward_before_clamping(client):
    step = client.reset("classic/inbox-easy").step({"type": " Reply ", "email_id": "e1"})
    assert step.components == pytest.approx(
        {"goal": 0.30, "right_action": 0.10, "urgency": 0.1425, "step_cost": -0.02}
    )
    assert step.reward == 0.5


def test_an_unknown_id_uses_a_step_and_is_quoted_on_one_line(client):
    step = client.reset("classic/inbox-easy").step({"type": "reply", "email_id": "e9\n{0}"})
    assert step.observation.message == "No email has the id 'e9\\n{0}'."
    assert (step.reward, step.observation.step) == (-0.02, 1)


@pytest.mark.parametrize(
    ("action", "field"),
    [
        ({"type": "forward", "email_id": "e1"}, "type"),
        ({"email_id": "e1"}, "type"),
        ({"type": "reply"}, "email_id"),
        ({"type": "reply", "email_id": ""}, "email_id"),
        ({"type": "reply", "email_id": float("nan")}, "email_id"),
        ({"type": "reply", "email_id": "\ud800"}, "email_id"),
        ({"type": "reply", "email_id": "e" * 501}, "email_id"),
    ],
)
def test_a_malformed_action_names_its_field_and_uses_no_step(client, action, field):
    episode = client.reset("classic/inbox-easy")
    with pytest.raises(InvalidAction, match=field):
        episode.step(action)
    assert client.episode(episode.id).observation.step == 0


def plainly(first, play):
    """The rewards and the score, worked out in fractions from the first observation alone."""
    emails = {email.id: email for email in first.inbox}
    goals = {goal.target_email_id: goal for goal in first.goals}
    taken, completed, rewards = {}, set(), []
    for step, action in enumerate(play, 1):
        cents, email = Fraction(-2), emails.get(action.email_id)
        if email and email.id not in taken:
            goal = goals.get(email.id)
            if goal and goal.required_action == action.type:
                cents += 10
                if goal.due_step is None or step <= goal.due_step:
                    completed.add(email.id)
                    cents += 6 * email.priority
            urgency = Fraction(str(email.urgency)) - Fraction("0.15") * (step - 1)
            if urgency > Fraction(1, 2) and action.type != "ignore":
                cents += 15 * urgency
            if action.type == "delegate" and email.priority in (1, 2):
                cents += 5
            if action.type == "ignore" and email.priority in (4, 5):
                cents -= 25
            waiting = [other.priority for other in first.inbox if other.id not in taken]
            if email.priority in (1, 2) and max(waiting) >= 4:
                cents -= 10
            taken[email.id] = action.type
        rewards.append(float(min(50, max(-30, cents)) / 100))
        if completed == set(goals) or set(taken) == set(emails) or step == first.max_steps:
            break

    def weight(ids):
        return sum(emails[each].priority for each in ids)

    handled = [each for each in taken if taken[each] != "ignore" or emails[each].priority <= 2]
    score = 0.60 * weight(completed) / weight(goals) + 0.25 * weight(handled) / weight(emails)
    if all(each in completed for each in goals if emails[each].priority >= 4):
        score += 0.15 * (first.max_steps - len(rewards)) / first.max_steps
    return rewards, score


any_action = st.builds(
    InboxAction, type=st.sampled_from(TYPES), email_id=st.integers(0, 10).map("e{}".format)
)
# Uniform actions would almost never complete the critical goals, so half are on target.
on_target = st.sampled_from(actions("r1 r2 d3 s1 s2 r3 r4 s5 s4 r5 d6 s7"))


@settings(max_examples=60)
@given(st.sampled_from(LEVELS), st.lists(any_action | on_target, min_size=8, max_size=8))
def test_any_play_agrees_with_a_plain_calculation_and_with_its_replay(client, level, play):
    episode, again = (client.reset(f"classic/inbox-{level}") for _ in range(2))
    rewards, score = plainly(episode.observation, play)
    steps = [episode.step(action) for action in play[: len(rewards)]]
    assert [step.reward for step in steps] == pytest.approx(rewards)
    assert episode.score() == pytest.approx(score)
    assert 0 <= episode.score() <= OPTIMA[level] + 0.0001
    assert steps[-1].observation.total_reward == pytest.approx(sum(rewards))
    assert [again.step(action) for action in play[: len(rewards)]] == steps
    with pytest.raises(EpisodeOver):
        episode.step(play[0])
