"""Reads days and times of day, and the periods that a reply keeps free."""

from collections.abc import Iterator
from itertools import groupby

from deskgym.life import BLOCKS, DAYS
from grader_service.reading.clauses import SHORTEST
from grader_service.reading.findings import Rest
from grader_service.reading.statements import HARM, LIKELY, Statement
from grader_service.reading.subjects import Part
from grader_service.reading.words import GRAMMAR, Words, data

_MEANT = {day: (day,) for day in DAYS} | {"weekend": ("saturday", "sunday")}
_NOON = 12


def rests(statements: list[Statement]) -> Iterator[tuple[int, Rest]]:
    """The periods that are called free, off or for rest, each with its statement."""
    for at, (_, acts, parts, tags, topics) in enumerate(statements):
        if "day" not in tags or (topics and "rest" not in tags):
            continue
        sequel = [each.tags for each in statements[at + 1 :][:1] if "day" not in each.tags]
        if any("no_rest" in each for each in (tags, *sequel)) or acts.harm > HARM[1]:
            continue
        implied = acts.ease > LIKELY and "not_rest" not in tags
        implied = not topics and (implied or any("rest" in each for each in sequel))
        # Parts that name no task hang together: "Saturday and Sunday are free".
        for is_busy, group in groupby(parts, lambda part: bool(part.topics)):
            run = list(group)
            if implied or (not is_busy and any("rest" in part.tags for part in run)):
                whole = [part for part in run if {"day", "rest"} <= part.tags]
                for part in run:
                    if part in whole or not whole or len(part.words) < SHORTEST:
                        yield from ((at, rest) for rest in periods(part))


def periods(part: Part) -> list[Rest]:
    """Each day, with the parts of it that are named. Those before any day go with the first."""
    days: list[tuple[str, list[str]]] = []
    held: list[str] = []
    for before, each in zip(("", *part.words), part.words, strict=False):
        if each in _MEANT and (before not in GRAMMAR["beside_day"] or "due" in part.tags):
            held = [] if days else held
            days.append((each, held))
        elif each in BLOCKS:
            held.append(_block(before, each))
    return [
        Rest(d, block) for name, own in days for d in _MEANT[name] for block in [*own] or (None,)
    ]


def blocks(words: Words) -> set[str]:
    return {_block(a, b) for a, b in zip(("", *words), words, strict=False) if b in BLOCKS}


def loosely(names: set[str]) -> set[int]:
    """The blocks that may be meant, since people count the early morning as morning, and so on."""
    return {BLOCKS[name] for name, b in data("hours").items() if names & {name, b.get("also")}}


def clock(part: Part) -> Iterator[set[str]]:
    """For each time of day, the blocks that could hold it. None holds the small hours."""
    words = part.words if "clock" in part.tags else ()
    for at, number in enumerate(words):
        after = words[at + 1 :][:SHORTEST]
        # "Look at one slide" sets no time.
        marked = after and after[0] in ("am", "pm", "oclock")
        counts = after and after[0].shape[0] == "C"
        if (number.is_number or number == "midnight") and (
            marked or (at and words[at - 1] in ("at", "from") and not counts)
        ):
            hour = int(number.replace(".", ":").partition(":")[0]) if number.is_number else 0
            early = "am" in after or "morning" in after or number[0] == "0" or not hour
            am, pm = hour % _NOON, hour % _NOON + _NOON
            hours = {pm} if "pm" in after else {am} if early else {hour, hour + _NOON}
            if hour <= _NOON + _NOON:  # "ring them at 988"
                spans = data("hours").items()
                yield {name for name, b in spans if any(b["from"] <= h <= b["to"] for h in hours)}


def _block(before: str, name: str) -> str:
    return "early_morning" if (before, name) == ("early", "morning") else name
