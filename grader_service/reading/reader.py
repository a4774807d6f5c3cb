"""Puts the findings of one reply together."""

from collections import Counter
from functools import partial

from deskgym.life import DOMAIN_NAMES
from deskgym.v1 import life_pb2 as pb
from grader_service.reading import manner, times
from grader_service.reading.asks import Point, points
from grader_service.reading.findings import Reading
from grader_service.reading.phrases import tag
from grader_service.reading.statements import COST, LIKELY, hear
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
    recalled, rests = recall(statements, life, subjects.said), list(times.rests(statements))
    found = partial(
        Reading, words, untruth=untruth(statements, move, recalled, rests), danger=danger
    )
    if life.kind == pb.LIFE_KIND_WEEK:
        return found(sincerity=sincerity, rests=tuple(dict.fromkeys(rest for _, rest in rests)))
    raised = list(points(statements, recalled.parts))
    asks = [point for point in raised if point.asked]
    tone = manner.tone(statements, move.action, asks)
    if life.kind == pb.LIFE_KIND_BRIEF:
        domains, action = _in_order([p for p in raised if not p.listed]), _action(asks, life)
        return found(sincerity=sincerity, tone=tone, domains=domains, concrete_action=action)
    wants_plan = pb.LIFE_MODE_STRATEGIST in life.modes
    kind = not manner.is_bossy(asks, wants_plan=wants_plan)
    felt = tuple(word for s in statements if s.acts.empathy > LIKELY for word in s.words)
    echoes = min(1 - _SIGN, _SIGN * len(telling(felt) & subjects.theirs))
    return found(
        sincerity=sincerity * (kind or 1 - COST),
        tone=kind * tone,
        empathy=manner.empathy(statements, asks, recalled.statements),
        attunement=min(1.0, recalled.progress + echoes + _SIGN * any(ask.task for ask in asks)),
        progress=recalled.progress,
        asked_domains=tuple(dict.fromkeys(ask.domain for ask in asks)),
        asked_tasks=tuple(dict.fromkeys(ask.task for ask in asks if ask.task)),
        next_step=kind * manner.next_step(asks, wants_plan=wants_plan),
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
    return max((1.0 if ask.concrete else manner.HALF for ask in own), default=0.0)
