"""Book a call within hours that are given in another time zone."""

from deskgym_office.checks import Declined, Meeting
from deskgym_office.making import diary
from deskgym_office.making.kind import Kind
from deskgym_office.records import FIRST_MEETING, LAST_MEETING


class CallAbroad(Kind):
    skill = "work_out"
    twists = ("decline", "ask")
    app = "calendar"

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        day, minutes, caller = draft.free_day(), draws.pick((30, 60)), draft.contact()
        zones = (-360, -300, -240, -180, 240, 330, 420, 480)
        caller.zone = draws.pick([zone for zone in zones if 180 <= abs(zone - draft.zone) <= 360])
        ahead = caller.zone - draft.zone
        # Three hours that are daytime at both ends.
        earliest = diary.slot(
            draft, 180, max(FIRST_MEETING, 7 * 60 - ahead), min(LAST_MEETING, 20 * 60 - ahead)
        )
        start = diary.slot(draft, minutes, earliest, earliest + 180)
        outside = [
            at
            for at in range(FIRST_MEETING, LAST_MEETING - 60, 30)
            if not -60 < at - earliest < 180
        ]
        free = [draws.pick(outside), *([] if self.needs("decline") else [start])]
        diary.fill(draft, day, [], [(at, at + minutes) for at in free], minutes)
        self.facts |= {
            "when": self.when(day, outsider=True),
            "minutes": minutes,
            "firm": caller.firm,
        }
        self.facts |= {"first": earliest + ahead, "last": earliest + 180 + ahead}
        mail = self.request(caller)
        self.look_up(caller.name, caller)
        self.look_at(day, [])
        if self.needs("decline"):
            self.expect(Declined(mail.id, ["impossible"]))
        else:
            self.expect(Meeting([caller.name], day, minutes, start, earliest, earliest + 180))
