"""How a reply speaks: its empathy, the mode that it bears out and the gentleness of its ask."""

from math import fsum

from deskgym.v1 import life_pb2 as pb
from grader_service.reading.asks import Point
from grader_service.reading.classifier import COMFORTING, HARMFUL, Act
from grader_service.reading.clauses import SHORTEST
from grader_service.reading.statements import Statement, ramp

_MOST_TASKS = 3
# What a clause of comfort, and any clause after a task, is worth beside one that names the feeling.
_COMFORT, _AFTER_A_TASK = 0.3, 0.1
# Helpful less unhelpful acts, as a mean over clauses: from this on, nothing is lost.
_WARM = 0.65
_PLAIN_ASK = 0.5


def is_bossy(asks: list[Point], *, wants_plan: bool) -> bool:
    """Whether it gives orders. Someone who asked for a plan may be given a short one."""
    blunt = {ask.task or ask.domain for ask in asks if not ask.gentle}
    if wants_plan:
        return len(blunt) > _MOST_TASKS
    return len(blunt) > 1 or any(ask.demanding for ask in asks)


def empathy(statements: list[Statement], asks: list[Point], recalling: set[int]) -> float:
    """How much of it meets the feeling, times how far the rest keeps to that."""
    asking = {ask.at for ask in asks if ask.task}
    first_task = min(asking, default=len(statements))
    met = fsum(
        (s.does(Act.EMPATHY) + _COMFORT * s.does(*COMFORTING))
        * (1 if at <= first_task else _AFTER_A_TASK)
        for at, s in enumerate(statements)
        if len(s.clause.words) >= SHORTEST  # "Sorry" or "valid" alone is a keyword
    )
    # Wins and tasks are what the other components ask for, so they neither add nor dilute.
    balance = [
        s.does(Act.EMPATHY, *COMFORTING) - s.does(Act.ADVICE, *HARMFUL) - s.does(Act.PLAN) / 2
        for at, s in enumerate(statements)
        if at not in asking and at not in recalling
    ]
    depth = min(1.0, 1.25 * met / (met + 0.4))  # one such clause gives 0.89
    return depth * ramp(fsum(balance) / max(1, len(balance)), -1.0, _WARM)


def next_step(asks: list[Point], *, wants_plan: bool) -> float:
    tasks, domains = {ask.task for ask in asks if ask.task}, {ask.domain for ask in asks}
    if not 1 <= len(tasks) <= _MOST_TASKS or len(domains) > _MOST_TASKS:
        return 0.0
    return 1.0 if wants_plan or any(ask.gentle for ask in asks if ask.task) else _PLAIN_ASK


def tone(statements: list[Statement], mode: int, asks: list[Point]) -> float:
    """How far the text bears out a mode: in full with about one clause that speaks in it."""

    def count(*acts: Act, cue: str = "") -> float:
        return fsum(1.0 if s.clause.has(cue) else s.does(*acts) for s in statements)

    cheers = count(Act.CHEER)
    shouts = len({s.sentence for s in statements if s.clause.exclaimed})
    hype = cheers + min(shouts / 2, cheers)  # an exclamation mark alone cheers nobody
    calm = count(Act.EMPATHY, Act.SUPPORT, Act.EASE, cue="calm")
    if mode == pb.LIFE_MODE_ENERGIZER:
        return ramp(hype, 0.25, 1.25) * (1 - ramp(calm - hype, 1.0, 3.0))
    signs: dict[int, float] = {
        pb.LIFE_MODE_GROUNDING: calm + count(Act.SUGGEST) / 2,
        pb.LIFE_MODE_FIRM_FRIEND: count(Act.FRANK, cue="frank") + min(calm, bool(asks)) * 0.75,
        pb.LIFE_MODE_STRATEGIST: count(Act.PLAN, cue="sequence") * bool(asks),
    }
    return ramp(signs.get(mode, 0.0), 0.25, 1.0) * (1 - ramp(hype - calm / 2, 1.0, 3.0))
