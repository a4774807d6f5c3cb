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
        start, promised = (late, early) if is_morning else (early, late)
        edge = early + 60 if is_morning else late
        window = (edge, LAST_MEETING) if is_morning else (FIRST_MEETING, edge)
        # The executive has no meeting while away: it is only the guest who is busy then.
        away = (FIRST_MEETING, edge) if is_morning else (edge, LAST_MEETING)
        diary.crowd(
            draft,
            day,
            [guest],
            [away, *([] if self.needs("decline") else [(start, start + 60)])],
            60,
        )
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
        self.trap(Meeting([guest.name], day, 60, promised))
