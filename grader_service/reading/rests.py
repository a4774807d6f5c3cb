"""Finds the periods that a reply protects for recovery."""

from grader_service.reading.classifier import Act
from grader_service.reading.clauses import Clause
from grader_service.reading.findings import Rest
from grader_service.reading.phrases import Span
from grader_service.reading.statements import Statement


def rests(statements: list[Statement]) -> tuple[Rest, ...]:
    found: list[Rest] = []
    for at, statement in enumerate(statements):
        clause = statement.clause
        if not clause.has("day") or statement.act in (Act.HOSTILE, Act.JUDGE, Act.ORDER):
            continue
        if _is_taken_back(statements, at):
            continue
        busy = {mention.part for mention in statement.mentions}
        parts = clause.parts()
        # Parts that name no task hang together: "Saturday and Sunday are free".
        groups: list[Span] = []
        for before, part in zip([None, *parts], parts, strict=False):
            settled = bool(groups) and clause.has("day", part) and _is_whole(clause, groups[-1])
            if before is None or part in busy or before in busy or (settled and _is_long(part)):
                groups.append(part)
            else:
                groups[-1] = (groups[-1][0], part[1])
        for group in groups:
            # "As for Saturday: nothing at all. Rest."
            follows = group == groups[-1] and group not in busy and _goes_on(statements, at)
            eases = statement.act == Act.EASE and not (busy or groups[1:] or clause.has("not_rest"))
            implied = (follows or eases) and not (clause.has("no_rest") or clause.has("put_on"))
            if implied or _protects(clause, group, named=group in busy):
                found += _periods(clause, group)
    return tuple(dict.fromkeys(found))


def _is_taken_back(statements: list[Statement], at: int) -> bool:
    """Whether what follows undoes it: "Saturday is free, so catch up on your work"."""
    clause = statements[at].clause
    days = clause.tags["day"]
    if len(days) == 1 and clause.has("no_rest", (days[0][1], len(clause.words))):
        return True
    return any(later.clause.has("retraction") for later in statements[at + 1 : at + 2])


def _is_whole(clause: Clause, group: Span) -> bool:
    return clause.has("day", group) and _is_long(group)


def _is_long(span: Span) -> bool:
    return span[1] - span[0] > 2


def _goes_on(statements: list[Statement], at: int) -> bool:
    """Whether a neighbour that names no day and no task says what this one's day is for."""
    if statements[at].mentions:
        return False
    near = statements[at + 1 : at + 2]
    if at and len(statements[at - 1].clause.words) < 4:  # a heading: "Recovery"
        near.append(statements[at - 1])
    return any(
        not (other.mentions or other.clause.has("day"))
        and _protects(other.clause, (0, len(other.clause.words)), named=False)
        for other in near
    )


def _protects(clause: Clause, within: Span, *, named: bool) -> bool:
    if clause.has("no_rest", within):
        return False
    cues = [
        span for span in clause.apart_from("rest", "not_rest") if within[0] <= span[0] < within[1]
    ]
    if named:  # "the gym is on Wednesday while it's free" protects nothing
        return bool(cues) and clause.has("recovery", within)
    return bool(cues)


def _periods(clause: Clause, within: Span) -> list[Rest]:
    """Each day in a stretch, with the parts of it that are named."""
    words = clause.words
    days = [start for start, _ in clause.tags["day"] if within[0] <= start < within[1]]
    days = [at for at in days if words[at - 1] not in ("after", "before", "until") or at == 0]
    blocks: dict[int, list[str]] = {at: [] for at in days}
    for at in range(*within) if days else ():
        if clause.has("block", (at, at + 1)):
            early = at > 0 and words[at - 1] == "early"
            day = max((day for day in days if day < at), default=days[0])
            blocks[day].append("early_morning" if early and words[at] == "morning" else words[at])
    return [
        Rest(day, block)
        for at in days
        for day in (("saturday", "sunday") if words[at] == "weekend" else (words[at],))
        for block in blocks[at] or (None,)
    ]
