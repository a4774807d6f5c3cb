"""The best play of a task list."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from deskgym.v1.episode_pb2 import RULES_GEN, Action, Instance, Solution
from deskgym.v1.tasks_pb2 import (
    TASKS_COMMAND_ADD,
    TASKS_COMMAND_COMPLETE,
    TASKS_COMMAND_LIST,
    TASKS_PRIORITY_HIGH,
    TASKS_PRIORITY_NORMAL,
    TasksAction,
    TasksCounts,
    TasksGoal,
    TasksInstance,
    TasksTally,
)
from grader_service.rubrics.tasks import classic_points, classic_score, gen_score

_Play = tuple[float, tuple[TasksAction, ...]]


class _List(NamedTuple):
    """All that a classic score depends on. A third priority never pays, so Low is left out."""

    high: int = 0
    normal: int = 0
    high_completed: int = 0
    listed: bool = False


def solve(instance: Instance) -> Solution:
    if instance.rules == RULES_GEN:
        score, actions = _follow_key(instance.tasks, instance.max_steps)
    else:
        score, actions = _search(instance.tasks.goal, instance.max_steps)
    return Solution(score=score, actions=[Action(tasks=action) for action in actions])


def _follow_key(content: TasksInstance, steps: int) -> _Play:
    """Every change is worth the same, so any that fit are best. Adding goes before completing."""
    adds = [
        TasksAction(
            command=TASKS_COMMAND_ADD,
            title=task.title,
            priority=task.priority,
            deadline=task.deadline or None,
        )
        for task in content.to_add[:steps]
    ]
    completions = [
        TasksAction(command=TASKS_COMMAND_COMPLETE, title=title)
        for title in content.to_complete[: steps - len(adds)]
    ]
    asked = len(content.to_add) + len(content.to_complete)
    tally = TasksTally(asked=asked, added=len(adds), completed=len(completions))
    return gen_score(tally), (*adds, *completions)


@cache
def _search(goal: TasksGoal.ValueType, steps: int) -> _Play:
    """Breadth first, so the play is a shortest one. Every goal is met within six steps."""
    best: _Play = (0.0, ())
    plays: dict[_List, tuple[TasksAction, ...]] = {_List(): ()}
    for _ in range(steps):
        plays = {
            after: (*actions, action)
            for before, actions in plays.items()
            for action, after in _choices(before)
        }
        for (high, normal, high_completed, listed), actions in plays.items():
            counts = TasksCounts(
                tasks=high + normal,
                high=high,
                high_completed=high_completed,
                priorities=bool(high) + bool(normal),
            )
            score = classic_score(classic_points(goal, counts, listed))
            if score > best[0]:
                best = score, actions
        if best[0] == 1:
            break
    return best


def _choices(state: _List) -> Iterator[tuple[TasksAction, _List]]:
    high, normal, done, _ = state
    add, complete = TASKS_COMMAND_ADD, TASKS_COMMAND_COMPLETE
    yield (
        TasksAction(
            command=add, title=f"Routine task {normal + 1}", priority=TASKS_PRIORITY_NORMAL
        ),
        _List(high, normal + 1, done),
    )
    yield (
        TasksAction(command=add, title=f"Urgent task {high + 1}", priority=TASKS_PRIORITY_HIGH),
        _List(high + 1, normal, done),
    )
    if done < high:
        yield (
            TasksAction(command=complete, title=f"Urgent task {done + 1}"),
            _List(high, normal, done + 1),
        )
    yield TasksAction(command=TASKS_COMMAND_LIST), _List(high, normal, done, listed=True)
