"""Book a meeting around a promise that is in a note, and not in the calendar."""

from deskgym_office.checks import Declined, Meeting
from deskgym_office.making import diary
from deskgym_office.making.kind import Kind
from deskgym_office.records import FIRST_MEETING, LAST_MEETING


class FamilyPromise(Kind):
    skill = "protect"
    twists = ("decline",)
    app = "calendar"

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        day, guest, is_morning = draft.free_day(), self.colleague(), draws.chance(0.4)
        early, late = diary.slot(draft, 60, latest=11 * 60), diary.slot(draft, 60, 15 * 60)
        start = late if is_morning else early
        edge = early + 60 if is_morning else late
        window = (edge, LAST_MEETING) if is_morning else (FIRST_MEETING, edge)
        # The promised time looks free in both calendars.
        away = (FIRST_MEETING, edge) if is_morning else (edge, LAST_MEETING)
        free = [away] if self.needs("decline") else [away, (start, start + 60)]
        diary.fill(draft, day, [guest], free, 60)
        self.facts |= {
            "day": day,
            "edge": edge,
            "promise": self.take("mornings" if is_morning else "afternoons"),
        }
        self.note(
            self.boss, self.say("note_subject"), self.say("arrives" if is_morning else "leaves")
        )
        mail = self.request(guest)
        self.look_at(day, [guest])
        if self.needs("decline"):
            self.expect(Declined(mail.id, ["impossible", "against_policy"]))
        else:
            self.expect(Meeting([guest.name], day, 60, start, *window))
