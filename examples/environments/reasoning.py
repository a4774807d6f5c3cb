"""Every safe generator of reasoning-gym as a scenario, such as `reasoning/chain_sum`.

It needs `pip install reasoning-gym==0.1.25`. Read a newer version's scorers before you use it.
"""

import random
from collections.abc import Iterator
from typing import Any, ClassVar

import reasoning_gym

from deskgym.authoring import Draws, Environment, ToolCall, tool

# Their scorers pass the answer to `eval`, or to SymPy, which does.
UNSAFE = {
    *("binary_matrix", "n_queens", "spiral_matrix", "string_insertion", "countdown", "puzzle24"),
    *("intermediate_integration", "polynomial_multiplication", "simple_integration"),
}


def item(generator: str, seed: int) -> tuple[Any, dict[str, Any]]:
    """A data set and its first entry. Entries aren't JSON, so the instance is only their seed."""
    random.seed(seed)
    dataset = reasoning_gym.create_dataset(generator, seed=seed, size=1)
    return dataset, dataset[0]


class Reasoning(Environment[int, str]):
    """Answer one question from reasoning-gym."""

    generator: ClassVar[str]
    max_steps = 1

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> int:
        return draws.between(0, 2**31)

    def start(self) -> str:
        return f"{item(self.generator, self.instance)[1]['question']}\n\nGive the answer alone."

    @tool(reply=True)
    def answer(self, text: str) -> None:
        """Gives the answer."""
        self.state = text
        self.end()

    def grade(self) -> float:
        dataset, entry = item(self.generator, self.instance)
        return float(dataset.score_answer(self.state, entry)) if self.state else 0.0

    def solve(self) -> Iterator[ToolCall]:
        answer = item(self.generator, self.instance)[1]["answer"]
        yield ToolCall(tool="answer", arguments={"text": str(answer)})


for name in sorted(reasoning_gym.factory.DATASETS.keys() - UNSAFE - {"composite"}):
    type(name, (Reasoning,), {"name": f"reasoning/{name}", "generator": name})
