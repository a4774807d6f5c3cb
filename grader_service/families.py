"""The typed families' rubrics and solvers. Each loads when it is first needed."""

from collections.abc import Callable
from functools import cache

from deskgym.v1.episode_pb2 import Grade, Instance, Solution
from deskgym.v1.grader_service_pb2 import GradeStepRequest


@cache
def rubric_of(family: str) -> Callable[[GradeStepRequest], Grade]:
    from grader_service.rubrics import inbox, tasks

    if family != "life":  # which brings the reader of free text
        return {"inbox": inbox.grade, "tasks": tasks.grade}[family]
    from grader_service.rubrics import life

    return life.grade


@cache
def solver_of(family: str) -> Callable[[Instance], Solution]:
    from grader_service.optimum import inbox, life, tasks

    return {"inbox": inbox.solve, "tasks": tasks.solve, "life": life.solve}[family]
