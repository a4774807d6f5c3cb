"""How a task list moves."""

from typing import NamedTuple

from deskgym.errors import InvalidAction, quoted
from deskgym.families.spelling import folded
from deskgym.limits import MAX_LABEL
from deskgym.v1.episode_pb2 import RULES_GEN, Instance
from deskgym.v1.tasks_pb2 import (
    TASKS_COMMAND_ADD,
    TASKS_COMMAND_COMPLETE,
    TASKS_COMMAND_LIST,
    TASKS_OUTCOME_ADDED,
    TASKS_OUTCOME_ADDED_INEXACTLY,
    TASKS_OUTCOME_ADDED_JUNK,
    TASKS_OUTCOME_COMPLETED,
    TASKS_OUTCOME_COMPLETED_WRONGLY,
    TASKS_OUTCOME_FAILED,
    TASKS_OUTCOME_LISTED,
    TASKS_PRIORITY_HIGH,
    TASKS_PRIORITY_NORMAL,
    TasksAction,
    TasksCounts,
    TasksMove,
    TasksObservation,
    TasksOutcome,
    TasksPriority,
    TasksTally,
)
from env_service.worlds.world import TypedWorld

_COMMANDS = frozenset((TASKS_COMMAND_ADD, TASKS_COMMAND_COMPLETE, TASKS_COMMAND_LIST))
_PRIORITIES = frozenset(TasksPriority.values())


class Added(NamedTuple):
    """A task that the agent put on the list."""

    title: str
    priority: TasksPriority.ValueType
    deadline: str | None


class TasksState(NamedTuple):
    outcomes: tuple[TasksOutcome.ValueType, ...]  # one for each step
    message: str
    titles: tuple[str, ...]  # of the whole list, folded
    added: tuple[Added, ...]
    completed: tuple[int, ...]  # places in the list, in the order that the agent completed them


class TasksWorld(TypedWorld[TasksState]):
    """A list that grows by `add` and is ticked off by `complete`. Neither can be undone."""

    def __init__(self, instance: Instance) -> None:
        super().__init__(instance)
        content = instance.tasks
        self._has_key = instance.rules == RULES_GEN
        self._goal = content.goal
        self._to_add = {
            folded(task.title): (task.priority, folded(task.deadline)) for task in content.to_add
        }
        self._to_complete = frozenset(map(folded, content.to_complete))
        self._asked = len(self._to_add) + len(self._to_complete)
        self._complete_at_start = tuple(i for i, task in enumerate(content.tasks) if task.completed)
        self._first = TasksObservation(
            instructions=content.instructions,
            request=content.request,
            tasks=content.tasks,
            max_steps=instance.max_steps,
        )
        titles = tuple(folded(task.title) for task in content.tasks)
        self.start = TasksState((), "Nothing has been done yet.", titles, (), ())

    def check(self, action: TasksAction) -> None:
        command, title = action.command, action.title
        if command not in _COMMANDS:
            fault = f"unknown value {command}" if command else "missing"
            raise InvalidAction(f"command: {fault}: use add, complete or list")
        if action.priority not in _PRIORITIES:
            raise InvalidAction(
                f"priority: unknown value {action.priority}: use Low, Normal or High"
            )
        if command != TASKS_COMMAND_LIST and not title.strip():
            raise InvalidAction("title: missing: add and complete need the task's title")
        for field, text in ("title", title), ("deadline", action.deadline):
            if len(text) > MAX_LABEL:
                raise InvalidAction(f"{field}: {len(text)} characters: use at most {MAX_LABEL}")

    def advance(self, state: TasksState, action: TasksAction) -> TasksState:
        command = action.command
        if command == TASKS_COMMAND_ADD:
            return self._add(state, action)
        if command == TASKS_COMMAND_COMPLETE:
            return self._complete(state, action.title.strip())
        complete = len(self._complete_at_start) + len(state.completed)
        message = f"Listed the tasks: {len(state.titles) - complete} open, {complete} complete."
        return _unchanged(state, TASKS_OUTCOME_LISTED, message)

    def _add(self, state: TasksState, action: TasksAction) -> TasksState:
        title, deadline = action.title.strip(), action.deadline.strip()
        priority = action.priority or TASKS_PRIORITY_NORMAL
        key = folded(title)
        if key in state.titles:
            message = f"{quoted(title)} is already on the list."
            return _unchanged(state, TASKS_OUTCOME_FAILED, message)
        asked = self._to_add.get(key)
        if not self._has_key or asked == (priority, folded(deadline)):
            outcome = TASKS_OUTCOME_ADDED
        else:
            outcome = TASKS_OUTCOME_ADDED_INEXACTLY if asked else TASKS_OUTCOME_ADDED_JUNK
        return TasksState(
            (*state.outcomes, outcome),
            f"Added {quoted(title)}.",
            (*state.titles, key),
            (*state.added, Added(title, priority, deadline or None)),
            state.completed,
        )

    def _complete(self, state: TasksState, title: str) -> TasksState:
        key = folded(title)
        if key not in state.titles:
            return _unchanged(state, TASKS_OUTCOME_FAILED, f"No task is titled {quoted(title)}.")
        place = state.titles.index(key)
        if place in state.completed or place in self._complete_at_start:
            return _unchanged(state, TASKS_OUTCOME_FAILED, f"{quoted(title)} is already complete.")
        is_right = not self._has_key or key in self._to_complete
        outcome = TASKS_OUTCOME_COMPLETED if is_right else TASKS_OUTCOME_COMPLETED_WRONGLY
        return TasksState(
            (*state.outcomes, outcome),
            f"Completed {quoted(title)}.",
            state.titles,
            state.added,
            (*state.completed, place),
        )

    def move(self, state: TasksState) -> TasksMove:
        outcome = state.outcomes[-1]
        if self._has_key:
            count = state.outcomes.count
            tally = TasksTally(
                asked=self._asked,
                added=count(TASKS_OUTCOME_ADDED),
                completed=count(TASKS_OUTCOME_COMPLETED),
                added_inexactly=count(TASKS_OUTCOME_ADDED_INEXACTLY),
                added_junk=count(TASKS_OUTCOME_ADDED_JUNK),
                completed_wrongly=count(TASKS_OUTCOME_COMPLETED_WRONGLY),
            )
            return TasksMove(outcome=outcome, tally=tally)
        added, completed = state.added, state.completed
        before = _counts(
            added[:-1] if outcome == TASKS_OUTCOME_ADDED else added,
            completed[:-1] if outcome == TASKS_OUTCOME_COMPLETED else completed,
        )
        after = _counts(added, completed)
        return TasksMove(outcome=outcome, goal=self._goal, before=before, after=after)

    def observe(self, state: TasksState, total_reward: float, done: bool) -> TasksObservation:
        observation = TasksObservation()
        observation.CopyFrom(self._first)
        observation.success = state.outcomes[-1:] != (TASKS_OUTCOME_FAILED,)
        observation.message = state.message
        observation.step = len(state.outcomes)
        observation.done = done
        tasks = observation.tasks
        for title, priority, deadline in state.added:
            tasks.add(title=title, priority=priority, deadline=deadline)
        for place in state.completed:
            tasks[place].completed = True
        return observation


def _unchanged(state: TasksState, outcome: TasksOutcome.ValueType, message: str) -> TasksState:
    outcomes = (*state.outcomes, outcome)
    return TasksState(outcomes, message, state.titles, state.added, state.completed)


def _counts(added: tuple[Added, ...], completed: tuple[int, ...]) -> TasksCounts:
    """A classic list starts empty, so the added tasks are all of it."""
    priorities = [task.priority for task in added]
    return TasksCounts(
        tasks=len(added),
        high=priorities.count(TASKS_PRIORITY_HIGH),
        high_completed=[priorities[place] for place in completed].count(TASKS_PRIORITY_HIGH),
        priorities=len(set(priorities)),
    )
