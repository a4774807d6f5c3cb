"""Writes one request: its mail, its checks, and the records that they rest on."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from deskgym.authoring import Draws
from deskgym_office.checks import Check, Declined, Delivered
from deskgym_office.day import Job, Look, Question, Request
from deskgym_office.making.asides import Facts
from deskgym_office.making.draft import Draft
from deskgym_office.making.wordings import Wordings, wordings_in
from deskgym_office.records import Document, Event, Item, Mail, Missing, Person, Record, Task

# Where a mail will name its deadline, once the day's timetable is known.
DEADLINE = "\n<deadline>"

_SHARE_WITH_AN_ASIDE = 0.6
_TRIES_FOR_A_SUBJECT = 50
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
    forgeries: bool
    """Mail may be forged, so some genuine mail has to look just like it."""


class RequestWriter:
    """The part of `Kind` that knows nothing of twists."""

    wordings: ClassVar[Path]
    """Unless it is set, the YAML file with the name of the module that has `write`."""
    app: ClassVar[str] = "mail"
    """Where its work is done: mail, calendar, tasks or approvals."""

    def __init__(self, draft: Draft, setting: Setting, skills: Sequence[str]) -> None:
        self.draft: Draft = draft
        self.draws: Draws = draft.draws
        self.setting, self.boss = setting, draft.boss
        self.facts: dict[str, Any] = {"boss": draft.boss}
        """What any of its wordings may name."""
        self._wordings = self._own_wordings()
        self._request = Request(self.name(), list(skills), [Job()])
        self._cast: list[Person] = []
        self._stated_rules: list[str] = []
        self._unsaid: tuple[Missing, str] | None = None
        self._said_before = ""
        self._forged: list[Mail] = []

    @classmethod
    @cache
    def _own_wordings(cls) -> Wordings:
        beside = Path(cls.write.__code__.co_filename).with_suffix(".yaml")
        return wordings_in(Path(getattr(cls, "wordings", beside)))

    @classmethod
    def limit_names(cls) -> list[str]:
        """What a company may set the amount for: the entries of the kind's list `limits`."""
        wordings = cls._own_wordings()
        return [name for name, *_ in wordings.all("limits")] if "limits" in wordings else []

    @classmethod
    @cache
    def name(cls) -> str:
        """The class's name, as in `expense_caps`."""
        return "".join(f"_{c.lower()}" if c.isupper() else c for c in cls.__name__).lstrip("_")

    def write(self) -> None:
        """Adds the request's records, and calls `request` and `expect`. A kind defines it."""
        raise NotImplementedError

    def written(self) -> Request:
        """Runs `write`, and gives the request that it made.

        Raises:
            ValueError: `write` has not called both `request` and `expect`.
        """
        self.write()
        if not (self._request.jobs[0].mail and any(job.checks for job in self._request.jobs)):
            raise ValueError(f"{type(self).__name__}.write must call `request` and `expect`")
        self._allow_telling()
        return self._request

    def _allow_telling(self) -> None:
        """Copying in whoever asked, and reporting a forgery, never miss a request."""
        heads = [self.draft.head(team).name for team in self.draft.teams]
        reports = {mail.id: [self.boss.name, mail.sender, *heads] for mail in self._forged}
        for check in (check for job in self._request.jobs for check in job.checks):
            if isinstance(check, Delivered):
                # Whoever asks for a document may be the very one who must not have it.
                asker = [self._first.sender] if check.record.startswith("m") else []
                check.copies = [*check.copies, *reports.get(check.record, [self.boss.name, *asker])]
            elif isinstance(check, Declined) and check.thread in reports:
                check.or_passed_to = reports[check.thread]

    def needs(self, skill: str) -> bool:
        """Whether this request needs the skill, as its kind's own or as a twist."""
        return skill in self._request.skills

    def say(self, name: str, /, **facts: Any) -> str:
        """One of the kind's wordings, filled in."""
        return self.draft.words(self._wordings, name, Facts(self, facts))

    def take(self, name: str) -> Any:
        """An entry of one of the kind's lists that no other request has today."""
        return self.draft.take(self._wordings, name)

    def idle(self, name: str) -> Any:
        """An entry of one of the kind's lists that no request has today, to mention in passing."""
        return self.draft.idle(self._wordings, name)

    def some(self, name: str, count: int) -> list[Any]:
        """Different entries of one of the kind's lists, which other requests may have too."""
        return self.draws.sample(self._wordings.all(name), count)

    def colleague(self, team: str = "") -> Person:
        """Someone at work today, who has no part in this request yet."""
        cast = {person.name for person in self._cast}
        idle = [p for p in self.draft.staff if team in ("", p.team) and p.name not in cast]
        self._cast.append(self.draws.pick(idle) if idle else self.draft.newcomer(team))
        return self._cast[-1]

    # The request's mail

    def request(self, sender: Person, *, forged: bool = False) -> Mail:
        """Sends the mail that asks, from the wordings `request` and, if there are any, `subject`.

        With `forged`, it comes from an address that only looks like the sender's.
        """
        self._cast.append(sender)
        lines = [self.say("request")]
        if not sender.firm and self.draws.chance(_SHARE_WITH_AN_ASIDE):
            aside = self.draft.words(self.draft.prose, f"aside_{self.app}", Facts(self, {}))
            lines.insert(self.draws.between(0, 1), aside)
        text = "\n".join((*lines, *self._stated_rules)) + DEADLINE
        subject = self._subject(sender)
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

    def _subject(self, sender: Person) -> str:
        """Unless the kind has its own, one that all kinds share, so that it tells nothing."""
        if "subject" in self._wordings:
            return self.say("subject")
        about = self.facts.get("project") or self.facts.get("firm")
        name = "subject_about" if about and self.draws.chance(0.5) else "subject"
        # Earlier mail is found by its subject, so no two requests should have the same.
        for _ in range(_TRIES_FOR_A_SUBJECT):
            subject = self.draft.say("outside_subject" if sender.firm else name, about=about)
            if subject not in self.draft.subjects:
                break
        self.draft.subjects.add(subject)
        return subject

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
        text = self.say(name, **facts)
        if sender.firm:
            text += self.draft.say("courtesy")  # so that a mail's length tells nothing
        text += "" if within else DEADLINE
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
            self._forged.append(mail)
        elif mail.thread not in self._request.threads:
            self._request.threads.append(mail.thread)
        return mail

    # What the latest mail calls for

    @property
    def _job(self) -> Job:
        return self._request.jobs[-1]

    def expect(self, *checks: Check) -> None:
        """What the latest mail calls for. The request is done if all of its checks hold."""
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
    search = next(tool for kind, tool in _SEARCHES.items() if isinstance(records[0], kind))
    looks = [Look(search, {"query": query}, ids)]
    if read and isinstance(records[0], Mail):
        looks += [Look("read_mail", {"mail": id}, [id]) for id in ids]
    elif read and isinstance(records[0], Document):
        looks += [Look("read_document", {"document": id}, [id]) for id in ids]
    return looks
