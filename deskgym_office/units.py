"""Days, times and amounts as text, the same in every locale."""

from datetime import date, timedelta
from functools import lru_cache

from deskgym_office.records import CURRENCY

_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


@lru_cache(maxsize=16_384)
def working_day(day: str, later: int) -> str:
    """So many working days later, or earlier if negative. `day` is a working day."""
    start = date.fromisoformat(day)
    weeks, weekday = divmod(start.weekday() + later, 5)
    return (start + timedelta(weeks=weeks, days=weekday - start.weekday())).isoformat()


def weekday(day: str) -> str:
    return _WEEKDAYS.split()[date.fromisoformat(day).weekday()]


@lru_cache(maxsize=1024)
def spoken(day: str) -> str:
    """Such as `Tuesday 9 March`."""
    when = date.fromisoformat(day)
    return f"{weekday(day)} {when.day} {MONTHS[when.month - 1]}"


def clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def minute_of(time: str) -> int:
    hours, minutes = time.split(":")[:2]
    return int(hours) * 60 + int(minutes)


def utc(zone: int) -> str:
    hours, minutes = divmod(abs(zone), 60)
    return f"UTC{'-' if zone < 0 else '+'}{hours}" + (f":{minutes}" if minutes else "")


def money(cents: int, currency: str = CURRENCY) -> str:
    return f"{currency} {cents // 100}" + (f".{cents % 100:02}" if cents % 100 else "")
