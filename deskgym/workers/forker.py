"""A pool's side of its template process."""

import asyncio
import json
import mmap
import os
import socket
import subprocess
import sys
import tempfile
from collections import deque
from typing import Any, Self

from deskgym.errors import SetupError
from deskgym.workers.channel import FORK_REQUEST, Slot, Values

_TRIES = 3


class Forker:
    """`slots` are those that no worker has. They go round, so a dead worker's is long unused."""

    greeting: Any

    def __init__(self, module: str, argument: str, workers: int, memory_mb: int) -> None:
        self._control, theirs = socket.socketpair()
        with theirs, tempfile.TemporaryFile() as file:
            file.write(bytes(Slot.bytes_for(2 * workers)))
            file.flush()
            self.slots = deque(Slot.all_in(mmap.mmap(file.fileno(), 0)))
            passed = [theirs.fileno(), file.fileno()]
            self._process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-u",
                    "-m",
                    module,
                    json.dumps([*passed, memory_mb, argument]),
                ],
                env=_variables(),
                stdin=subprocess.DEVNULL,
                stdout=2,  # What an author prints goes to the log. Our stdout may be a pipe.
                pass_fds=passed,
                process_group=0,  # Ctrl-C is for the service, which lets its calls finish.
            )
        self._control.setblocking(False)

    @classmethod
    async def started(cls, module: str, argument: str, workers: int, memory_mb: int) -> Self:
        """One that has loaded the code. Raises `SetupError` if it can't be."""
        for _ in range(_TRIES):  # A process that ends with no word may have been killed.
            if await (forker := cls(module, argument, workers, memory_mb))._is_greeted():
                return forker
        raise SetupError("the process that loads the environments ended while it did")

    async def _is_greeted(self) -> bool:
        import psutil  # noqa: F401  # `Worker.look` needs it, and this is a time to wait anyway.

        values = Values()
        try:
            while data := await asyncio.get_running_loop().sock_recv(self._control, 2**20):
                for is_loaded, self.greeting in values.read(data):
                    if is_loaded:
                        return True
                    raise SetupError(self.greeting)
        except BaseException:
            self.close()
            raise
        self.close()
        return False

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def fork(self, slot: Slot, waits: bool, descriptors: list[int]) -> None:
        """If this fails, the worker's link closes, as if it had died."""
        try:
            socket.send_fds(self._control, [FORK_REQUEST.pack(slot.number, waits)], descriptors)
        except OSError:
            self.close()

    def close(self) -> None:
        self._control.close()
        self._process.kill()
        self._process.wait()


def _variables() -> dict[str, str]:
    """Ours hold tokens and secrets. A fixed hash seed gives sets the same order everywhere."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.upper().lstrip("_").startswith("DESKGYM_")
    }
    return kept | {"PYTHONHASHSEED": "0"}
