"""The files in which people write tasks scenarios, and situations for the generator."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from deskgym.errors import quoted
from deskgym.families.spelling import any_case, folded
from deskgym.limits import MAX_LABEL, MAX_LIST, MAX_TEXT
from deskgym.v1.episode_pb2 import RULES_CLASSIC, RULES_GEN, Instance
from deskgym.v1.tasks_pb2 import TasksEntry, TasksGoal, TasksInstance, TasksPriority
from env_service.scenarios.source import FileModel, ScenarioFile, SituationsFile
from env_service.scenarios.tasks.instructions import standard_instructions
from env_service.scenarios.tasks.situation import TasksSituation

_Priority = Literal["Low", "Normal", "High"]
_Goal = Literal["list_two", "clear_high", "finish_two_of_four"]
_Label = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LABEL)
]
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT)]


class NewTask(FileModel):
    """A task that the request asks to add."""

    title: _Label
    """It must stand in the request word for word, since the agent has to copy it."""
    priority: Annotated[_Priority, any_case(_Priority)] = "Normal"
    """The priority that the request gives it."""
    deadline: _Label | None = None
    """The text that the agent must give as its deadline, such as `Friday`."""


class ListedTask(FileModel):
    """A task that is on the list at the start."""

    title: _Label
    """No two titles may differ only in letter case."""
    priority: Annotated[_Priority, any_case(_Priority)] = "Normal"
    """How much it matters."""
    deadline: _Label | None = None
    """When it is due, as text."""
    completed: bool = False
    """Whether it is already marked as complete."""


class TasksFile(ScenarioFile):
    """A task list, and what is asked of it."""

    family: Literal["tasks"]
    """The family."""
    goal: Annotated[_Goal, any_case(_Goal)] | None = None
    """What the classic rules pay for. They need one; the gen rules take none."""
    instructions: _Text | None = None
    """Replaces the standard description of the commands and the rules."""
    request: _Text
    """What the agent is asked: the goal in a person's words, or a colleague's message."""
    tasks: list[ListedTask] = Field(default=[], max_length=MAX_LIST)
    """Under the gen rules, the list at the start."""
    to_add: list[NewTask] = Field(default=[], max_length=MAX_LIST)
    """Under the gen rules, the tasks that the request asks to add. Hidden from the agent."""
    to_complete: list[_Label] = Field(default=[], max_length=MAX_LIST)
    """Under the gen rules, the titles that the request says are finished. Hidden from the agent."""

    @model_validator(mode="after")
    def _fits_its_rules(self) -> Self:
        if self.rules == "gen":
            if self.goal:
                raise ValueError("goal: only the classic rules have one: remove it")
            if not self.to_add and not self.to_complete:
                raise ValueError("to_add: the gen rules need a task here or in to_complete")
            return self
        for field in "tasks", "to_add", "to_complete":
            if getattr(self, field):
                raise ValueError(f"{field}: the classic rules have none: set `rules: gen`")
        if not self.goal:
            raise ValueError("goal: missing: use list_two, clear_high or finish_two_of_four")
        return self

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        is_open: dict[str, bool] = {}
        listed = [("tasks", i, task.title, task.completed) for i, task in enumerate(self.tasks)]
        new = [("to_add", i, task.title, False) for i, task in enumerate(self.to_add)]
        request = folded(self.request)
        for field, i, title, completed in listed + new:
            where = f"{field}[{i}].title: {quoted(title)}"
            if folded(title) in is_open:
                raise ValueError(f"{where} is used twice: give each task its own title")
            if field == "to_add" and folded(title) not in request:
                raise ValueError(f"{where} is not in the request: write it there, on one line")
            is_open[folded(title)] = not completed
        for i, title in enumerate(self.to_complete):
            where = f"to_complete[{i}]: {quoted(title)}"
            if folded(title) not in is_open:
                raise ValueError(f"{where} is no task's title: use one from tasks or to_add")
            if not is_open[folded(title)]:
                raise ValueError(f"{where} is complete by then: name each open task once")
            is_open[folded(title)] = False
        return self

    def to_instance(self) -> Instance:
        content = TasksInstance(
            instructions=self.instructions or standard_instructions(self.goal),
            request=self.request,
            tasks=[_entry(task, task.completed) for task in self.tasks],
            goal=TasksGoal.Value(f"TASKS_GOAL_{(self.goal or 'unspecified').upper()}"),
            to_add=[_entry(task, completed=False) for task in self.to_add],
            to_complete=self.to_complete,
        )
        rules = RULES_GEN if self.rules == "gen" else RULES_CLASSIC
        return Instance(rules=rules, max_steps=self.max_steps, tasks=content)

    @classmethod
    def from_instance(cls, instance: Instance, description: str) -> Self:
        content = instance.tasks
        goal = TasksGoal.Name(content.goal).removeprefix("TASKS_GOAL_").lower()
        goal_or_none = goal if content.goal else None
        is_standard = content.instructions == standard_instructions(goal_or_none)
        return cls.model_validate(
            {
                "family": "tasks",
                "description": description,
                "rules": "gen" if instance.rules == RULES_GEN else "classic",
                "max_steps": instance.max_steps,
                "goal": goal_or_none,
                "instructions": None if is_standard else content.instructions,
                "request": content.request,
                "tasks": [_fields(task) | {"completed": task.completed} for task in content.tasks],
                "to_add": [_fields(task) for task in content.to_add],
                "to_complete": list(content.to_complete),
            }
        )


class TasksSituations(SituationsFile):
    """Teams and their work, for `gen/tasks-*` to write messages about."""

    family: Literal["tasks"]
    """The family."""
    situations: list[TasksSituation] = Field(min_length=1, max_length=MAX_LIST)
    """An instance draws on one of them."""


def _entry(task: NewTask | ListedTask, completed: bool) -> TasksEntry:
    priority = TasksPriority.Value(f"TASKS_PRIORITY_{task.priority.upper()}")
    return TasksEntry(
        title=task.title, priority=priority, deadline=task.deadline, completed=completed
    )


def _fields(task: TasksEntry) -> dict[str, object]:
    priority = TasksPriority.Name(task.priority).removeprefix("TASKS_PRIORITY_")
    return {"title": task.title, "priority": priority, "deadline": task.deadline or None}
