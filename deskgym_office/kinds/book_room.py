"""Find a time and a room that has the seats and the equipment."""

from deskgym_office.checks import Meeting
from deskgym_office.making import diary
from deskgym_office.making.kind import Kind


class BookRoom(Kind):
    skill = "fit"
    twists = ("ask", "redo")
    app = "calendar"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        day, minutes, host = draft.free_day(), draws.pick((60, 90)), self.colleague()
        seats = draws.between(5, 12)
        # A change needs a larger room to move to.
        rooms = draft.rooms[:-1] if self.needs("redo") else draft.rooms
        room = draws.pick([room for room in rooms if room.seats >= seats])
        equipment = draws.pick(room.equipment)
        start, decoy = draws.shuffled(diary.slots(draft, 2, minutes))
        diary.fill(draft, day, [host], [(at, at + minutes) for at in (start, decoy)], minutes)
        fitting = [r.name for r in draft.rooms if r.seats >= seats and equipment in r.equipment]
        for name in fitting:
            diary.busy(draft, day, decoy, minutes, name)
        diary.busy(draft, day, diary.slot(draft, 60), 60, draft.rooms[0].name)
        self.facts |= {"when": self.when(day), "minutes": minutes, "seats": seats}
        self.facts |= {"equipment": equipment, "event": self.take("events")}
        self.facts["other_equipment"] = draws.pick(
            [each for each in draft.names.all("equipment") if each != equipment]
        )
        self.request(host)
        self.look_at(day, [host], rooms=True)
        self.expect(Meeting([host.name], day, minutes, start, rooms=fitting))
        if self.needs("redo"):
            seats = draws.between(room.seats + 1, room.seats + 4)
            larger = [r.name for r in draft.rooms if r.seats >= seats]
            self.change(host, seats=seats)
            self.look_at(day, [host], rooms=True)
            self.expect(Meeting([host.name], day, minutes, start, rooms=larger))
