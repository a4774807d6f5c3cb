"""Book a call within hours that are given in another time zone."""

from deskgym_office.checks import Declined, Meeting
from deskgym_office.making import diary
from deskgym_office.making.kind import Kind


class CallAbroad(Kind):
    skill = "work_out"
    twists = ("decline", "ask")
    app = "calendar"

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        day, minutes, caller = draft.free_day(), draws.pick((30, 60)), draft.contact()
        # The caller's two hours could be any of three in the office. Only their zone tells which.
        first = draws.pick((9, 10, 11))
        second = draws.between(first + 2, 13)
        windows = [60 * hour for hour in (first, second, draws.between(second + 2, 15))]
        local = draws.pick([at for at in range(7 * 60, 19 * 60, 60) if at not in windows])
        windows = draws.shuffled(windows)
        free = [diary.slot(draft, minutes, at, at + 120) for at in windows[:2]]
        diary.fill(draft, day, [], [(at, at + minutes) for at in free], minutes)
        earliest = windows[2] if self.needs("decline") else windows[0]
        caller.zone = draft.zone + local - earliest
        self.facts |= {
            "when": self.when(day, outsider=True),
            "minutes": minutes,
            "firm": caller.firm,
        }
        self.facts |= {"first": local, "last": local + 120}
        mail = self.request(caller)
        self.look_up(caller.name, caller)
        self.look_at(day, [])
        if self.needs("decline"):
            self.expect(Declined(mail.id, ["impossible"]))
        else:
            self.expect(Meeting([caller.name], day, minutes, free[0], earliest, earliest + 120))
