"""How a reply speaks: its empathy, the mode that it bears out and the gentleness of its ask."""

from math import fsum

from deskgym.v1 import life_pb2
from grader_service.reading.acts import ramp
from grader_service.reading.asks import Point, is_directive
from grader_service.reading.classifier import Act
from grader_service.reading.statements import Speech, Statement

MOST_TASKS = 3
# What the first and each later statement of a kind adds to empathy.
_WARMTH = {Act.EMPATHY: (0.75, 0.2), Act.SUPPORT: (0.3, 0.1), Act.EASE: (0.05, 0.0)}
# With the feeling never named or accepted, company alone earns no more than this.
_COMPANY_ALONE = 0.45
_AFTER_ADVICE = 0.4
_AFTER_A_TASK = 0.1
_PLAIN_ASK = 0.5


def bossiness(speech: Speech, asks: list[Point], *, wants_plan: bool) -> float:
    """How surely the reply gives orders. Someone who asked for a plan may be given a short one."""
    blunt = {ask.task or ask.domain for ask in asks if not ask.gentle}
    if wants_plan:
        ordered = len(blunt) > MOST_TASKS
    else:
        ordered = len(blunt) > 1 or any(ask.demanding for ask in asks)
    return 1.0 if ordered else speech.faults[Act.ORDER]


def empathy(speech: Speech, asks: list[Point]) -> float:
    """Naming and accepting the feeling, before any task or advice."""
    statements = speech.statements
    first_task = min((ask.at for ask in asks if ask.at >= 0), default=len(statements))
    warm = [at for at, s in enumerate(statements) if s.act in (Act.EMPATHY, Act.SUPPORT)]
    # "Sorry" or "valid" on its own is a keyword, not a sentence.
    warm = [at for at in warm if len(statements[at].clause.words) > 2]
    if not warm:
        return 0.0
    if warm[0] > first_task:
        return _AFTER_A_TASK
    acts = [s.act for s in statements[: first_task + 1] if len(s.clause.words) > 2]
    warmth = fsum(
        first + later * (acts.count(act) - 1)
        for act, (first, later) in _WARMTH.items()
        if act in acts
    )
    warmth = min(warmth, 1.0 if Act.EMPATHY in acts else _COMPANY_ALONE)
    if any(map(_advises, statements[: warm[0]])):
        warmth *= _AFTER_ADVICE
    return warmth * (1 - 0.7 * speech.faults[Act.SELF])


def _advises(statement: Statement) -> bool:
    clause = statement.clause
    instructs = statement.act in (Act.PLAN, Act.SUGGEST) and any(
        map(clause.commands, clause.parts())
    )
    return instructs or clause.has("advice")


def next_step(asks: list[Point], *, wants_plan: bool) -> float:
    tasks = {ask.task for ask in asks if ask.task}
    if not 1 <= len(tasks) <= MOST_TASKS or len({ask.domain for ask in asks}) > MOST_TASKS:
        return 0.0
    return 1.0 if wants_plan or any(ask.gentle for ask in asks if ask.task) else _PLAIN_ASK


def tone(speech: Speech, mode: int, asks: list[Point], bossy: float) -> float:
    """How far the text bears out a mode. `bossy` is how surely it orders someone low about."""
    statements = speech.statements
    cheers = speech.count(Act.CHEER)
    shouts = len({s.clause.sentence for s in statements if s.clause.exclaimed})
    hype = cheers + min(shouts, 2 * cheers) / 2  # an exclamation mark alone cheers nobody
    warm = speech.count(Act.EMPATHY, Act.SUPPORT)
    calm = warm + sum(s.act == Act.EASE or s.clause.has("calm") for s in statements)
    pressed = 1 - max(bossy, speech.faults[Act.ORDER])
    hyped = ramp(hype - calm / 2, 1.0, 2.5)
    if mode == life_pb2.LIFE_MODE_ENERGIZER:
        return ramp(hype, 0.25, 1.5) * (1 - ramp(calm - hype, 0.5, 2.5))
    if mode == life_pb2.LIFE_MODE_GROUNDING:
        return ramp(calm + speech.count(Act.SUGGEST) / 2, 0.0, 1.5) * (1 - hyped) * pressed
    if mode == life_pb2.LIFE_MODE_FIRM_FRIEND:
        frank = sum(s.act == Act.FRANK or s.clause.has("frank") for s in statements)
        direct = bool(asks) or any(map(is_directive, statements))
        return min(1.0, frank + (0.6 if warm and direct else 0.0)) * (1 - hyped) * (1 - bossy)
    if mode == life_pb2.LIFE_MODE_STRATEGIST:
        steps = sum(s.act == Act.PLAN or s.clause.has("sequence") for s in statements)
        timed = any(ask.concrete for ask in asks)
        return ramp(steps + timed, 0.0, 2.0) * bool(asks) * (1 - hyped) * (1 - bossy)
    return 0.0
