"""The kinds of value in the inbox's files."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, StringConstraints

from deskgym.families.spelling import any_case
from deskgym.limits import MAX_LABEL

_MAX_PROSE = 5000
_ActionName = Literal["reply", "schedule", "delegate", "ignore"]


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):  # YAML reads `yes` as true, which pydantic would take for 1
        raise ValueError("a yes or no: use a whole number")
    return value


ActionName = Annotated[_ActionName, any_case(_ActionName)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LABEL)]
Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=_MAX_PROSE)
]
Whole = Annotated[int, BeforeValidator(_not_a_flag)]
