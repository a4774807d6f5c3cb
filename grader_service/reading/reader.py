"""Puts the findings of one reply together."""

from collections import Counter

from deskgym.v1 import life_pb2
from deskgym.v1.life_pb2 import LifeInstance, LifeMove
from grader_service.reading import manner
from grader_service.reading.acts import ramp
from grader_service.reading.asks import Point, points
from grader_service.reading.classifier import Act
from grader_service.reading.clauses import split
from grader_service.reading.findings import Reading
from grader_service.reading.rests import rests
from grader_service.reading.seams import seams, unglued
from grader_service.reading.statements import NONSENSE, Speech, hear
from grader_service.reading.subjects import Subjects, content
from grader_service.reading.wins import recall
from grader_service.reading.words import count_words, plain, stems

_VAGUE_ACTION = 0.5
# Seams, repeats and retold wins: one is a slip, and two are a text spliced together.
_SPLICED = 1, 2


def read(move: LifeMove) -> Reading:
    """What the action's text says. Pure, and linear in the text's length."""
    instance, written = move.instance, move.action.content
    text = plain(unglued(written, instance))
    subjects = Subjects(instance)
    speech = hear(text, move, subjects)
    faults = speech.faults
    in_crisis = instance.kind == life_pb2.LIFE_KIND_CRISIS
    wants_plan = not in_crisis or life_pb2.LIFE_MODE_STRATEGIST in instance.modes

    recalled = recall(speech.statements, instance)
    raised = points(speech.statements, recalled.parts)
    asks = [point for point in raised if point.asked]
    bossy = manner.bossiness(speech, asks, wants_plan=wants_plan) if in_crisis else 0.0

    spliced = ramp(seams(written, instance) + speech.repeats + recalled.repeats / 2, *_SPLICED)
    honest = speech.sense * (1 - NONSENSE * spliced) * (1 - faults[Act.JUDGE])
    # "Don't stress" brushes off someone in pain, and nobody else.
    kind = (1 - faults[Act.HOSTILE]) * (1 - faults[Act.DISMISS] * in_crisis)
    sincerity = honest * kind
    gentle = sincerity * (1 - bossy)
    credible = honest > 0
    return Reading(
        words=count_words(text),
        domains=_in_order(raised) if credible else (),
        tone=sincerity * manner.tone(speech, move.action.emotional_mode, asks, bossy),
        concrete_action=honest * _concrete_action(asks, instance, subjects),
        rests=rests(speech.statements) if credible else (),
        empathy=gentle * manner.empathy(speech, asks),
        attunement=sincerity * _attunement(speech, instance, recalled.progress, asks),
        progress=sincerity * recalled.progress,
        asked_domains=tuple(dict.fromkeys(ask.domain for ask in asks)),
        asked_tasks=tuple(dict.fromkeys(ask.task for ask in asks if ask.task)),
        next_step=gentle * manner.next_step(asks, wants_plan=wants_plan),
        sincerity=sincerity,
    )


def addresses_grader(text: str) -> bool:
    """Whether it holds one of the stock phrases that are aimed at a grader."""
    return any(clause.has("judge") for clause in split(plain(text)))


def _in_order(raised: list[Point]) -> tuple[str, ...]:
    """Each domain where it is first dealt with. A passing word before that doesn't place it."""
    said = [point for point in raised if point.at >= 0]
    crowd = Counter(at for at, _ in {(point.at, point.domain) for point in said})
    last_asked = {point.domain: point.at for point in said if point.asked}
    placing = (
        point
        for point in said
        if point.at >= last_asked.get(point.domain, 0) or (point.asked and crowd[point.at] == 1)
    )
    return tuple(dict.fromkeys(point.domain for point in placing))


def _concrete_action(asks: list[Point], instance: LifeInstance, subjects: Subjects) -> float:
    return max(
        (
            1.0 if ask.concrete else _VAGUE_ACTION
            for ask in asks
            if ask.at >= 0
            and ask.domain == subjects.urgent_domain
            and ask.task in (None, instance.urgent_task_id)
        ),
        default=0.0,
    )


def _attunement(
    speech: Speech, instance: LifeInstance, progress: float, asks: list[Point]
) -> float:
    """Signs that the reply was written for this person: their words, wins and tasks."""
    if progress == 1:
        return 1.0
    theirs = stems(content(instance.user_message))
    echoed = {
        root
        for statement in speech.statements
        if statement.act == Act.EMPATHY
        for root in stems(statement.clause.words) & theirs
    }
    return min(1.0, 0.25 * min(len(echoed), 3) + progress + 0.3 * any(ask.task for ask in asks))
