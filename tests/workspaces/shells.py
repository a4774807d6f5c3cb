"""Classes with a workspace, and what the tests of workspaces share."""

import secrets
import sqlite3
from contextlib import suppress

import psutil
import pytest

from deskgym.authoring import Environment, Score, ToolCall, ToolError, Workspace, tool
from deskgym.runtime.workspace.sandbox import sandbox_fault

needs_sandbox = pytest.mark.skipif(bool(sandbox_fault()), reason=sandbox_fault())


class Shell(Environment[int, None]):
    """Write 42 into the file `answer`."""

    name = "test/shell"
    workspace = Workspace(size_mb=8, files=200, memory_mb=128, processes=16, output_kb=2)

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    def start(self):
        (self.workspace.path / "seed").write_text(str(self.instance))
        return "Write 42 into the file `answer`."

    @tool
    async def sh(self, command: str, timeout: float = 20, then: str = "") -> str:
        """Runs a command, and then may refuse or crash."""
        done = await self.workspace.run(command, timeout=timeout)
        if then:
            (self.workspace.path / "own").write_text(then)
            raise ToolError("refused") if then == "refuse" else RuntimeError("crashed")
        return f"{done.exit_code} {done.limit}\n{done.output}"

    @tool
    async def read_all(self, command: str = "true") -> dict[str, str]:
        """Runs a command, and then reads every file as careless code would."""
        await self.workspace.run(command)
        folder = self.workspace.path
        files = [path for path in sorted(folder.rglob("*")) if not path.is_dir()]
        return {str(path.relative_to(folder)): path.read_text() for path in files}

    @tool
    def write(self, name: str, text: str, times: int = 1) -> None:
        """Writes a file with no command."""
        (self.workspace.path / name).write_text(text * times)

    @tool
    def sql(self, statement: str) -> str:
        """Forgets to close its connection."""
        db = sqlite3.connect(self.workspace.path / "db", isolation_level=None)
        db.execute("PRAGMA journal_mode = WAL")
        return str(db.execute(statement).fetchall())

    async def grade(self):
        done = await self.workspace.run("ls; echo x >> graded; cat answer 2>/dev/null; rm seed")
        return Score(float(done.output.endswith("42\n")), feedback=done.output)

    def solve(self):
        (self.workspace.path / "answer").write_text("the solver's own")
        yield ToolCall(tool="sh", arguments={"command": "printf 4 >> answer"})
        yield ToolCall(tool="sh", arguments={"command": "rm answer", "then": "refuse"})
        yield ToolCall(tool="sh", arguments={"command": "echo 2 >> answer"})


def sleeper():
    """A command that sleeps for a minute or so, and that no other test runs."""
    return f"sleep 60.{secrets.randbelow(10**9)}"


def process_of(command):
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cmdline() == command.split():
                return process
    return None


def is_running(command):
    return process_of(command) is not None
