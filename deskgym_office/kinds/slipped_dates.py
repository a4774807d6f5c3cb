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
        project, titles, owner = draft.project(), self.some("tasks", 5), self.colleague()
        due, slip = draws.between(2, 8), draws.between(3, 6)
        chain = [draft.task(titles[0], project, owner, due=draft.day(due))]
        new = due + slip
        self.facts |= {"project": project, "task": titles[0], "when": self.when(draft.day(new))}
        self.expect(has(chain[0], due=draft.day(new)))
        aside = draft.task(titles[4], project, self.colleague(), due=draft.day(due + 1))
        for title, gap in zip(
            titles[1:4], (draws.between(1, 2), draws.between(1, 5), 6), strict=True
        ):
            due += gap
            new = max(due, new + 1)
            chain.append(
                draft.task(
                    title, project, self.colleague(), due=draft.day(due), waits_for=chain[-1].id
                )
            )
            self.expect(has(chain[-1], due=draft.day(new)))
        self.expect(has(aside, due=aside.due))
        self.facts["rule"] = self.say("rule")
        self.request(owner)
        self.look_up(project, *chain, aside)
