"""Enumerated values as people and models type them."""

from typing import Any, get_args

from pydantic import BeforeValidator

from deskgym.errors import quoted


def any_case(literal: Any) -> BeforeValidator:
    """Accepts a `Literal`'s values in any letter case, with spaces around them."""
    *others, last = values = get_args(literal)
    by_folded = {value.casefold(): value for value in values}

    def read(value: object) -> object:
        if isinstance(value, str) and (known := by_folded.get(value.strip().casefold())):
            return known
        raise ValueError(f"unknown value {quoted(value)}: use {', '.join(others)} or {last}")

    return BeforeValidator(read)
