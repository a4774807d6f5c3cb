"""Each family's rubric and solver, by the name of its module."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import cast

from deskgym.v1.episode_pb2 import Grade, Instance, Solution
from deskgym.v1.grader_service_pb2 import GradeStepRequest


# A family loads when it is first played, so that a stack starts quickly.
@cache
def rubric_of(family: str) -> Callable[[GradeStepRequest], Grade]:
    module = import_module(f"grader_service.rubrics.{family}")
    return cast(Callable[[GradeStepRequest], Grade], module.grade)


@cache
def solver_of(family: str) -> Callable[[Instance], Solution]:
    module = import_module(f"grader_service.optimum.{family}")
    return cast(Callable[[Instance], Solution], module.solve)
