"""Plays inboxes in this process, for tests that need thousands of steps or the answer key."""

import random
from itertools import count
from typing import NamedTuple

from agent_client import InboxAction, InboxObservation
from deskgym.authoring import Draws
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from env_service.scenarios.inbox.file import InboxFile
from env_service.scenarios.inbox.generator import InboxGenerator
from env_service.worlds.inbox import InboxWorld
from grader_service.optimum.inbox import solve
from grader_service.rubrics.inbox import grade

LEVELS = ("easy", "medium", "hard")
TYPES = ("reply", "schedule", "delegate", "ignore")
_GENERATOR = InboxGenerator()


class Position(NamedTuple):
    """An episode at one step. Stepping gives a new position, so a search can branch."""

    instance: Instance
    world: InboxWorld
    state: tuple
    grades: tuple = ()

    @property
    def score(self):
        return self.grades[-1].score if self.grades else 0.0

    @property
    def done(self):
        ended = bool(self.grades) and self.grades[-1].terminated
        return ended or len(self.grades) == self.instance.max_steps

    @property
    def observation(self):
        total = sum(grade.reward for grade in self.grades)
        return InboxObservation._from_wire(self.world.observe(self.state, total, self.done))

    def step(self, action):
        assert not self.done
        state = self.world.advance(self.state, action._to_wire())
        request = GradeStepRequest(
            rules=self.instance.rules,
            step=state.step,
            max_steps=self.instance.max_steps,
            previous_score=self.score,
            inbox=self.world.move(state),
        )
        return self._replace(state=state, grades=(*self.grades, grade(request)))

    def after(self, actions):
        position = self
        for action in actions:
            position = position.step(action)
        return position

    def played_by(self, agent):
        position, rng = self, random.Random(self.instance.ByteSize())
        while not position.done and (action := agent(position.observation, rng)):
            position = position.step(action)
        return position


def start(instance):
    world = InboxWorld(instance)
    return Position(instance, world, world.start)


def generated(level, seed, split="train"):
    return _GENERATOR.generate(level, split, Draws(level, split, seed))


def best_play(instance):
    solution = solve(instance)
    return solution.score, [InboxAction._from_wire(action.inbox) for action in solution.actions]


def training(scenario):
    for seed in count(1_000_000):
        instance = generated(scenario.removeprefix("gen/inbox-"), seed)
        yield start(instance).observation, best_play(instance)[1]


def actions(text):
    """`r1 d3` replies to e1 and delegates e3."""
    types = {kind[0]: kind for kind in TYPES}
    return [InboxAction(type=types[word[0]], email_id=f"e{word[1:]}") for word in text.split()]


def email(priority=3, action=None, due_step=None, **fields):
    goal = action and {"action": action, "due_step": due_step}
    text = {"sender": "Ana", "subject": "Hello", "body": "A question."}
    return text | {"priority": priority, "goal": goal} | fields


def inbox(*emails, **fields):
    document = {"family": "inbox", "max_steps": 5, "emails": emails} | fields
    return InboxFile.model_validate(document).to_instance()
