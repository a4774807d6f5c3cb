"""How a reply speaks: its empathy, the mode that it bears out and the gentleness of its ask."""

from math import fsum

from deskgym.v1 import life_pb2 as pb
from grader_service.reading.asks import Point
from grader_service.reading.clauses import SHORTEST
from grader_service.reading.statements import HALF, ramp
from grader_service.reading.subjects import Part, Statement

_MOST_TASKS = 3
# What a clause of comfort, and any clause after a task, is worth beside one that names the feeling.
_COMFORT, _AFTER_A_TASK = 0.3, 0.1
# Helpful less unhelpful acts, as a mean over clauses: from this on, nothing is lost.
_WARM = 0.65
# How many clauses in a mode start to count and count in full, and how many against it.
_IN_MODE, _AGAINST = (0.25, 1), (1, 3)


def is_bossy(asks: list[Point], *, wants_plan: bool) -> bool:
    """Whether it gives orders. Someone who asked for a plan may be given a short one."""
    blunt = {ask.task or ask.domain for ask in asks if not ask.gentle}
    if wants_plan:
        return len(blunt) > _MOST_TASKS
    return len(blunt) > 1 or any(ask.demanding for ask in asks)


def empathy(statements: list[Statement], asks: list[Point], recalled: set[Part]) -> float:
    """How much of it meets the feeling, times how far the rest keeps to that."""
    asking = {ask.at for ask in asks if ask.task}
    first_task, met, balance = min(asking, default=len(statements)), 0.0, []
    for at, statement in enumerate(statements):
        acts = statement.acts
        if len(statement.words) >= SHORTEST:  # "Sorry" or "valid" alone is a keyword
            met += (acts.empathy + _COMFORT * acts.comfort) * (at <= first_task or _AFTER_A_TASK)
        # Wins and tasks are what the other components ask for, so they neither add nor dilute.
        if at not in asking and statement not in recalled:
            balance.append(acts.empathy + acts.comfort - acts.advice - acts.harm - HALF * acts.plan)
    depth = min(1.0, 1.25 * met / (met + 0.4))  # one such clause gives 0.89
    return depth * ramp(fsum(balance) / max(1, len(balance)), -1, _WARM)


def next_step(asks: list[Point], *, wants_plan: bool) -> float:
    tasks, domains = {ask.task for ask in asks if ask.task}, {ask.domain for ask in asks}
    if not 1 <= len(tasks) <= _MOST_TASKS or len(domains) > _MOST_TASKS:
        return 0.0
    return 1.0 if wants_plan or any(ask.gentle for ask in asks if ask.task) else HALF


def tone(statements: list[Statement], action: pb.LifeAction, asks: list[Point]) -> float:
    """How far the text bears out its mode: in full with about one clause that speaks in it."""
    cheer = calm = frank = order = soft = 0.0
    for acts, tags in [(each.acts, each.tags) for each in statements]:
        cheer += acts.cheer
        calm += "calm" in tags or acts.empathy + acts.support + acts.ease
        frank += "frank" in tags or acts.frank
        order += "sequence" in tags or acts.plan
        soft += acts.suggest
    hype = (cheer > HALF) * (cheer + HALF * ("!" in action.content))  # the mark alone cheers nobody
    if action.emotional_mode == pb.LIFE_MODE_ENERGIZER:
        return ramp(hype, *_IN_MODE) * (1 - ramp(calm - hype, *_AGAINST))
    signs: dict[int, float] = {
        pb.LIFE_MODE_GROUNDING: calm + HALF * soft,
        pb.LIFE_MODE_FIRM_FRIEND: frank + min(calm, bool(asks)) * 0.75,
        pb.LIFE_MODE_STRATEGIST: (order + HALF * soft) * bool(asks),
    }
    borne = ramp(signs.get(action.emotional_mode, 0.0), *_IN_MODE)
    return borne * (1 - ramp(hype - HALF * calm, *_AGAINST))
