"""The task board."""

from datetime import date
from typing import Literal

from deskgym.authoring import ToolError, tool
from deskgym_office.apps.app import App, Line, Page
from deskgym_office.records import Priority, Task
from deskgym_office.rows import cell, paged, task_row
from deskgym_office.search import Query


class TasksApp(App):
    """The tools that list, add and change tasks."""

    @tool
    def list_tasks(self, query: Line = "", page: Page = 1) -> str:
        """Lists the tasks with these words in any field, such as a project or an owner."""
        return paged("Tasks", Query(query).filtered(self.now.tasks, task_row), page, 15, task_row)

    @tool
    def add_task(self, title: Line, owner: Line, due: date) -> str:
        """Adds a task."""
        values = {"title": cell(title), "owner": self._person(owner), "due": due.isoformat()}
        return "Added.\n" + task_row(self._edit(Task, self._new_id("t"), **values))

    @tool
    def assign_task(self, task: str, owner: Line) -> str:
        """Gives a task another owner, or `nobody`."""
        return self._change(task, owner="" if owner.lower() == "nobody" else self._person(owner))

    @tool
    def change_task(
        self,
        task: str,
        due: date | None = None,
        priority: Priority | None = None,
        status: Literal["open", "cancelled"] | None = None,
    ) -> str:
        """Changes the fields that are given."""
        given = {"due": due and due.isoformat(), "priority": priority, "status": status}
        if not any(given.values()):
            raise ToolError("Give a due day, a priority or a status.")
        return self._change(task, **{name: value for name, value in given.items() if value})

    @tool
    def complete_task(self, task: str) -> str:
        """Marks a task as done."""
        return self._change(task, status="done")

    def _change(self, task: str, **values: str) -> str:
        return "Changed.\n" + task_row(self._edit(Task, self._record(Task, task).id, **values))
