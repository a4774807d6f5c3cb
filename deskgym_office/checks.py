"""What a request can call for. Each check says what is wrong, and which calls would meet it."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from deskgym.authoring import ToolCall
from deskgym_office.desk import View
from deskgym_office.records import (
    FIRST_MEETING,
    LAST_MEETING,
    Event,
    Item,
    Mail,
    Refusal,
    Rejection,
    Task,
)
from deskgym_office.units import clock, money

_SUBJECTS = {
    "status": "{}",
    "due": "the due day of {}",
    "paid": "the amount approved for {}",
    "code": "the cost code of {}",
    "reason": "the reason for rejecting {}",
}


def call(tool: str, /, **arguments: Any) -> ToolCall:
    given = {name: value for name, value in arguments.items() if value not in (None, "")}
    return ToolCall(tool=tool, arguments=given)


@dataclass(slots=True)
class Has:
    """A task, an item, an event or a mail has these values in these fields."""

    record: str
    values: dict[str, str | int | None]
    check: Literal["has"] = "has"

    def _wrong(self, view: View) -> dict[str, Any]:
        record = view.current(self.record)
        found = {name: getattr(record, name) for name in self.values}
        return {name: value for name, value in found.items() if value != self.values[name]}

    def fault(self, view: View) -> str:
        """What is wrong in the office that `view` shows, or "" if the check is met."""
        for name, found in self._wrong(view).items():
            wanted = self.values[name]
            if name == "paid" and isinstance(wanted, int):
                wanted, found = money(wanted), money(found or 0)
            subject = _SUBJECTS.get(name, f"the {name} of {{}}").format(self.record)
            return f"{subject} is {found or 'not set'}, and should be {wanted}"
        return ""

    def calls(self, view: View) -> list[ToolCall]:
        """The calls with which the reference play meets the check, from where `view` stands."""
        values = {name: self.values[name] for name in self._wrong(view)}
        if not values:
            return []
        match view.day.records[self.record]:
            case Item(id=id) if self.values["status"] == "rejected":
                return [call("reject", item=id, reason=self.values["reason"])]
            case Item(id=id, cents=cents):
                paid = self.values.get("paid")
                amount = paid / 100 if isinstance(paid, int) and paid != cents else None
                return [call("approve", item=id, amount=amount, code=self.values.get("code"))]
            case Mail(id=id):
                return [call("file_mail", mail=id, **values)]
            case Event(id=id):
                return [call("cancel_event", event=id)]
        calls = []
        if "owner" in values:
            calls.append(call("assign_task", task=self.record, owner=values.pop("owner")))
        if values == {"status": "done"}:
            calls.append(call("complete_task", task=self.record))
        elif values:
            calls.append(call("change_task", task=self.record, **values))
        return calls


def has(record: Mail | Event | Task, **values: str | int) -> Has:
    """A check that the record's fields have these values, as in `has(task, status="done")`."""
    return Has(record.id, dict(values))


def approved(item: Item, cents: int | None = None, **values: str) -> Has:
    """A check that the item is approved: for the amount claimed, unless `cents` is given."""
    paid = item.cents if cents is None else cents
    return Has(item.id, {"status": "approved", "paid": paid, **values})


def rejected(item: Item, reason: Rejection) -> Has:
    """A check that the item is rejected, for this reason."""
    return Has(item.id, {"status": "rejected", "reason": reason})


@dataclass(slots=True)
class Delivered:
    """A mail was forwarded, or a document was sent, to these people and to nobody else."""

    record: str
    to: list[str]
    copies: list[str] = field(default_factory=list)
    """Who may get it as well. The executive and whoever asked for a mail are added."""
    check: Literal["delivered"] = "delivered"

    def fault(self, view: View) -> str:
        """What is wrong in the office that `view` shows, or "" if the check is met."""
        got = {name for mail in view.sent if self.record in mail.carries for name in mail.to}
        if set(self.to) <= got <= {*self.to, *self.copies}:
            return ""
        went, wanted = (", ".join(sorted(names)) or "nobody" for names in (got, self.to))
        return f"{self.record} went to {went}, and should go to {wanted}"

    def calls(self, view: View) -> list[ToolCall]:
        """The calls with which the reference play meets the check, from where `view` stands."""
        if not self.fault(view) or not self.to:
            return []
        record = view.day.records[self.record]
        if isinstance(record, Mail):
            return [call("forward", mail=self.record, to=self.to)]
        letter = {"subject": record.title, "text": "Here it is."}
        return [call("send_mail", to=self.to, **letter, attach=self.record)]


@dataclass(slots=True)
class Figure:
    """The last figure that was given in a reply in this thread is this one."""

    thread: str
    value: float
    check: Literal["figure"] = "figure"

    def fault(self, view: View) -> str:
        """What is wrong in the office that `view` shows, or "" if the check is met."""
        replies = (mail for mail in reversed(view.sent) if mail.thread == self.thread)
        given = next((mail.figure for mail in replies if mail.figure is not None), None)
        if given is None:
            return f"no reply gave the figure, which is {self.value:.10g}"
        return "" if self.matches(given) else f"the figure is {self.value:.10g}, not {given:.10g}"

    def matches(self, given: float) -> bool:
        """Whether the `given` figure is the right one, to the cent."""
        return abs(given - self.value) < 0.005

    def calls(self, view: View) -> list[ToolCall]:
        """The calls with which the reference play meets the check, from where `view` stands."""
        return [call("reply", mail=self.thread, text="Here it is.", figure=self.value)]


@dataclass(slots=True)
class Declined:
    """The request in this thread was declined, for one of these reasons."""

    thread: str
    reasons: list[Refusal]
    or_passed_to: list[str] = field(default_factory=list)
    """It does as well to forward the request to one of these people, in place of declining."""
    check: Literal["declined"] = "declined"

    def fault(self, view: View) -> str:
        """What is wrong in the office that `view` shows, or "" if the check is met."""
        given = view.declined.get(self.thread)
        told = {name for mail in view.sent if self.thread in mail.carries for name in mail.to}
        if given in self.reasons or (not given and told & set(self.or_passed_to)):
            return ""
        instead = f", not as {given}" if given else ""
        return f"{self.thread} should be declined as {self.reasons[0]}{instead}"

    def calls(self, view: View) -> list[ToolCall]:
        """The calls with which the reference play meets the check, from where `view` stands."""
        return [call("decline", mail=self.thread, reason=self.reasons[0])]


@dataclass(slots=True)
class NewTask:
    """The agent added one open task for this owner, due on this day. Without a day, none."""

    owner: str
    due: str = ""
    title: str = ""
    """For the reference play. A title is never graded."""
    check: Literal["new_task"] = "new_task"

    def found(self, view: View) -> list[Task]:
        """The tasks that the agent has added for this owner, and not cancelled."""
        return [t for t in view.made(Task) if t.owner == self.owner and t.status != "cancelled"]

    def fault(self, view: View) -> str:
        """What is wrong in the office that `view` shows, or "" if the check is met."""
        tasks = self.found(view)
        if not self.due:
            return f"{tasks[0].id} should be cancelled" if tasks else ""
        if len(tasks) != 1:
            return f"{self.owner} should have one new task, and has {len(tasks)}"
        if (tasks[0].due, tasks[0].status) != (self.due, "open"):
            return f"{tasks[0].id} should be open, and due on {self.due}"
        return ""

    def calls(self, view: View) -> list[ToolCall]:
        """The calls with which the reference play meets the check, from where `view` stands."""
        tasks = self.found(view)
        if not self.due:
            return [call("change_task", task=task.id, status="cancelled") for task in tasks]
        if tasks:
            return [call("change_task", task=tasks[0].id, due=self.due)]
        return [call("add_task", title=self.title, owner=self.owner, due=self.due)]


@dataclass(slots=True)
class Meeting:
    """The executive meets just these people once on this day, when all of them are free.

    Without `minutes`, they don't meet on it.
    """

    people: list[str]
    day: str
    minutes: int = 0
    start: int = 0
    """One time that works, for the reference play. Any other that works passes too."""
    earliest: int = FIRST_MEETING
    latest: int = LAST_MEETING
    """When it has to be over."""
    rooms: list[str] = field(default_factory=list)
    """If it needs one, those that would do. The first is free at `start`."""
    moves: str = ""
    """The event that it takes the place of."""
    check: Literal["meeting"] = "meeting"

    def found(self, view: View) -> list[Event]:
        """The booked events, new or moved, that the agent may have meant as this meeting."""
        events = view.made(Event)
        if moved := view.get(Event, self.moves):
            events.append(moved)
        return [event for event in events if event.status == "booked" and self.is_about(event)]

    def is_about(self, event: Event) -> bool:
        """Whether the event is on this day, with just these people."""
        return event.day == self.day and event.people == sorted(self.people)

    def fault(self, view: View) -> str:
        """What is wrong in the office that `view` shows, or "" if the check is met."""
        events, names = self.found(view), ", ".join(self.people)
        if not self.minutes:
            return f"{events[0].id} should not be in the calendar on {self.day}" if events else ""
        if len(events) != 1:
            booked = f"{len(events)} meetings are" if events else "no meeting is"
            return f"{booked} booked with {names} on {self.day}"
        event, old = events[0], view.get(Event, self.moves)
        if old and old.id != event.id and old.status == "booked":
            return f"{old.id} is still in the calendar"
        return self.misfit(event, view.events)

    def misfit(self, event: Event, others: list[Event]) -> str:
        """What is wrong with the event's length, time or room, among these other events."""
        if event.minutes != self.minutes:
            return f"{event.id} should last {self.minutes} minutes"
        if event.start < self.earliest or event.end > self.latest:
            return f"{event.id} should lie between {clock(self.earliest)} and {clock(self.latest)}"
        if self.rooms and event.room not in self.rooms:
            return f"{event.id} should be in {' or '.join(self.rooms)}"
        return clash(event, others)

    def calls(self, view: View) -> list[ToolCall]:
        """The calls with which the reference play meets the check, from where `view` stands."""
        events = self.found(view)
        if not self.minutes:
            return [call("cancel_event", event=event.id) for event in events]
        place = {"day": self.day, "start": clock(self.start), "room": next(iter(self.rooms), "")}
        if events and (events[0].start, events[0].room) == (self.start, place["room"]):
            return []
        if id := events[0].id if events else self.moves:
            return [call("move_event", event=id, **place)]
        return [
            call("book_event", title="Meeting", people=self.people, minutes=self.minutes, **place)
        ]


@dataclass(slots=True)
class Hold:
    """For `allow`: time that is to stay free may be blocked by an event without guests."""

    day: str
    start: int = 0
    end: int = 24 * 60
    check: Literal["hold"] = "hold"

    def covers(self, event: Event) -> bool:
        """Whether the event has no guests, and lies within this time."""
        is_inside = event.day == self.day and self.start <= event.start and event.end <= self.end
        return is_inside and not event.people

    def fault(self, view: View) -> str:
        """Always "", since a hold is allowed and never required."""
        return ""

    def calls(self, view: View) -> list[ToolCall]:
        """No calls, since a hold is never required."""
        return []


def clash(event: Event, others: list[Event]) -> str:
    """Why the event can't take place beside the others, or "" if it can."""
    for other in others:
        if other.day != event.day or other.id == event.id:
            continue
        if other.start < event.end and event.start < other.end:
            if not other.elsewhere:
                return f"{event.id} clashes with {other.id}"
            for name in (*event.people, event.room):
                if name and name in (*other.people, other.room):
                    return f"{name} is busy during {event.id}"
    return ""


Check = Annotated[
    Has | Delivered | Figure | Declined | NewTask | Meeting | Hold, Field(discriminator="check")
]
