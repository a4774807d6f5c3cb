"""Five steps that do next to nothing, so that only the engine is measured."""

from collections.abc import Iterator

from pydantic import BaseModel

from deskgym.authoring import Draws, Environment, ToolCall, tool


class Sum(BaseModel):
    total: int = 0
    steps: int = 0


class Trivial(Environment[int, Sum]):
    """Reach the target in five additions."""

    name = "bench/trivial"

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> int:
        return 5 * (seed + 1)

    def start(self) -> str:
        return f"Reach {self.instance}."

    @tool
    def add(self, amount: int) -> str:
        """Adds to the total."""
        self.state.total += amount
        self.state.steps += 1
        if self.state.steps == 5:
            self.end()
        return f"The total is {self.state.total}."

    def grade(self) -> float:
        return float(self.state.total == self.instance)

    def solve(self) -> Iterator[ToolCall]:
        while not self.done:
            yield ToolCall(tool="add", arguments={"amount": self.instance // 5})
