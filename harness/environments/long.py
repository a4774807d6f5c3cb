"""Long episodes, with states and results of any size."""

from pydantic import BaseModel

from deskgym.authoring import Environment, ToolCall, tool


class Ledger(BaseModel):
    count: int = 0
    filler: str = ""
    lines: list[str] = []


class Long(Environment[int, Ledger]):
    """Count for as long as it lasts."""

    name = "test/long"
    max_steps = 2500

    @classmethod
    def generate(cls, seed, split, draws):
        return draws.between(20, 40)

    def start(self):
        return f"Tick at least {self.instance} times."

    @tool
    def tick(self) -> str:
        """Counts one, and rolls a die."""
        self.state.count += 1
        return f"{self.state.count}: {self.draws.between(1, 10**6)}"

    @tool
    def write(self, line: str) -> int:
        """Keeps a line."""
        self.state.count += 1
        self.state.lines.append(line)
        return len(self.state.lines)

    @tool
    def fill(self, kib: int) -> None:
        """Makes the state about this large, up to 4 MiB."""
        size = min(max(kib, 0), 4096) * 128
        self.state.filler = "".join(f"{n * 7919 % 10**7:07} " for n in range(size))

    @tool
    def shout(self, kib: int) -> str:
        """Gives a result this large, up to 1 MiB."""
        return "<b>a</b>" * 128 * min(kib, 1024)

    @tool
    def recall(self) -> list[str]:
        """Shows the last three results."""
        return [step.result[:40] for step in self.history[-3:]]

    def grade(self):
        return min(1, self.state.count / self.instance)

    def solve(self):
        while self.state.count < self.instance:
            yield ToolCall(tool="tick")
