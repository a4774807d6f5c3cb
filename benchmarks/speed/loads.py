"""Environments that only the benchmark plays: a long one, and one that is slow on demand."""

import random
import time

from pydantic import BaseModel

from deskgym.authoring import Draws, Environment, tool


class Counter(BaseModel):
    count: int = 0
    notes: list[str] = []
    slow_grade: bool = False


def _compute(seconds: float) -> None:
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass


class Counting(Environment[str, Counter]):
    """Count, with a state of 2 kB."""

    name = "bench/count"
    max_steps = 5000

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> str:
        return str(seed)

    def start(self) -> str:
        self.state.notes = [f"note number {number}" for number in range(120)]
        return "Count."

    @tool
    def count(self) -> int:
        """Counts one."""
        self.state.count += 1
        return self.state.count

    @tool
    def compute(self, in_grade: bool = False) -> None:
        """Takes a tenth of a second of a core, or makes the grade take it."""
        self.state.slow_grade = in_grade
        _compute(0.1 * (not in_grade))

    @tool
    def hang(self) -> None:
        """Sleeps for two seconds."""
        time.sleep(2)

    def grade(self) -> float:
        _compute(0.1 * self.state.slow_grade)
        return self.state.count / self.max_steps


class Large(Counting):
    """The same, with an instance of 8 MiB."""

    name = "bench/large"

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> str:
        return str(seed).ljust(8 * 2**20)


class Largest(Counting):
    """The same, with an instance at the limit."""

    name = "bench/largest"

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> str:
        return str(seed).ljust(16 * 2**20 - 2)


class Fullest(Counting):
    """The same, with a state at the limit, all of which changes at each step."""

    name = "bench/fullest"

    def after_step(self) -> None:
        self.state.notes = [random.randbytes(2**20 - 100).hex()]


class Other(Counting):
    """The same again, for a bystander, and with slow tools of its own."""

    name = "bench/other"


for _number in range(18):

    def _sleep(self: Other) -> None:
        time.sleep(10)

    setattr(Other, f"sleep{_number}", tool(description="Sleeps for ten seconds.")(_sleep))
