"""Generating from users' situations alone, or with a share of their own."""

import pytest

from deskgym.authoring import Draws
from env_service.scenarios.inbox.file import InboxSituations
from env_service.scenarios.inbox.generator import InboxGenerator
from env_service.scenarios.life.generator import LifeGenerator
from env_service.scenarios.life.situation import LifeSituations
from env_service.scenarios.tasks.file import TasksSituations
from env_service.scenarios.tasks.generator import TasksGenerator

MARK = "zeppelin"


def mail(topics, **fields):
    names = [f"Airship {number}" for number in range(topics)]
    wordings = [{"subject": MARK, "body": "It is late."}]
    return InboxSituations(
        family="inbox",
        topics=[{"name": name, "team": "Hangar"} for name in names],
        situations=[
            {"name": name, "topic": name, "wordings": wordings, **fields} for name in names
        ],
    )


def team():
    jobs = [
        {"title": f"{MARK} {n}", "done": f"{n} flew", "pending": f"{n} sank"} for n in range(12)
    ]
    return TasksSituations(
        family="tasks", situations=[{"name": "Hangar", "roles": ["pilot"], "jobs": jobs}]
    )


def thread():
    situation = {
        "domain": "work",
        "in_trouble": [MARK],
        "going_well": [MARK],
        "setback": "It sank.",
        "tasks": [{"title": "Mend the hull"}],
        "wins": [{"text": "{n} flights", "low": 2, "high": 9}],
    }
    return LifeSituations(family="life", situations=[situation])


def drawn(generator, kind, split="train", seeds=100):
    return [generator.generate(kind, split, Draws(kind, seed)) for seed in range(seeds)]


def emails(instances):
    return [email for instance in instances for email in instance.inbox.emails]


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_the_share_is_that_of_emails_lists_and_threads(share):
    inboxes = drawn(InboxGenerator([mail(12)], share), "medium")
    for each in (
        emails(inboxes),
        drawn(TasksGenerator([team()], share), "easy"),
        drawn(LifeGenerator([thread()], share), "brief"),
    ):
        own = sum(MARK in str(one) for one in each) / len(each)
        assert own == pytest.approx(share, abs=0.12 if 0 < share < 1 else 0)
    assert {len(instance.inbox.emails) for instance in inboxes} == {7, 8}


def test_alone_a_few_topics_make_a_small_inbox_in_any_company_that_has_them():
    generator = InboxGenerator([mail(1, companies=["hotels"])], 1)
    for instance in drawn(generator, "hard", seeds=20):
        assert [MARK in email.subject for email in instance.inbox.emails] == [True, True]


def test_a_split_with_none_of_ones_own_is_as_it_was():
    for generator, file, kind in (
        (InboxGenerator, mail(3), "hard"),
        (TasksGenerator, team(), "hard"),
        (LifeGenerator, thread(), "week"),
    ):
        assert drawn(generator([file], 1), kind, "test", 5) == drawn(generator(), kind, "test", 5)
