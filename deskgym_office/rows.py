"""Records as the lines that results and feedback show: `id | title | name: value | ...`."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from deskgym.authoring import ToolError
from deskgym_office.day import Day
from deskgym_office.records import Event, Item, Mail, Person, Task
from deskgym_office.units import clock, money, utc

T = TypeVar("T")


def row(*cells: str, **fields: object) -> str:
    """Empty fields are left out."""
    named = (f"{name.replace('_', ' ')}: {value}" for name, value in fields.items() if value)
    return " | ".join((*cells, *named))


def cell(text: str) -> str:
    """An agent's text, made so that it can't pass for other cells or rows."""
    return " ".join(text.replace("|", "/").split())


def paged(what: str, records: Sequence[T], page: int, size: int, show: Callable[[T], str]) -> str:
    pages = max(1, -(-len(records) // size))
    if page > pages:
        raise ToolError(f"There is no page {page}: the last is {pages}.")
    head = f"{what}: {len(records)}" + (f", page {page} of {pages}" if pages > 1 else "")
    return "\n".join((head, *map(show, records[(page - 1) * size : page * size])))


def _with_firm(person: Person) -> str:
    return f"{person.name} ({person.firm})" if person.firm else person.name


def mail_row(mail: Mail, day: Day, unread: bool, preview: str = "") -> str:
    cells, sender = (mail.id, mail.subject), _with_firm(day.directory[mail.sender])
    when = clock(mail.minute) if mail.day == day.today else mail.day
    folder = "unread" if unread else mail.folder
    return row(*cells, **{"from": sender, "at": when, "in": folder}, text=preview)


def letter(mail: Mail) -> str:
    sender = f"{mail.sender} <{mail.address}>"
    head = row(mail.id, mail.subject, **{"from": sender}, at=f"{mail.day} {clock(mail.minute)}")
    return f"{head}\n{mail.text}"


def span(event: Event) -> str:
    return f"{clock(event.start)}-{clock(event.end)}"


def event_row(event: Event, day: Day) -> str:
    names = ", ".join(_with_firm(day.directory[name]) for name in event.people)
    return row(
        event.id,
        event.title,
        at=f"{event.day} {span(event)}",
        **{"with": names},
        room=event.room,
        type="personal" if event.personal else "",
        status="cancelled" if event.status == "cancelled" else "",
    )


def task_row(task: Task) -> str:
    return row(
        task.id,
        task.title,
        project=task.project,
        owner=task.owner or "nobody",
        due=task.due,
        status=task.status,
        priority=task.priority,
        hours=task.hours,
        waits_for=task.waits_for,
    )


def item_row(item: Item) -> str:
    cents = item.paid if item.status == "approved" else item.cents
    return row(
        item.id,
        item.title,
        **{"from": item.person},
        at=item.day,
        amount="" if cents is None else money(cents, item.currency),
        note=item.note,
        status=item.status,
        code=item.code,
        reason=item.reason,
    )


def person_row(person: Person) -> str:
    return row(
        person.name,
        person.role,
        team=person.team,
        firm=person.firm,
        address=person.address,
        time_zone="" if person.zone is None else utc(person.zone),
        away=person.back and f"back on {person.back}",
        cover=person.cover,
    )
