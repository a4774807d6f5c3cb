"""The inbox's two file formats, and the world's own check of an action."""

import re

import pytest
from pydantic import ValidationError

from deskgym.errors import InvalidAction
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.inbox_pb2 import InboxAction
from env_service.scenarios.catalog import Catalog
from env_service.scenarios.inbox.file import InboxFile, InboxSituations
from tests.inbox_play import LEVELS, email, inbox, start

GOAL = email(action="reply")


@pytest.mark.parametrize("suite", ["classic", "gen"])
@pytest.mark.parametrize("level", LEVELS)
def test_an_instance_survives_being_written_as_a_file(suite, level):
    scenario = Catalog().get(f"{suite}/inbox-{level}")
    for seed in range(10):
        instance = Instance.FromString(scenario.draw(seed, "train").data)
        written = InboxFile.from_instance(instance, "").model_dump_json()
        assert InboxFile.model_validate_json(written).to_instance() == instance


def test_a_file_may_be_typed_loosely():
    loose = email("3", " REPLY ", "2", urgency="0.5", id=" e1 ", body="A question.\n")
    assert inbox(loose, rules="Classic") == inbox(email(3, "reply", 2))


def test_a_goal_without_a_description_shows_its_emails_subject():
    [goal] = start(inbox(email(), email(3, "reply", 2))).observation.goals
    assert (goal.id, goal.target_email_id, goal.description) == ("g1", "e2", "Due by step 2: Hello")


def meetings(*slots):
    return [{"time_slot": slot, "title": "Board"} for slot in slots]


@pytest.mark.parametrize(
    ("emails", "fields", "message"),
    [
        ([], {}, "at least 1 item"),
        ([GOAL] * 51, {}, "at most 50 items"),
        ([email()], {}, "none has a goal"),
        ([GOAL, email(id="e1")], {}, "2 have the id 'e1'"),
        ([email(action="forward")], {}, "use reply, schedule, delegate or ignore"),
        ([GOAL, email(action="ignore")], {}, "emails[1].goal.action: ignore is no goal"),
        ([email(3, "ignore", 2)], {"rules": "gen"}, "ignoring is never late"),
        ([email(6, "reply")], {}, "less than or equal to 5"),
        ([email(True, "reply")], {}, "use a whole number"),
        ([GOAL | {"urgency": 0.125}], {}, "at most two decimals"),
        ([GOAL | {"subject": " "}], {}, "at least 1 character"),
        ([GOAL], {"hide_priority": True}, "hide_priority: not in the classic rules"),
        ([GOAL], {"calendar_slots": 4}, "calendar_slots: not in the classic rules"),
        ([GOAL], {"calendar": meetings(2, 2)}, "calendar[1].time_slot: 2 is taken"),
        ([GOAL], {"rules": "gen", "calendar_slots": 2, "calendar": meetings(3)}, "use 1 to 2"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_cause(emails, fields, message):
    with pytest.raises(ValidationError, match=re.escape(message)):
        inbox(*emails, **fields)


@pytest.mark.parametrize(
    ("topic", "body", "topics", "message"),
    [
        ("Pets", "Hi", [], "unknown topic 'Pets'"),
        ("Press", "For {amount}", [], "'Press' has no amount"),
        ("Press", "Dear {name}", [], "unknown or formatted blank 'name'"),
        ("Press", "{party.__class__}", [], "unknown or formatted blank"),
        ("Press", "{party:>999999}", [], "unknown or formatted blank"),
        ("Press", "{party} " * 21, [], "21 blanks in the subject and body"),
        ("Pets", "Hi", [{"name": "Pets", "team": "A", "parties": ["B" * 101]}], "at most 100"),
        ("Press", "A { brace", [], "a brace has no partner"),
        ("Press", "Hi", [{"name": "press", "team": "PR"}], "'press' is already defined"),
        ("Pets", "Hi", [{"name": "Pets", "team": "A", "parties": ["B"]}], "three or more"),
        (
            "Pets",
            "Hi",
            [{"name": "Pets", "team": "A", "amount": {"low": 9, "high": 5}}],
            "put the smaller first",
        ),
    ],
)
def test_a_faulty_situation_is_refused_with_its_cause(topic, body, topics, message):
    situation = {"name": "one", "topic": topic, "wordings": [{"subject": "Hi", "body": body}]}
    with pytest.raises(ValidationError, match=re.escape(message)):
        InboxSituations(family="inbox", topics=topics, situations=[situation])


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (InboxAction(email_id="e1"), "type: missing"),
        (InboxAction(type=9, email_id="e1"), "type: unknown value 9"),
        (InboxAction(type=1), "email_id: missing"),
        (InboxAction(type=1, email_id="e" * 501), "email_id: 501 characters"),
    ],
)
def test_the_world_refuses_what_another_languages_client_could_send(action, message):
    with pytest.raises(InvalidAction, match=message):
        start(inbox(GOAL)).world.check(action)
