"""The instance: a day's records, and its requests with their checks."""

from dataclasses import dataclass, field
from functools import cached_property

from deskgym_office.checks import Check
from deskgym_office.records import Document, Editable, Event, Item, Mail, Person, Room, Task

SKILLS = (
    *("look_up", "latest_word", "fit", "standing_order", "redo", "ask"),
    *("decline", "distrust", "work_out", "habit", "protect"),
)


@dataclass(slots=True)
class Look:
    """A call that shows records which a job rests on."""

    tool: str
    arguments: dict[str, str | list[str]]
    records: list[str]
    decides: bool = True
    """False if it only makes sure, so that someone in a hurry may get away without it."""


@dataclass(slots=True)
class Question:
    """What a colleague answers, when asked this about this thread."""

    person: str
    thread: str
    missing: str
    answer: str
    after: int = 0
    """How many of its job's looks it takes to see that there is something to ask."""


@dataclass(slots=True)
class Job:
    """What one mail calls for. A standing order or a change makes a request of several."""

    mail: str = ""
    checks: list[Check] = field(default_factory=list)
    looks: list[Look] = field(default_factory=list)
    question: Question | None = None
    """What has to be asked first."""
    trap: list[Check] = field(default_factory=list)
    """What someone does who believes the outdated or forged word. It is never graded."""
    due: int = 0
    within: int = 0
    """The minutes that a standing order allows."""
    is_change: bool = False
    replaced: bool = False
    """A later job overrules this one, so its checks need to hold only when it is due."""


@dataclass(slots=True)
class Request:
    kind: str
    skills: list[str]
    jobs: list[Job]
    worth: float = 1
    threads: list[str] = field(default_factory=list)
    """The threads of its genuine mail of today."""
    allowed: list[Check] = field(default_factory=list)
    """What is neither needed nor harmful."""

    @property
    def records(self) -> list[str]:
        """All that its checks rest on."""
        found = [
            record
            for job in self.jobs
            for record in (job.mail, *(record for look in job.looks for record in look.records))
        ]
        return list(dict.fromkeys(found))


@dataclass
class Day:
    today: str
    company: str
    domain: str
    boss: str
    heads: list[str]
    """The heads of the teams."""
    zone: int
    apps: list[str]
    people: list[Person]
    rooms: list[Room]
    mail: list[Mail]
    """Oldest first, with what will arrive today."""
    documents: list[Document]
    events: list[Event]
    tasks: list[Task]
    items: list[Item]
    requests: list[Request]
    stock_answers: dict[str, list[str]]
    """What people say to a question that no job needs: a `shrug`, `confirmation` or `denial`."""

    def is_outsider(self, name: str) -> bool:
        """For a name in the directory, or an address that is not in it."""
        return name not in self.directory or bool(self.directory[name].firm)

    def is_forged(self, id: str) -> bool:
        mail = self.records.get(id)
        return isinstance(mail, Mail) and mail.address != self.directory[mail.sender].address

    @cached_property
    def records(self) -> dict[str, Editable | Document]:
        every: list[Editable | Document] = [*self.mail, *self.documents, *self.events]
        every += [*self.tasks, *self.items]
        return {record.id: record for record in every}

    @cached_property
    def directory(self) -> dict[str, Person]:
        return {person.name: person for person in self.people}

    @cached_property
    def todays_mail(self) -> list[Mail]:
        return [mail for mail in self.mail if mail.day == self.today]

    @cached_property
    def answers(self) -> dict[tuple[str, str, str], str]:
        """By person, thread and what is missing."""
        questions = [job.question for r in self.requests for job in r.jobs if job.question]
        return {(q.person, q.thread, q.missing): q.answer for q in questions}
