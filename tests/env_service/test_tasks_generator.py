import pytest

from deskgym.authoring import Draws
from deskgym.v1.tasks_pb2 import TasksPriority
from env_service.scenarios.tasks.file import TasksSituations
from env_service.scenarios.tasks.generator import TasksGenerator, material
from tests.tasks_play import KINDS, generated
from tests.tasks_reader import key_of

SPLITS = ("train", "test")


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_key_follows_from_the_observation(kind, split):
    for seed in range(100):
        content = generated(kind, seed, split).tasks
        to_add = {
            task.title: (TasksPriority.Name(task.priority).split("_")[-1].title(), task.deadline)
            for task in content.to_add
        }
        read = key_of(content.request, content.tasks, split)
        assert read == (to_add, set(content.to_complete)), content.request


def test_the_splits_share_no_team_title_clause_or_wording():
    def texts(split):
        situations, wordings = material(split)
        jobs = [job for team in situations for job in team.jobs]
        return {
            *(text for team in situations for text in (team.name, *team.asides)),
            *(text for job in jobs for text in (*job.titles(), job.done, job.pending)),
            *(text for each in wordings.values() for text in each),
        }

    assert not texts("train") & texts("test")
    assert material("train")[1].keys() == material("test")[1].keys()


def test_a_finished_task_is_anywhere_in_the_list():
    places = []
    for seed in range(300):
        content = generated("hard", seed).tasks
        last = len(content.tasks) - 1
        places += [i / last for i, t in enumerate(content.tasks) if t.title in content.to_complete]
    assert sum(places) / len(places) == pytest.approx(0.5, abs=0.04)


def test_a_users_team_joins_only_its_own_split():
    jobs = [
        {"title": f"Feed hen {n}", "done": f"hen {n} is fed", "pending": f"hen {n} is {{hungry}}"}
        for n in range(12)
    ]
    team = {"name": "Coop {0}", "split": "TEST", "roles": ["keeper"], "jobs": jobs}
    generator = TasksGenerator([TasksSituations(family="tasks", situations=[team])])

    def uses(split):
        drawn = [generator.generate(k, split, Draws(n)) for k in KINDS for n in range(40)]
        return sum("Coop {0}" in instance.tasks.request for instance in drawn)

    assert uses("train") == 0 < uses("test")
