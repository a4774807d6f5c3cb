"""The environment: its tools, its grade and its reference play."""

import json
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from deskgym.authoring import Draws, Environment, Score, ToolCall, ToolError, Workspace, tool
from deskgym_books.content import DATA, content
from deskgym_books.exports import Export, exports_of
from deskgym_books.grading import Answer, score_of
from deskgym_books.month import Month

_SCRIPTS = Path(__file__).parent / "scripts"
_COMMAND_SECONDS = 60


@dataclass
class Close:
    """One month's task. The agent gets all but the `key`."""

    company: str
    note: str
    policy: str
    exports: list[Export]
    key: dict[str, Answer]


class Books(Environment[Close, None]):
    """A month-end close of the purchase ledger."""

    level: ClassVar[int]
    """From 1 to 5: which of the policy's rules, the stories and the file styles are in use."""
    entries: ClassVar[int]
    """The rows of the invoice register, each of which is graded."""
    files: ClassVar[Mapping[str, int]]
    """The tables that are exported, and over how many files each is spread."""

    max_steps = 40
    timeout = 2 * _COMMAND_SECONDS
    graded_at_end = True
    workspace = Workspace(output_kb=16, needs={"openpyxl": "pip install 'deskgym[books]'"})

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> Close:
        """Makes up a month, with its exports and its key."""
        month = Month(cls.level, cls.entries, split, draws)
        note = month.word("notes", month=f"{month.close:%B %Y}", boss=month.word("bosses"))
        template = (DATA / "policy.txt").read_text("utf-8")
        lines = re.findall(rf"^[1-{cls.level}]\|(.*\n)", template, re.MULTILINE)
        policy = "".join(lines).format_map(vars(month) | {"write_off": month.write_off / 100})
        return Close(month.company, note, policy, exports_of(month, cls.files), month.key)

    def start(self) -> str:
        """Writes the month's files, and gives the instructions."""
        folder, close = self.workspace.path, self.instance
        (folder / "note.txt").write_text(close.note + "\n", "utf-8")
        (folder / "policy.md").write_text(close.policy, "utf-8")
        (folder / "exports").mkdir()
        for export in close.exports:
            (folder / "exports" / export.name).write_bytes(export.to_bytes())
        return content().instructions.format(company=close.company, note=close.note)

    @tool
    async def shell(self, command: str) -> str:
        """Runs a shell command in your folder, for up to 60 seconds. Only files last between calls.

        Args:
            command: Such as `cat policy.md`. Output of more than 16 KB loses its middle.
        """
        done = await self.workspace.run(command, timeout=_COMMAND_SECONDS)
        return f"{done.output.rstrip()}\n[exit code {done.exit_code}]".lstrip("\n")

    @tool
    async def hand_in(self) -> str:
        """Hands in close.xlsx and ends the task. It is refused if any row can't be understood."""
        answers = await self._answers()
        unclear = [f"{entry} is {said}" for entry, said in answers.items() if "unclear" in said]
        if unclear:
            raise ToolError("\n".join([f"Unclear entries: {len(unclear)}", *unclear[:5]]))
        self.end()
        return f"Handed in, with {len(answers)} entries."

    async def grade(self) -> Score:
        """Grades close.xlsx by row, whether or not it was handed in."""
        try:
            return score_of(await self._answers(), self.instance.key)
        except ToolError as fault:
            return replace(score_of({}, self.instance.key), feedback=str(fault))

    def solve(self) -> Iterator[ToolCall]:
        """Reads the policy, and runs a script that knows nothing of this month but its files."""
        fields = {name: field for field, names in content().headings.items() for name in names}
        script = (_SCRIPTS / "close_month.py").read_text("utf-8")
        closing = f"python - {shlex.quote(json.dumps(fields))} <<'END'\n{script}END"
        for command in ("cat policy.md; ls exports", closing):
            yield ToolCall(tool="shell", arguments={"command": command})
        yield ToolCall(tool="hand_in")

    async def _answers(self) -> dict[str, str]:
        # The answers may be too long for a command's output. -I ignores the agent's own modules.
        command = "rm -rf .answers && python -I -W ignore - close.xlsx > .answers"
        script = (_SCRIPTS / "read_answers.py").read_bytes()
        done = await self.workspace.run(command, timeout=_COMMAND_SECONDS, stdin=script)
        if done.exit_code in (126, 127):  # No workbook can keep Python from starting.
            raise RuntimeError(done.output)
        if done.exit_code or done.limit:
            raise ToolError(f"close.xlsx can't be read: {done.output.strip()}")
        answers: dict[str, str] = json.loads((self.workspace.path / ".answers").read_bytes())
        return answers
