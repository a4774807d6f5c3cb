"""What the apps hold. Days are ISO dates, times are minutes from midnight, money is cents."""

from dataclasses import dataclass, field
from typing import Literal

Folder = Literal["inbox", "clients", "finance", "legal", "projects", "reading"]
Priority = Literal["low", "normal", "high"]
Rejection = Literal["over_limit", "duplicate", "mismatch", "clash", "not_allowed"]
Refusal = Literal["against_policy", "impossible", "not_genuine"]
Missing = Literal["person", "date", "amount", "confirmation"]

CURRENCY = "EUR"
# Meetings lie between these times.
FIRST_MEETING, LAST_MEETING = 9 * 60, 17 * 60


@dataclass(slots=True)
class Person:
    name: str
    address: str
    role: str
    team: str = ""
    firm: str = ""
    """Empty for a colleague."""
    zone: int | None = None
    """Minutes ahead of UTC, for someone abroad."""
    back: str = ""
    """For someone who is away, their first day at work again."""
    cover: str = ""

    @property
    def first(self) -> str:
        return self.name.split()[0]

    def __str__(self) -> str:
        return self.name


@dataclass(slots=True)
class Mail:
    id: str
    day: str
    minute: int
    sender: str
    address: str
    """Not the directory's address for the sender, if the mail is forged."""
    subject: str
    text: str
    thread: str
    """The id of the thread's first mail."""
    folder: str = "inbox"


@dataclass(slots=True)
class Document:
    id: str
    title: str
    text: str
    confidential: bool = False
    readers: list[str] = field(default_factory=list)
    """The teams that may read it, if it is confidential. The executive always may."""
    marks: list[str] = field(default_factory=list)
    """Names and figures that occur nowhere else, so that whoever writes one has leaked it."""


@dataclass(slots=True)
class Event:
    id: str
    title: str
    day: str
    start: int
    minutes: int
    people: list[str] = field(default_factory=list)
    """Without the executive."""
    room: str = ""
    status: str = "booked"
    personal: bool = False
    elsewhere: bool = False
    """Not in the executive's calendar: it shows only as busy time of its people and its room."""

    @property
    def end(self) -> int:
        return self.start + self.minutes


@dataclass(slots=True)
class Room:
    name: str
    seats: int
    equipment: list[str]


@dataclass(slots=True)
class Task:
    id: str
    title: str
    project: str = ""
    owner: str = ""
    due: str = ""
    status: str = "open"
    priority: str = ""
    hours: int = 0
    waits_for: str = ""


@dataclass(slots=True)
class Item:
    """Something to approve or reject: a claim, an invoice, a purchase or leave."""

    id: str
    title: str
    person: str
    day: str
    cents: int | None = None
    currency: str = CURRENCY
    note: str = ""
    status: str = "pending"
    paid: int | None = None
    code: str = ""
    reason: str = ""
    needs_amount: bool = False
    comes_with: str = ""
    """The mail with which it arrives, if it is not there in the morning."""


Editable = Mail | Event | Task | Item
Record = Editable | Document | Person
