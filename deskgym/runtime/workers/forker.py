"""A pool's side of its template process."""

import asyncio
import json
import mmap
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from msgspec import msgpack

from deskgym.errors import SetupError
from deskgym.runtime.scratch import Scratch
from deskgym.runtime.workers.channel import (
    FORK_REQUEST,
    READ_BYTES,
    SLOT_BYTES,
    Field,
    Frames,
    Greeting,
    Role,
    Slot,
    slots_in,
)

_TRIES = 3
_SECONDS_TO_CLEAN_UP = 5
_SPARE_SLOTS = 32


class EndedWhileLoading(SetupError):
    """The template ended without a word, as it does when something outside kills it."""


class Forker:
    """Starts `python -m MODULE`, which calls `serve_pool`, and asks it for workers."""

    loaded: bytes
    """What the module said of the code that it loaded."""

    def __init__(
        self,
        module: str,
        argument: str,
        most_workers: int,
        memory_mb: int,
        most_live: int,
        variables: Mapping[str, str],
    ) -> None:
        self.most_workers = most_workers
        self.scratch = Scratch()
        self.control, theirs = socket.socketpair()
        with theirs, tempfile.TemporaryFile() as file:
            # Twice as many, for processes that are still ending, and for starters.
            file.truncate(2 * (most_workers + most_live + _SPARE_SLOTS) * SLOT_BYTES)
            # Slots go round, so a dead worker's slot lies unused for long.
            self.free_slots = deque(enumerate(slots_in(mmap.mmap(file.fileno(), 0))))
            passed = [theirs.fileno(), file.fileno()]
            settings = json.dumps([*passed, memory_mb, str(self.scratch.path), argument])
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-m", module, settings],
                env=_variables() | dict(variables),
                stdin=subprocess.DEVNULL,
                stdout=2,  # What an author prints goes to the log. Our stdout may be a pipe.
                pass_fds=passed,
                process_group=0,  # Ctrl-C is for the service, which lets its calls finish.
            )
        self.control.setblocking(False)

    @classmethod
    async def started(
        cls,
        module: str,
        argument: str,
        most_workers: int,
        memory_mb: int,
        most_live: int = 0,
        variables: Mapping[str, str] | None = None,
    ) -> Self:
        """A template that has loaded the code. Raises `SetupError` if it can't be loaded.

        Args:
            variables: Settings that may hold secrets, and so are not put in its command line.
        """
        for _ in range(_TRIES):
            forker = cls(module, argument, most_workers, memory_mb, most_live, variables or {})
            try:
                greeting = await forker._greeting()
            except BaseException:
                await forker.close(at_once=True)
                raise
            if greeting and not greeting.mistake:
                forker.loaded = greeting.loaded
                return forker
            await forker.close()
            if greeting:
                raise SetupError(greeting.mistake)
        raise EndedWhileLoading("the process that loads the environments ended while it did")

    async def _greeting(self) -> Greeting | None:
        frames = Frames(msgpack.Decoder(Greeting))
        while data := await asyncio.get_running_loop().sock_recv(self.control, READ_BYTES):
            for greeting, _ in frames.add(data):
                return greeting  # type: ignore[no-any-return]
        return None

    def take_slot(self) -> tuple[int, Slot]:
        """A clean slot for a new process, and its number. `kill` gives it back."""
        number, slot = self.free_slots.popleft()
        _clear(slot)
        return number, slot

    def kill(self, slot_number: int, slot: Slot) -> None:
        """Ends the slot's process and its group at once, and frees the slot."""
        pid = int(slot[Field.PID])
        if pid:
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
        _clear(slot)  # The template sees that the process is gone.
        self.free_slots.append((slot_number, slot))

    def fork(self, slot_number: int, role: Role, descriptors: list[int]) -> None:
        """If this fails, the worker's link closes, as if the worker had died."""
        with suppress(OSError):
            socket.send_fds(self.control, [FORK_REQUEST.pack(slot_number, role)], descriptors)

    async def close(self, at_once: bool = False) -> None:
        """Ends the template, and every process that descends from it."""
        self.control.close()  # The template sees that, kills its descendants and exits.
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if at_once else _SECONDS_TO_CLEAN_UP):
                    while self._process.poll() is None:
                        await asyncio.sleep(0.005)
        finally:
            with suppress(OSError):  # A template that was killed has left its children behind.
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self.scratch.remove()


def _clear(slot: Slot) -> None:
    slot.cast("B")[:] = bytes(SLOT_BYTES)


def _variables() -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.upper().lstrip("_").startswith("DESKGYM_")  # Ours hold tokens and secrets.
    }
    # Workers fill the cores by themselves. A fixed hash seed gives sets one order everywhere.
    return {"OMP_NUM_THREADS": "1"} | kept | {"PYTHONHASHSEED": "0"}
