"""What a workspace costs: a sandboxed step's time, and the bytes that steps and forks store."""

import asyncio
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median

from agent_client import Client, Episode, ToolCall
from benchmarks.speed.systems import deskgym
from benchmarks.speed.tables import print_table
from benchmarks.speed.workspace_loads import ROW_BYTES, ROWS, write_files
from deskgym.authoring import Workspace
from deskgym.runtime.workspace.sandbox import Account, Sandbox, sandbox_fault
from deskgym.runtime.workspace.view import private_paths
from harness.measuring import System

_LOADS = "benchmarks/speed/workspace_loads.py"
_WARM_UP, _STEPS, _SAMPLES = 10, 200, 10
_ADD_LINE = "echo a line >> notes"
_CHANGE_ROW = (
    "python -c \"import sqlite3; db = sqlite3.connect('db');"
    " db.execute('UPDATE lines SET data = randomblob({size}) WHERE id = {row}'); db.commit()\""
)


def workspaces() -> None:
    if fault := sandbox_fault():
        sys.exit(f"error: {fault}")
    with deskgym(environments=_LOADS) as system, Client(system.address, timeout=300) as client:
        _time_steps(client)
        _weigh_writes(system, client)


def _time_steps(client: Client) -> None:
    """The ways take turns, so that the machine's drift falls on all alike."""
    with (
        tempfile.TemporaryDirectory() as folder,
        asyncio.Runner() as runner,
        client.reset("bench/files") as at_end,
        client.reset("bench/files-graded") as graded,
    ):
        write_files(Path(folder))
        Path(folder).chmod(0o777)
        sandbox, account = Sandbox(Workspace(), private_paths([], [])), Account()

        def in_our_sandbox() -> None:
            line = f"{_ADD_LINE}-2"  # It may run as another user than the row above does.
            if runner.run(sandbox.run(line, Path(folder), account, b"", 20)).exit_code:
                raise RuntimeError("the command failed")

        ways: dict[str, Callable[[], object]] = {
            "bubblewrap alone": lambda: _run_alone(folder, _ADD_LINE),
            "bubblewrap with Python and the limits, as a step sets it up": in_our_sandbox,
            "a step, graded at the end": lambda: _shell(at_end, _ADD_LINE),
            "a step, graded on the grader's copy": lambda: _shell(graded, _ADD_LINE),
        }
        times: dict[str, list[float]] = {name: [] for name in ways}
        for _ in range(_WARM_UP + _STEPS):
            for name, way in ways.items():
                began = time.perf_counter()
                way()
                times[name].append(1000 * (time.perf_counter() - began))
    medians = {name: median(each[_WARM_UP:]) for name, each in times.items()}
    alone = medians["bubblewrap alone"]
    rows = [(name, f"{ms:.1f}", f"{ms / alone:.2f}") for name, ms in medians.items()]
    title = "One agent adds a line to a file, in a folder of 1,000 files and 50 MB"
    print_table(title, ("way", "median ms", "times bubblewrap alone"), rows)


def _weigh_writes(system: System, client: Client) -> None:
    def growth(work: Callable[[int], object], times: int = _SAMPLES) -> str:
        before = _stored_bytes(system)
        for number in range(times):
            work(number)
        return f"{(_stored_bytes(system) - before) / times / 1000:,.0f}"

    def change_row(number: int) -> None:
        _shell(episodes[0], _CHANGE_ROW.format(size=ROW_BYTES, row=number * ROWS // _SAMPLES))

    # What the timed episodes stored must be gone, or its freeing would hide what is added.
    while _one_number(system, "SELECT count(*) FROM chunks"):
        time.sleep(0.5)
    episodes: list[Episode] = []
    rows = [
        ("the first reset", growth(lambda _: episodes.append(client.reset("bench/database")), 1)),
        ("a step that changes one row", growth(change_row)),
        ("another reset", growth(lambda _: client.reset("bench/database"))),
        ("a fork, after those steps", growth(lambda _: episodes[0].fork())),
    ]
    print_table("A workspace with a SQLite file of 100 MB", ("call", "kB added to the store"), rows)


def _shell(episode: Episode, command: str) -> None:
    step = episode.step(ToolCall(tool="shell", arguments={"command": command}))
    if (result := step.observation.message) != "0 ":
        raise RuntimeError(f"the command failed: {result}")


def _run_alone(folder: str, command: str) -> None:
    """The least that isolates a command. It has no limits, and nothing is stored."""
    arguments = ["bwrap", "--unshare-all", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
    arguments += "--ro-bind", "/usr", "/usr", "--bind", folder, "/workspace"
    for name in "bin", "lib", "lib64":
        arguments += "--symlink", f"usr/{name}", f"/{name}"
    subprocess.run([*arguments, "--chdir", "/workspace", "bash", "-c", command], check=True)


def _stored_bytes(system: System) -> int:
    """The pages that are in use, of every table and index."""
    query = (
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return _one_number(system, query)


def _one_number(system: System, query: str) -> int:
    with closing(sqlite3.connect(f"{system.folder}/deskgym.db")) as db:
        return int(db.execute(query).fetchone()[0])


if __name__ == "__main__":
    workspaces()
