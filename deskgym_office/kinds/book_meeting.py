"""Find a time at which three people are free, or say that there is none."""

from deskgym_office.checks import Declined, Meeting
from deskgym_office.making import diary
from deskgym_office.making.kind import Kind


class BookMeeting(Kind):
    skill = "fit"
    twists = ("ask", "decline", "redo")
    app = "calendar"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        day, minutes = draft.free_day(), draws.pick((45, 60, 60, 90))
        (guest, called), other = self.someone(), self.colleague()
        people, names = [guest, other], [guest.name, other.name]
        start = diary.openings(draft, day, people, minutes, any_works=not self.needs("decline"))
        # In this order, since "Ann and Bo Lee" would read as Ann Lee.
        self.facts |= {"people": [other, called], "day": day, "minutes": minutes}
        self.facts["topic"] = self.take("topics")
        mail = self.request(self.boss)
        self.look_at(day, people)
        if self.needs("decline"):
            self.expect(Declined(mail.id, ["impossible"]))
            return
        self.expect(Meeting(names, day, minutes, start))
        if self.needs("redo") and draws.chance(0.5):
            self.change(self.boss, "called_off")
            self.expect(Meeting(names, day))
        elif self.needs("redo"):
            new_day = self.facts["new_day"] = draft.free_day()
            start = diary.openings(draft, new_day, people, minutes, any_works=True)
            self.change(self.boss, "moved", other=other)
            self.look_at(new_day, people)
            self.expect(Meeting(names, day), Meeting(names, new_day, minutes, start))
