"""An environment that only the benchmark plays, whose tool and grade both read the history."""

from benchmarks.speed.loads import Counting


class Recalling(Counting):
    """Count on from the last result."""

    name = "bench/recall"

    def count(self) -> int:
        history = self.history
        return int(history[-1].result) + 1 if history else 1

    def grade(self) -> float:
        return len(self.history) / self.max_steps
