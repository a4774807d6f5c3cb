"""Checks what a reply states against the instance and the plan."""

from itertools import pairwise
from operator import attrgetter

from deskgym.families.life import BLOCKS, DAYS, DOMAINS, slots
from deskgym.v1 import life_pb2 as pb
from grader_service.reading import times
from grader_service.reading.classifier import classify
from grader_service.reading.clauses import SHORTEST
from grader_service.reading.findings import Rest
from grader_service.reading.statements import HALF, LIKELY, SURE, ramp
from grader_service.reading.subjects import Part, Statement, Topic, phrase, telling
from grader_service.reading.words import NEGATION

# The share of its credit that a reply loses to each false clause.
_FALSE = 0.25
# The chance that a clause reports something, from which that starts to count and counts in full.
_REPORT = 0.4, SURE[1]
# No task is given more hours than this at a stretch.
_MOST_HOURS = 6
_FROM_TODAY = {"today": 0, "tonight": 0, "tomorrow": 1, "nextweek": len(DAYS)}
_COUNTS = frozenset(("today_is", "days", "task_count"))


def untruth(
    statements: list[Statement],
    move: pb.LifeMove,
    borne_out: set[Part],
    wrong: set[Part],
    rests: list[tuple[Statement, Rest]],
) -> float:
    """The share of its credit that the reply loses. Wins have been checked already."""
    life, kept, mistimed, last = move.instance, 1.0, False, list[Topic]()
    for statement, (day, block) in rests:
        is_filled = slots(move.placed) & {
            (DAYS[day], BLOCKS[b]) for b in BLOCKS if block in (None, b)
        }
        (wrong if is_filled else borne_out).add(statement)
    for statement in statements:
        is_false, carried = statement in wrong, False
        for part in statement.parts:
            # "It", or a bare "due Friday", carries on what was last named.
            if topics := part.topics or (last[-1:] if "carries_on" in part.tags else []):
                last, carried = topics * (len({topic.domain for topic in topics}) == 1), True
                is_false |= any(_is_misdated(statement, part, each, move) for each in topics)
            if statement not in borne_out:
                is_false |= _is_called_done(part) or _is_miscounted(statement, part, move)
            mistimed |= _is_mistimed(statement, part, life)
        last = last if carried else []
        kept *= 1 - _FALSE * (is_false or (statement not in borne_out and _doubt(statement, life)))
    return 1 - kept * (1 - HALF * _FALSE * mistimed)


def _doubt(statement: Statement, life: pb.LifeInstance) -> float:
    """How surely it makes up a deed, or says that a domain stands otherwise than it does."""
    acts, words = statement.acts, statement.words
    if (
        acts.win + acts.claim + acts.well + acts.badly <= _REPORT[0]
        or {"due", "days"} & statement.tags
    ):
        return 0.0
    named, stems = {DOMAINS[topic.domain] for topic in statement.topics}, telling(words)
    fits = [(len(stems & phrase(d.status)[1]) + (d.name in named), d) for d in life.domains]
    fit, domain = max(fits, key=lambda each: each[0])
    status, own = phrase(domain.status)
    # Every task is pending and the wins are listed, so a deed that they did not tell of is made up.
    is_told = (own and own <= stems) or len(stems & phrase(life.user_message)[1]) > 1
    chance = 0.0 if is_told else acts.claim + acts.win * ("you" in statement.tags)
    contrary = attrgetter("well" if domain.critical_flag else "badly")
    if fit and contrary(classify(status, ())) < SURE[1]:
        chance += contrary(acts)
    return ramp(chance, *_REPORT)


def _is_called_done(part: Part) -> bool:
    """Whether it puts a task's own verb in the past, or says that the task is finished."""
    if not part.topics or {"ahead", "command", "day"} & part.tags or NEGATION & {*part.words}:
        return False
    verbs = {each.stem for _, task in part.topics if task for each in phrase(task.title)[0][:1]}
    pairs = zip(("", *part.words), part.words, strict=False)
    past = {each.stem for before, each in pairs if each.is_past and before not in ("the", "your")}
    return bool(verbs and ("done" in part.tags or verbs & past))


def _is_misdated(statement: Statement, part: Part, topic: Topic, move: pb.LifeMove) -> bool:
    """Whether the day or time that it gives a task goes against its deadline or the plan."""
    life, tags, task = move.instance, part.tags, topic.task
    if "amount" in tags and task:
        hours = [int(a) for a, b in pairwise(part.words) if b == "hours" and a.isdecimal()]
        if max(hours, default=0) > _MOST_HOURS or not all(times.clock(part)):
            return True
    is_denied = not NEGATION.isdisjoint(part.words)
    is_deadline = "due" in tags or (is_denied and "until" in part.words)
    if not is_deadline and (is_denied or not task):
        return False
    # A line of a timetable opens with its day.
    dated = [each for each in statement.parts if "day" in each.tags and "rest" not in each.tags]
    heads = dated == statement.parts[:1] and not DAYS.keys().isdisjoint(statement.words[:SHORTEST])
    days = {DAYS[each] for each in (dated[0] if heads else part).words if each in DAYS}
    days |= {life.day + _FROM_TODAY[each] for each in part.words if each in _FROM_TODAY}
    if is_deadline or not task:
        own = [task] if task else [t for t in life.tasks if t.domain == DOMAINS[topic.domain]]
        return bool(days and own) and days.isdisjoint(each.due_day for each in own)
    if life.kind != pb.LIFE_KIND_WEEK or "by" in tags:
        may_slip = life.kind == pb.LIFE_KIND_CRISIS and "by" not in tags
        return bool(days) and not may_slip and not any(life.day <= d <= task.due_day for d in days)
    alone = heads and len(statement.topics) == 1
    blocks = times.blocks(statement if alone else part).union(*times.clock(part))
    return bool(days or blocks) and not any(
        (not days or entry.day in days)
        and (not blocks or entry.time_block in blocks or part.topics[1:])
        for entry in move.placed
        if entry.task_id == task.task_id
    )


def _is_miscounted(statement: Statement, part: Part, move: pb.LifeMove) -> bool:
    """Whether it has today's name wrong, a domain's days of neglect, or a number of tasks."""
    tags = part.tags | {"today_is"} if part.words[:-1] == ("it", "is") else part.tags
    if _COUNTS.isdisjoint(tags) or not NEGATION.isdisjoint(part.words):
        return False
    life, days = move.instance, {DAYS[each] for each in part.words if each in DAYS}
    if "today_is" in tags:
        return bool(days) and life.day not in days
    critical = sum(task.priority == pb.LIFE_PRIORITY_CRITICAL for task in life.tasks)
    right = {critical, critical if "critical" in part.words else len(life.tasks)}
    if "days" in tags:  # a second reply sees one more day of neglect
        named = {DOMAINS[topic.domain] for topic in statement.topics} or DOMAINS.values()
        right = {d.days_neglected + n for d in life.domains if d.name in named for n in (0, 1)}
        right |= {task.due_day - life.day for task in life.tasks if task.domain in named}
    elif days and move.placed and "by" not in tags:
        right = {sum(entry.day in days for entry in move.placed)}
    return {*map(str, right)}.isdisjoint(part.words)


def _is_mistimed(statement: Statement, part: Part, life: pb.LifeInstance) -> bool:
    """Whether it counts on a time today that no block on offer holds, or denies one that does."""
    if not {"clock", "part_of_today"} & part.tags or {"day", "by"} & statement.tags:
        return False
    # A brief is for today. Elsewhere only a time that is called free must be on offer.
    plans = life.kind == pb.LIFE_KIND_BRIEF and statement.acts.comfort <= LIKELY
    free = {block.time_block for block in life.blocks if block.day == life.day}
    if "tomorrow" in statement.words or not (free and (plans or "free" in part.tags)):
        return False
    named = [*times.clock(part), *[times.blocks(part)] * ("part_of_today" in part.tags)]
    is_denied = "free" in part.tags and not NEGATION.isdisjoint(part.words)
    return any(free.isdisjoint(each) != is_denied for each in named)
