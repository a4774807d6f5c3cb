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

    async def greeted(self) -> Self:
        """Waits until the code is loaded. Raises `SetupError` if it can't be."""
        import psutil  # noqa: F401  # `Worker.look` needs it, and this is a time to wait anyway.

        values = Values()
        try:
            while data := await asyncio.get_running_loop().sock_recv(self._control, 2**20):
                for is_loaded, self.greeting in values.read(data):
                    if is_loaded:
                        return self
                    raise SetupError(self.greeting)
            raise SetupError("the process that loads the environments ended while it did")
        except BaseException:
            self.close()
            raise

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
