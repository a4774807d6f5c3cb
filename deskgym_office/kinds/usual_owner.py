"""Assign tickets to those who always get their sort. No rule is written down."""

from deskgym_office.checks import has
from deskgym_office.making.kind import Kind
from deskgym_office.records import Task


class UsualOwner(Kind):
    skill = "habit"
    app = "tasks"

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        queue, sorts = self.take("queues")
        sorts, sites = draws.sample(sorts, 2), self.some("sites", 3)
        owners, by_site = [self.colleague("Operations") for _ in range(3)], draws.chance(0.5)

        def ticket(sort: int, site: int, is_past: bool) -> Task:
            owner, title = owners[site if by_site else sort], f"{sorts[sort]}, {sites[site]}"
            if is_past:
                return draft.task(title, queue, owner, status="done", due=draft.past(3, 40))
            self.expect(has(task := draft.task(title, queue, None), owner=owner.name))
            return task

        # Each sort has two sites and one site has both, so only one reading fits.
        tickets = [ticket(*pair, True) for pair in ((0, 0), (0, 0), (0, 1), (1, 1), (1, 2), (1, 2))]
        tickets += [ticket(*pair, False) for pair in ((0, 2), (1, 0))]
        self.facts["queue"] = queue
        self.request(draft.head("Operations"))
        self.look_up(queue, *tickets)
