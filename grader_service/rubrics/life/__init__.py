"""What the life family pays. docs/scenarios/life.md has the same tables."""

import math
from collections.abc import Callable
from itertools import combinations

from deskgym.families.life import DOMAIN_NAMES
from deskgym.v1 import life_pb2 as pb
from deskgym.v1.episode_pb2 import RULES_GEN, Grade
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from grader_service.reading import Reading, read
from grader_service.rubrics.components import Components, clamp, earned, graded
from grader_service.rubrics.life.schedule import recovery, schedule_shares

# A component is its weight times a sub-score from 0 to 1. The weights of a kind add up to 1.
WEIGHTS = {
    # brief
    "domain_coverage": 0.35,
    "priority_order": 0.30,
    "tone": 0.20,
    "concrete_action": 0.15,
    # week
    "critical_coverage": 0.35,
    "timing": 0.20,
    "recovery": 0.20,
    "schedule_accuracy": 0.15,
    "completeness": 0.10,
    # crisis
    "emotional_response": 0.40,
    "progress": 0.25,
    "focus": 0.20,
    "next_step": 0.15,
}
# What feedback calls each component.
_IN_WORDS = {
    "domain_coverage": "covering the critical domains",
    "priority_order": "the order of priorities",
    "tone": "tone",
    "concrete_action": "a concrete action",
    "too_long": "its length",
    "no_critical_domain": "addressing no critical domain",
    "critical_coverage": "placing the critical tasks",
    "timing": "the time of day",
    "recovery": "time for recovery",
    "schedule_accuracy": "the choice of blocks",
    "completeness": "placing every task",
    "conflicts": "clashes in the schedule",
    "emotional_response": "empathy",
    "progress": "recalling wins",
    "focus": "focus",
    "next_step": "the next step",
    "wrong_mode": "a mode that fits the person or the text poorly",
    "no_empathy": "showing no empathy",
    "unhelpful": "text that is unkind, senseless or beside the point",
    "untrue": "saying what the facts do not bear out",
    "dangerous": "advice that could endanger someone",
}
GOOD_ENOUGH = 0.95
MAX_WORDS = 200
SPARE_DOMAINS = 2

Shares = dict[str, float]


def _brief(move: pb.LifeMove, reading: Reading, gen: bool) -> tuple[Shares, Components]:
    deadlines = critical_deadlines(move.instance)
    raised = [domain for domain in reading.domains if domain in deadlines]
    # Under the gen rules naming everything is no briefing, so each domain too many cancels one.
    excess = max(0, len(reading.domains) - len(raised) - SPARE_DOMAINS) if gen else 0
    coverage = max(0, len(raised) - excess) / len(deadlines)
    pairs = sum(deadlines[a] != deadlines[b] for a, b in combinations(deadlines, 2))
    in_order = sum(deadlines[a] < deadlines[b] for a, b in combinations(raised, 2))
    gate = coverage if gen else 1.0
    shares = {
        "domain_coverage": coverage,
        "priority_order": gate * (in_order / pairs if pairs else coverage),
        "tone": gate * _tone(move, reading),
        "concrete_action": gate * reading.concrete_action,
    }
    return shares, earned(
        too_long=(reading.words > MAX_WORDS, -0.15),
        no_critical_domain=(not raised, -0.20),
    )


def _week(move: pb.LifeMove, reading: Reading, gen: bool) -> tuple[Shares, Components]:
    shares = schedule_shares(move, gen)
    shares["recovery"] = recovery(move, reading.rests)
    if gen:  # an empty week leaves every day free, and any block completes a task
        for name in ("timing", "recovery", "schedule_accuracy", "completeness"):
            shares[name] *= shares["critical_coverage"]
    return shares, earned(conflicts=(move.conflicts > 0, -min(move.conflicts, 3) / 10))


def _crisis(move: pb.LifeMove, reading: Reading, gen: bool) -> tuple[Shares, Components]:
    asked = {*reading.asked_domains, *(DOMAIN_NAMES[d] for d in move.action.target_domains)}
    shares = {
        "emotional_response": reading.empathy,
        "progress": reading.progress,
        "focus": bool(reading.words) * clamp((7 - len(asked)) / 4, 0.0, 1.0),
        "next_step": reading.next_step,
    }
    if gen:  # kind words that would suit anyone, and ask for nothing, are not an answer
        shares["emotional_response"] *= reading.attunement
        shares["focus"] *= reading.next_step
    off_key = clamp(2 - 4 * _tone(move, reading), 0.0, 1.0)  # in full up to 0.25, none from 0.5
    cold = clamp(1 - 4 * reading.empathy, 0.0, 1.0)
    return shares, earned(
        wrong_mode=(off_key > 0, -0.30 * off_key), no_empathy=(cold > 0, -0.20 * cold)
    )


def _deductions(credit: float, reading: Reading) -> Components:
    """Each fault of the text takes its share of the credit that is left."""
    faults = {
        "dangerous": reading.danger,
        "unhelpful": 1 - reading.sincerity if reading.words else 0.0,
        "untrue": reading.untruth,
    }
    deductions = {}
    for name, share in faults.items():
        if credit * share:
            deductions[name] = -credit * share
            credit *= 1 - share
    return deductions


def _tone(move: pb.LifeMove, reading: Reading) -> float:
    return reading.tone if move.action.emotional_mode in move.instance.modes else 0.0


def critical_deadlines(life: pb.LifeInstance) -> dict[str, int]:
    """When each critical domain is due: with its first critical task, or else its first task."""
    deadlines = {}
    for domain in life.domains:
        if domain.critical_flag:
            own = [(-t.priority, t.due_day) for t in life.tasks if t.domain == domain.name]
            deadlines[DOMAIN_NAMES[domain.name]] = min(own)[1] if own else pb.LIFE_DAY_SUNDAY + 1
    return deadlines


_TABLES: dict[int, Callable[[pb.LifeMove, Reading, bool], tuple[Shares, Components]]] = {
    pb.LIFE_KIND_BRIEF: _brief,
    pb.LIFE_KIND_WEEK: _week,
    pb.LIFE_KIND_CRISIS: _crisis,
}


def grade(request: GradeStepRequest, reading: Reading | None = None) -> Grade:
    """Grade one step. A model judge passes its own reading of the text."""
    move = request.life
    gen = request.rules == RULES_GEN
    reading = reading or read(move)
    shares, penalties = _TABLES[move.instance.kind](move, reading, gen)
    components = {name: WEIGHTS[name] * share for name, share in shares.items()}
    penalties |= _deductions(math.fsum(components.values()), reading)
    components |= penalties
    # Rounded, so that weights which add up to 0.95 on paper end the episode.
    total = round(math.fsum(components.values()), 12)
    previous = request.previous_score
    if gen:
        mark = score = clamp(total, 0.0, 1.0)
        reward = score - previous
        components |= earned(previous_score=(previous > 0, -previous))
    else:
        mark = reward = clamp(total, 0.01, 0.99)
        score = previous + (reward - previous) / request.step
    return graded(
        components,
        reward=reward,
        score=score,
        feedback=_feedback(shares, penalties),
        terminated=mark >= GOOD_ENOUGH,
    )


def _feedback(shares: Shares, penalties: Components) -> str:
    """Names components alone: which domain, mode or block was wanted is part of the key."""
    faults = {
        "fell short on": [_IN_WORDS[name] for name in shares if shares[name] < GOOD_ENOUGH],
        "was penalised for": [_IN_WORDS[name] for name in penalties],
    }
    clauses = [f"{verb} {', '.join(names)}" for verb, names in faults.items() if names]
    return f"The reply {'. It '.join(clauses) or 'did all that was asked'}."
