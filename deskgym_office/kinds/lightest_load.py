"""Give a task to whoever has the fewest hours of open work."""

from deskgym_office.checks import has
from deskgym_office.making.kind import Kind


class LightestLoad(Kind):
    skill = "work_out"
    app = "tasks"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        project, titles, team = draft.project(), self.some("tasks", 11), "Operations"
        people = [draft.newcomer(team) for _ in range(4)]
        have_finished_one = draws.sample(range(4), 2)
        least = draws.between(7, 14)
        tasks = [draft.task(titles.pop(), project, None, hours=draws.between(2, 8))]
        for number, person in enumerate(people):
            hours = least + (draws.between(1, 6) if number else 0)
            first = draws.between(2, hours - 2) if draws.chance(0.6) else hours
            parts = [(part, "open") for part in (first, hours - first) if part]
            if number in have_finished_one:
                parts.append((draws.between(7, 12), "done"))
            tasks += [
                draft.task(titles.pop(), project, person, hours=h, status=status)
                for h, status in parts
            ]
        self.facts |= {"project": project, "task": tasks[0].title}
        self.request(draft.head(team))
        self.look_up(project, *tasks)
        self.expect(has(tasks[0], owner=people[0].name))
