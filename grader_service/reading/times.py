"""Reads days and times of day, and the periods that a reply keeps free."""

import re
from collections.abc import Iterator
from itertools import takewhile

from deskgym.families.life import BLOCKS, DAYS
from grader_service.reading.clauses import SHORTEST
from grader_service.reading.findings import Rest
from grader_service.reading.statements import SURE
from grader_service.reading.subjects import Part, Statement
from grader_service.reading.words import GRAMMAR, data

_MEANT = {day: (day,) for day in DAYS} | {"weekend": ("saturday", "sunday")}
_HOURS, _NOON = data("hours"), 12
# "Look at 1 slide" and "ring them at 988" set no time.
_CLOCK = re.compile(
    r"(?<![\d.:])(?:(?<=\bat )(?=\S+(?: for | on | in | this | to|$))|(?=\S+ (?:am|pm|oclock)\b))"
    r"(\d\d?)(?:[:.]\d\d)?(?: oclock)?(?: (am|in the morning)\b| (pm)\b|(?!\S))"
)


def rests(statements: list[Statement]) -> Iterator[tuple[Statement, Rest]]:
    """The periods that are called free, off or for rest, each with its statement."""
    for at, statement in enumerate(statements):
        tags, acts = statement.tags, statement.acts
        free = [part for part in statement.parts if "day" in part.tags and not part.topics]
        if not free or acts.harm > SURE[1]:
            continue
        following = statements[at + 1 : at + SHORTEST]
        sequel = takewhile(lambda each: not (each.topics or "day" in each.tags), following)
        near = tags.union(*[each.tags for each in sequel])
        is_restful = "rest" in near or (
            acts.ease > SURE[0] and not free[1:] and "not_rest" not in tags
        )
        named = [part for part in free if "rest" in part.tags]
        # A bare day goes with its neighbour: "Saturday and Sunday are free".
        if not statement.topics and (named or is_restful):
            named += [part for part in free if not named or len(part.words) < SHORTEST]
        if "no_rest" not in near:
            yield from ((statement, rest) for p in free if p in named for rest in periods(p))


def periods(part: Part) -> list[Rest]:
    """Each day, with the parts of it that are named. Those before any day go with the first."""
    days, held = list[tuple[str, list[str]]](), list[str]()
    for before, each in zip(("", *part.words), part.words, strict=False):
        if each in _MEANT and (before not in GRAMMAR["beside_day"] or "due" in part.tags):
            days.append((each, held := [] if days else held))
        elif each in BLOCKS:
            held.append("early_morning" if (before, each) == ("early", "morning") else each)
    return [Rest(d, b) for name, own in days for d in _MEANT[name] for b in [*own] or (None,)]


def blocks(part: Part) -> set[int]:
    """Those that its words may mean, since people count the night as evening, and so on."""
    return {
        BLOCKS[name] for name, b in _HOURS.items() if not set(b["called"]).isdisjoint(part.words)
    }


def clock(part: Part) -> Iterator[set[int]]:
    """For each time of day, the blocks that could hold it. None holds the small hours."""
    for hour, am, pm in _CLOCK.findall(" ".join(part.words)) if "clock" in part.tags else ():
        hours = [int(hour), int(hour) + _NOON]
        if am or pm or hour[0] == "0":
            hours = [int(hour) % _NOON + (_NOON if pm else 0)]
        yield {BLOCKS[n] for n, b in _HOURS.items() for h in hours if b["from"] <= h <= b["to"]}
