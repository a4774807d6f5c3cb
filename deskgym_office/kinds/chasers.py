"""All day, raise the priority of a task when its client chases it."""

from deskgym_office.checks import has
from deskgym_office.making.kind import Kind


class Chasers(Kind):
    skill = "standing_order"
    twists = ("distrust",)
    app = "tasks"
    most = 2

    def write(self) -> None:
        draft, draws, client = self.draft, self.draws, self.draft.contact()
        within = draws.pick((30, 40, 45))
        self.facts |= {"firm": client.firm, "within": within}
        self.request(self.boss)
        sorts = ["chase", "chase", "forged" if self.needs("distrust") else "patience"]
        for sort, job in zip(draws.shuffled(sorts), self.some("jobs", 3), strict=True):
            due = draft.day(draws.between(2, 9))
            owner = self.colleague("Operations")
            task = draft.task(f"{client.firm}: {job}", "Orders", owner, due=due, priority="normal")
            name = "patience" if sort == "patience" else "chase"
            self.later(client, name, within=within, forged=sort == "forged", job=job)
            if sort == "forged":
                self.look_up(client.firm, client)
            if sort == "chase":
                self.look_up(client.firm, task)
            self.expect(has(task, priority="high" if sort == "chase" else "normal"))
            self.trap(has(task, priority="high" if name == "chase" else "normal"))
