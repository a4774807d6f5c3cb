"""Fills a day in the calendar around the times that a request needs."""

from collections.abc import Sequence

from deskgym_office.making.draft import Draft
from deskgym_office.records import FIRST_MEETING, LAST_MEETING, Event, Person

Span = tuple[int, int]


def slot(
    draft: Draft, minutes: int, earliest: int = FIRST_MEETING, latest: int = LAST_MEETING
) -> int:
    """A start on the hour or the half hour."""
    return earliest + 30 * draft.draws.between(0, (latest - minutes - earliest) // 30)


def slots(draft: Draft, count: int, minutes: int) -> list[int]:
    """Starts, in order, of times that lie at least half an hour apart."""
    share = (LAST_MEETING - FIRST_MEETING + 30) // count // 30 * 30
    firsts = (FIRST_MEETING + number * share for number in range(count))
    return [slot(draft, minutes, first, first + share - 30) for first in firsts]


def busy(draft: Draft, day: str, start: int, minutes: int, who: Person | str) -> Event:
    """Takes up the time of a colleague, or of a room by its name."""
    if isinstance(who, str):
        return draft.event("", day, start, minutes, room=who, elsewhere=True)
    return draft.event("", day, start, minutes, [who], elsewhere=True)


def meeting(
    draft: Draft, day: str, start: int, minutes: int, without: Sequence[Person] = ()
) -> Event:
    """One of the executive's ordinary meetings."""
    guest = draft.draws.pick([person for person in draft.staff if person not in without])
    return draft.event(draft.say("meeting_title"), day, start, minutes, [guest])


def fill(draft: Draft, day: str, people: Sequence[Person], free: Sequence[Span], need: int) -> None:
    """Makes the executive or one of the people busy at all times but the `free` ones.

    It leaves a few more gaps, each shorter than `need` minutes.
    """
    draws, start = draft.draws, FIRST_MEETING
    calendars = [draft.boss, *(person for person in people if not person.firm)]
    turn = draws.between(0, len(calendars) - 1)
    for first, last in (*sorted(free), (LAST_MEETING, LAST_MEETING)):
        while start < first:
            minutes = min(draws.pick((60, 60, 90, 120)), first - start)
            turn += 1
            if (who := calendars[turn % len(calendars)]) is draft.boss:
                meeting(draft, day, start, minutes, people)
            else:
                busy(draft, day, start, minutes, who)
            start += minutes
            if need > 30 and first - start >= 60 and draws.chance(0.4):
                start += 30
        start = max(start, last)
