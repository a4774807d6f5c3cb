"""An environment with 128 tools, awkward schemas and markup everywhere, and a user's office."""

from typing import Any, Literal

from pydantic import BaseModel

from deskgym.authoring import Environment, Score, ToolError, tool
from deskgym_office import Level2

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


class Branch(BaseModel):
    name: str
    branches: list["Branch"] = []


class Disc(BaseModel):
    kind: Literal["disc"]
    radius: float


class Bar(BaseModel):
    kind: Literal["bar"]
    ends: tuple[int, int]


class Bench(Environment[int, list[str]]):
    def start(self):
        return MARKUP

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    @tool
    def build(
        self,
        shape: Disc | Bar,
        extras: dict[str, Any],
        tree: Branch | None = None,
        limit: int | None = 5,
    ) -> str:
        """Builds it."""
        return "Built."

    @tool(
        description=MARKUP,
        schema={
            "properties": {MARKUP: {"enum": [MARKUP, 1], "description": MARKUP}},
            "required": [MARKUP],
        },
    )
    def refuse(self, **arguments):
        raise ToolError(MARKUP)

    def grade(self):
        return Score(0, {MARKUP: 0.5}, MARKUP)


def _spare(number):
    def spare(self) -> int:
        return number

    return tool(name=f"spare_{number}", description=f"Gives {number}.")(spare)


Workshop = type(
    "Workshop",
    (Bench,),
    {"name": "acme/workshop", "__doc__": MARKUP, "__module__": __name__}
    | {f"spare_{number}": _spare(number) for number in range(126)},
)


class FrontDesk(Level2):
    """An office with a tool of its own."""

    name = "acme/front-desk"

    def tools(self):
        return [*super().tools(), "brew"]

    @tool
    def brew(self, cups: int) -> str:
        """Makes tea."""
        return f"{cups} cups are ready."
