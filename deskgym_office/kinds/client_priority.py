"""Set the priority of a client's tasks by the plan that the client is on."""

from deskgym_office.checks import has
from deskgym_office.making.kind import Kind

_PRIORITIES = {"gold": "high", "silver": "normal", "bronze": "low"}


class ClientPriority(Kind):
    skill = "look_up"
    twists = ("latest_word", "distrust")
    app = "tasks"

    def write(self) -> None:
        draft, firm = self.draft, self.draft.firm()
        plan, wrong, other = self.draws.shuffled(list(_PRIORITIES))
        self.facts["firm"] = firm
        self.rule(firm, plan, wrong, other, team="Sales")
        closed, *tasks = [
            draft.task(
                f"{firm}: {title}",
                "Support",
                self.colleague("Operations"),
                due=draft.day(number * 2),
            )
            for number, title in enumerate(self.some("tickets", self.draws.between(2, 3)))
        ]
        closed.status, closed.due = "done", draft.past(5, 30)
        self.request(self.colleague("Sales"))
        self.look_up(firm, *tasks)
        self.expect(*(has(task, priority=_PRIORITIES[plan]) for task in tasks))
        self.trap(*(has(task, priority=_PRIORITIES[wrong]) for task in tasks))
