"""Baseline agents for the tasks family."""

import random
import re
from collections.abc import Iterator

from agent_client.models.tasks import TasksAction, TasksObservation

_LIST = TasksAction(command="list")
_QUOTED = re.compile(r'"([^"\n]+)"')


def scripted(observation: TasksObservation) -> TasksAction:
    """The first step of its plan that the list does not show as taken."""
    completed = {task.title.casefold(): task.completed for task in observation.tasks}
    for action in _plan(observation):
        state = completed.get((action.title or "").casefold())
        if state is (None if action.command == "add" else False):
            return action
    return _LIST


def _plan(observation: TasksObservation) -> Iterator[TasksAction]:
    yield TasksAction(command="add", title="Answer the auditor", priority="High")
    yield TasksAction(command="add", title="Book the meeting room")
    if "exactly two" not in observation.instructions:
        yield TasksAction(command="add", title="Fix the checkout page", priority="High")
        yield TasksAction(command="complete", title="Answer the auditor")
        yield TasksAction(command="complete", title="Fix the checkout page")
        yield TasksAction(command="add", title="Tidy the shared drive", priority="Low")


def at_random(observation: TasksObservation, rng: random.Random) -> TasksAction:
    """Any command, on a title from the list or the request, or on a new one."""
    titles = [task.title for task in observation.tasks] + _QUOTED.findall(observation.request)
    return TasksAction(
        command=rng.choice(("add", "complete", "list")),
        title=rng.choice([*titles, f"Task {observation.step + 1}"]),
        priority=rng.choice(("Low", "Normal", "High")),
    )
