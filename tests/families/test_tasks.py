"""The tasks family through the real services."""

import math
import random

import pytest

from agent_client import InvalidAction
from deskgym_tools.agents.tasks import at_random, scripted
from tests.tasks_play import KINDS, LIST, add, complete


@pytest.mark.parametrize(
    ("kind", "actions", "scores"),
    [
        ("easy", [add("a"), add("b"), LIST], [0.4, 0.8, 1]),
        (
            "medium",
            [add("a"), add("b", "High"), add("c", "Low"), complete("b")],
            [0.2, 0.5, 0.7, 1],
        ),
        (
            "hard",
            [add("a", "High"), add("b", "High"), add("c"), add("d", "Low"), *map(complete, "ab")],
            [0.2, 0.4, 0.5, 0.6, 0.8, 1],
        ),
    ],
)
def test_the_worked_examples(client, kind, actions, scores):
    episode = client.reset(f"classic/tasks-{kind}")
    steps = [episode.step(action) for action in actions]
    assert [step.score for step in steps] == scores
    changes = [after - before for before, after in zip([0, *scores], scores, strict=False)]
    assert [step.reward for step in steps] == pytest.approx(changes)
    assert [step.terminated for step in steps] == [False] * (len(steps) - 1) + [True]


def test_a_failed_action_uses_a_step_and_changes_nothing(client):
    episode = client.reset("classic/tasks-hard")
    episode.step({"command": " ADD ", "title": " Straße ", "priority": "high", "deadline": "noon"})
    before = episode.step(complete("STRASSE")).observation
    assert [tuple(dict(task).values()) for task in before.tasks] == [
        ("Straße", "High", "noon", True)
    ]
    for number, action in enumerate([add("strasse"), complete("straße"), complete("other")], 3):
        step = episode.step(action)
        seen = step.observation
        assert (seen.success, seen.step, seen.tasks, step.reward) == (
            False,
            number,
            before.tasks,
            0,
        )


def test_a_third_task_spoils_the_easy_goal(client):
    episode = client.reset("classic/tasks-easy")
    *_, last = (episode.step(a) for a in [add("a"), LIST, add("b"), add("c"), LIST, LIST])
    assert (last.score, last.terminated, last.truncated) == (0.8, False, True)


@pytest.mark.parametrize(
    ("action", "field"),
    [
        ({"command": "remove", "title": "a"}, "command"),
        ({"command": "add"}, "title"),
        (complete("  "), "title"),
        (add("a", "urgent"), "priority"),
        (add("a" * 501), "title"),
        (add("a", deadline="\ud800"), "deadline"),
    ],
)
def test_a_malformed_action_names_its_field_and_uses_no_step(client, action, field):
    episode = client.reset("classic/tasks-easy")
    with pytest.raises(InvalidAction, match=field):
        episode.step(action)
    assert episode.step(LIST).observation.step == 1


def test_the_text_since_an_observation_has_only_what_changed(client):
    episode = client.reset("gen/tasks-easy")
    first = episode.observation
    assert first.request in first.to_text()
    text = episode.step(add("a\n[x] b", "Low")).observation.to_text(since=first)
    assert text.splitlines() == ["Step 1 of 6. Added 'a\\n[x] b'.", '[ ] "a\\n[x] b" (Low)']


@pytest.mark.parametrize("suite", ["classic", "gen"])
@pytest.mark.parametrize("kind", KINDS)
def test_random_play_is_bounded_ends_and_replays(client, suite, kind):
    for seed in range(5):
        episode, rng = client.reset(f"{suite}/tasks-{kind}", seed), random.Random(seed)
        actions, steps = [], []
        while not episode.done:
            actions.append(at_random(episode.observation, rng))
            steps.append(episode.step(actions[-1]))
        assert len(steps) <= episode.max_steps
        assert all(0 <= step.score <= 1 for step in steps)
        assert math.fsum(step.reward for step in steps) == pytest.approx(episode.score())
        again = client.reset(f"{suite}/tasks-{kind}", seed)
        assert [again.step(action) for action in actions] == steps


@pytest.mark.parametrize(
    ("scenario", "least"),
    [*((f"classic/tasks-{kind}", 1) for kind in KINDS), ("gen/tasks-easy", 0.8)],
)
def test_the_scripted_agent_does_the_plain_scenarios(client, scenario, least):
    episodes = [client.reset(scenario, seed) for seed in range(8)]
    for episode in episodes:
        while not episode.done:
            episode.step(scripted(episode.observation))
    assert sum(episode.score() for episode in episodes) >= least * len(episodes)
