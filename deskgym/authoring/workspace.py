"""A folder that is a part of an episode's state, with a sandbox to run commands in."""

import os
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Literal, Self, overload

from deskgym.errors import quoted
from deskgym.limits import MAX_COMMAND_OUTPUT_KB, MAX_WORKSPACE_FILES, MAX_WORKSPACE_MB

# Where a command finds the folder.
INSIDE = "/workspace"
_TAKEN_INSIDE = ("workspace", "proc", "dev", "usr", "bin", "sbin", "lib", "lib32", "lib64", "etc")

Limit = Literal["time", "memory", "size", "output"]


@dataclass(frozen=True)
class CommandResult:
    """What a command did. One that fails or passes a limit is a result too, and raises nothing."""

    output: str
    """Its standard output and error together. Notes in brackets say what was stopped or removed."""
    exit_code: int
    """0 if it went well. For a command that a signal ended, 128 plus the signal's number."""
    limit: Limit | None = None
    """The limit for which it was stopped or undone, if any."""

    @property
    def timed_out(self) -> bool:
        """Whether it was stopped at its timeout."""
        return self.limit == "time"


class OpenWorkspace(ABC):
    """What `self.workspace` is during a call: the episode's folder, or in `grade` a copy of it."""

    @property
    @abstractmethod
    def path(self) -> Path:
        """The folder, for your own code to read and write. It may be elsewhere in the next call.

        It holds only folders, regular files, and links to its own files, so no file in it leads
        outside or blocks a reader. A name that an agent gives you can still lead out, by `..`.
        """

    @abstractmethod
    async def run(
        self, command: str | Sequence[str], *, timeout: float | None = None, stdin: str | bytes = ""
    ) -> CommandResult:
        """Runs a command in the sandbox, where the folder is /workspace and the working directory.

        The command sees the system's programs and the Python packages, and has no network. Nothing
        that it starts outlives it.

        Args:
            command: A line for bash, or a program and its arguments.
            timeout: Seconds, not counting those spent waiting for a core. It must be below the
                class's `timeout`, and is two thirds of that by default.
            stdin: What the command reads as its input.

        Returns:
            Its output and exit code, and the limit that stopped it, if one did.

        Raises:
            Outage: The sandbox could not be set up. Let this pass, and the step is tried again.
        """


OPEN_WORKSPACE: ContextVar[OpenWorkspace] = ContextVar("open_workspace")


class Workspace:
    """Gives each episode of a class a folder, which is stored with every step as the state is.

    Make it a class attribute: `workspace = Workspace()`. In the class's methods, `self.workspace`
    then has the folder's `path`, and can `run` commands in it. docs/workspaces.md is the guide.

    Args:
        size_mb: The most that the folder's files may take together. A command's /tmp has as much.
        files: The most files, folders and links that it may hold.
        memory_mb: The most memory that a command's processes may take together.
        processes: The most processes and threads that a command may have at once.
        output_kb: How much of a command's output is kept: half from its start, half from its end.
        read_only: More folders for commands to read, by where they are to appear, such as
            `{"/data": Path(__file__).parent / "data"}`.
        needs: The Python modules that commands need, each with the way to install it, such as
            `{"openpyxl": "pip install openpyxl"}`. Where one is missing, the scenario is refused.

    Raises:
        ValueError: A limit is out of range, or a folder of `read_only` is not there.
    """

    def __init__(
        self,
        *,
        size_mb: int = 256,
        files: int = 10_000,
        memory_mb: int = 1024,
        processes: int = 128,
        output_kb: int = 32,
        read_only: Mapping[str, str | os.PathLike[str]] = MappingProxyType({}),
        needs: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        self.size_mb = _within("size_mb", size_mb, 1, MAX_WORKSPACE_MB)
        self.files = _within("files", files, 1, MAX_WORKSPACE_FILES)
        self.memory_mb = _within("memory_mb", memory_mb, 16, 2**20)
        self.processes = _within("processes", processes, 4, 4096)
        self.output_kb = _within("output_kb", output_kb, 1, MAX_COMMAND_OUTPUT_KB)
        if not isinstance(read_only, Mapping):
            raise ValueError('read_only: say where each folder appears, as in {"/data": folder}')
        self.read_only = {_place(place): _folder(folder) for place, folder in read_only.items()}
        self.needs = dict(needs)

    @overload
    def __get__(self, env: None, owner: type) -> Self: ...
    @overload
    def __get__(self, env: object, owner: type) -> OpenWorkspace: ...
    def __get__(self, env: object, owner: type) -> Self | OpenWorkspace:
        if env is None:
            return self
        opened = OPEN_WORKSPACE.get(None)
        if opened is None:
            raise RuntimeError("a workspace is there only during a call: play with `LocalEpisode`")
        return opened


def _within(name: str, value: int, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{name} is {quoted(value)}: use a whole number from {least} to {most}")
    return value


def _place(place: str) -> str:
    place = posixpath.normpath(place)
    if not place.startswith("/") or place == "/tmp" or place.split("/")[1] in ("", *_TAKEN_INSIDE):
        raise ValueError(f"read_only: nothing can appear at {quoted(place)}: use one such as /data")
    return place


def _folder(folder: str | os.PathLike[str]) -> Path:
    path = Path(folder).resolve()
    if not path.is_dir():
        raise ValueError(f"read_only: there is no folder {path}")
    return path
