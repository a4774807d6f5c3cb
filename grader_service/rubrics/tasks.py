"""What a task list pays. Under both rule sets, the reward is the change in the score."""

import math

from deskgym.v1.episode_pb2 import RULES_GEN, Grade
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from deskgym.v1.tasks_pb2 import (
    TASKS_GOAL_CLEAR_HIGH,
    TASKS_GOAL_LIST_TWO,
    TASKS_OUTCOME_ADDED,
    TASKS_OUTCOME_ADDED_INEXACTLY,
    TASKS_OUTCOME_ADDED_JUNK,
    TASKS_OUTCOME_COMPLETED,
    TASKS_OUTCOME_COMPLETED_WRONGLY,
    TASKS_OUTCOME_FAILED,
    TASKS_OUTCOME_LISTED,
    TasksCounts,
    TasksGoal,
    TasksMove,
    TasksTally,
)
from grader_service.rubrics.components import Components, graded

_FAILED = "The action failed, so the list is as it was."

# The `gen/*` points. A request is worth one for each addition and completion that it asks for.
_RIGHT, _INEXACT, _WRONG = 1.0, 0.25, -1.0
_GEN_ROWS = {
    TASKS_OUTCOME_ADDED: ("added", _RIGHT, "That task was added as asked."),
    TASKS_OUTCOME_COMPLETED: ("completed", _RIGHT, "That task was finished."),
    TASKS_OUTCOME_ADDED_INEXACTLY: (
        "added_inexactly",
        _INEXACT,
        "That task was asked for, but with another priority or deadline.",
    ),
    TASKS_OUTCOME_ADDED_JUNK: ("added_junk", _WRONG, "Nobody asked for that task."),
    TASKS_OUTCOME_COMPLETED_WRONGLY: ("completed_wrongly", _WRONG, "That task was not finished."),
    TASKS_OUTCOME_LISTED: ("", 0.0, "Listing the tasks changes nothing."),
    TASKS_OUTCOME_FAILED: ("", 0.0, _FAILED),
}


def grade(request: GradeStepRequest) -> Grade:
    by_rules = _grade_gen if request.rules == RULES_GEN else _grade_classic
    return by_rules(request.tasks, request.previous_score)


def classic_points(goal: TasksGoal.ValueType, counts: TasksCounts, listed: bool) -> Components:
    """The parts of a classic score in hundredths, so that a full score is exactly 1."""
    tasks, high, high_completed = counts.tasks, counts.high, counts.high_completed
    if goal == TASKS_GOAL_LIST_TWO:
        return {
            "tasks": 40 * min(tasks, 2),
            "listed": 20 * (listed and tasks == 2),
        }
    if goal == TASKS_GOAL_CLEAR_HIGH:
        points: Components = {
            "tasks": 20 * min(tasks, 3),
            "high": 10 * min(high, 1),
            "high_completed": 30 * high_completed / max(high, 1),
        }
        is_met = tasks >= 3 and counts.priorities >= 2 and 0 < high == high_completed
        points["goal_unmet"] = 0 if is_met else min(0, 90 - math.fsum(points.values()))
        return points
    return {
        "tasks": 10 * min(tasks, 4),
        "high": 10 * min(high, 2),
        "high_completed": 20 * min(high_completed, 2),
    }


def classic_score(points: Components) -> float:
    return math.fsum(points.values()) / 100


def gen_score(tally: TasksTally) -> float:
    points = (
        _RIGHT * (tally.added + tally.completed)
        + _INEXACT * tally.added_inexactly
        + _WRONG * (tally.added_junk + tally.completed_wrongly)
    )
    return max(0.0, points / tally.asked)


def _grade_classic(move: TasksMove, previous_score: float) -> Grade:
    # A `list` that pays also ends the episode, so none can have paid before this step.
    before = classic_points(move.goal, move.before, listed=False)
    after = classic_points(move.goal, move.after, listed=move.outcome == TASKS_OUTCOME_LISTED)
    components = {
        name: (points - before[name]) / 100
        for name, points in after.items()
        if points != before[name]
    }
    score = classic_score(after)
    if score == 1:
        feedback = "The goal is met."
    elif move.outcome == TASKS_OUTCOME_FAILED:
        feedback = _FAILED
    elif score == previous_score:
        feedback = "That brought the list no nearer to the goal."
    elif score > previous_score:
        feedback = "That brought the list nearer to the goal."
    else:
        feedback = "That took the list further from the goal."
    reward = score - previous_score
    return graded(components, reward=reward, score=score, feedback=feedback, terminated=score == 1)


def _grade_gen(move: TasksMove, previous_score: float) -> Grade:
    tally = move.tally
    name, points, feedback = _GEN_ROWS[move.outcome]
    score = gen_score(tally)
    return graded(
        {name: points / tally.asked} if points else {},
        reward=score - previous_score,
        score=score,
        feedback=feedback,
        terminated=tally.added + tally.added_inexactly + tally.completed == tally.asked,
    )
