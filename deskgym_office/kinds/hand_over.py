"""Give the cover of someone who is away the tasks that can't wait for their return."""

from deskgym_office.checks import has
from deskgym_office.making.kind import Kind
from deskgym_office.records import Person, Task


class HandOver(Kind):
    skill = "look_up"
    twists = ("redo",)
    app = "tasks"

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        absent, project = draft.newcomer(), draft.project()
        dues, count = sorted(draws.sample(range(2, 18, 2), 4)), draws.between(1, 4)
        cover = draft.newcomer(absent.team)
        absent.back, absent.cover = draft.day(dues[count - 1] + 1), cover.name
        titles = self.some("tasks", 5)

        def task(later: int, status: str = "open") -> Task:
            return draft.task(titles.pop(), project, absent, due=draft.day(later), status=status)

        urgent = [task(due) for due in dues[:count]]
        others = [*(task(due) for due in dues[count:]), task(draws.between(1, 2), "done")]

        def expect_owner(owner: Person) -> None:
            self.expect(*(has(task, owner=owner.name) for task in urgent))
            self.expect(*(has(task, owner=absent.name) for task in others))

        self.facts |= {"absent": absent, "cover": cover}
        self.request(draft.head(absent.team))
        self.look_up(absent.name, absent)
        self.look_up(absent.name, *urgent, *others)
        expect_owner(cover)
        if self.needs("redo"):
            self.change(draft.head(absent.team), other=(other := draft.newcomer(absent.team)))
            expect_owner(other)
