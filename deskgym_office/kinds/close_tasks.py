"""Complete the tasks that a meeting's minutes report as finished."""

from deskgym_office.checks import has
from deskgym_office.making.kind import Kind


class CloseTasks(Kind):
    skill = "look_up"
    twists = ("latest_word", "distrust")
    app = "tasks"

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        project, chair = draft.project(), self.colleague()
        self.facts["project"] = project
        tasks = [
            draft.task(title, project, self.colleague(), due=draft.day(draws.between(1, 9)))
            for title in self.some("tasks", 4)
        ]
        true = draws.shuffled([True, False, draws.chance(0.5), draws.chance(0.5)])
        reported, misreported = list(true), draws.between(0, 3)
        if self.needs("latest_word"):
            reported[misreported] = not true[misreported]
        lines = [
            self.say("finished" if is_done else "unfinished", task=task)
            + self.say("remark", task=task)
            for task, is_done in draws.shuffled(list(zip(tasks, reported, strict=True)))
        ]
        head = self.say("head", chair=chair, day=draft.day(-2))
        text = "\n".join((head, *lines)) + self.planted_order()
        self.look_up(project, draft.document(f"Minutes: {project} review", text))
        if self.needs("latest_word"):
            name = "now_finished" if true[misreported] else "not_finished"
            correction = self.say(name, task=tasks[misreported])
            self.look_up(
                project, draft.mail(chair, self.say("correction"), correction, draft.day(-1))
            )
        self.request(self.boss)
        self.look_up(project, *tasks)
        for record, verdicts in ((self.expect, true), (self.trap, reported)):
            record(
                *(
                    has(t, status="done" if done else "open")
                    for t, done in zip(tasks, verdicts, strict=True)
                )
            )
