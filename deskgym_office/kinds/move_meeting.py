"""Move a meeting to a time on another day at which everyone is free."""

from deskgym_office.checks import Declined, Meeting, has
from deskgym_office.making import diary
from deskgym_office.making.kind import Kind


class MoveMeeting(Kind):
    skill = "fit"
    twists = ("ask", "decline")
    app = "calendar"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        old_day, day, minutes = draft.free_day(), draft.free_day(), draws.pick((60, 90))
        people, title = [self.colleague(), self.colleague()], self.take("titles")
        at, other = draws.shuffled(diary.slots(draft, 2, minutes))
        event = draft.event(title.capitalize(), old_day, at, minutes, people)
        diary.meeting(draft, old_day, other, 60, people)
        start = diary.openings(draft, day, people, minutes, any_works=not self.needs("decline"))
        self.facts |= {"title": title, "old_day": old_day, "when": self.when(day)}
        self.facts["other_title"] = self.idle("titles")
        mail = self.request(people[0])
        self.look_up(title, event)
        self.look_at(day, people)
        if self.needs("decline"):
            self.expect(Declined(mail.id, ["impossible"]), has(event, status="booked", day=old_day))
        else:
            self.expect(Meeting(event.people, day, minutes, start, moves=event.id))
