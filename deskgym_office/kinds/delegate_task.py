"""Add a task that is due some working days before another."""

from deskgym_office.checks import NewTask
from deskgym_office.making.kind import Kind


class DelegateTask(Kind):
    skill = "look_up"
    twists = ("ask", "redo")
    app = "tasks"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        project, (owner, called) = draft.project(), self.someone()
        titles, days = self.some("milestones", 3), draws.sample(range(6, 25), 3)
        tasks = [
            draft.task(
                title.capitalize(), project, self.colleague("Operations"), due=draft.day(later)
            )
            for title, later in zip(titles, days, strict=True)
        ]
        lead, chore = draws.between(0, 3), self.say("chores")
        self.facts |= {"project": project, "who": called, "milestone": titles[0], "chore": chore}
        self.facts["other_milestone"] = titles[2]
        self.facts["before"] = self.say(
            ("same_day", "day_before", "days_before")[min(lead, 2)], lead=lead
        )
        self.request(self.boss)
        self.look_up(project, tasks[0])
        self.expect(NewTask(owner.name, draft.day(days[0] - lead), chore.capitalize()))
        if self.needs("redo") and draws.chance(0.5):
            self.change(self.boss, "withdrawn")
            self.expect(NewTask(owner.name))
        elif self.needs("redo"):
            self.change(self.boss, milestone=titles[1])
            self.look_up(project, tasks[1])
            self.expect(NewTask(owner.name, draft.day(days[1] - lead)))
