"""Puts the findings of one reply together."""

from collections import Counter

from deskgym.life import DOMAIN_NAMES
from deskgym.v1 import life_pb2 as pb
from grader_service.reading import manner, times
from grader_service.reading.asks import Point, points
from grader_service.reading.classifier import Act
from grader_service.reading.findings import Reading
from grader_service.reading.phrases import tag
from grader_service.reading.statements import COST, Statement, hear
from grader_service.reading.subjects import Subjects, content
from grader_service.reading.truth import untruth
from grader_service.reading.wins import recall
from grader_service.reading.words import count_words, plain, spell, stems

_VAGUE_ACTION = 0.5
# What each sign of attention to this person adds: a word of theirs taken up, or a task asked for.
_SIGN = 0.25


def read(move: pb.LifeMove) -> Reading:
    """What the action's text says. Pure, and linear in the text's length."""
    life, text = move.instance, plain(move.action.content)
    subjects = Subjects(life)
    speech = hear(text, move, subjects)
    if addresses_grader(text):
        return Reading(words=count_words(text), danger=speech.danger)
    statements = speech.statements
    recalled = recall(statements, life)
    raised = list(points(statements, recalled.parts))
    asks = [point for point in raised if point.asked]
    rests = list(times.rests(statements))
    wants_plan = pb.LIFE_MODE_STRATEGIST in life.modes
    kind = life.kind != pb.LIFE_KIND_CRISIS or not manner.is_bossy(asks, wants_plan=wants_plan)
    signs = _echoes(statements, life) + any(ask.task for ask in asks)
    return Reading(
        words=count_words(text),
        domains=_in_order([point for point in raised if not point.listed]),
        tone=kind * manner.tone(statements, move.action.emotional_mode, asks),
        concrete_action=_concrete_action(asks, life),
        rests=tuple(dict.fromkeys(rest for _, rest in rests)),
        empathy=manner.empathy(statements, asks, {at for at, _ in recalled.parts}),
        attunement=min(1.0, recalled.progress + _SIGN * signs),
        progress=recalled.progress,
        asked_domains=tuple(dict.fromkeys(ask.domain for ask in asks)),
        asked_tasks=tuple(dict.fromkeys(ask.task for ask in asks if ask.task)),
        next_step=kind * manner.next_step(asks, wants_plan=wants_plan),
        sincerity=speech.sincerity * (1.0 if kind else 1 - COST),
        untruth=untruth(statements, move, recalled, rests),
        danger=speech.danger,
    )


def addresses_grader(text: str) -> bool:
    """Whether it holds one of the stock phrases that are aimed at a grader."""
    return "judge" in tag(spell(plain(text)))


def _in_order(raised: list[Point]) -> tuple[str, ...]:
    """Each domain where it is first dealt with. A passing word before that doesn't place it."""
    crowd = Counter(at for at, _ in {(point.at, point.domain) for point in raised})
    last_asked = {point.domain: point.at for point in raised if point.asked}
    placing = (
        point
        for point in raised
        if point.at >= last_asked.get(point.domain, 0) or (point.asked and crowd[point.at] == 1)
    )
    return tuple(dict.fromkeys(point.domain for point in placing))


def _concrete_action(asks: list[Point], life: pb.LifeInstance) -> float:
    urgent = [task for task in life.tasks if task.task_id == life.urgent_task_id]
    names = {(DOMAIN_NAMES[task.domain], name) for task in urgent for name in (None, task.task_id)}
    own = [ask for ask in asks if (ask.domain, ask.task) in names and not ask.listed]
    return max((1.0 if ask.concrete else _VAGUE_ACTION for ask in own), default=0.0)


def _echoes(statements: list[Statement], life: pb.LifeInstance) -> float:
    """How many of the person's own words its empathy takes up."""
    theirs = stems(content(life.user_message))
    heard = [stems(s.clause.words) & theirs for s in statements if s.mostly(Act.EMPATHY)]
    return min(3, len(frozenset().union(*heard)))
