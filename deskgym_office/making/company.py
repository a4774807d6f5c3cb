"""A user's own company, in place of one that is drawn."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from deskgym.authoring import read_data_file


def _without(marks: str) -> AfterValidator:
    def check(text: str) -> str:
        if not text or set(text) & {*marks, "\n"}:
            raise ValueError(f"found {text!r}: use one line of text without {' '.join(marks)}")
        return text

    return AfterValidator(check)


def _domain(text: str) -> str:
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)+", text):
        raise ValueError(f"found {text[:80]!r}: use what follows the @, such as acme.example")
    return text.lower()


# These marks divide the cells of a result, and the people in a list of recipients.
Words = Annotated[str, Field(max_length=80), _without("|")]
Name = Annotated[str, Field(max_length=80), _without("|,@()<>")]


class _Part(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        str_strip_whitespace=True,
        coerce_numbers_to_str=True,
        defer_build=True,
    )


class Colleague(_Part):
    """Someone who works at the company."""

    name: Name
    role: Words
    team: Words
    """Teams whose names differ only in case or spacing are one team."""


class Company(_Part):
    """A company's name, people, handbook pages and limits. `read` gives one from a file."""

    name: Words
    domain: Annotated[str, AfterValidator(_domain)]
    boss: Colleague
    people: list[Colleague] = Field(default_factory=list, max_length=1000)
    """The first of each team is its head. More are drawn, if a day needs them."""
    handbook: dict[Words, str] = Field(default_factory=dict)
    """Further pages, by title."""
    limits: dict[str, Annotated[float, Field(ge=0.05, le=1_000_000)]] = Field(default_factory=dict)
    """The amounts that are in force, by what they are for, such as `hotel`."""

    @field_validator("limits")
    @classmethod
    def _limits_differ(cls, limits: dict[str, float]) -> dict[str, float]:
        if name := _repeated(map(folded, limits)):
            raise ValueError(f"{name} is given twice: keep one")
        return limits

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if name := _repeated(person.name.lower() for person in (self.boss, *self.people)):
            raise ValueError(f"people: two people are called {name}: tell them apart by an initial")
        return self

    @classmethod
    def read(cls, path: str | Path) -> Self:
        """Reads a company from a YAML or JSON file, as scenario files are read.

        Raises:
            ValueError: With the line and the field of each fault, and what would be right.
        """
        return read_data_file(path, cls)


def folded(name: str) -> str:
    """The same for all spellings of a name that differ in case, spacing, `_` or `-`."""
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())


def _repeated(names: Iterable[str]) -> str:
    counts = Counter(names)
    return next((name for name, count in counts.items() if count > 1), "")
