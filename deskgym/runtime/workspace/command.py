"""One run of bubblewrap, from its start until none of its processes is left."""

import asyncio
import json
import os
import select
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress

from deskgym.authoring.environment import Outage
from deskgym.authoring.workspace import CommandResult, Limit
from deskgym.runtime.workspace.linux import file_in_memory, handle_of, kill_by_handle
from deskgym.runtime.workspace.watcher import Watcher

MAX_PRINTED_BYTES = 16 * 2**20
_READ_BYTES = 2**16
_KILLED = 128 + signal.SIGKILL


class _Output:
    """Keeps the start and the end of what a command prints."""

    def __init__(self, most: int) -> None:
        self.size, self._half = 0, most // 2
        self._kept = bytearray()

    def add(self, data: bytes) -> None:
        self.size += len(data)
        self._kept += data
        del self._kept[self._half : max(self._half, len(self._kept) - self._half)]

    def text(self) -> str:
        kept = bytes(self._kept)
        if left_out := self.size - len(kept):
            gap = f"\n[{left_out} bytes are left out]\n".encode()
            kept = kept[: self._half] + gap + kept[self._half :]
        return kept.decode(errors="replace")


class Command:
    """Use it in a `with` block, after which nothing that it started is running."""

    def __init__(
        self,
        program: str,
        arguments: Sequence[str],
        files: Mapping[str, str],
        seccomp: bytes,
        stdin: bytes,
        most_output: int,
    ) -> None:
        """`files` has the text of small files that the sandbox is to have, by their paths."""
        self._output = _Output(most_output)
        self._status = b""
        self._first_process: int | None = None
        self._first_process_handle: int | None = None
        with ExitStack() as ours, ExitStack() as theirs:
            self._output_pipe, printed = _pipe(ours, theirs)
            self._status_pipe, status = _pipe(ours, theirs)
            rules = _file_with(seccomp, theirs)
            options = ["--json-status-fd", str(status), "--seccomp", str(rules), "--dir", "/etc"]
            passed = [status, rules]
            for path, text in files.items():
                passed.append(_file_with(text.encode(), theirs))
                options += "--perms", "0644", "--file", str(passed[-1]), path
            self._process = subprocess.Popen(
                [program, *options, *arguments],
                env={},
                stdin=_file_with(stdin, theirs),
                stdout=printed,
                stderr=printed,
                pass_fds=passed,
            )
            with suppress(OSError):  # A program may open /dev/stdout anew, as another user.
                os.fchmod(printed, 0o622)
            self._cleanup = ours.pop_all()

    def __enter__(self) -> "Command":
        return self

    def __exit__(self, *_: object) -> None:
        self._kill()
        self._process.wait()
        if self._first_process_handle is not None:
            _wait_until_readable(self._first_process_handle)
        self._cleanup.close()

    async def result(self, watcher: Watcher) -> CommandResult:
        """Raises `Outage` if the sandbox could not be set up."""
        loop = asyncio.get_running_loop()
        ended = loop.create_future()

        def on_readable(pipe: int) -> None:
            is_open = self._read_output() if pipe == self._output_pipe else self._read_status()
            if not is_open:
                loop.remove_reader(pipe)
            is_over = pipe == self._status_pipe and not is_open
            if (is_over or self._has_flooded()) and not ended.done():
                ended.set_result(None)

        pipes = self._output_pipe, self._status_pipe
        limit: Limit | None = None
        try:
            for pipe in pipes:
                loop.add_reader(pipe, on_readable, pipe)
            while limit is None:
                await asyncio.wait([ended], timeout=watcher.pause)
                if ended.done():
                    break
                limit = watcher.limit_passed(self._first_process)
        finally:
            for pipe in pipes:
                loop.remove_reader(pipe)
        self._kill()
        await self._all_ended()
        while _is_readable(self._output_pipe) and self._read_output():
            pass
        return self._result(limit or ("output" if self._has_flooded() else None))

    def _result(self, limit: Limit | None) -> CommandResult:
        output = self._output.text()
        if limit:
            return CommandResult(output, _KILLED, limit)
        exit_code = self._reported("exit-code")
        if exit_code is None:  # Bubblewrap gives one only for a command that it has started.
            raise Outage(f"the sandbox failed: {output.strip()[:500] or 'it was killed'}")
        return CommandResult(output, exit_code)

    def _has_flooded(self) -> bool:
        return self._output.size > MAX_PRINTED_BYTES

    def _read_output(self) -> bool:
        """Gives whether there may be more."""
        data = os.read(self._output_pipe, _READ_BYTES)
        self._output.add(data)
        return bool(data)

    def _read_status(self) -> bool:
        """Gives whether there may be more."""
        data = os.read(self._status_pipe, _READ_BYTES)
        self._status += data
        if self._first_process is None and (process := self._reported("child-pid")):
            self._first_process = process
            self._take_handle(process)
        return bool(data) and self._reported("exit-code") is None

    def _take_handle(self, process: int) -> None:
        """The process may have ended before we were told of it, and its id be another's by now."""
        with suppress(ProcessLookupError, FileNotFoundError, PermissionError):
            handle = handle_of(process)
            self._cleanup.callback(os.close, handle)
            if os.stat(f"/proc/{process}/ns/pid").st_ino == self._reported("pid-namespace"):
                self._first_process_handle = handle

    def _reported(self, name: str) -> int | None:
        reports = map(json.loads, self._status.split(b"\n")[:-1])
        return next((report[name] for report in reports if name in report), None)

    def _kill(self) -> None:
        """The kernel kills all of a namespace's processes with its first."""
        while self._first_process is None and self._read_status():
            pass  # Bubblewrap names that process as soon as it has made it.
        if self._first_process_handle is not None:
            with suppress(ProcessLookupError):
                kill_by_handle(self._first_process_handle)
        self._process.kill()

    async def _all_ended(self) -> None:
        """A namespace's first process ends only after all the others have."""
        if (handle := self._first_process_handle) is None:
            return
        loop, ended = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(handle, ended.set)
        try:
            await ended.wait()
        finally:
            loop.remove_reader(handle)


def _pipe(ours: ExitStack, theirs: ExitStack) -> tuple[int, int]:
    reading, writing = os.pipe()
    ours.callback(os.close, reading)
    theirs.callback(os.close, writing)
    return reading, writing


def _file_with(data: bytes, cleanup: ExitStack) -> int:
    file = file_in_memory()
    cleanup.callback(os.close, file)
    os.pwrite(file, data, 0)
    return file


def _is_readable(descriptor: int, milliseconds: int | None = 0) -> bool:
    poll = select.poll()
    poll.register(descriptor, select.POLLIN)
    return bool(poll.poll(milliseconds))


def _wait_until_readable(descriptor: int) -> None:
    _is_readable(descriptor, None)
