"""Writes small live environments, and finds what their episodes leave behind."""

import os
import signal
import textwrap
from pathlib import Path

import psutil

from harness.processes import eventually

CLASS = '''
import asyncio, os, random, sqlite3, subprocess, sys, tempfile, threading, time
from pathlib import Path
from deskgym.authoring import LiveEnvironment, Outage, ProcessDied, ToolCall, ToolError, tool

HERE = Path(__file__).parent
CALLS = []

def note(what):
    """Outside the source's folder, whose files are part of the code."""
    with open(HERE.parent / "notes.log", "a") as notes:
        notes.write(f"{{what}} {{os.getpid()}} {{os.readlink('/proc/self/cwd')}}\\n")

class Ledger(LiveEnvironment[int, dict[str, float]]):
    """Add up to ten."""
    name = "ledger"
    @classmethod
    def generate(cls, seed, split, draws):
        return seed
    def start(self):
        self.rows = []
        note("start")
        return self.open() or "Go."
    def open(self):
        pass
    def on_close(self):
        note("close")
    def grade(self):
        return min(1, self.state.get("total", 0) / 10)
    def solve(self):
        while sum(self.rows) < 10:
            yield ToolCall(tool="add", arguments={{"amount": 5}})
    @tool
    def add(self, amount: int) -> str:
        """Adds a row."""
        note("add")
        self.rows.append(amount)
        CALLS.append(amount)
        if amount < 0:
            raise ToolError("no debts")
        self.state["total"] = sum(self.rows)
        return f"{{self.rows}} {{len(CALLS)}}"
{members}
'''
# A start that is slow enough to be shared by a group.
SLOW_START = """
def open(self):
    until = time.process_time() + 0.03
    while time.process_time() < until:
        pass
    {more}
"""


class Ledgers:
    def __init__(self, folder, *members):
        text = "\n".join(map(textwrap.dedent, members))
        text = text.replace("@tool\n", '@tool(description="Acts.")\n')
        self.file = folder / "source" / "ledger.py"
        self.file.parent.mkdir(exist_ok=True)
        self.file.write_text(CLASS.format(members=textwrap.indent(text, "    ")))
        self._notes = folder / "notes.log"

    def noted(self, what):
        """The process id and the folder of each time that this happened."""
        lines = self._notes.read_text().splitlines() if self._notes.exists() else []
        words = [line.split(" ", 2) for line in lines]
        return [(int(pid), Path(folder)) for event, pid, folder in words if event == what]

    def last_pid(self):
        return self.noted("add")[-1][0]


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def kill(pid):
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: not is_running(pid))
