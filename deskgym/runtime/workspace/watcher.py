"""Looks at a running command, for the limits that the kernel can't hold for all its processes."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from deskgym.authoring.workspace import Limit, Workspace
from deskgym.runtime.workspace.safe_entries import MAX_DEPTH

_LOOK_EVERY = 0.1
# A look at many files or processes takes a while, and may take this share of the time.
_SHARE_OF_TIME = 0.2
# Waiting for a core isn't counted, but no command lasts longer than this many times its timeout.
_LONGEST_STRETCH = 10
# A file that is deleted but open, or in a folder that can't be read, shows only as bytes written.
_WRITTEN_FOR_EACH_BYTE, _LEAST_WRITTEN = 4, 64 * 2**20
_MEMORY_FOLDERS = "tmp", "dev/shm"


@dataclass
class _Usage:
    """What all of a command's processes have taken."""

    cpu_seconds: float = 0.0
    memory: int = 0
    written: int = 0
    could_run: bool = False


class Watcher:
    def __init__(self, workspace: Workspace, folder: Path, timeout: float) -> None:
        self._workspace, self._folder, self._timeout = workspace, folder, timeout
        self._began = self._looked_at = time.monotonic()
        self._cpu_seconds = self._used_seconds = 0.0
        self.pause = _LOOK_EVERY
        """The seconds until the next look is due."""

    def limit_passed(self, first_process: int | None) -> Limit | None:
        """`first_process` is the sandbox's own process 1, by its id outside, once it is known."""
        cpu_before = time.thread_time()
        limit = self._look(f"/proc/{first_process}/root")
        self.pause = max(_LOOK_EVERY, (time.thread_time() - cpu_before) / _SHARE_OF_TIME)
        return limit

    def _look(self, root: str) -> Limit | None:
        workspace, usage, now = self._workspace, _usage_in(f"{root}/proc"), time.monotonic()
        passed, self._looked_at = now - self._looked_at, now
        if now - self._began > _LONGEST_STRETCH * self._timeout + 1:
            return "time"
        if usage is None:
            return None
        computed = max(0.0, usage.cpu_seconds - self._cpu_seconds)
        self._cpu_seconds = usage.cpu_seconds
        self._used_seconds += min(passed, computed) if usage.could_run else passed
        if self._used_seconds > self._timeout:
            return "time"
        if usage.memory > workspace.memory_mb * 2**20:
            return "memory"
        most_written = max(_LEAST_WRITTEN, _WRITTEN_FOR_EACH_BYTE * workspace.size_mb * 2**20)
        if usage.written > most_written or self._is_folder_full() or self._has_many_files(root):
            return "size"
        return None

    def _is_folder_full(self) -> bool:
        size = count = 0
        most_bytes = self._workspace.size_mb * 2**20
        folders = [(str(self._folder), 1)]
        while folders:
            folder, depth = folders.pop()
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    count += 1
                    if entry.is_dir(follow_symlinks=False):
                        folders.append((entry.path, depth + 1))
                    else:
                        with suppress(OSError):
                            size += entry.stat(follow_symlinks=False).st_size
                    if count > self._workspace.files or size > most_bytes or depth > MAX_DEPTH:
                        return True
        return False

    def _has_many_files(self, root: str) -> bool:
        """The kernel limits the bytes of the folders that are in memory, but not their files."""
        with suppress(OSError):
            systems = [os.statvfs(f"{root}/{folder}") for folder in _MEMORY_FOLDERS]
            # Each counts its own top folder.
            return any(it.f_files - it.f_ffree - 1 > self._workspace.files for it in systems)
        return False


def _usage_in(proc: str) -> _Usage | None:
    """None while the sandbox is being set up or taken down."""
    try:
        # Until it is set up its /proc is ours, which has a `self`.
        if os.path.exists(f"{proc}/self"):
            return None
        processes = [name for name in os.listdir(proc) if name.isdigit()]
    except OSError:
        return None
    usage = _Usage()
    for process in processes:
        with suppress(OSError, LookupError):  # It has just ended.
            _add_process(Path(proc, process), usage)
    return usage


def _add_process(process: Path, usage: _Usage) -> None:
    """Times and bytes written include those of the children that it has waited for."""
    ticks = sum(map(int, _status_fields(process)[11:15]))
    usage.cpu_seconds += ticks / os.sysconf("SC_CLK_TCK")
    threads = [(thread, _status_fields(thread)[0]) for thread in (process / "task").iterdir()]
    usage.could_run |= any(state == b"R" for _, state in threads)
    # A process whose first thread has ended shows its memory only through the others.
    alive = next((thread for thread, state in threads if state != b"Z"), process)
    try:  # Pages that processes share after a fork count once.
        memory = _figures_in(alive / "smaps_rollup")
        usage.memory += 1024 * (int(memory[b"Pss_Anon"]) + int(memory[b"Pss_Shmem"]))
    except PermissionError:  # It has made itself private.
        memory = _figures_in(alive / "status")
        usage.memory += 1024 * (int(memory[b"RssAnon"]) + int(memory[b"RssShmem"]))
    usage.written += int(_figures_in(process / "io")[b"write_bytes"])


def _status_fields(process: Path) -> list[bytes]:
    """Those of proc_pid_stat(5) from the third on. The second is a name, and may hold anything."""
    return (process / "stat").read_bytes().rpartition(b")")[2].split()


def _figures_in(file: Path) -> dict[bytes, bytes]:
    lines = (line.partition(b":") for line in file.read_bytes().split(b"\n"))
    return {name: value.removesuffix(b"kB") for name, _, value in lines}
