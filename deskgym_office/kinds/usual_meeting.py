"""Book a regular meeting as it has always been. No rule is written down."""

from deskgym_office.checks import Meeting
from deskgym_office.making import diary
from deskgym_office.making.kind import Kind
from deskgym_office.records import FIRST_MEETING, LAST_MEETING


class UsualMeeting(Kind):
    skill = "habit"
    twists = ("ask",)
    app = "calendar"

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        day, guest, (title, ago) = draft.free_day(), draft.newcomer(), self.take("titles")
        minutes, room = draws.pick((20, 30, 45, 50, 60)), draws.pick(draft.rooms[:3]).name
        other = diary.meeting(draft, day, diary.slot(draft, 60), 60)
        starts = range(FIRST_MEETING, LAST_MEETING - 30, 30)
        start = draws.pick([at for at in starts if abs(at - other.start) >= 60])
        # Each title has its own weekday, so that the past holds no clashes.
        past = [
            draft.event(
                title.capitalize(), draft.day(-ago - 10 * n), start, minutes, [guest], room=room
            )
            for n in range(3)
        ]
        self.facts |= {"title": title, "guest": guest, "when": self.when(day)}
        self.request(self.boss)
        self.look_up(guest.name, *past)
        self.expect(Meeting([guest.name], day, minutes, start, start, start + minutes, [room]))
