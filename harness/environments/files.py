"""A workspace whose every result can be worked out from the calls before it."""

from deskgym.authoring import Environment, ToolCall, ToolError, Workspace, tool

FULL_LINES = 100


class Journal(Environment[int, None]):
    """Keep a journal in a file.

    The journal starts with the line `seed N`. `append` and `write` add a line, and give the whole
    journal. `spoil` changes nothing. The score is the number of added lines over `FULL_LINES`.
    """

    name = "test/journal"
    max_steps = FULL_LINES
    workspace = Workspace(size_mb=8)

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    def start(self):
        (self.workspace.path / "journal").write_text(f"seed {self.instance}\n")
        (self.workspace.path / "filler").write_bytes(bytes(range(251)) * 1000)
        return "Add lines to the journal."

    @tool
    async def append(self, line: str) -> str:
        """Adds a line, in the sandbox."""
        command = "cat >> journal && cat journal"
        return (await self.workspace.run(command, stdin=_one_line(line))).output

    @tool
    def write(self, line: str) -> str:
        """Adds a line, with no command."""
        journal = self.workspace.path / "journal"
        journal.write_text(journal.read_text() + _one_line(line))
        return journal.read_text()

    @tool
    async def spoil(self) -> str:
        """Deletes the files and leaves a process, and then refuses."""
        await self.workspace.run("rm journal filler; sleep 60 &")
        raise ToolError("Undone.")

    def grade(self):
        journal = self.workspace.path / "journal"
        lines = journal.read_text().count("\n") - 1
        journal.unlink()  # No later call may notice.
        return lines / FULL_LINES

    def solve(self):
        for _ in range(FULL_LINES):
            yield ToolCall(tool="write", arguments={"line": "done"})


def _one_line(text):
    return " ".join(text.split())[:100].encode(errors="replace").decode() + "\n"
