"""A user's own company, in place of one that is drawn."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from deskgym_office.making.wordings import read_yaml

Words = Annotated[str, StringConstraints(pattern=r"^[^|\n]+$", max_length=80)]
Name = Annotated[str, StringConstraints(pattern=r"^[^|\n,@()<>]+$", max_length=80)]


class _Part(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        str_strip_whitespace=True,
        coerce_numbers_to_str=True,
        defer_build=True,
    )


class Colleague(_Part):
    name: Name
    role: Words
    team: Words


class Company(_Part):
    name: Words
    domain: Annotated[str, StringConstraints(pattern=r"^[\w-]+(\.[\w-]+)+$", to_lower=True)]
    boss: Colleague
    people: list[Colleague] = Field(default_factory=list, max_length=1000)
    """The first of each team is its head. More are drawn, if a day needs them."""
    handbook: dict[Words, str] = Field(default_factory=dict)
    """Further pages, by title."""
    limits: dict[str, Annotated[float, Field(ge=0.05, le=1_000_000)]] = Field(default_factory=dict)
    """The amounts that are in force, by what they are for, such as `hotel`."""

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        names = [person.name.lower() for person in (self.boss, *self.people)]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two people are called {twice[0]}: tell them apart by an initial")
        return self

    @classmethod
    def read(cls, path: str | Path) -> Self:
        """From a YAML file."""
        try:
            return cls.model_validate(read_yaml(Path(path)))
        except ValidationError as error:
            faults = (": ".join(map(str, (*f["loc"], f["msg"]))) for f in error.errors())
            raise ValueError(f"{path}: {'; '.join(faults)}") from None
