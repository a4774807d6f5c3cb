"""A coding task. The agent's code runs in the sandbox, and its answers are compared outside."""

import json

from pydantic import BaseModel

from deskgym.authoring import Draws, Environment, ToolCall, Workspace, tool

# It is given the hidden inputs, and never the answers.
ASK = "import fees, json; print(json.dumps([fees.fee(cents) for cents in json.loads(input())]))"


class Tariff(BaseModel):
    percent: int
    cap: int
    hidden: list[int]

    def fee(self, cents: int) -> int:
        return min(self.cap, (cents * self.percent + 99) // 100)


class Fees(Environment[Tariff, None]):
    """Fix a function so that it passes hidden tests."""

    name = "code/fees"
    workspace = Workspace(size_mb=16)
    graded_at_end = True

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> Tariff:
        hidden = [draws.between(0, 10**digits) for digits in range(1, 7) for _ in range(10)]
        return Tariff(percent=draws.between(2, 9), cap=draws.between(500, 900), hidden=hidden)

    def start(self) -> str:
        task, folder = self.instance, self.workspace.path
        (folder / "fees.py").write_text("def fee(cents):\n    return cents // 100\n")
        (folder / "check.py").write_text(f"import fees\nassert fees.fee(150) == {task.fee(150)}\n")
        return (
            f"Fix `fee` in fees.py. A fee is {task.percent}% of a payment, rounded up to a whole"
            f" cent, and at most {task.cap} cents. `python check.py` tries one case. Then stop."
        )

    @tool
    async def shell(self, command: str) -> str:
        """Runs a shell command in the project's folder."""
        done = await self.workspace.run(command)
        return f"{done.output}\n[exit code {done.exit_code}]"

    async def grade(self) -> float:
        hidden = self.instance.hidden
        done = await self.workspace.run(["python", "-c", ASK], stdin=json.dumps(hidden))
        answers = json.dumps([self.instance.fee(cents) for cents in hidden])
        return float(done.output.splitlines()[-1:] == [answers])

    def solve(self) -> list[ToolCall]:
        task = self.instance
        code = f"def fee(cents): return min({task.cap}, -(-cents * {task.percent} // 100))"
        return [ToolCall(tool="shell", arguments={"command": f"echo '{code}' > fees.py"})]
