"""The inbox's solver against a search of every play."""

import random

import pytest

from agent_client import InboxAction
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.inbox_pb2 import INBOX_ACTION_TYPE_SCHEDULE
from tests.inbox_play import TYPES, best_play, email, generated, inbox, start


def brute_force(instance):
    """The best score of any finished episode, wasted steps and mistakes included."""
    ids = [each.id for each in instance.inbox.emails]
    moves = [[InboxAction(type=kind, email_id=each) for kind in TYPES] for each in ids]
    waste = InboxAction(type="reply", email_id="none")
    best, positions = 0, [start(instance)]
    while positions:
        reached = {}
        for position in positions:
            waiting = (m for m, taken in zip(moves, position.state.taken, strict=True) if not taken)
            for action in (waste, *(action for choices in waiting for action in choices)):
                after = position.step(action)
                if after.done:
                    best = max(best, after.score)
                else:
                    reached[after.state.taken, after.state.completed] = after
        positions = list(reached.values())
    return best


def assert_solved(instance):
    score, play = best_play(instance)
    end = start(instance).after(play)
    waiting = [
        e for e, taken in zip(instance.inbox.emails, end.state.taken, strict=True) if not taken
    ]
    assert end.done or {each.required_action for each in waiting} == {INBOX_ACTION_TYPE_SCHEDULE}
    assert len(instance.inbox.emails) - len(waiting) == len(play), "a step was wasted"
    assert end.score == score == pytest.approx(brute_force(instance), abs=1e-12)


def some_emails(rng, count, kinds):
    def one(kind):
        due_step = rng.choice([None, 1, 1, 2, 3]) if kind in TYPES[:3] else None
        return email(rng.randint(1, 5), kind, due_step, urgency=rng.randint(0, 10) / 10)

    return [one(rng.choice(TYPES[:3])), *(one(rng.choice(kinds)) for _ in range(count - 1))]


@pytest.mark.parametrize("seed", range(4))
def test_no_play_of_a_small_classic_inbox_beats_solve(seed):
    rng = random.Random(seed)
    for count in (1, 2, 2, 3, 3, 3, 3, 3, 3, 4):
        emails = some_emails(rng, count, [*TYPES[:3], None, None])
        assert_solved(inbox(*emails, max_steps=rng.randint(1, 5)))


@pytest.mark.parametrize("seed", range(4))
def test_no_play_of_a_small_gen_inbox_beats_solve(seed):
    rng = random.Random(seed)
    for count in (1, 2, 2, 3, 3, 3, 3, 3, 3, 4):
        emails = some_emails(rng, count, [*TYPES, "schedule", None])
        calendar = {"calendar_slots": rng.choice([None, 1, 2, 3])}
        calendar["calendar"] = [{"time_slot": 1, "title": "Board"}]
        assert_solved(inbox(*emails, rules="gen", max_steps=rng.randint(1, 4), **calendar))


@pytest.mark.parametrize("seed", range(3))
def test_no_play_of_a_shortened_hard_inbox_beats_solve(seed):
    instance = Instance.FromString(generated("hard", seed).SerializeToString())
    del instance.inbox.emails[5:]
    instance.max_steps = 3
    assert_solved(instance)


@pytest.mark.parametrize("kind", ["medium", "hard"])
def test_a_best_play_never_schedules_into_a_full_calendar(kind):
    stopped = 0
    for seed in range(100):
        instance = generated(kind, seed)
        score, play = best_play(instance)
        end = start(instance).after(play)
        assert (sum(map(bool, end.state.taken)), end.score) == (len(play), score)
        stopped += not end.done
    assert stopped or kind == "hard", "some of these are meant to have too few slots"


@pytest.mark.parametrize("rules", ["classic", "gen"])
def test_the_largest_inbox_is_solved(rules):
    rng = random.Random(rules)
    emails = [
        email(rng.randint(1, 5), rng.choice(TYPES[:3]), rng.randint(1, 40)) for _ in range(50)
    ]
    instance = inbox(*emails, rules=rules, max_steps=100)
    score, play = best_play(instance)
    end = start(instance).after(play)
    assert (end.done, end.score) == (True, score)
