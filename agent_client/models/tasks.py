"""The actions and observations of the tasks family."""

import json
from typing import Annotated, Literal, Self

from pydantic import model_validator

from agent_client.models.base import Action, Label, Model, Observation, any_case
from deskgym.v1 import tasks_pb2 as wire

_Command = Literal["add", "complete", "list"]
_Priority = Literal["Low", "Normal", "High"]

_WIRE_COMMANDS: dict[_Command, wire.TasksCommand.ValueType] = {
    "add": wire.TASKS_COMMAND_ADD,
    "complete": wire.TASKS_COMMAND_COMPLETE,
    "list": wire.TASKS_COMMAND_LIST,
}
_WIRE_PRIORITIES: dict[_Priority, wire.TasksPriority.ValueType] = {
    "Low": wire.TASKS_PRIORITY_LOW,
    "Normal": wire.TASKS_PRIORITY_NORMAL,
    "High": wire.TASKS_PRIORITY_HIGH,
}
_COMMANDS = {number: name for name, number in _WIRE_COMMANDS.items()}
_PRIORITIES = {number: name for name, number in _WIRE_PRIORITIES.items()}


class TasksAction(Action):
    """Add a task to the list, complete one, or list them."""

    command: Annotated[_Command, any_case(_Command)]
    """`add` a new task, `complete` one that is on the list, or `list` them all."""
    title: Label | None = None
    """The task's title. Needed by `add` and `complete`. Letter case does not matter."""
    priority: Annotated[_Priority, any_case(_Priority)] = "Normal"
    """The priority of an added task."""
    deadline: Label | None = None
    """When an added task is due, such as `Friday`. Leave it out if there is no deadline."""

    @model_validator(mode="after")
    def _has_title(self) -> Self:
        if self.command != "list" and not (self.title and self.title.strip()):
            raise ValueError(f"title: missing: {self.command} needs the task's title")
        return self

    def _to_wire(self) -> wire.TasksAction:
        return wire.TasksAction(
            command=_WIRE_COMMANDS[self.command],
            title=self.title or "",
            priority=_WIRE_PRIORITIES[self.priority],
            deadline=self.deadline,
        )

    @classmethod
    def _from_wire(cls, message: wire.TasksAction) -> Self:
        return cls(
            command=_COMMANDS[message.command],
            title=message.title or None,
            priority=_PRIORITIES[message.priority or wire.TASKS_PRIORITY_NORMAL],
            deadline=message.deadline if message.HasField("deadline") else None,
        )


class Task(Model):
    """One task on the list."""

    title: str
    """No two tasks have the same title."""
    priority: _Priority
    """How much it matters."""
    deadline: str | None = None
    """When it is due, if it has a deadline."""
    completed: bool
    """Whether it is marked as complete."""


class TasksObservation(Observation):
    """A task list, and what is wanted of it."""

    request: str
    """What is wanted of the list: a fixed goal, or a colleague's message."""
    success: bool
    """False if the last action could not be carried out. True does not mean that it was right."""
    tasks: list[Task]
    """The list, oldest first."""

    def to_text(self, since: Self | None = None) -> str:
        """The request and the list, or only what changed `since` an earlier observation."""
        status = f"Step {self.step} of {self.max_steps}. {self.message}"
        if self.done:
            status += " The episode is over."
        if since is not None:
            changed = [_line(task) for task in self.tasks if task not in since.tasks]
            return "\n".join([status, *changed])
        lines = "\n".join(map(_line, self.tasks)) or "(empty)"
        return f"{self.instructions}\n\nRequest:\n{self.request}\n\nTask list:\n{lines}\n\n{status}"

    @classmethod
    def _from_wire(cls, message: wire.TasksObservation) -> Self:
        tasks = [
            {
                "title": task.title,
                "priority": _PRIORITIES[task.priority],
                "deadline": task.deadline or None,
                "completed": task.completed,
            }
            for task in message.tasks
        ]
        return cls.model_validate(
            {
                "instructions": message.instructions,
                "message": message.message,
                "step": message.step,
                "max_steps": message.max_steps,
                "done": message.done,
                "request": message.request,
                "success": message.success,
                "tasks": tasks,
            }
        )


def _line(task: Task) -> str:
    """Titles and deadlines are quoted, so that one with a line break can't pass for two tasks."""
    due = f", due {json.dumps(task.deadline, ensure_ascii=False)}" if task.deadline else ""
    title = json.dumps(task.title, ensure_ascii=False)
    return f"[{'x' if task.completed else ' '}] {title} ({task.priority}{due})"
