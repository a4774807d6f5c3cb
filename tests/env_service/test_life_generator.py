from collections import Counter
from importlib.resources import files

import pytest
import yaml
from pydantic import ValidationError

from deskgym.authoring import Draws
from deskgym.families.life import DAY_NAMES
from deskgym.v1 import life_pb2 as pb
from env_service.scenarios.life.file import LifeFile, LifeSituations
from env_service.scenarios.life.generator import LifeGenerator
from tests.life_play import KINDS, instance_of

SITUATION = {
    "domain": "work",
    "in_trouble": ["the hives are failing"],
    "going_well": ["the hives are thriving"],
    "setback": "{name} says that we have lost another colony.",
    "tasks": [{"title": "Inspect the hives"}],
    "wins": [{"text": "{n} jars filled", "low": 5, "high": 9}],
}


def lives(kind, count=150):
    return [instance_of(f"gen/life-{kind}", seed).life for seed in range(count)]


def prose_of(split):
    """Every title, status, win, name and wording in a split's data files."""

    def strings(node, key):
        if isinstance(node, dict):
            return {text for name, value in node.items() for text in strings(value, name)}
        if isinstance(node, list):
            return {text for item in node for text in strings(item, key)}
        shared = ("family", "domain", "days", "blocks", "aliases", "topic", "low", "high")
        return set() if key in shared else {node}

    folder = files("env_service.scenarios.life") / "situations" / split
    return strings([yaml.load(p.read_bytes(), yaml.CSafeLoader) for p in folder.iterdir()], "")


def test_the_splits_share_no_situation_or_wording():
    train, test = prose_of("train"), prose_of("test")
    assert len(train) > len(test) > 250
    assert train & test == set()


@pytest.mark.parametrize("kind", KINDS)
def test_messages_hardly_ever_repeat_and_no_placeholder_is_left(kind):
    drawn = lives(kind)
    assert len({life.user_message for life in drawn}) >= 145
    for life in drawn:
        texts = [life.user_message, *(task.title for task in life.tasks)]
        texts += [domain.status for domain in life.domains] + [win.text for win in life.wins]
        assert "{" not in "".join(texts)


def test_a_brief_has_one_order_and_its_position_does_not_show_it():
    drawn = lives("brief")
    for life in drawn:
        due = [t.due_day for t in life.tasks if t.priority == pb.LIFE_PRIORITY_CRITICAL]
        assert len(set(due)) == len(due) == sum(domain.critical_flag for domain in life.domains)
        assert min(due) >= life.day
    assert max(Counter(life.urgent_task_id for life in drawn).values()) < 0.3 * len(drawn)


@pytest.mark.parametrize(("kind", "answers"), [("brief", 4), ("crisis", 2)])
def test_the_emotional_state_does_not_show_the_mode(kind, answers):
    seen = {(life.emotional_state, life.modes[0]) for life in lives(kind)}
    assert set(Counter(state for state, _ in seen).values()) == {answers}


def test_every_week_is_feasible_and_its_message_states_the_hidden_wishes():
    for seed in range(150):
        instance = instance_of("gen/life-week", seed, "test" if seed % 3 else "train")
        LifeFile.from_instance(instance, "")  # refuses a week with no perfect plan
        life = instance.life
        assert DAY_NAMES[life.rest[0].day].title() in life.user_message
        for task in life.tasks:
            if task.preferred_blocks:
                time = pb.LifeTimeBlock.Name(task.preferred_blocks[-1]).split("_")[-1].lower()
                assert f"the {time}" in life.user_message.lower()


@pytest.mark.parametrize("split", ["train", "test"])
def test_a_users_situation_joins_only_the_split_that_it_names(split):
    added = LifeSituations(family="life", situations=[SITUATION | {"split": split}])
    generator = LifeGenerator([added])
    for pool in ("train", "test"):
        drawn = [generator.generate("week", pool, Draws(seed)) for seed in range(50)]
        assert any("Inspect the hives" in str(each) for each in drawn) == (pool == split)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tasks": [{"title": "Ring Sam"}]}, "topic: needed"),
        ({"tasks": [{"title": "Mind the stall", "days": ["friday"]}]}, "can happen on any day"),
        ({"wins": [{"text": "jars filled", "low": 2, "high": 3}]}, "where the number goes"),
        ({"wins": [{"text": "{n} jars", "low": 4, "high": 3}]}, "less than low"),
    ],
)
def test_a_fault_in_a_situation_is_named(change, message):
    with pytest.raises(ValidationError, match=message):
        LifeSituations(family="life", situations=[SITUATION | change])
