"""Plays life instances in this process, for tests that need many of them."""

from functools import cache

from agent_client import LifeAction, LifeObservation
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from env_service.scenarios.catalog import Catalog
from env_service.worlds.life import LifeWorld
from grader_service.rubrics.life import grade

KINDS = ("brief", "week", "crisis")
REFERENCE_WEEK = (
    "exam thursday morning",
    "presentation friday morning",
    "gym wednesday early_morning",
    "investor_call wednesday afternoon",
    "lecture tuesday evening",
    "family_call monday evening",
)


@cache
def _catalog():
    return Catalog()


def instance_of(scenario, seed=0, split="train"):
    return Instance.FromString(_catalog().get(scenario).draw(seed, split).data)


def entries(*lines):
    """Entries from lines such as `exam thursday morning`."""
    return [
        dict(zip(("task_id", "day", "time_block"), line.split(), strict=True)) for line in lines
    ]


def observation_after(instance, *actions):
    world = LifeWorld(instance)
    state = world.start
    for action in actions:
        state = world.advance(state, LifeAction.model_validate(action)._to_wire())
    return LifeObservation._from_wire(world.observe(state, 0.0, False))


def grades(instance, *actions, reading=None):
    world = LifeWorld(instance)
    state, given = world.start, []
    for step, action in enumerate(actions, 1):
        state = world.advance(state, LifeAction.model_validate(action)._to_wire())
        request = GradeStepRequest(
            rules=instance.rules,
            step=step,
            previous_score=given[-1].score if given else 0.0,
            life=world.move(state),
        )
        given.append(grade(request, reading))
    return given


def components(verdict):
    return {component.name: component.value for component in verdict.components}
