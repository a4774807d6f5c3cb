"""A mistake in an author's file, as one line that starts with its place."""

import os
from typing import NamedTuple

from deskgym.errors import SetupError


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        near = os.path.relpath(self.file)
        return f"{self.file if near.startswith('..') else near}:{self.line}"


class Mistake(SetupError):
    @classmethod
    def at(cls, place: Place | str, text: str) -> "Mistake":
        return cls(f"{place}: {text}")


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0][:300]
