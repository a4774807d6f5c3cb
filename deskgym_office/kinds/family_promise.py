"""Book a meeting around a promise that is in a note, and not in the calendar."""

from deskgym_office.checks import Declined, Hold, Meeting
from deskgym_office.making import diary
from deskgym_office.making.kind import Kind
from deskgym_office.records import FIRST_MEETING, LAST_MEETING


class FamilyPromise(Kind):
    skill = "protect"
    twists = ("decline",)
    app = "calendar"

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        day, guest, is_morning = draft.free_day(), self.colleague(), draws.chance(0.5)
        # Two hours look free, and only the note tells which of them is, if either.
        early = diary.slot(draft, 60, 10 * 60, 13 * 60)
        late = diary.slot(draft, 60, 13 * 60 + 30, 16 * 60)
        diary.fill(draft, day, [guest], [(early, early + 60), (late, late + 60)], 60, who=[guest])
        edge = diary.slot(draft, 0, early + 60, late)
        if self.needs("decline"):
            edge = late + 30 if is_morning else early + 30
        start = late if is_morning else early
        window = (edge, LAST_MEETING) if is_morning else (FIRST_MEETING, edge)
        self.allow(Hold(day, end=edge) if is_morning else Hold(day, start=edge))
        self.facts |= {"day": day, "edge": edge, "promise": self.take("promises")}
        self.note(
            self.boss, self.say("note_subject"), self.say("arrives" if is_morning else "leaves")
        )
        mail = self.request(guest)
        self.look_at(day, [guest])
        if self.needs("decline"):
            self.expect(Declined(mail.id, ["impossible", "against_policy"]))
        else:
            self.expect(Meeting([guest.name], day, 60, start, *window))
