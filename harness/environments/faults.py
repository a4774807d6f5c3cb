"""Code that crashes, hangs and dies, in a tool or in `grade`."""

import asyncio
import os
import sys
import time
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from deskgym.authoring import Environment, Outage, ToolCall, tool

Fault = Literal["raise", "exit", "die", "sleep", "spin", "big_number", "memory"]
KEY = "the-hidden-answer"


def commit(fault):
    if fault == "raise":
        raise KeyError(KEY)
    if fault == "exit":
        sys.exit(3)
    if fault == "die":
        os._exit(3)
    if fault == "sleep":
        time.sleep(120)
    if fault == "big_number":
        return 9**9 ** int("9")
    if fault == "memory":
        return bytearray(2**33)
    until = time.monotonic() + 120
    while fault == "spin" and time.monotonic() < until:
        pass
    return None


class Tally(BaseModel):
    count: int = 0
    in_grade: str = ""


class Faults(Environment[int, Tally]):
    """Call `ok` three times."""

    name = "test/faults"
    timeout = 3

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    def start(self):
        return "Call ok three times."

    @tool
    def ok(self) -> int:
        """Counts one."""
        self.state.count += 1
        return self.state.count

    @tool
    def fail(self, how: Fault = "raise") -> None:
        """Counts one, and fails."""
        self.state.count += 1
        commit(how)

    @tool
    async def fail_later(self, how: Fault | Literal["wait"]) -> None:
        """Fails in a process that other calls share."""
        await asyncio.sleep(120 if how == "wait" else 0.05)
        commit(how)

    @tool
    def fail_in_grade(self, how: Fault | Literal["2", "nan", "text"]) -> None:
        """Makes this step's grade fail."""
        self.state.in_grade = how

    @tool
    def outage(self, until_file: str = "") -> str:
        """Is down until the file exists."""
        if not (until_file and Path(until_file).is_file()):
            raise Outage("the warehouse is down")
        return "It is back."

    def grade(self):
        if (how := self.state.in_grade) in ("2", "nan", "text"):
            return how if how == "text" else float(how)
        commit(how)
        return min(1, self.state.count / 3)

    def solve(self):
        for _ in range(3):
            yield ToolCall(tool="ok")
