"""Two or three people compete for the same few free hours."""

from deskgym_office.checks import Meeting
from deskgym_office.making import diary
from deskgym_office.making.kind import Kind


class CompetingMeetings(Kind):
    skill = "fit"
    app = "calendar"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        day, count = draft.free_day(), draws.between(2, 3)
        people = [draft.newcomer() for _ in range(count)]
        starts = draws.shuffled(diary.slots(draft, count, 60))
        diary.fill(draft, day, [], [(start, start + 60) for start in starts], 60)
        # The last is free for only one of the hours, the one before for two, and the first for all.
        for number, person in enumerate(people):
            for start in starts[count - number :]:
                diary.busy(draft, day, start, 60, person)
        meetings = [
            Meeting([p.name], day, 60, start) for p, start in zip(people, starts[::-1], strict=True)
        ]
        comes_later = self.setting.shared and draws.chance(0.6)
        first = people[:-1] if comes_later else people
        self.facts |= {
            "day": day,
            "people": draws.shuffled(first),
            "purpose": self.take("purposes"),
        }
        self.request(self.boss)
        self.look_at(day, first)
        if comes_later:
            self.expect(
                *(
                    Meeting([p.name], day, 60, at)
                    for p, at in zip(first, starts[-2::-1], strict=True)
                )
            )
            self.change(self.boss, person=people[-1])
            self.look_at(day, people)
        self.expect(*meetings)
