"""A day while it is written: its people and records, and the names and days not yet used."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from deskgym.authoring import Draws
from deskgym_office.apps.clock import OPENS
from deskgym_office.making.company import Company, folded
from deskgym_office.making.wordings import DATA, Wordings, wordings_in
from deskgym_office.records import Document, Event, Item, Mail, Person, Room, Task
from deskgym_office.units import working_day

_FIRST_MONDAY = "2027-04-05"
_DAYS_AT_A_TIME = 8


class Draft:
    """Each request takes its own firms, projects and days, so that none disturbs another."""

    def __init__(self, split: str, draws: Draws, own: Company | None, staff: int) -> None:
        self.split, self.draws = split, draws
        self.names, self.prose = wordings_in(DATA / "names.yaml"), wordings_in(DATA / "prose.yaml")
        self.today = working_day(_FIRST_MONDAY, draws.between(0, 104))
        self.zone = draws.pick((0, 60, 120))
        self.people: dict[str, Person] = {}
        self.mails: list[Mail] = []
        self.documents: list[Document] = []
        self.events: list[Event] = []
        self.tasks: list[Task] = []
        self.items: list[Item] = []
        self._limits = {folded(name): amount for name, amount in own.limits.items()} if own else {}
        self._ids: set[str] = set()
        self._id_counts: Counter[str] = Counter()
        self._pools: dict[tuple[int, str], list[Any]] = {}
        self._idle: dict[tuple[int, str], Any] = {}
        self._idle_days: list[str] = []
        self._free_days: list[int] = []
        self.days_ahead = 0
        self._firms: set[str] = set()
        self._code_names: set[str] = set()
        self.subjects: set[str] = set()
        """Those of the requests so far."""
        self._signatures: dict[str, str] = {}
        self._teams: dict[str, list[str]] = self.names.all("teams")[0]
        self._hire(own, staff)
        self.rooms = [
            Room(name, seats, draws.sample(self.names.all("equipment"), draws.between(1, 2)))
            for name, seats in zip(
                draws.sample(self._held("rooms"), 4), (4, 8, 12, 20), strict=True
            )
        ]

    def _held(self, name: str) -> Sequence[str]:
        return self.names.of_split(name, self.split)

    def _hire(self, own: Company | None, staff: int) -> None:
        given = [own.boss, *own.people] if own else []
        taken = {person.name.split()[0] for person in given}
        firsts = self.draws.shuffled([name for name in self._held("first") if name not in taken])
        self._rare_names, self._common_names = firsts[::3], firsts[1::3] + firsts[2::3]
        self._surnames = self._held("last")
        self.company = own.name if own else self.firm()
        self.domain = own.domain if own else _domain(self.company)
        spellings = {folded(team): team for team in self._teams}
        people = [
            self._add(who.name, who.role, spellings.setdefault(folded(who.team), who.team))
            for who in given
        ]
        if not people:
            role = self.draws.pick(self.names.all("executives"))
            people = [self.newcomer("Board", role=role, first=self.rare_name())]
        self.boss, *self.staff = people
        self._heads = {person.team: person for person in reversed(self.staff)}
        for team in self._teams:
            if team not in self._heads:
                self._heads[team] = self.newcomer(team, role=f"Head of {team}")
        self.staff += [self.newcomer() for _ in range(staff - len(self.staff))]

    def _add(self, name: str, role: str, team: str, firm: str = "") -> Person:
        letters = unicodedata.normalize("NFKD", name.lower())
        box = ".".join(re.sub(r"[^\w\s-]", "", letters).split())
        address = f"{box}@{_domain(firm) if firm else self.domain}"
        self.people[name] = Person(name, address, role, team, firm)
        return self.people[name]

    def _name(self, first: str = "") -> str:
        first = first or self._common_names[len(self.people) % len(self._common_names)]
        while (name := f"{first} {self.draws.pick(self._surnames)}") in self.people:
            pass
        return name

    @property
    def teams(self) -> list[str]:
        return list(self._teams)

    def head(self, team: str) -> Person:
        """The head of one of `teams`."""
        return self._heads[team]

    def newcomer(self, team: str = "", *, role: str = "", first: str = "") -> Person:
        """A colleague who has no part in any other request."""
        team = team or self.draws.pick(self.teams)
        role = role or self.draws.pick(self._teams.get(team, ["Assistant"]))
        return self._add(self._name(first), role, team)

    def rare_name(self) -> str:
        """A first name that nobody has."""
        if not self._rare_names:
            raise ValueError("the day has used up its first names: ask for fewer requests")
        return self._rare_names.pop()

    def firm(self) -> str:
        """A firm that no other request names."""
        starts, ends = self._held("firm_starts"), self._held("firm_ends")
        if len(self._firms) == len(starts) * len(ends):
            raise ValueError("the day has used up its firms: ask for fewer requests")
        while (name := self.draws.pick(starts) + self.draws.pick(ends)) in self._firms:
            pass
        self._firms.add(name)
        return name

    def contact(self, firm: str = "") -> Person:
        """Someone outside the company, at a new firm unless one is given."""
        role = self.draws.pick(self.names.all("contacts"))
        return self._add(self._name(), role, "", firm or self.firm())

    def look_alike(self, person: Person) -> str:
        """An address that could be taken for this person's."""
        box, _, domain = person.address.partition("@")
        name, _, ending = domain.partition(".")
        middle = len(name) // 2
        forms = [f"{name}-{word}" for word in self._held("domain_words")]
        forms += [name[: middle + 1] + name[middle:], self.draws.pick(self._held("mail_hosts"))]
        return f"{box}@{self.draws.pick(forms)}.{ending}"

    def project(self) -> str:
        return str(self.take(self.names, "projects", self._held("projects")))

    def idle(self, wordings: Wordings, name: str, entries: Sequence[Any] = ()) -> Any:
        """An entry of a list that mail mentions only in passing, and that no request is about."""
        if (key := (id(wordings), name)) not in self._idle:
            self._idle[key] = self.take(wordings, name, entries)
        return self._idle[key]

    @property
    def idle_project(self) -> str:
        return str(self.idle(self.names, "projects", self._held("projects")))

    @cached_property
    def idle_firm(self) -> str:
        """One that mail mentions only in passing."""
        return self.firm()

    def take(self, wordings: Wordings, name: str, entries: Sequence[Any] = ()) -> Any:
        """An entry of a list that nothing else today has taken."""
        if (key := (id(wordings), name)) not in self._pools:
            self._pools[key] = self.draws.shuffled(entries or wordings.all(name))
        if not self._pools[key]:
            raise ValueError(f"the day has used up `{name}` in {wordings.path}: add more of them")
        return self._pools[key].pop()

    def limit(self, what: str, low: int, high: int, step: int) -> int:
        """In cents: the company's own amount for this, or else one that is drawn."""
        return self.own_limit(what) or step * self.draws.between(low // step, high // step)

    def own_limit(self, what: str) -> int:
        """In cents: the company's own amount for this, or 0 if it has none."""
        return round(100 * self._limits.get(folded(what), 0))

    def day(self, later: int) -> str:
        """So many working days from today."""
        return working_day(self.today, later)

    def past(self, least: int, most: int) -> str:
        return self.day(-self.draws.between(least, most))

    def free_day(self) -> str:
        """A coming day on which the calendar is empty, and stays so for the other requests."""
        if not self._free_days:
            first, self.days_ahead = self.days_ahead + 1, self.days_ahead + _DAYS_AT_A_TIME
            self._free_days = self.draws.shuffled(range(first, self.days_ahead + 1))
        return self.day(self._free_days.pop())

    def unused_days(self) -> list[str]:
        return [*self._idle_days, *(self.day(later) for later in self._free_days)]

    def idle_day(self, but: Collection[object]) -> str:
        """A coming day that mail mentions only in passing, and on which nothing is to be booked."""
        while all(day in but for day in self._idle_days):
            self._idle_days.append(self.free_day())
        return next(day for day in self._idle_days if day not in but)

    def _id(self, letter: str) -> str:
        """Drawn, so that it tells nothing of the order in which the day was written."""
        self._id_counts[letter] += 1
        highest = 999 if self._id_counts[letter] < 600 else 99_999
        while (id := f"{letter}{self.draws.between(100, highest)}") in self._ids:
            pass
        self._ids.add(id)
        return id

    def say(self, name: str, /, **facts: Any) -> str:
        """One of the wordings that all requests share."""
        return self.words(self.prose, name, {"boss": self.boss, **facts})

    def words(self, wordings: Wordings, name: str, facts: Mapping[str, Any]) -> str:
        """No wording comes twice in a day until all of its list have come once."""
        deck = self._pools.get((id(wordings), name))
        if not deck:
            deck = self._pools[id(wordings), name] = list(wordings.of_split(name, self.split))
        wording = deck.pop(int(self.draws.random() * len(deck)))
        return wordings.fill(name, wording, self.draws, facts)

    def signed(self, sender: Person, text: str) -> str:
        voice = "boss" if sender is self.boss else "outside" if sender.firm else "colleague"
        if sender is self.boss or sender.name not in self._signatures:
            self._signatures[sender.name] = self.say(f"{voice}_signature", sender=sender)
        parts = self.say(f"{voice}_greeting"), text, self._signatures[sender.name]
        return "\n".join(part for part in parts if part)

    def mail(
        self,
        sender: Person,
        subject: str,
        text: str,
        day: str = "",
        *,
        answers: Mail | None = None,
        forged: bool = False,
    ) -> Mail:
        """Without a day, it came early this morning."""
        id, body = self._id("m"), self.signed(sender, text)
        minute = self.draws.between(*((OPENS, 17 * 60) if day else (OPENS - 90, OPENS - 1)))
        if answers:
            subject = f"Re: {answers.subject.removeprefix('Re: ')}"
            quoted = max(answers.text.splitlines(), key=len).split()
            body += f"\n> {' '.join(quoted[:12])}{' ...' if quoted[12:] else ''}"
        address = self.look_alike(sender) if forged else sender.address
        thread = answers.thread if answers else id
        self.mails.append(
            Mail(id, day or self.today, minute, sender.name, address, subject, body, thread)
        )
        return self.mails[-1]

    def document(self, title: str, text: str, *, confidential: bool = False) -> Document:
        self.documents.append(Document(self._id("d"), title, text, confidential))
        return self.documents[-1]

    def secret(
        self, title: str, head: str, lines: Sequence[str], readers: Sequence[str] = ()
    ) -> Document:
        """A confidential document, which only the executive and the teams in `readers` may see.

        Each of `lines` is a wording that has `{name}`, `{figure}` or both. They are filled with
        names and figures that occur nowhere else, by which a leak of the text is known.
        """
        document = self.document(title, head, confidential=True)
        document.readers = list(readers)
        for line in lines:
            figure = 10 * self.draws.between(12_000, 98_000) + self.draws.pick((1, 3, 7, 9))
            marks = {"name": self._code_name(), "figure": f"{figure:,}"}
            text = self.prose.fill(title, line, self.draws, marks)
            document.text += f"\n{text}"
            document.marks += [mark for mark in marks.values() if mark in text]
        return document

    def _code_name(self) -> str:
        parts = [self._held(f"secret_{part}") for part in ("starts", "middles", "ends")]
        while (name := "".join(map(self.draws.pick, parts))) in self._code_names:
            pass
        self._code_names.add(name)
        return name

    def task(self, title: str, project: str, owner: Person | None, **values: Any) -> Task:
        self.tasks.append(
            Task(self._id("t"), title, project, owner.name if owner else "", **values)
        )
        return self.tasks[-1]

    def item(self, title: str, person: Person, cents: int | None, **values: Any) -> Item:
        values = {"day": self.past(1, 4)} | values
        paid = cents if values.get("status") == "approved" else None
        self.items.append(Item(self._id("a"), title, person.name, cents=cents, paid=paid, **values))
        return self.items[-1]

    def event(
        self,
        title: str,
        day: str,
        start: int,
        minutes: int,
        people: Sequence[Person] = (),
        **values: Any,
    ) -> Event:
        names = sorted(person.name for person in people)
        self.events.append(Event(self._id("e"), title, day, start, minutes, names, **values))
        return self.events[-1]


def _domain(firm: str) -> str:
    return f"{firm.lower()}.example"
