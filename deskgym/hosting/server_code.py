"""Finds the code behind a server's command line, so that the hash of a source can cover it."""

import shutil
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from deskgym.runtime.identity import files_of_module
from deskgym.runtime.scan import Scan

_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".rb", ".jar")


def scripts_of(command: Sequence[str]) -> list[Path]:
    """The scripts that a command names, with the Python modules beside them that they import."""
    named = [Path(word) for word in command]
    unread = [it for it in named if it.suffix in _SCRIPTS and it.is_absolute() and it.is_file()]
    for module in _modules_run_by(command):
        for folder in filter(None, sys.path):
            unread += files_of_module(Path(folder).absolute(), f"{module}.__main__")
    found: set[Path] = set()
    while unread:
        file = unread.pop()
        if file in found:
            continue
        found.add(file)
        for dots, name in Scan(file).imports if file.suffix == ".py" else ():
            unread += files_of_module(file.parents[min(max(dots, 1), len(file.parents)) - 1], name)
    return sorted(found)


def modules_of(command: Sequence[str]) -> list[str]:
    """The modules that a command runs: with `-m`, or through a script that pip has installed."""
    modules = _modules_run_by(command)
    if program := shutil.which(command[0]):
        with open(program, "rb") as file:
            is_python_script = file.read(2) == b"#!" and b"python" in file.read(300)
        if is_python_script:
            modules += [name for _, name in Scan(Path(program)).imports]
    return modules


def _modules_run_by(command: Sequence[str]) -> list[str]:
    is_python = Path(command[0]).name.startswith("python")
    return [name for flag, name in pairwise(command) if is_python and flag == "-m"][:1]
