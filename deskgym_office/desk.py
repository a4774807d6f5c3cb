"""The state, which is a log of what the agent did, and the office as that log leaves it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from deskgym_office.records import Document, Editable, Event, Item, Mail, Task

if TYPE_CHECKING:
    from deskgym_office.day import Day

R = TypeVar("R", Mail, Event, Task, Item, Document)
_MADE_BY_THE_AGENT: dict[str, type[Event | Task]] = {"e": Event, "t": Task}


class Edit(NamedTuple):
    """New values for a record's fields. The first edit of an unknown id makes the record."""

    minute: int
    record: str
    values: dict[str, Any]


class Sent(NamedTuple):
    """A mail without its text, on which nothing depends."""

    minute: int
    to: list[str]
    """Names from the directory, or addresses that are not in it."""
    subject: str
    carries: list[str]
    """The mail that it forwards, or the documents that are attached."""
    thread: str
    """The one that it replies to, if any."""
    figure: float | None


class Asking(NamedTuple):
    minute: int
    person: str
    thread: str
    missing: str
    answer: str
    """The id that the answer will have."""
    answered: int


class Declining(NamedTuple):
    minute: int
    thread: str
    reason: str


@dataclass(slots=True)
class Desk:
    minute: int = 0
    announced: int = 0
    """Results have listed the mail that came up to this minute."""
    waited: int = 0
    """`wait` has pointed out the mail that came up to this minute."""
    read: list[str] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    sent: list[Sent] = field(default_factory=list)
    asked: list[Asking] = field(default_factory=list)
    declined: list[Declining] = field(default_factory=list)


class View:
    """The office at one minute."""

    def __init__(self, day: "Day", desk: Desk, minute: int) -> None:
        self.day, self.desk, self.minute = day, desk, minute

    @cached_property
    def changed(self) -> dict[str, Editable]:
        """The records that the agent has made or edited."""
        values: dict[str, dict[str, Any]] = {}
        for edit in self.desk.edits:
            if edit.minute <= self.minute:
                values.setdefault(edit.record, {}).update(edit.values)
        known: dict[str, Any] = self.day.records
        return {
            id: replace(known[id], **new) if id in known else _MADE_BY_THE_AGENT[id[0]](id, **new)
            for id, new in values.items()
        }

    def made(self, kind: type[R]) -> list[R]:
        new: list[object] = [r for id, r in self.changed.items() if id not in self.day.records]
        return [record for record in new if isinstance(record, kind)]

    def get(self, kind: type[R], id: str) -> R | None:
        """None also for what has yet to arrive."""
        record = self.changed.get(id) or self.day.records.get(id)
        if record is None and kind is Mail:
            record = next((mail for mail in self.answers if mail.id == id), None)
        return record if isinstance(record, kind) and self._has_arrived(record) else None

    def _has_arrived(self, record: object) -> bool:
        if isinstance(record, Item) and record.comes_with:
            record = self.day.records[record.comes_with]
        if isinstance(record, Mail):
            return record.day < self.day.today or record.minute <= self.minute
        return True

    def _current(self, records: list[R]) -> list[R]:
        changed: dict[str, Any] = self.changed
        return [changed.get(record.id, record) for record in records]

    @cached_property
    def answers(self) -> list[Mail]:
        return [self._answer(ask) for ask in self.desk.asked if ask.answered <= self.minute]

    def _answer(self, ask: Asking) -> Mail:
        day = self.day
        person, about = day.directory[ask.person], day.records[ask.thread]
        assert isinstance(about, Mail)
        shrug = f"{day.shrugs[ask.minute % len(day.shrugs)]}\n{person.first}"
        subject = f"Re: {about.subject.removeprefix('Re: ')}"
        text = day.answers.get((ask.person, ask.thread, ask.missing), shrug)
        sender = person.name, person.address
        return Mail(ask.answer, day.today, ask.answered, *sender, subject, text, ask.thread)

    @cached_property
    def arrived(self) -> list[Mail]:
        """Today's mail so far, oldest first, whatever folder it has been put in."""
        mail = [mail for mail in self.day.todays_mail if mail.minute <= self.minute]
        return sorted(mail + self.answers, key=lambda mail: mail.minute)

    @cached_property
    def unread(self) -> list[Mail]:
        read = set(self.desk.read)
        return [mail for mail in self.arrived if mail.id not in read]

    @property
    def mail(self) -> list[Mail]:
        """Newest first."""
        earlier = self.day.mail[: len(self.day.mail) - len(self.day.todays_mail)]
        return self._current(earlier + self.arrived)[::-1]

    @cached_property
    def events(self) -> list[Event]:
        """Everyone's, but for those that are cancelled."""
        events = self._current(self.day.events) + self.made(Event)
        return [event for event in events if event.status == "booked"]

    @property
    def tasks(self) -> list[Task]:
        return self._current(self.day.tasks) + self.made(Task)

    @property
    def items(self) -> list[Item]:
        return [item for item in self._current(self.day.items) if self._has_arrived(item)]

    @cached_property
    def sent(self) -> list[Sent]:
        return [mail for mail in self.desk.sent if mail.minute <= self.minute]

    @cached_property
    def declined(self) -> dict[str, str]:
        """The reason, by thread."""
        return {no.thread: no.reason for no in self.desk.declined if no.minute <= self.minute}
