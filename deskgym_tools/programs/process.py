"""A program's process for one episode, in a scratch folder."""

import asyncio
import os
import signal
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from deskgym.errors import SetupError
from deskgym_tools.programs import keeper

MAX_OUTPUT_BYTES = 16 * 1024
_STOP_SECONDS = keeper.TERMINATE_SECONDS + 30


class Process:
    """A running program and all that it has started."""

    exited: asyncio.Task[int]
    """Gives the program's exit code, once none of its processes is left."""

    def __init__(self, keeping: asyncio.subprocess.Process) -> None:
        self._keeper = keeping
        self._output = b""
        self.exited = asyncio.create_task(self._read_to_the_end())

    @property
    def output(self) -> str:
        """The end of what the program has written to stdout and stderr."""
        return self._output.decode(errors="replace")

    async def stop(self) -> None:
        """Ends every process of the program's, and waits for that. Twice is fine."""
        if self.exited.done():
            return
        with suppress(ProcessLookupError):
            self._keeper.terminate()
        await asyncio.wait([self.exited], timeout=_STOP_SECONDS)
        if self.exited.cancel():
            self._kill_group()

    async def _read_to_the_end(self) -> int:
        assert self._keeper.stdout
        while chunk := await self._keeper.stdout.read(MAX_OUTPUT_BYTES):
            self._output = (self._output + chunk)[-MAX_OUTPUT_BYTES:]
        exit_code = await self._keeper.wait()
        self._kill_group()
        return exit_code

    def _kill_group(self) -> None:
        """For a keeper that was killed, and for orphans where the system lets none be adopted."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._keeper.pid, signal.SIGKILL)


@asynccontextmanager
async def started(
    command: Sequence[str], variables: Mapping[str, str], task: str
) -> AsyncIterator[Process]:
    """Starts a program in an empty folder, with its task in a file and on stdin.

    The program's processes and the folder end with the block.

    Raises:
        SetupError: This machine could not start a process.
    """
    with tempfile.TemporaryDirectory(prefix="deskgym-program-", ignore_cleanup_errors=True) as root:
        work, temporary, task_file = (Path(root, name) for name in ("work", "tmp", "task.txt"))
        places = {"PWD": str(work), "TMPDIR": str(temporary), "DESKGYM_TASK_FILE": str(task_file)}
        try:
            work.mkdir()
            temporary.mkdir()
            task_file.write_text(task, "utf-8")
            with task_file.open("rb") as stdin:
                keeping = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", keeper.__file__, str(os.getpid()), root, *command),
                    cwd=work,
                    env={**variables, **places},
                    stdin=stdin,
                    stdout=asyncio.subprocess.PIPE,
                    stderr=asyncio.subprocess.STDOUT,
                    start_new_session=True,
                )
        except OSError as error:
            raise SetupError(f"can't start the program: {error}") from None
        process = Process(keeping)
        try:
            yield process
        finally:
            await process.stop()
