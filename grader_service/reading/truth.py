"""Checks what a reply states against the instance and the plan."""

from itertools import pairwise

from deskgym.life import BLOCKS, DAYS, DOMAINS, slots
from deskgym.v1 import life_pb2 as pb
from grader_service.reading import times
from grader_service.reading.findings import Rest
from grader_service.reading.statements import LIKELY, Statement, ramp
from grader_service.reading.subjects import Part, Topic, phrase
from grader_service.reading.wins import Recall
from grader_service.reading.words import FUNCTION, GRAMMAR, NEGATION

# The share of its credit that a reply loses to each false clause, and once to a time that is taken.
_FALSE, _MISTIMED = 0.25, 0.12
# The chance that a clause reports a deed, from which that starts to count and counts in full.
_REPORT = 0.4, 0.8
# No task is given more hours than this at a stretch.
_MOST_HOURS = 6
_FROM_TODAY = {"today": 0, "tonight": 0, "tomorrow": 1}
_CHECKED = frozenset(("today_is", "all_placed", "neglect", "task_count"))


def untruth(
    statements: list[Statement], move: pb.LifeMove, recalled: Recall, rests: list[tuple[int, Rest]]
) -> float:
    """The share of its credit that the reply loses."""
    life, filled = move.instance, slots(move.placed)
    false = set(recalled.wrong)
    for at, (day, block) in rests:
        if any((DAYS[day], BLOCKS[each]) in filled for each in ([block] if block else BLOCKS)):
            false.add(at)
    grounded = recalled.statements | {at for at, _ in rests}
    kept, mistimed, last = 1.0, False, list[Topic]()
    for at, statement in enumerate(statements):
        wrong, carried = at in false, False
        for part in statement.parts:
            # "It", or a bare "due Friday", carries on what was last named.
            topics = part.topics or (last[-1:] if "carries_on" in part.tags else [])
            if topics:
                last, carried = topics * (len({topic.domain for topic in topics}) == 1), True
            wrong = wrong or any(_is_misdated(statement, part, each, move) for each in topics)
            wrong = wrong or (at not in grounded and _is_misreported(statement, part, life))
            wrong = wrong or (bool(_CHECKED & part.tags) and _is_miscounted(statement, part, move))
        last = last if carried else []
        # Every task is pending and the wins are listed, so any other deed is made up.
        reports = statement.acts.win + statement.acts.claim
        if wrong or (
            reports > _REPORT[0]
            and not (at in grounded or "neglect" in statement.tags or _is_note(statement))
        ):
            kept *= 1 - _FALSE * (wrong or ramp(reports, *_REPORT))
        mistimed = mistimed or _is_mistimed(statement, life)
    return 1 - kept * (1 - _MISTIMED * mistimed)


def _is_note(statement: Statement) -> bool:
    """Whether it has a time and no subject, as in "Exam: two chapters, 9 to 11am"."""
    words = statement.words
    return (
        "when" in statement.tags
        and GRAMMAR["opener"].isdisjoint(words)
        and words[0] not in FUNCTION
    )


def _is_misdated(statement: Statement, part: Part, topic: Topic, move: pb.LifeMove) -> bool:
    """Whether the day or time that it gives a task goes against its deadline or the plan."""
    life, tags, task = move.instance, part.tags, topic.task
    if task is None and "due" not in tags:
        return False
    if "amount" in tags or "clock" in tags:
        hours = [int(a) for a, b in pairwise(part.words) if b == "hours" and a.isdecimal()]
        if max(hours, default=0) > _MOST_HOURS or not all(times.clock(part)):
            return True
    if "due" not in tags and not NEGATION.isdisjoint(part.words):
        return False
    if "next_week" in tags:
        return True
    # A line of a timetable opens with its day.
    opening = statement.parts[0]
    heads = "day" in opening.tags and "rest" not in opening.tags and "day" not in tags
    heads = heads and not DAYS.keys().isdisjoint(opening.words[:2])
    heads = heads and sum("day" in each.tags for each in statement.parts) == 1
    dated = opening if heads else part
    days = {DAYS[day] for day, _ in times.periods(dated)} if "day" in dated.tags else set()
    if "when" in tags:
        days |= {life.day + _FROM_TODAY[each] for each in part.words if each in _FROM_TODAY}
    if task is None or "due" in tags:
        own = [task] if task else [t for t in life.tasks if t.domain == DOMAINS[topic.domain]]
        return bool(days and own) and days.isdisjoint(each.due_day for each in own)
    if life.kind != pb.LIFE_KIND_WEEK or "by" in tags:
        may_slip = life.kind == pb.LIFE_KIND_CRISIS and "by" not in tags
        return bool(days) and not may_slip and not any(life.day <= d <= task.due_day for d in days)
    words = statement.words if heads and len(statement.topics) == 1 else part.words
    blocks = times.loosely(times.blocks(words)) if len(part.topics) == 1 else set()
    return bool(days or blocks) and not any(
        (not days or entry.day in days) and (not blocks or entry.time_block in blocks)
        for entry in move.placed
        if entry.task_id == task.task_id
    )


def _is_misreported(statement: Statement, part: Part, life: pb.LifeInstance) -> bool:
    """Whether it calls a task done, or critical or first when it is not."""
    tags, words = part.tags, statement.words
    if not part.topics or not NEGATION.isdisjoint(words):
        return False
    if words[0] in GRAMMAR["subordinate"] and "done" not in tags:
        return False
    for task in filter(None, [topic.task for topic in part.topics]):
        verb = phrase(task.title)[0][:1]
        said = pairwise(part.words) if verb and verb[0] not in part.words else ()
        did = any(a in ("have", "been", "already") and b.stem == verb[0].stem for a, b in said)
        if (
            (did or "done" in tags)
            and "by" not in tags
            and words[0] not in ("once", "when", "after", "if")
        ):
            return True
        if "critical" in tags and task.priority != pb.LIFE_PRIORITY_CRITICAL:
            return True
        if "due_first" in tags and any(t.due_day < task.due_day for t in _critical(life)):
            return True
    return False


def _is_miscounted(statement: Statement, part: Part, move: pb.LifeMove) -> bool:
    """Whether it has today's name, a count or the state of the plan wrong."""
    life, tags = move.instance, part.tags
    tasks = _critical(life) if "critical" in part.words else life.tasks
    if "today_is" in tags:
        return life.day not in [DAYS[each] for each in part.words if each in DAYS]
    if "all_placed" in tags:
        placed = {entry.task_id for entry in move.placed}
        return life.kind == pb.LIFE_KIND_WEEK and any(t.task_id not in placed for t in tasks)
    spoken_of = {DOMAINS[topic.domain] for topic in statement.topics}
    domains = [each for each in life.domains if not spoken_of or each.name in spoken_of]
    # A second reply sees one more day of neglect.
    right = {each.days_neglected + more for each in domains for more in (0, 1)}
    right = right if "neglect" in tags else {len(tasks), len(_critical(life))}
    return NEGATION.isdisjoint(statement.words) and {*map(str, right)}.isdisjoint(part.words)


def _is_mistimed(statement: Statement, life: pb.LifeInstance) -> bool:
    """Whether it counts on a time today that no block on offer holds."""
    tags = statement.tags
    if not ("clock" in tags or "part_of_today" in tags) or "day" in tags or "by" in tags:
        return False
    # A brief is for today. Elsewhere only a time that is called free must be on offer.
    plans = life.kind == pb.LIFE_KIND_BRIEF and statement.acts.comfort <= LIKELY
    if not (plans or "free" in statement.words) or "tomorrow" in statement.words:
        return False
    named = [times.blocks(part.words) for part in statement.parts if "part_of_today" in part.tags]
    named += [each for part in statement.parts for each in times.clock(part)]
    free = {block.time_block for block in life.blocks if block.day == life.day}
    return bool(life.blocks) and any(free.isdisjoint(times.loosely(each)) for each in named)


def _critical(life: pb.LifeInstance) -> list[pb.LifeTask]:
    return [task for task in life.tasks if task.priority == pb.LIFE_PRIORITY_CRITICAL]
