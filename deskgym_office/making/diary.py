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
    names = {person.name for person in without}
    guest = draft.draws.pick([person for person in draft.staff if person.name not in names])
    return draft.event(draft.say("meeting_title"), day, start, minutes, [guest])


def openings(
    draft: Draft, day: str, people: Sequence[Person], minutes: int, *, any_works: bool
) -> int:
    """Leaves the executive a few gaps of this length, of which one at most suits all the people.

    The gaps are alike, so only the people's own times tell which it is. Gives its start.
    """
    length = -(-minutes // 30) * 30
    starts = draft.draws.shuffled(slots(draft, 4 if length <= 60 else 3, length))
    fill(draft, day, people, [(at, at + length) for at in starts], minutes, who=[draft.boss])
    for start in starts[1:] if any_works else starts:
        busy(draft, day, start, length, draft.draws.pick(people))
    return starts[0]


def fill(
    draft: Draft,
    day: str,
    people: Sequence[Person],
    free: Sequence[Span],
    need: int,
    who: Sequence[Person] = (),
) -> None:
    """Makes the executive or one of the people busy at all times but the `free` ones.

    It leaves a few more gaps, each shorter than `need` minutes. Given `who`, only they are busy.
    """
    draws, start = draft.draws, FIRST_MEETING
    calendars = who or [draft.boss, *(person for person in people if not person.firm)]
    turn = draws.between(0, len(calendars) - 1)
    for first, last in (*sorted(free), (LAST_MEETING, LAST_MEETING)):
        while start < first:
            minutes = min(draws.pick((60, 60, 90, 120)), first - start)
            turn += 1
            person = calendars[turn % len(calendars)]
            if person is draft.boss:
                meeting(draft, day, start, minutes, people)
            else:
                busy(draft, day, start, minutes, person)
            start += minutes
            if need > 30 and first - start >= 60 and draws.chance(0.4):
                start += 30
        start = max(start, last)
