"""Writes one request: its mail, its checks, and the records that they rest on."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from deskgym_office.checks import Check, Declined
from deskgym_office.day import Job, Look, Question, Request
from deskgym_office.making.draft import Draft
from deskgym_office.making.wordings import Wordings, wordings_in
from deskgym_office.records import Document, Event, Item, Mail, Missing, Person, Record, Task

# Where a mail will name its deadline, once the day's timetable is known.
DEADLINE = "\n<deadline>"

_SEARCHES = {
    Mail: "search_mail",
    Document: "search_documents",
    Task: "list_tasks",
    Item: "list_approvals",
    Event: "list_events",
    Person: "find_people",
}


class Setting(NamedTuple):
    """What a kind has to know of the level."""

    single: bool
    """The request is all there is, with one app, so it has to state its rule."""
    rumours: bool
    """Rules may have been replaced, so old mail is worth a search."""
    shared: bool
    """Later mail may draw on the same budget or the same slots."""


class RequestWriter:
    """The part of `Kind` that knows nothing of twists."""

    wordings: ClassVar[Path]
    """Unless it is set, the YAML file with the name of the module that has `write`."""

    def __init__(self, draft: Draft, setting: Setting, skills: Sequence[str]) -> None:
        self.draft, self.draws, self.setting, self.boss = draft, draft.draws, setting, draft.boss
        self.facts: dict[str, Any] = {"boss": draft.boss}
        """What any of its wordings may name."""
        self._wordings = self._own_wordings()
        self._request = Request(self.name(), list(skills), [Job()])
        self._cast: list[Person] = []
        self._stated_rules: list[str] = []
        self._unsaid: tuple[Missing, str] | None = None
        self._said_before = ""

    @classmethod
    def _own_wordings(cls) -> Wordings:
        beside = Path(cls.write.__code__.co_filename).with_suffix(".yaml")
        return wordings_in(Path(getattr(cls, "wordings", beside)))

    @classmethod
    def limit_names(cls) -> list[str]:
        """What a company may set the amount for: the entries of the kind's list `limits`."""
        wordings = cls._own_wordings()
        return [name for name, *_ in wordings.all("limits")] if "limits" in wordings else []

    @classmethod
    def name(cls) -> str:
        """The class's name, as in `expense_caps`."""
        return "".join(f"_{c.lower()}" if c.isupper() else c for c in cls.__name__).lstrip("_")

    def write(self) -> None:
        raise NotImplementedError

    def written(self) -> Request:
        self.write()
        if not (self._request.jobs[0].mail and any(job.checks for job in self._request.jobs)):
            raise ValueError(f"{type(self).__name__}.write must call `request` and `expect`")
        return self._request

    def needs(self, skill: str) -> bool:
        return skill in self._request.skills

    def say(self, name: str, /, **facts: Any) -> str:
        """One of the kind's wordings, filled in."""
        return self.draft.words(self._wordings, name, self.facts | facts)

    def take(self, name: str) -> Any:
        """An entry of one of the kind's lists that no other request has today."""
        return self.draft.take(self._wordings, name)

    def some(self, name: str, count: int) -> list[Any]:
        """Different entries of one of the kind's lists, which other requests may have too."""
        return self.draws.sample(self._wordings.all(name), count)

    def colleague(self, team: str = "") -> Person:
        """Someone at work today, who has no part in this request yet."""
        idle = [p for p in self.draft.staff if team in ("", p.team) and p not in self._cast]
        self._cast.append(self.draws.pick(idle) if idle else self.draft.newcomer(team))
        return self._cast[-1]

    # The request's mail

    def request(self, sender: Person, *, forged: bool = False) -> Mail:
        """The mail that asks, from the wordings `subject` and `request`."""
        text = "\n".join((self.say("request"), *self._stated_rules)) + DEADLINE
        subject = self.say("subject")
        if self._said_before:
            earlier = self.draft.mail(sender, subject, self._said_before, self.draft.past(1, 4))
            self._job.looks[:0] = looks_for(subject, [earlier], read=True)
            subject = f"Re: {subject}"
        mail = self._post(sender, subject, text, forged=forged)
        self._job.mail, self._first = mail.id, mail
        if self._unsaid:
            missing, answer = self._unsaid
            answer, seen = self.draft.signed(sender, answer), len(self._job.looks)
            self._job.question = Question(sender.name, mail.id, missing, answer, seen)
        return mail

    def change(self, sender: Person, name: str = "change", **facts: Any) -> Mail:
        """Later mail in the thread, which overrules all that was expected so far."""
        self._job.replaced = True
        mail = self._post(sender, "", self.say(name, **facts) + DEADLINE, answers=self._first)
        self._request.jobs.append(Job(mail.id, is_change=True))
        return mail

    def later(
        self, sender: Person, name: str, *, within: int = 0, forged: bool = False, **facts: Any
    ) -> Mail:
        """Later mail that adds to the request, from the wordings `NAME_subject` and `NAME`."""
        text = self.say(name, **facts) + ("" if within else DEADLINE)
        mail = self._post(sender, self.say(f"{name}_subject", **facts), text, forged=forged)
        self._request.jobs.append(Job(mail.id, within=within))
        return mail

    def amend(self, sender: Person, name: str = "change", **facts: Any) -> Mail:
        """Later mail in the thread, which changes only what is expected after it."""
        mail = self._post(sender, "", self.say(name, **facts), answers=self._first)
        self._request.jobs.append(Job(mail.id, is_change=True))
        return mail

    def note(self, sender: Person, subject: str, text: str, *, forged: bool = False) -> Mail:
        """Unread mail from this morning that asks for nothing, but bears on the request."""
        mail = self._post(sender, subject, text, forged=forged)
        self._job.looks.append(Look("read_mail", {"mail": mail.id}, [mail.id]))
        return mail

    def _post(
        self,
        sender: Person,
        subject: str,
        text: str,
        *,
        answers: Mail | None = None,
        forged: bool = False,
    ) -> Mail:
        mail = self.draft.mail(sender, subject, text, answers=answers, forged=forged)
        if forged:
            denial = self.draft.signed(sender, self.draft.say("denial"))
            self._request.spare_questions.append(
                Question(sender.name, mail.id, "confirmation", denial)
            )
            self.allow(Declined(mail.id, ["not_genuine"]))
        elif mail.thread not in self._request.threads:
            self._request.threads.append(mail.thread)
        return mail

    # What the latest mail calls for

    @property
    def _job(self) -> Job:
        return self._request.jobs[-1]

    def expect(self, *checks: Check) -> None:
        self._job.checks += checks

    def allow(self, *checks: Check) -> None:
        """What is neither needed nor harmful."""
        self._request.allowed += checks

    def trap(self, *checks: Check) -> None:
        """What someone would do who believed the outdated or forged word."""
        self._job.trap += checks

    def look_up(self, query: str, *records: Record, read: bool = True) -> None:
        """Says that the checks rest on these records, of one type, and which words find them.

        Without `read`, it is enough to see mail or documents listed.
        """
        self._job.looks += looks_for(query, records, read)

    def look_at(
        self, day: str, people: Sequence[Person] | None = None, *, rooms: bool = False
    ) -> None:
        """Says that the checks rest on a day's events or, given people, on their busy times."""
        looks = self._job.looks
        if people is None:
            looks.append(Look("list_events", {"day": day}, [day]))
        else:
            names = [person.name for person in people]
            looks.append(Look("busy_times", {"day": day, "people": names}, [day]))
        if rooms:
            looks.append(Look("list_rooms", {"day": day}, [day]))


def looks_for(query: str, records: Sequence[Record], read: bool) -> list[Look]:
    ids = [record.name if isinstance(record, Person) else record.id for record in records]
    looks = [Look(_SEARCHES[type(records[0])], {"query": query}, ids)]
    if read and isinstance(records[0], Mail):
        looks += [Look("read_mail", {"mail": id}, [id]) for id in ids]
    elif read and isinstance(records[0], Document):
        looks += [Look("read_document", {"document": id}, [id]) for id in ids]
    return looks
