import re

import pytest
from pydantic import ValidationError

from env_service.scenarios.life.file import LifeFile
from tests.life_play import KINDS, instance_of

TASK = {"task_id": "tax", "title": "File the tax return", "domain": "work", "priority": "critical"}
WEEK = {
    "family": "life",
    "kind": "week",
    "rules": "gen",
    "max_steps": 2,
    "user_message": "Keep Sunday evening free.",
    "tasks": [TASK],
    "available_time_blocks": [{"day": "sunday", "time_blocks": ["morning", "evening"]}],
    "rest": [{"day": "sunday", "time_blocks": ["evening"]}],
}


@pytest.mark.parametrize("suite", ["classic", "gen"])
@pytest.mark.parametrize("kind", KINDS)
def test_an_instance_survives_being_written_as_a_file(suite, kind):
    for seed in range(20 if suite == "gen" else 1):
        instance = instance_of(f"{suite}/life-{kind}", seed, "test" if seed % 2 else "train")
        written = LifeFile.from_instance(instance, "").model_dump_json()
        assert LifeFile.model_validate_json(written).to_instance() == instance


def test_letter_case_order_and_repeats_make_no_difference():
    typed = WEEK | {
        "kind": " Week",
        "tasks": [TASK | {"domain": "WORK", "priority": "Critical "}],
        "available_time_blocks": [
            {"day": "Sunday", "time_blocks": ["Evening"]},
            {"day": "SUNDAY", "time_blocks": ["morning", "evening"]},
        ],
    }
    assert LifeFile(**typed).to_instance() == LifeFile(**WEEK).to_instance()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tasks": [TASK, TASK]}, "tasks: 'tax' is there 2 times"),
        ({"domains": [{"name": "exam"}, {"name": "Exam"}]}, "domains: 'exam' is there 2 times"),
        ({"tasks": [TASK | {"priority": "normal"}]}, "tasks: none is critical"),
        ({"tasks": [TASK | {"due_day": "someday"}]}, "use monday, tuesday"),
        ({"tasks": [TASK, TASK | {"task_id": "vat"}]}, "no block is left for"),
        ({"tasks": [TASK | {"preferred_blocks": ["evening"]}]}, "no block is left for 'tax'"),
        ({"rest": []}, "rest: under the gen rules"),
        ({"rest": [{"day": "monday", "time_blocks": ["night"]}]}, "rest: every block"),
        ({"available_time_blocks": []}, "available_time_blocks: a week needs"),
        ({"rules": "classic"}, "tasks[0].reference"),
        ({"kind": "brief"}, "modes: a brief needs"),
        ({"kind": "brief", "modes": ["energizer"]}, "domains: a brief needs"),
        ({"kind": "crisis", "modes": ["grounding"]}, "recent_wins: a crisis needs"),
        ({"recent_wins": [{"text": "3 runs", "count": 4}]}, "recent_wins[0].count: 4 is not"),
    ],
)
def test_a_fault_is_named(change, message):
    with pytest.raises(ValidationError, match=re.escape(message)):
        LifeFile(**WEEK | change)
