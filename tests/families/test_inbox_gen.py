"""The gen rules: what pays, what doesn't, and what an agent can't find out."""

import hashlib
import random

import pytest

from agent_client import InboxAction
from checks.blind import inbox as blind
from deskgym.families.rules import RULES_VERSIONS
from deskgym.v1.episode_pb2 import RULES_CLASSIC, RULES_GEN, Instance
from deskgym_tools.agents.inbox import at_random, scripted
from env_service.scenarios.catalog import Catalog
from tests.inbox_play import (
    LEVELS,
    TYPES,
    actions,
    best_play,
    email,
    generated,
    inbox,
    start,
    training,
)


@pytest.mark.parametrize("split", ["train", "test"])
@pytest.mark.parametrize("level", LEVELS)
def test_solves_actions_give_solves_score_through_the_services(client, level, split):
    for seed in range(5):
        best = client.solve(f"gen/inbox-{level}", seed, split=split)
        episode = client.reset(f"gen/inbox-{level}", seed, split=split)
        assert episode.score() == 0
        assert episode.observation.goals == episode.observation.pending_goals == []
        assert {e.priority is None for e in episode.observation.inbox} == {level != "easy"}
        steps = [episode.step(action) for action in best.actions]
        assert not any("wasted_step" in step.components for step in steps)
        assert episode.score() == best.score == pytest.approx(sum(step.reward for step in steps))
        assert steps[-1].observation == client.episode(episode.id).observation


@pytest.mark.parametrize("level", LEVELS)
def test_solves_actions_give_solves_score(level):
    for seed in range(300):
        instance = generated(level, seed)
        score, play = best_play(instance)
        end = start(instance).after(play)
        assert "wasted_step" not in [part.name for it in end.grades for part in it.components]
        assert end.score == score
        assert score == 1 if level == "easy" else score > 0
        assert score < 1 or level != "hard"


@pytest.mark.parametrize("level", LEVELS)
def test_random_play_stays_in_bounds_and_each_reward_is_the_change_in_the_score(level):
    for seed in range(50):
        instance = generated(level, seed)
        end, before = start(instance).played_by(at_random), 0
        assert end.done
        for grade in end.grades:
            assert 0 <= grade.score <= best_play(instance)[0]
            assert grade.reward == grade.score - before == sum(c.value for c in grade.components)
            before = grade.score


DAY = inbox(
    email(5, "reply", due_step=1),
    email(3, "schedule"),
    email(1, "schedule"),
    email(1),
    rules="gen",
    calendar_slots=3,
    calendar=[{"time_slot": 1, "title": "Board"}, {"time_slot": 3, "title": "Lunch"}],
)


@pytest.mark.parametrize(
    ("play", "component", "score"),
    [
        ("r1", "fitting_action", 0.5),
        ("r1 i4", "fitting_action", 0.6),
        ("r1 s2 d3", "wrong_action", 0.8 * 8 / 9),
        ("r1 r4", "wrong_action", 0.5 * 5 / 6),
        ("r1 i2", "wrong_action", 0.5 * 5 / 8),
        ("d1", "wrong_action", 0),
        ("d1 s2", "fitting_action", 0.3 * 3 / 8),  # a guess at a score of 0 is paid for later
        ("s2 r1", "late", 0.3),
        ("s2 d1", "wrong_action", 0.3 * 3 / 8),
        ("r1 r1", "wasted_step", 0.5),
        ("d1 r1", "wasted_step", 0),  # no second guess
        ("r1 r9", "wasted_step", 0.5),
        ("s2 s3", "wasted_step", 0.3),
    ],
)
def test_what_an_action_earns(play, component, score):
    end = start(DAY).after(actions(play))
    assert [part.name for part in end.grades[-1].components] == [component]
    assert end.score == pytest.approx(score)


def test_a_meeting_with_no_free_slot_leaves_its_email_waiting():
    seen = start(DAY).after(actions("s2 s3")).observation
    assert [entry.time_slot for entry in seen.calendar] == [1, 3, 2]
    assert (seen.free_slots, seen.inbox[2].handled) == (0, False)
    assert seen.message == "The calendar has no free slot, so e3 is still waiting."


def replies(instance, play):
    """Every byte that the agent is sent about these steps."""
    position = start(instance)
    sent = [position.world.observe(position.state, 0, False)]
    for action in play:
        position = position.step(action)
        seen = (position.state, position.score, position.done)
        sent += [position.grades[-1], position.world.observe(*seen), position.world.change(*seen)]
    return [message.SerializeToString(deterministic=True) for message in sent]


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_no_reply_depends_on_the_key_of_an_email_that_is_still_waiting(level):
    rng = random.Random(level)
    for seed in range(60):
        instance = generated(level, seed)
        ids = [f"e{rng.randint(0, len(instance.inbox.emails))}" for _ in range(rng.randint(1, 6))]
        play = [InboxAction(type=rng.choice(TYPES), email_id=each) for each in ids]
        seen = start(instance).after(play).observation
        other = Instance.FromString(instance.SerializeToString())
        waiting = [e for e, s in zip(other.inbox.emails, seen.inbox, strict=True) if not s.handled]
        priorities = [each.priority for each in waiting]
        for each, priority in zip(waiting, reversed(priorities), strict=True):
            each.required_action = each.required_action % 4 + 1
            each.priority, each.due_step = priority, rng.randint(1, 8)
        assert replies(other, play) == replies(instance, play)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_only_an_agent_that_reads_the_policy_gets_near_the_optimum(level, monkeypatch):
    monkeypatch.setattr(blind, "_TRAINING_EPISODES", 150)
    instances = [generated(level, seed) for seed in range(25)]
    optimum = sum(best_play(instance)[0] for instance in instances)

    def share(agent):
        return sum(start(instance).played_by(agent).score for instance in instances) / optimum

    shares = {name: share(agent) for name, agent in blind.agents(training).items()}
    assert 0 < max(shares.values()) < 0.35, shares
    assert share(lambda observation, rng: scripted(observation)) > 0.98


# What seeds 0 to 19 show and pay. If one of these changes, raise the rules version.
GOLDEN = {
    ("classic", 1): "6bc4aa2807d7a4af",
    ("gen", 1): "75fe30cea2c25e62",
}


@pytest.mark.parametrize(("suite", "rules"), [("classic", RULES_CLASSIC), ("gen", RULES_GEN)])
def test_a_rules_version_always_means_the_same(suite, rules):
    catalog, digest = Catalog(), hashlib.sha256()
    for level in LEVELS:
        for seed in range(20):
            content = catalog.get(f"{suite}/inbox-{level}").draw(seed, ("train", "test")[seed % 2])
            play = [
                InboxAction(type=TYPES[(seed + step * step) % 4], email_id=f"e{step % 5 + 1}")
                for step in range(seed, seed + 3)
            ]
            end = start(Instance.FromString(content.data)).after(play)
            digest.update(content.data + end.observation.model_dump_json().encode())
            digest.update(b"".join(grade.SerializeToString() for grade in end.grades))
    assert digest.hexdigest()[:16] == GOLDEN[suite, RULES_VERSIONS["inbox", rules]]
