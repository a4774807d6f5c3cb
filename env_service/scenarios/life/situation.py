"""The file format of the generator's material: the threads that a life is made of."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from deskgym.families.spelling import any_case
from env_service.scenarios.life.parts import Block, Day, Domain, Phrase, Prose
from env_service.scenarios.source import FileModel, SituationsFile, SplitName


class LifeSituationTask(FileModel):
    """A task that a situation can give rise to."""

    title: Phrase
    """What is to be done, as an order with a distinctive noun: `Finish the investor deck`."""
    topic: Phrase | None = None
    """What the person calls it in a message. By default, the title from its `the` on."""
    aliases: list[Phrase] = Field([], max_length=20)
    """Other words that name it in a reply."""
    days: list[Day] = Field([], max_length=7)
    """The only days on which such a thing happens. Empty means any."""
    blocks: list[Block] = Field([], max_length=5)
    """The only parts of a day in which it happens. Empty means any."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.topic and " the " not in self.title:
            raise ValueError("topic: needed when the title has no `the`, as in `the call with Sam`")
        return self

    @property
    def called(self) -> str:
        return self.topic or self.title[self.title.index(" the ") + 1 :]


class LifeSituationWin(FileModel):
    """A win that a situation can give rise to."""

    text: Phrase
    """What it was, with `{n}` for its number: `{n} features shipped this month`."""
    low: int = Field(ge=2, le=1_000_000)
    """The least that the number can be."""
    high: int = Field(ge=2, le=1_000_000)
    """The most that it can be."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if "{n}" not in self.text:
            raise ValueError("text: put {n} where the number goes")
        if self.high < self.low:
            raise ValueError(f"high: {self.high} is less than low, {self.low}")
        return self


class LifeSituation(FileModel):
    """What is going on in one domain. A generated person has one situation in each of the seven.

    `{name}` in any text becomes the name of someone whom they know.
    """

    domain: Domain
    """The domain."""
    split: Annotated[SplitName, any_case(SplitName)] = "train"
    """The split whose pool it joins."""
    in_trouble: list[Phrase] = Field(min_length=1, max_length=20)
    """Statuses for when the domain is critical."""
    going_well: list[Phrase] = Field(min_length=1, max_length=20)
    """Statuses for when it is not."""
    setback: Prose = Field(max_length=500)
    """A sentence in which the person tells what went wrong. It may open a crisis."""
    tasks: list[LifeSituationTask] = Field(min_length=1, max_length=20)
    """Its tasks. The first is the one that its trouble is about, and has no `days`."""
    wins: list[LifeSituationWin] = Field(min_length=1, max_length=20)
    """Its wins."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.tasks[0].days:
            raise ValueError("tasks[0].days: put first a task that can happen on any day")
        return self


class LifeSituations(SituationsFile):
    """Situations for the life generator."""

    family: Literal["life"]
    """The family."""
    situations: list[LifeSituation] = Field(min_length=1, max_length=1000)
    """The situations."""
