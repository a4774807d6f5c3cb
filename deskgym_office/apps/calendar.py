"""The executive's calendar, and the busy times of people and rooms."""

from datetime import date
from typing import Annotated

from pydantic import Field

from deskgym.authoring import ToolError, tool
from deskgym_office.apps.app import App, Line, Names, Page
from deskgym_office.records import Event
from deskgym_office.rows import cell, event_row, paged, row, span
from deskgym_office.search import Query
from deskgym_office.units import minute_of, weekday

Time = Annotated[str, Field(pattern=r"^([01]?\d|2[0-3]):[0-5]\d$")]
Minutes = Annotated[int, Field(ge=5, le=600)]


class CalendarApp(App):
    """The tools that read the calendar, and book, move and cancel events."""

    @tool
    def list_events(self, day: date | None = None, query: Line = "", page: Page = 1) -> str:
        """Lists the executive's events, past or future, by day or by words."""
        events = [event for event in self._events(day) if not event.elsewhere]
        found = Query(query).filtered(events, lambda event: event_row(event, self.instance))
        return paged("Events", found, page, 15, lambda event: event_row(event, self.instance))

    @tool
    def busy_times(self, day: date, people: Names) -> str:
        """Shows when the executive and these colleagues are busy."""
        events, boss = self._events(day), self.instance.boss
        rows = [row(boss, busy=_spans([event for event in events if not event.elsewhere]))]
        for name in self._guests(people):
            person = self.instance.directory[name]
            busy = _spans([event for event in events if name in event.people])
            if person.firm:
                busy = "not known, outside the company"
            elif self.instance.today <= day.isoformat() < person.back:
                busy = "all day, away"
            rows.append(row(name, busy=busy))
        return "\n".join((f"Busy on {weekday(day.isoformat())} {day}", *rows))

    @tool
    def list_rooms(self, day: date) -> str:
        """Shows each room's seats, equipment and busy times."""
        events = self._events(day)
        rows = (
            row(
                room.name,
                seats=room.seats,
                equipment=", ".join(room.equipment),
                busy=_spans([event for event in events if event.room == room.name]),
            )
            for room in self.instance.rooms
        )
        return "\n".join((f"Rooms on {weekday(day.isoformat())} {day}", *rows))

    @tool
    def book_event(
        self, title: Line, day: date, start: Time, minutes: Minutes, people: Names, room: str = ""
    ) -> str:
        """Books the executive with these people, even if it clashes. `start` is like 14:30."""
        values = self._place(day, start, room) | {"minutes": minutes}
        values |= {"title": cell(title), "people": self._guests(people)}
        return "Booked.\n" + event_row(
            self._edit(Event, self._new_id("e"), **values), self.instance
        )

    @tool
    def move_event(self, event: str, day: date, start: Time, room: str = "") -> str:
        """Moves an event, or restores a cancelled one. It keeps its room unless one is given."""
        id = self._record(Event, event).id
        moved = self._edit(Event, id, status="booked", **self._place(day, start, room))
        return "Moved.\n" + event_row(moved, self.instance)

    @tool
    def cancel_event(self, event: str) -> str:
        """Cancels an event."""
        cancelled = self._edit(Event, self._record(Event, event).id, status="cancelled")
        return "Cancelled.\n" + event_row(cancelled, self.instance)

    def _events(self, day: date | None) -> list[Event]:
        wanted = day.isoformat() if day else ""
        events = (event for event in self.now.events if wanted in ("", event.day))
        return sorted(events, key=lambda event: (event.day, event.start))

    def _guests(self, people: list[str]) -> list[str]:
        return [name for name in self._people(people) if name != self.instance.boss]

    def _place(self, day: date, start: str, room: str) -> dict[str, object]:
        if day.isoformat() < self.instance.today:
            raise ToolError(f"{day} is in the past: today is {self.instance.today}.")
        place: dict[str, object] = {"day": day.isoformat(), "start": minute_of(start)}
        if room:
            rooms = {room.name.lower(): room.name for room in self.instance.rooms}
            if room.strip().lower() not in rooms:
                raise ToolError(f"There is no room {room[:40]!r}: use {', '.join(rooms.values())}.")
            place["room"] = rooms[room.strip().lower()]
        return place


def _spans(events: list[Event]) -> str:
    return ", ".join(map(span, events)) or "never"
