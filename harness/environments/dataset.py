"""A fixed data set, with one step."""

from deskgym.authoring import Environment, ToolCall, tool

SUMS = {"train": [(1, 2), (20, 22), (7, 8)], "test": [(5, 5), (9, 4)]}


class Sums(Environment[tuple[int, int], str]):
    """Add two numbers."""

    name = "test/dataset"
    max_steps = 1

    @classmethod
    def size(cls, split):
        return len(SUMS[split])

    @classmethod
    def generate(cls, seed, split, draws):
        return SUMS[split][seed]

    def start(self):
        return "What is {} + {}? Answer with the number alone.".format(*self.instance)

    @tool(reply=True)
    def answer(self, text: str) -> None:
        """Gives the answer."""
        self.state = text.strip()
        self.end()

    def grade(self):
        return self.state == str(sum(self.instance))

    def solve(self):
        yield ToolCall(tool="answer", arguments={"text": str(sum(self.instance))})
