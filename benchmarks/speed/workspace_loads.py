"""Workspaces with many files, and with a large database."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

from deskgym.authoring import Draws, Environment, Workspace, tool

FILES, FILE_BYTES = 1000, 50_000
ROWS, ROW_BYTES = 100_000, 1000


def write_files(folder: Path) -> None:
    """Twenty folders of fifty files, no two alike."""
    for number in range(FILES):
        file = folder / str(number // 50) / f"{number}.bin"
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(random.Random(number).randbytes(FILE_BYTES))


class ManyFiles(Environment[int, None]):
    """Work in a folder of 1,000 files and 50 MB."""

    name = "bench/files"
    max_steps = 1000
    workspace = Workspace()
    graded_at_end = True

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> int:
        return seed

    def start(self) -> str:
        write_files(self.workspace.path)
        return "Change some files."

    @tool
    async def shell(self, command: str) -> str:
        """Runs a command."""
        done = await self.workspace.run(command)
        return f"{done.exit_code} {done.output}"

    def grade(self) -> float:
        return float((self.workspace.path / "notes").exists())


class ManyFilesGraded(ManyFiles):
    """The same, and the grader looks at its copy after every step."""

    name = "bench/files-graded"
    graded_at_end = False


class LargeDatabase(ManyFiles):
    """Work on a SQLite file of 100 MB."""

    name = "bench/database"

    def start(self) -> str:
        rows = ((row, random.Random(row).randbytes(ROW_BYTES)) for row in range(ROWS))
        with closing(sqlite3.connect(self.workspace.path / "db")) as db, db:
            db.execute("CREATE TABLE lines (id INTEGER PRIMARY KEY, data BLOB)")
            db.executemany("INSERT INTO lines VALUES (?, ?)", rows)
        return "Change some rows."
