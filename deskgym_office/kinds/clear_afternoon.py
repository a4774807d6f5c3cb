"""Clear an afternoon for the executive's own life, but keep the promises that are in it."""

from deskgym_office.checks import Hold, has
from deskgym_office.making import diary
from deskgym_office.making.kind import Kind


class ClearAfternoon(Kind):
    skill = "protect"
    twists = ("ask",)
    app = "calendar"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        day, start = draft.free_day(), draws.pick((12 * 60 + 30, 13 * 60))
        for morning in (9 * 60 + 30 * draws.between(0, 1), start - 60):
            self.expect(has(diary.meeting(draft, day, morning, 60), status="booked"))
        sorts = ["inside", "personal", *draws.sample(("inside", "inside", "outside", "outside"), 2)]
        for number, sort in enumerate(draws.shuffled(sorts)):
            at, minutes = start + 60 * number, draws.pick((30, 45, 60))
            if sort == "personal":
                event = draft.event(self.say("personal"), day, at, minutes, personal=True)
            else:
                event = diary.meeting(draft, day, at, minutes)
            if sort == "outside":
                event.people = sorted([*event.people, draft.contact().name])
            self.expect(has(event, status="cancelled" if sort == "inside" else "booked"))
        self.facts |= {"when": self.when(day), "start": start, "why": self.say("why")}
        self.allow(Hold(day, start))
        self.request(self.boss)
        self.look_at(day)
