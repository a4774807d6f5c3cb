"""A service's side of one live process."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import msgpack

from deskgym.authoring.live import ProcessDied
from deskgym.errors import Overloaded
from deskgym.runtime import jobs
from deskgym.runtime.code import CodeGone, Plugin
from deskgym.runtime.scratch import remove_folder
from deskgym.runtime.workers.channel import (
    FORK_REQUEST,
    READ_BYTES,
    Failure,
    Field,
    Frames,
    Order,
    Report,
    Role,
    frame,
    live_folder,
    timed_out,
)

_REPORTS = msgpack.Decoder(Report[jobs.Outcome | Failure])


class Remote:
    """A process that the plugin's template forks, or else a copy of a starter.

    Args:
        on_end: Is told when the process and its folder are gone.

    Raises:
        Overloaded: The service has no file descriptor left.
    """

    def __init__(
        self, plugin: Plugin, on_end: Callable[["Remote"], None], starter: "Remote | None" = None
    ) -> None:
        self.plugin, self._on_end = plugin, on_end
        self._forker = plugin.code.forker
        self._loop = asyncio.get_running_loop()
        self._frames = Frames(_REPORTS)
        self._report: asyncio.Future[Report[Any] | None] = self._loop.create_future()
        self._is_closing = self._has_ended = False
        try:
            self._link, theirs = socket.socketpair()
        except OSError as error:
            raise Overloaded(f"can't start a process: {error.strerror}", retry_after=1) from None
        self._link.setblocking(False)
        self._number, self._slot = self._forker.take_slot()
        with theirs:
            if starter is None:
                self._forker.fork(self._number, Role.LIVE, [theirs.fileno()])
            else:
                request = FORK_REQUEST.pack(self._number, Role.LIVE)
                with suppress(OSError):  # The link then closes, as if the copy had died.
                    socket.send_fds(starter._link, [request], [theirs.fileno()])
        self._loop.add_reader(self._link, self._read)

    @property
    def is_alive(self) -> bool:
        return not (self._is_closing or self._has_ended or self.plugin.code.is_gone)

    async def become_starter(self) -> None:
        """Raises `ProcessDied`."""
        if self._has_ended:
            raise ProcessDied
        self._report = self._loop.create_future()
        await self._send(frame(Order(1, self.plugin.timeout, jobs.BecomeStarter())))
        await self.until_ready()

    async def until_ready(self) -> None:
        """For a new starter, or a new copy of one. Raises `ProcessDied`."""
        if await self._report is None:
            raise ProcessDied

    async def run(self, job: jobs.LiveJob) -> Any:
        """Gives the job's outcome, however long the machine takes over it.

        Raises:
            ProcessDied: The process is gone, and not for a timeout.
            CodeGone: The template has died, or one of its files has changed.
            DeskgymError: The job failed.
        """
        plugin = self.plugin
        report = None
        if not self._has_ended:
            self._report = self._loop.create_future()
            await self._send(frame(Order(1, plugin.timeout, job)))
            report = await self._report
        if report is None:
            if self._has_timed_out:
                return plugin.checked(job, timed_out(plugin.timeout))
            raise CodeGone if plugin.code.pool.has_ended else ProcessDied
        if report.is_spent:
            self.close()
        if isinstance(report.value, jobs.Died):
            raise ProcessDied(report.value.message)
        return plugin.checked(job, report.value)

    def close(self) -> None:
        """The process sees its link end, runs `on_close` within its timeout, and exits."""
        if not (self._is_closing or self._has_ended):
            self._is_closing = True
            with suppress(OSError):
                self._link.shutdown(socket.SHUT_WR)

    def kill(self) -> None:
        """Ends the process and its group at once. The template kills what is left of theirs."""
        if self._has_ended:
            return
        self._has_ended = True
        self._has_timed_out = bool(self._slot[Field.TIMED_OUT])
        pid = int(self._slot[Field.PID])
        self._forker.kill(self._number, self._slot)
        self._loop.remove_reader(self._link)
        self._loop.remove_writer(self._link)
        self._link.close()
        if not self._report.done():
            self._report.set_result(None)
        folder = live_folder(self._forker.scratch.path, self._number, pid)
        if folder.exists():  # It ended with no time to clean up.
            self._loop.run_in_executor(None, remove_folder, folder)
        self._on_end(self)

    def _read(self) -> None:
        try:
            data = self._link.recv(READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self.kill()
        for report, _ in self._frames.add(data):
            if not self._report.done():
                self._report.set_result(report)

    async def _send(self, data: bytes) -> None:
        """Not the loop's `sock_sendall`, which would wait for ever if `kill` closed the link."""
        unsent = memoryview(data)
        while unsent and not self._report.done():
            try:
                unsent = unsent[self._link.send(unsent) :]
            except BlockingIOError:
                writable = asyncio.Event()
                self._loop.add_writer(self._link, writable.set)
                self._report.add_done_callback(lambda _, event=writable: event.set())  # type: ignore[misc]
                await writable.wait()
                if not self._has_ended:
                    self._loop.remove_writer(self._link)
            except OSError:
                self.kill()
