"""Finds the processes and folders that a stack's episodes have left behind."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

# A service that did not close an episode itself takes some seconds to learn of its end.
_SECONDS = 60


def of_closed_episodes(temporary: Path) -> list[str]:
    """While the services run. `temporary` is their TMPDIR."""
    return _when_settled(
        lambda: _processes_in(temporary) + _sandboxed(temporary) + _episode_folders(temporary)
    )


def of_stopped_services(temporary: Path) -> list[str]:
    return _when_settled(
        lambda: _processes_of(temporary) + _sandboxed(temporary) + _all_in(temporary)
    )


def _when_settled(find: Callable[[], list[str]]) -> list[str]:
    deadline = time.monotonic() + _SECONDS
    while (found := find()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return found


def _all_in(temporary: Path) -> list[str]:
    return [str(path) for path in temporary.iterdir()]


def _episode_folders(temporary: Path) -> list[str]:
    return [str(folder) for folder in temporary.glob("*/live-*")]


def _processes_in(temporary: Path) -> list[str]:
    """A live episode's process works in a folder there, and so do the programs that it starts."""
    return _processes(lambda process: process.cwd().startswith(str(temporary)))


def _processes_of(temporary: Path) -> list[str]:
    return _processes(lambda process: process.environ().get("TMPDIR") == str(temporary))


def _sandboxed(temporary: Path) -> list[str]:
    """A command has none of our variables, but its folder is among its mounts."""
    name = temporary.parent.name
    return _processes(lambda process: name in Path(f"/proc/{process.pid}/mountinfo").read_text())


def _processes(is_ours: Callable[[psutil.Process], bool]) -> list[str]:
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if is_ours(process):
                found.append(f"the process {process.pid}, {' '.join(process.cmdline())[:200]}")
    return found
