import pytest
from pydantic import ValidationError

from env_service.scenarios.tasks.situation import TasksSituation
from tests.tasks_play import errands

CLASSIC = {"rules": "classic", "tasks": [], "to_add": [], "to_complete": []}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"goal": "list_two"}, "goal: only the classic rules"),
        ({"to_add": [], "to_complete": []}, "to_add: the gen rules need a task"),
        ({"rules": "classic"}, "tasks: the classic rules have none"),
        (CLASSIC, "goal: missing"),
        ({"tasks": [{"title": "buy STAMPS"}]}, r"to_add\[0\].title: 'Buy stamps' is used twice"),
        ({"request": "Buy stamps."}, r"to_add\[1\].title: 'Call Ana' is not in the request"),
        ({"to_complete": ["Pay rent"]}, r"to_complete\[0\]: 'Pay rent' is no task's title"),
        ({"to_complete": ["Call Ana", "call ana"]}, r"to_complete\[1\]: .* is complete by then"),
    ],
)
def test_a_scenario_that_cannot_be_played_as_meant_is_refused(changes, message):
    with pytest.raises(ValidationError, match=message):
        errands(**changes)


@pytest.mark.parametrize(
    ("job", "message"),
    [
        ({"title": "job 1"}, r"jobs\[11\].title: 'job 1' is used twice"),
        ({"title": 'Say "hi"'}, "no double quotes"),
        ({"title": "{which}", "which": ["x" * 200], "done": "{which}" * 3}, "done: 600 characters"),
        ({"title": "Buy {which}"}, "which: missing"),
        ({"title": "Buy {which}", "which": ["tea"]}, "done: no {which} in it"),
    ],
)
def test_a_job_that_would_make_an_unclear_message_is_refused(job, message):
    jobs = [{"title": f"Job {n}", "done": "it is done", "pending": "it is not"} for n in range(12)]
    with pytest.raises(ValidationError, match=message):
        TasksSituation(name="Team", roles=["lead"], jobs=[*jobs[:11], jobs[11] | job])
