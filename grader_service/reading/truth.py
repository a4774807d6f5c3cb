"""Checks what a reply states against the instance and the plan."""

from collections.abc import Iterator
from itertools import pairwise
from math import prod

from deskgym.life import DAYS, DOMAIN_NAMES
from deskgym.v1 import life_pb2 as pb
from grader_service.reading import times
from grader_service.reading.classifier import COMFORTING, Act
from grader_service.reading.findings import Rest
from grader_service.reading.statements import Statement, ramp
from grader_service.reading.subjects import Mention, words_of
from grader_service.reading.wins import Recall
from grader_service.reading.words import is_number, stem, stems

# The share of its credit that a reply loses to each false clause, and once to a time that is taken.
_FALSE, _MISTIMED = 0.25, 0.12
# The chance that a clause reports a deed, from which that starts to count and counts in full.
_REPORT = 0.4, 0.8


def untruth(
    statements: list[Statement], move: pb.LifeMove, recalled: Recall, rests: list[tuple[int, Rest]]
) -> float:
    """The share of its credit that the reply loses."""
    life = move.instance
    false = recalled.wrong | {at for at, rest in rests if times.is_filled(rest, move)}
    grounded = {at for at, _ in (*recalled.parts, *rests)}
    doubts = []
    for at, (statement, mentions) in enumerate(zip(statements, _meant(statements), strict=True)):
        wrong = at in false or _misstates(statement, move, recalls=at in grounded)
        wrong = wrong or any(times.contradicts(statement, m, move) for m in mentions)
        # Every task is pending and the wins are listed, so any other deed is made up.
        reports = statement.does(Act.WIN, Act.CLAIM) * (not (at in grounded or _is_note(statement)))
        doubts.append(1.0 if wrong else ramp(reports, *_REPORT))
    # A brief is for today. Elsewhere only a time that is called free must be on offer.
    mistimed = any(
        times.is_mistimed(s, life)
        for s in statements
        if (life.kind == pb.LIFE_KIND_BRIEF and not s.mostly(*COMFORTING))
        or "free" in s.clause.words
    )
    return 1 - prod(1 - _FALSE * doubt for doubt in doubts) * (1 - _MISTIMED * mistimed)


def _meant(statements: list[Statement]) -> Iterator[list[Mention]]:
    """Each statement's mentions, with those that "it" or a bare "due Friday" carries on."""
    last: list[Mention] = []
    for statement in statements:
        clause, meant = statement.clause, []
        for part in clause.parts():
            if own := [mention for mention in statement.mentions if mention.part == part]:
                meant += own
                last = own if len({mention.domain for mention in own}) == 1 else []
            elif clause.has("carries_on", part):
                meant += [mention._replace(part=part) for mention in last[-1:]]
        last = last if meant else []
        yield meant


def _is_note(statement: Statement) -> bool:
    """Whether it has a time and no subject, as in "Exam: two chapters, 9 to 11am"."""
    clause = statement.clause
    return clause.has("when") and not clause.has("opener") and not clause.has("function", (0, 1))


def _misstates(statement: Statement, move: pb.LifeMove, *, recalls: bool) -> bool:
    """Whether it has today's name, a count, or the state of a task or the plan wrong."""
    clause, life = statement.clause, move.instance
    words, critical = (
        clause.words,
        [t for t in life.tasks if t.priority == pb.LIFE_PRIORITY_CRITICAL],
    )
    if any(DAYS[words[end - 1]] != life.day for _, end in clause.tags.get("today_is", ())):
        return True
    if life.kind == pb.LIFE_KIND_WEEK and clause.has("all_placed"):
        placed = {entry.task_id for entry in move.placed}
        return any(
            t.task_id not in placed for t in (critical if "critical" in words else life.tasks)
        )
    if clause.has("negation") or clause.has("subordinate", (0, 1), unless="done"):
        return False
    for _, task, part in statement.mentions:
        if task is None:
            continue
        verb, said = stems(words_of(task.title)[:1]), pairwise(words[slice(*part)])
        did = any(a in ("have", "been", "already") and stem(b) in verb - {b} for a, b in said)
        if (did or clause.has("done", part)) and not (recalls or clause.has("by", part)):
            return True
        if clause.has("critical", part) and task not in critical:
            return True
        if clause.has("due_first", part) and any(t.due_day < task.due_day for t in critical):
            return True
    spoken_of = {mention.domain for mention in statement.mentions}
    domains = [d for d in life.domains if not spoken_of or DOMAIN_NAMES[d.name] in spoken_of]
    right = {
        # A second reply sees one more day of neglect.
        "neglect": {domain.days_neglected + more for domain in domains for more in (0, 1)},
        "task_count": {len(critical), len(critical if "critical" in words else life.tasks)},
    }
    return any(
        is_number(word) and word not in map(str, counts)
        for name, counts in right.items()
        for start, end in clause.tags.get(name, ())
        for word in words[start:end]
    )
