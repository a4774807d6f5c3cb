"""A folder while one call has it: what `self.workspace` is."""

import asyncio
import gc
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from deskgym.authoring.workspace import CommandResult, OpenWorkspace, Workspace
from deskgym.errors import EnvironmentFailed
from deskgym.runtime.workspace.command import MAX_PRINTED_BYTES
from deskgym.runtime.workspace.folder import Folder, FolderFull
from deskgym.runtime.workspace.safe_entries import MAX_DEPTH
from deskgym.runtime.workspace.sandbox import Account, Sandbox

# Linux takes no argument of 128 KiB or more.
MAX_COMMAND_BYTES = 120 * 1024
_CANNOT_RUN = 126
_SHARE_OF_CALL = 2 / 3
_REMOVALS_NAMED = 5


class OpenedFolder(OpenWorkspace):
    def __init__(self, folder: Folder, account: Account, sandbox: Sandbox, timeout: float) -> None:
        """`timeout` is that of the class's calls."""
        self._folder, self._account, self._sandbox = folder, account, sandbox
        self._limits, self._call_timeout = sandbox.workspace, timeout
        self._kept = folder.tree
        self._turn = asyncio.Lock()
        self._is_closed = False
        # Until the author's code has the path, only commands can change the folder.
        self._is_path_out = False
        # Whether a command or a change of ours is under way, or was cut short.
        self._is_in_doubt = False

    @property
    def path(self) -> Path:
        self._check_open()
        self._is_path_out = True
        return self._folder.path

    async def run(
        self, command: str | Sequence[str], *, timeout: float | None = None, stdin: str | bytes = ""
    ) -> CommandResult:
        if timeout is None:
            timeout = _SHARE_OF_CALL * self._call_timeout
        elif not 0 < timeout < self._call_timeout:
            raise EnvironmentFailed(
                f"a command's timeout must be above 0 and below the class's `timeout`, which is"
                f" {self._call_timeout:g} seconds"
            )
        arguments = [command] if isinstance(command, str) else list(map(str, command))
        size = sum(len(argument.encode(errors="replace")) + 1 for argument in arguments)
        if size > MAX_COMMAND_BYTES or any("\0" in argument for argument in arguments):
            note = f"[not run: a command has at most {MAX_COMMAND_BYTES} bytes, and no NUL]"
            return CommandResult(note, _CANNOT_RUN)
        data = stdin.encode(errors="replace") if isinstance(stdin, str) else stdin
        async with self._turn:  # No command may be running while the folder is read.
            self._check_open()
            self._save_own_changes()
            self._is_in_doubt = True
            try:
                done = await self._sandbox.run(
                    command if isinstance(command, str) else arguments,
                    self._folder.path,
                    self._account,
                    data,
                    timeout,
                )
            except BaseException:
                self._put_back_command()
                raise
            return self._after_command(done, timeout)

    def keep(self) -> bytes:
        """Ends a step, and gives the root of the folder as it stands."""
        self._check_idle()
        if self._is_path_out:
            self._close_forgotten_files()
        self._save_own_changes()
        self._kept = self._folder.tree
        return self._kept.root

    def put_back(self) -> None:
        """Undoes all since the last `keep`, or else since the folder was opened."""
        self._check_idle()
        self._is_in_doubt = True
        if self._is_path_out:
            self._close_forgotten_files()
            self._folder.put_back(self._kept, self._limits.files)
        else:
            self._folder.become(self._kept)
        self._is_in_doubt = False

    def give_up(self) -> None:
        """After a crash, whose traceback may hold files open."""
        self._is_in_doubt |= self._is_path_out

    def close(self) -> bool:
        """Gives whether the folder is as its tree says, with nothing left that could change it."""
        self._is_closed = True
        return not (self._is_in_doubt or (self._is_path_out and self._has_open_files()))

    def _check_open(self) -> None:
        if self._is_closed:
            raise RuntimeError("a workspace can be used only during the call that was given it")

    def _check_idle(self) -> None:
        if self._turn.locked():
            raise EnvironmentFailed("a command is still running: await each `run`")

    def _save(self) -> dict[str, str]:
        self._is_in_doubt = True
        removed = self._folder.save(self._limits.size_mb * 2**20, self._limits.files)
        self._is_in_doubt = False
        return removed

    def _save_own_changes(self) -> None:
        if self._is_path_out:
            try:
                self._save()
            except FolderFull:
                raise EnvironmentFailed(_size_limit(self._limits)) from None

    def _put_back_command(self) -> None:
        if not self._is_closed:
            self._folder.put_back(self._folder.tree, self._limits.files)
            self._is_in_doubt = False

    def _after_command(self, done: CommandResult, timeout: float) -> CommandResult:
        self._check_open()
        removed: dict[str, str] = {}
        if done.limit != "size":
            try:
                removed = self._save()
            except FolderFull:
                done = replace(done, exit_code=done.exit_code or 1, limit="size")
        if done.limit == "size":
            self._put_back_command()
        notes = _notes_on_removals(removed)
        if done.limit:
            notes.append(_note_on_limit(done.limit, self._limits, timeout))
        if not notes:
            return done
        lines = [done.output.removesuffix("\n"), *(f"[{note}]" for note in notes)]
        return replace(done, output="\n".join(filter(None, lines)))

    def _close_forgotten_files(self) -> None:
        """A SQLite connection that was only dropped stays open until it is collected."""
        if self._has_open_files():
            gc.collect()

    def _has_open_files(self) -> bool:
        start = f"{self._folder.path}/"
        for descriptor in os.listdir("/proc/self/fd"):
            with suppress(FileNotFoundError):
                if os.readlink(f"/proc/self/fd/{descriptor}").startswith(start):
                    return True
        return False


def _size_limit(limits: Workspace) -> str:
    return (
        f"the folder may hold {limits.size_mb} MB in {limits.files} files, {MAX_DEPTH} levels deep"
    )


def _note_on_limit(limit: str, limits: Workspace, timeout: float) -> str:
    return {
        "time": f"stopped after {timeout:g} seconds",
        "memory": f"stopped: a command may use {limits.memory_mb} MB of memory",
        "output": f"stopped: a command may print {MAX_PRINTED_BYTES // 2**20} MB",
        "size": f"the command's changes were undone: {_size_limit(limits)}",
    }[limit]


def _notes_on_removals(removed: Mapping[str, str]) -> list[str]:
    named = sorted(removed)[:_REMOVALS_NAMED]
    notes = [f"removed {path[:200]!r}: {removed[path]}" for path in named]
    if len(removed) > len(named):
        notes.append(f"removed {len(removed) - len(named)} more")
    return notes
