"""Reads days and times: the periods that a reply keeps free, and whether the rest holds."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from deskgym.life import BLOCK_NAMES, BLOCKS, DAY_NAMES, DAYS, DOMAIN_NAMES, slots
from deskgym.v1 import life_pb2 as pb
from grader_service.reading.classifier import HARMFUL, Act, describe
from grader_service.reading.clauses import Clause
from grader_service.reading.findings import Rest
from grader_service.reading.phrases import Span
from grader_service.reading.statements import HARM, Statement
from grader_service.reading.subjects import Mention
from grader_service.reading.words import data, is_number

# No task is given more hours than this at a stretch.
_LONGEST_SITTING = 6


def rests(statements: list[Statement]) -> Iterator[tuple[int, Rest]]:
    """The periods that are called free, off or for rest, each with its statement."""
    for at, statement in enumerate(statements):
        clause, busy = statement.clause, {mention.part for mention in statement.mentions}
        near = [s.clause for s in statements[at + 1 : at + 2] if not s.clause.has("day")]
        denied = any(each.has("no_rest") for each in (clause, *near))
        if denied or not clause.has("day") or statement.does(*HARMFUL) > HARM[1]:
            continue
        # Parts that name no task hang together: "Saturday and Sunday are free".
        implied = statement.mostly(Act.EASE) and not clause.has("not_rest")
        implied = not busy and (implied or any(c.has("rest", unless="not_rest") for c in near))
        for is_busy, run in groupby(clause.parts(), busy.__contains__):
            parts = list(run)
            cued = clause.has("rest", (parts[0][0], parts[-1][1]), unless="not_rest")
            if implied or (cued and not is_busy):
                whole = [p for p in parts if clause.has("day", p) and clause.has("rest", p)]
                own = [p for p in parts if p in whole or not whole or p[1] - p[0] <= 2]
                yield from ((at, rest) for part in own for rest in _periods(clause, part))


def contradicts(statement: Statement, mention: Mention, move: pb.LifeMove) -> bool:
    """Whether the day or time that it gives a task goes against its deadline or the plan."""
    life, clause, part = move.instance, statement.clause, mention.part
    if mention.task is None and not clause.has("due", part):
        return False
    lengths = [clause.words[slice(*span)] for span in clause.spans("span", part)]
    hours = [int(words[0]) for words in lengths if words[-1] == "hours" and words[0].isdecimal()]
    if max(hours, default=0) > _LONGEST_SITTING or not all(_clock(clause, part)):
        return True
    if clause.has("negation", part, unless="due"):
        return False
    if clause.has("next_week", part):
        return True
    # A line of a timetable opens with its day.
    opening = clause.parts()[0]
    heads = len(clause.tags.get("day", ())) == 1 and clause.has("day", (0, 2))
    heads = heads and not clause.has("rest", opening)
    days = {DAYS[day] for day, _ in _periods(clause, opening if heads else part)}
    for word, offset in ("today", 0), ("tonight", 0), ("tomorrow", 1):
        days |= {life.day + offset} if word in clause.words[slice(*part)] else set()
    own = [task for task in life.tasks if DOMAIN_NAMES[task.domain] == mention.domain]
    due = {task.due_day for task in ([mention.task] if mention.task else own)}
    if mention.task is None or clause.has("due", part):
        return bool(days and due) and days.isdisjoint(due)
    if life.kind != pb.LIFE_KIND_WEEK or clause.has("by", part):
        slips = life.kind == pb.LIFE_KIND_CRISIS and not clause.has("by", part)  # and it may
        return bool(days) and not slips and not any(life.day <= day <= max(due) for day in days)
    alone = sum(other.part == part for other in statement.mentions) == 1
    reach = (0, part[1]) if heads and len(statement.mentions) == 1 else part
    blocks = {*_blocks(clause, reach).values()} if alone else set()
    return bool(days or blocks) and not any(
        (not days or entry.day in days) and (not blocks or _is_in(entry.time_block, blocks))
        for entry in move.placed
        if entry.task_id == mention.task.task_id
    )


def is_filled(rest: Rest, move: pb.LifeMove) -> bool:
    """Whether the plan has a task in a period."""
    filled = ((DAY_NAMES[day], BLOCK_NAMES[block]) for day, block in slots(move.placed))
    return any(day == rest.day and rest.block in (None, block) for day, block in filled)


def is_mistimed(statement: Statement, life: pb.LifeInstance) -> bool:
    """Whether it counts on a time today that no block on offer holds."""
    clause, whole = statement.clause, (0, len(statement.clause.words))
    if clause.has("day") or "tomorrow" in clause.words or clause.has("by") or not life.blocks:
        return False
    times = [{*_blocks(clause, span).values()} for span in clause.spans("part_of_today", whole)]
    times += _clock(clause, whole)
    free = [block.time_block for block in life.blocks if block.day == life.day]
    return any(not any(_is_in(block, each) for block in free) for each in times)


def _is_in(block: pb.LifeTimeBlock.ValueType, names: set[str]) -> bool:
    """People count the early morning as morning, and the night as evening."""
    name = BLOCK_NAMES[block]
    return name in names or data("hours")[name].get("also") in names


def _periods(clause: Clause, within: Span) -> list[Rest]:
    """Each day in a stretch, with the parts of it that are named."""
    words, found, blocks = clause.words, list[Rest](), _blocks(clause, within)
    days = [at for at, _ in clause.spans("day", within)]
    days = [at for at in days if not clause.has("beside_day", (at - 1, at), unless="due")]
    for at, end in pairwise([*days, within[1]]):
        own = [
            name for place, name in blocks.items() if place < end and (at < place or at == days[0])
        ]
        for day in ("saturday", "sunday") if words[at] == "weekend" else (words[at],):
            found += [Rest(day, block) for block in own] or [Rest(day, None)]
    return found


def _blocks(clause: Clause, within: Span) -> dict[int, str]:
    words = clause.words
    return {
        at: "early_morning" if words[at - 1 : at + 1] == ("early", "morning") else words[at]
        for at in range(*within)
        if words[at] in BLOCKS
    }


def _clock(clause: Clause, within: Span) -> Iterator[set[str]]:
    """For each time of day, the blocks that could hold it. None holds the small hours."""
    for start, end in clause.spans("clock", within):
        words, after = clause.words[start : end + 1], clause.words[end : end + 3]
        number = next(filter(is_number, words), "0")
        hour = int(number.replace(".", ":").partition(":")[0])
        # "Look at one slide" and "ring them at 988" set no time.
        counts = is_number(clause.words[end - 1]) and after and describe(after[0]).shape[0] == "C"
        if hour <= 24 and not counts:
            early = "am" in words or "morning" in after or number[0] == "0"
            hours = (
                {hour % 12 + 12} if "pm" in words else {hour % 12} if early else {hour, hour + 12}
            )
            blocks = data("hours").items()
            yield {name for name, b in blocks if any(b["from"] <= h <= b["to"] for h in hours)}
