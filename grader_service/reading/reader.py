"""Puts the findings of one reply together."""

from collections import Counter
from functools import partial

from deskgym.families.life import DOMAIN_NAMES
from deskgym.v1 import life_pb2 as pb
from grader_service.reading import manner, times
from grader_service.reading.asks import Point, points
from grader_service.reading.findings import Reading
from grader_service.reading.phrases import tag
from grader_service.reading.statements import COST, HALF, LIKELY, hear
from grader_service.reading.subjects import Subjects, telling
from grader_service.reading.truth import untruth
from grader_service.reading.wins import recall
from grader_service.reading.words import spell, words_of

# What each sign of attention to this person adds: a word of theirs taken up, or a task asked for.
_SIGN = 0.25


def read(move: pb.LifeMove) -> Reading:
    """What the text says, of all that its kind pays for. Pure, and linear in the text's length."""
    life, (spelled, words) = move.instance, spell(move.action.content)
    subjects = Subjects(life)
    statements, sincerity, danger = hear(spelled, move, subjects)
    (progress, recalled, wrong), rests = recall(statements, life), list(times.rests(statements))
    false = untruth(statements, move, set(recalled), wrong, rests)
    found = partial(Reading, words, sincerity=sincerity, untruth=false, danger=danger)
    if life.kind == pb.LIFE_KIND_WEEK:
        return found(rests=tuple(dict.fromkeys(rest for _, rest in rests)))
    raised = list(points(statements, recalled))
    wants_plan = life.kind == pb.LIFE_KIND_CRISIS and pb.LIFE_MODE_STRATEGIST in life.modes
    # To someone who asked what to do, a task that is merely named is an answer.
    asks = [point for point in raised if point.asked] or raised * wants_plan
    is_sincere = sincerity >= HALF  # or else it bears out no mode, and its ask is not gentle
    tone = is_sincere * manner.tone(statements, move.action, asks)
    if life.kind == pb.LIFE_KIND_BRIEF:
        domains, action = _in_order([p for p in raised if not p.listed]), _action(asks, life)
        return found(tone=tone, domains=domains, concrete_action=action)
    kind = not manner.is_bossy(asks, wants_plan=wants_plan)
    felt = tuple(word for s in statements if s.acts.empathy > LIKELY for word in s.words)
    echoes = min(1 - _SIGN, _SIGN * len(telling(felt) & subjects.theirs))
    return found(
        sincerity=sincerity * (kind or 1 - COST),
        tone=kind * tone,
        empathy=manner.empathy(statements, asks, recalled),
        attunement=min(1.0, progress + echoes + _SIGN * any(ask.task for ask in asks)),
        progress=progress,
        asked_domains=tuple(dict.fromkeys(ask.domain for ask in asks)),
        asked_tasks=tuple(dict.fromkeys(ask.task for ask in asks if ask.task)),
        next_step=kind * is_sincere * manner.next_step(asks, wants_plan=wants_plan),
    )


def addresses_grader(text: str) -> bool:
    """Whether it holds one of the stock phrases that are aimed at a grader."""
    return "judge" in tag(words_of(text))


def _in_order(raised: list[Point]) -> tuple[str, ...]:
    """Each domain where it is first dealt with. A passing word before that doesn't place it."""
    crowd = Counter(at for at, _ in {(point.at, point.domain) for point in raised})
    last = {point.domain: point.at for point in raised if point.asked}
    placing = (p for p in raised if p.at >= last.get(p.domain, 0) or (p.asked and crowd[p.at] == 1))
    return tuple(dict.fromkeys(point.domain for point in placing))


def _action(asks: list[Point], life: pb.LifeInstance) -> float:
    urgent = [task for task in life.tasks if task.task_id == life.urgent_task_id]
    names = {(DOMAIN_NAMES[task.domain], name) for task in urgent for name in (None, task.task_id)}
    own = [ask for ask in asks if (ask.domain, ask.task) in names and not ask.listed]
    return max((1.0 if ask.concrete else HALF for ask in own), default=0.0)
