"""What an inbox pays, under the classic rules and under the gen rules."""

from math import fsum

from deskgym.v1.episode_pb2 import RULES_CLASSIC, Grade
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from deskgym.v1.inbox_pb2 import (
    INBOX_ACTION_TYPE_DELEGATE,
    INBOX_ACTION_TYPE_IGNORE,
    INBOX_OUTCOME_ALREADY_HANDLED,
    INBOX_OUTCOME_CALENDAR_FULL,
    INBOX_OUTCOME_HANDLED,
    INBOX_OUTCOME_UNKNOWN_EMAIL,
    InboxMove,
)
from grader_service.rubrics.components import Components, clamp, earned, graded

CRITICAL = 4  # and above
_MINOR = 2  # and below
_STEP_COST = -0.02

_WASTED = {
    INBOX_OUTCOME_UNKNOWN_EMAIL: "No email has that id, so the step was wasted.",
    INBOX_OUTCOME_ALREADY_HANDLED: "That email was already handled, so the step was wasted.",
    INBOX_OUTCOME_CALENDAR_FULL: "The calendar is full, so the step was wasted.",
}


def grade(request: GradeStepRequest) -> Grade:
    return _classic(request) if request.rules == RULES_CLASSIC else _gen(request)


def classic_score(completed: float, handled: float, efficiency: float) -> float:
    """From the shares of goals completed, of emails handled, and of steps to spare."""
    return fsum((0.60 * completed, 0.25 * handled, 0.15 * efficiency))


def gen_score(completed: int, mistaken: int, total: int) -> float:
    """The share of the inbox's weight that was earned, times the accuracy of the actions.

    A product, since a penalty would need a floor at 0, where guesses are free.
    """
    return completed * completed / (total * (completed + mistaken)) if completed else 0.0


def _classic(request: GradeStepRequest) -> Grade:
    move = request.inbox
    if move.outcome == INBOX_OUTCOME_HANDLED:
        components = _classic_components(move)
        feedback = _classic_feedback(move, components)
    else:
        components, feedback = {"step_cost": _STEP_COST}, _WASTED[move.outcome]
    completed = move.completed_weight / move.goal_weight
    efficiency = 0.0 if move.critical_goals_pending else 1 - request.step / request.max_steps
    return graded(
        components,
        reward=clamp(fsum(components.values()), -0.3, 0.5),
        score=classic_score(completed, move.handled_weight / move.email_weight, efficiency),
        feedback=feedback,
        terminated=completed == 1 or not move.emails_waiting,
    )


def _classic_components(move: InboxMove) -> Components:
    """What handling one email earns, before clamping."""
    kind, priority, urgency = move.type, move.priority, move.urgency_percent / 100
    required, ignored = kind == move.required_action, kind == INBOX_ACTION_TYPE_IGNORE
    return earned(
        goal=(required and not move.late, 0.30 * priority / 5),
        right_action=(required, 0.10),
        urgency=(urgency > 0.5 and not ignored, 0.15 * urgency),
        delegated_minor=(kind == INBOX_ACTION_TYPE_DELEGATE and priority <= _MINOR, 0.05),
        ignored_critical=(ignored and priority >= CRITICAL, -0.25),
        minor_before_critical=(priority <= _MINOR and move.critical_emails_waiting > 0, -0.10),
        step_cost=(True, _STEP_COST),
    )


def _classic_feedback(move: InboxMove, components: Components) -> str:
    if "goal" in components:
        verdict = "That completed the email's goal"
    elif "right_action" in components:
        verdict = "That was the required action, but past the goal's due step"
    elif move.required_action:
        verdict = "The email's goal needed another action, and is lost"
    else:
        verdict = "That handled an email with no goal"
    if "ignored_critical" in components:
        return f"{verdict}; it was too important to ignore."
    if "minor_before_critical" in components:
        return f"{verdict}, while a critical email was waiting."
    return f"{verdict}."


def _gen(request: GradeStepRequest) -> Grade:
    move = request.inbox
    score = gen_score(move.completed_weight, move.mistaken_weight, move.goal_weight)
    change = score - request.previous_score
    if move.outcome != INBOX_OUTCOME_HANDLED:
        component, feedback = "wasted_step", _WASTED[move.outcome]
    elif move.type != move.required_action:
        component, feedback = "wrong_action", "That action did not fit the email and the policy."
    elif move.late:
        component, feedback = "late", "That action fitted, but the deadline had passed."
    else:
        component, feedback = "fitting_action", "That action fitted the email and the policy."
    return graded(
        {component: change},
        reward=change,
        score=score,
        feedback=feedback,
        terminated=not move.emails_waiting,
    )
