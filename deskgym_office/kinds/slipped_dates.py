"""One task slips, and those that wait for it move as little as they can."""

from deskgym_office.checks import has
from deskgym_office.making.kind import Kind


class SlippedDates(Kind):
    skill = "fit"
    twists = ("ask",)
    app = "tasks"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        project, titles = draft.project(), self.some("tasks", 5)
        owner, due = self.colleague("Operations"), draws.between(2, 8)
        new = due + draws.between(3, 6)
        tasks = [draft.task(titles[0], project, owner, due=draft.day(due))]
        self.facts |= {"project": project, "task": titles[0], "other_task": titles[4]}
        self.facts["when"] = self.when(draft.day(new))
        self.expect(has(tasks[0], due=draft.day(new)))
        # Any of the next three could be in its way. Only what they wait for tells which are.
        dues = [*sorted(draws.sample(range(due + 1, new + 1), 3)), new + draws.between(1, 4)]
        depends = [*draws.shuffled([True, draws.chance(0.5), draws.chance(0.3)]), draws.chance(0.6)]
        last_of_chain = {True: tasks[0].id, False: ""}
        for title, due, is_dependent in zip(titles[1:], dues, depends, strict=True):
            task = draft.task(title, project, self.colleague("Operations"), due=draft.day(due))
            task.waits_for, last_of_chain[is_dependent] = last_of_chain[is_dependent], task.id
            if is_dependent:
                new = max(due, new + 1)
            self.expect(has(task, due=draft.day(new if is_dependent else due)))
            tasks.append(task)
        self.facts["rule"] = self.say("rule")
        self.request(owner)
        self.look_up(project, *tasks)
