"""An environment that only `ways_in.py` plays, with a small state and with a large one."""

from pydantic import BaseModel

from deskgym.authoring import Draws, Environment, tool


class Line(BaseModel):
    account: str
    cents: int


class Books(BaseModel):
    lines: list[Line] = []
    posted: int = 0


class Ledger(Environment[int, Books]):
    """Post twelve corrections to a ledger of 10 lines."""

    name = "bench/ledger-small"
    lines = 10

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> int:
        return draws.between(1, 10**6)

    def start(self) -> str:
        self.state.lines = [
            Line(account=f"account {number}", cents=self.instance + number)
            for number in range(self.lines)
        ]
        return "Post twelve corrections."

    @tool
    def post(self, line: int, cents: int) -> Line:
        """Adds to a line, and shows it."""
        changed = self.state.lines[line % self.lines]
        changed.cents += cents
        self.state.posted += 1
        if self.state.posted == 12:
            self.end()
        return changed

    def grade(self) -> float:
        return self.state.posted / 12


class LargeLedger(Ledger):
    """The same with 1,200 lines, which is 50 kB."""

    name = "bench/ledger-large"
    lines = 1200
