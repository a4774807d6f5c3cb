import pytest

from deskgym.errors import InvalidAction
from deskgym.limits import MAX_LABEL, MAX_LIST, MAX_TEXT
from deskgym.v1.life_pb2 import LifeAction
from env_service.worlds.life import LifeWorld
from tests.life_play import KINDS, entries, instance_of, observation_after


def plan(*lines):
    return {"content": "", "scheduled_tasks": entries(*lines)}


@pytest.fixture
def week():
    return instance_of("classic/life-week")


def test_an_entry_takes_its_task_and_its_block_and_nothing_else(week):
    before = observation_after(week)
    after = observation_after(week, plan("exam thursday morning"), plan("gym monday evening"))
    assert after.pending_tasks == [
        task for task in before.pending_tasks if task.task_id not in ("exam", "gym")
    ]
    assert after.available_time_blocks == [
        block
        for block in before.available_time_blocks
        if (block.day, block.time_block) not in (("thursday", "morning"), ("monday", "evening"))
    ]


@pytest.mark.parametrize(
    ("second", "said"),
    [
        ("gym thursday morning", "In conflict"),
        ("gym monday morning", "In conflict"),
        ("exam friday morning", "Dropped"),
        ("exam thursday morning", "Dropped"),
        ("juggling friday morning", "Dropped"),
    ],
)
def test_a_bad_entry_changes_nothing_and_the_message_says_why(week, second, said):
    alone = observation_after(week, plan("exam thursday morning"))
    both = observation_after(week, plan("exam thursday morning", second))
    assert said in both.message
    assert both.model_copy(update={"message": alone.message}) == alone


def test_a_domain_that_a_step_leaves_out_gains_a_day(week):
    action = plan("exam thursday morning") | {"target_domains": ["health"]}
    before, after = observation_after(week), observation_after(week, action, plan())
    gained = {
        new.name: new.days_neglected - old.days_neglected
        for old, new in zip(before.domains, after.domains, strict=True)
    }
    assert gained == dict.fromkeys(gained, 2) | {"exam": 1, "health": 1}


def test_text_since_an_earlier_observation_holds_only_what_changed(week):
    before, after = observation_after(week), observation_after(week, plan("exam thursday morning"))
    news = after.to_text(since=before)
    assert "Pending tasks" in news
    assert "Sit the exam" not in news
    assert before.instructions not in news
    assert before.user_message not in news


@pytest.mark.parametrize("kind", KINDS)
def test_the_observation_is_the_same_whatever_the_key(kind):
    instance = instance_of(f"gen/life-{kind}", seed=3)
    action = plan("t1 monday morning", "t2 sunday evening")
    seen = observation_after(instance, action)
    for field in ("modes", "urgent_task_id", "rest", "acknowledgement"):
        instance.life.ClearField(field)
    for task in instance.life.tasks:
        for field in ("aliases", "preferred_blocks", "reference"):
            task.ClearField(field)
    assert observation_after(instance, action) == seen


ENTRY = {"task_id": "exam", "day": 1, "time_block": 1}


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"content": None}, "content"),
        ({"content": "x" * (MAX_TEXT + 1)}, "content"),
        ({"action_type": 9}, "action_type"),
        ({"emotional_mode": 9}, "emotional_mode"),
        ({"target_domains": [1, 0]}, "target_domains.1"),
        ({"target_domains": [1] * (MAX_LIST + 1)}, "target_domains"),
        ({"scheduled_tasks": [ENTRY] * (MAX_LIST + 1)}, "scheduled_tasks"),
        ({"scheduled_tasks": [ENTRY | {"day": 0}]}, "scheduled_tasks.0.day"),
        ({"scheduled_tasks": [ENTRY | {"time_block": 6}]}, "scheduled_tasks.0.time_block"),
        ({"scheduled_tasks": [ENTRY | {"task_id": "x" * (MAX_LABEL + 1)}]}, "0.task_id"),
    ],
)
def test_a_malformed_action_is_refused_by_its_field(week, fields, named):
    with pytest.raises(InvalidAction, match=f"{named}:"):
        LifeWorld(week).check(LifeAction(**{"content": "Hello."} | fields))
