"""Plays the tasks family in this process, for tests that need many episodes."""

from agent_client import TasksAction
from deskgym.authoring import Draws
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from env_service.scenarios.tasks.file import TasksFile
from env_service.scenarios.tasks.generator import TasksGenerator
from env_service.worlds.tasks import TasksWorld
from grader_service.rubrics.tasks import grade

KINDS = tuple(TasksGenerator.kinds)
LIST = {"command": "list"}


def add(title, priority="Normal", deadline=None):
    return {"command": "add", "title": title, "priority": priority, "deadline": deadline}


def complete(title):
    return {"command": "complete", "title": title}


def generated(kind, seed, split="train"):
    return TasksGenerator().generate(kind, split, Draws("test", kind, split, seed))


def errands(**changes):
    """A small instance under the gen rules, worth four shares."""
    fields = {
        "family": "tasks",
        "rules": "gen",
        "max_steps": 8,
        "request": 'Add "Buy stamps" (High, Friday). I paid the rent. Add "Call Ana" and close it.',
        "tasks": [{"title": "Pay the rent"}, {"title": "Pay the gas bill"}],
        "to_add": [
            {"title": "Buy stamps", "priority": "High", "deadline": "Friday"},
            {"title": "Call Ana"},
        ],
        "to_complete": ["Pay the rent", "Call Ana"],
    }
    return TasksFile.model_validate(fields | changes).to_instance()


def step(instance, world, state, score, action):
    state = world.advance(state, TasksAction(**action)._to_wire())
    request = GradeStepRequest(rules=instance.rules, previous_score=score, tasks=world.move(state))
    return state, grade(request)


def play(instance, actions):
    """The grades, up to the episode's end."""
    world = TasksWorld(instance)
    state, grades = world.start, []
    for action in actions[: instance.max_steps]:
        state, verdict = step(instance, world, state, grades[-1].score if grades else 0, action)
        grades.append(verdict)
        if verdict.terminated:
            break
    return grades
