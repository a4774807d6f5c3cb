"""The state, which is a log of what the agent did, and the office as that log leaves it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from deskgym_office.records import Document, Editable, Event, Item, Mail, Task

if TYPE_CHECKING:
    from deskgym_office.day import Day, Question

R = TypeVar("R", Mail, Event, Task, Item, Document)
_MADE_BY_THE_AGENT: dict[str, type[Event | Task]] = {"e": Event, "t": Task}


class Edit(NamedTuple):
    """New values for a record's fields. The first edit of an unknown id makes the record."""

    minute: int
    record: str
    values: dict[str, str | int | list[str] | None]


class Sent(NamedTuple):
    minute: int
    to: list[str]
    """Names from the directory, or addresses that are not in it."""
    subject: str
    text: str
    carries: list[str]
    """The mail that it forwards, or the documents that are attached."""
    thread: str
    """The one that it replies to, if any."""
    figure: float | None
    is_in_words: bool
    """Whether the figure was read from the text, and not given as an argument."""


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


class Version(NamedTuple):
    """A record as one edit left it."""

    minute: int
    record: Editable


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
        return {id: self._edited(id, new) for id, new in values.items()}

    @cached_property
    def versions(self) -> dict[str, list[Version]]:
        """For each record in `changed`, every state that the agent has put it in."""
        values: dict[str, dict[str, Any]] = {}
        versions: dict[str, list[Version]] = {}
        for minute, id, new in self.desk.edits:
            if minute <= self.minute:
                values.setdefault(id, {}).update(new)
                versions.setdefault(id, []).append(Version(minute, self._edited(id, values[id])))
        return versions

    def _edited(self, id: str, values: dict[str, Any]) -> Editable:
        known: dict[str, Any] = self.day.records
        if id in known:
            edited: Editable = replace(known[id], **values)
            return edited
        return _MADE_BY_THE_AGENT[id[0]](id, **values)

    def current(self, id: str) -> Editable | Document | None:
        """One record as it is now. This is quicker than `changed`, which makes them all."""
        values: dict[str, Any] = {}
        for edit in self.desk.edits:
            if edit.record == id and edit.minute <= self.minute:
                values.update(edit.values)
        return self._edited(id, values) if values else self.day.records.get(id)

    def made(self, kind: type[R]) -> list[R]:
        new: list[object] = [r for id, r in self.changed.items() if id not in self.day.records]
        return [record for record in new if isinstance(record, kind)]

    def get(self, kind: type[R], id: str) -> R | None:
        """None also for what has yet to arrive."""
        record = self.current(id)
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
        sort = "shrug"
        if ask.missing == "confirmation" and ask.person == about.sender:
            sort = "denial" if day.is_forged(about.id) else "confirmation"
        stock = day.stock_answers[sort]
        usual = f"{stock[ask.minute % len(stock)]}\n{person.first}"
        subject = f"Re: {about.subject.removeprefix('Re: ')}"
        text = day.answers.get((ask.person, ask.thread, ask.missing), usual)
        sender = person.name, person.address
        return Mail(ask.answer, day.today, ask.answered, *sender, subject, text, ask.thread)

    def unanswered(self, question: "Question") -> str:
        """Why the agent lacks the answer to this question, or "" if it got the answer."""
        wanted = question.person, question.thread, question.missing
        asked = [ask for ask in self.desk.asked if (ask.person, ask.thread, ask.missing) == wanted]
        if not asked:
            return f"{question.person} had to be asked for the {question.missing}"
        if asked[0].answered > self.desk.minute:
            return f"the answer of {question.person} was not awaited"
        return ""

    @cached_property
    def arrived(self) -> list[Mail]:
        """Today's mail so far, oldest first, whatever folder it has been put in."""
        mail = [mail for mail in self.day.todays_mail if mail.minute <= self.minute]
        if self.desk.asked:
            mail = sorted(mail + self.answers, key=lambda mail: mail.minute)
        return mail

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
