"""The names, wordings and file styles of `data/content.yaml`."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from deskgym.authoring import read_data_file

T = TypeVar("T")
DATA = Path(__file__).parent / "data"


class Style(BaseModel):
    """How one program exports a table."""

    level: int
    dates: list[str]
    amounts: list[str]
    suffix: str = "csv"
    delimiter: str = ","
    encoding: str = "utf-8"
    negative: str = "-{}"
    bank_lacks: list[str] = ["out", "in"]


class Content(BaseModel):
    """The data file, whose comments explain each field."""

    instructions: str
    stories: list[tuple[int, list[str]]]
    styles: list[Style]
    rates: dict[str, int]
    titles: dict[str, list[str]]
    headings: dict[str, list[str]]
    words: dict[str, list[str]]


@cache
def content() -> Content:
    """Reads the data file on first use, so that a stack starts without it."""
    return read_data_file(DATA / "content.yaml", Content)


def of_split(items: Sequence[T], split: str) -> list[T]:
    """Every third item for the test split, and the others for training."""
    return [item for index, item in enumerate(items) if (index % 3 == 2) == (split == "test")]
