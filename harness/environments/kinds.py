"""Every kind of argument, and names that collide with those of MCP and TRL."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from deskgym.authoring import Environment, Score, ToolCall, ToolError, tool


class Point(BaseModel):
    x: float
    y: float
    label: str | None = None


class Board(BaseModel):
    total: int = 0
    notes: dict[str, Any] = {}


class Kinds(Environment[int, Board]):
    """Add up to the target, and leave a note."""

    name = "test/kinds"
    max_steps = 8

    @classmethod
    def generate(cls, seed, split, draws):
        return draws.between(10, 10_000)

    def start(self):
        return f"Bring the total to {self.instance}, set any note, and submit."

    @tool
    def add(self, amount: int, times: Annotated[int, Field(ge=1, le=9)] = 1) -> int:
        """Adds to the total, and shows it.

        Args:
            amount: What to add. It may be
                negative.
            times: How often.
        """
        self.state.total += amount * times
        if self.state.total < 0:
            raise ToolError("the total can't go below 0")
        return self.state.total

    @tool(name="setNote")
    def set_note(self, key: str, value: int | str | list[str] | None) -> dict[str, Any]:
        """Sets a note, which may be null, and shows all notes."""
        self.state.notes[key] = value
        return self.state.notes

    @tool
    def draw(
        self,
        points: list[Point],
        scale: float = 1.0,
        closed: bool = False,
        colour: Literal["red", "blue"] = "red",
    ) -> dict[str, Any]:
        """Shows what it was given."""
        return {"points": points, "scale": scale, "closed": closed, "colour": colour}

    @tool(
        schema={
            "properties": {"query": {"type": "string"}, "limit": {"type": "integer", "minimum": 1}},
            "required": ["query"],
        }
    )
    def search(self, query, limit=3):
        """Finds the keys of notes."""
        return [key for key in self.state.notes if query in key][:limit]

    @tool
    def observe(self) -> str:
        """Shows the total."""
        return f"The total is {self.state.total}."

    @tool
    def reset(self) -> None:
        """Sets the total to 0."""
        self.state.total = 0

    @tool
    def submit(self) -> str:
        """Ends the episode."""
        self.end()
        return "Submitted."

    def grade(self):
        parts = {"total": self.state.total == self.instance, "note": bool(self.state.notes)}
        value = 0.75 * parts["total"] + 0.25 * parts["note"]
        return Score(value, parts, f"The total is {self.state.total}.", success=value == 1)

    def solve(self):
        yield ToolCall(tool="add", arguments={"amount": self.instance - self.state.total})
        yield ToolCall(tool="setNote", arguments={"key": "why", "value": None})
        yield ToolCall(tool="submit")
