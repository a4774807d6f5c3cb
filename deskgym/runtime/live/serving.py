"""A live episode's own process: it takes one job at a time, and marks when that job's code runs.

If `start` was slow, and left nothing that a fork could not copy, the service may make the process
a starter. It then takes no more jobs, and forks a process for each rollout of its instance.
"""

import asyncio
import gc
import os
import signal
import socket
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from msgspec import msgpack

from deskgym.runtime import jobs
from deskgym.runtime.authors_jobs import AuthorsJobs, outcome_of
from deskgym.runtime.live.copying import StartWatch, has_children
from deskgym.runtime.live.living import Living
from deskgym.runtime.play import run_now
from deskgym.runtime.scratch import remove_folder
from deskgym.runtime.workers.channel import (
    FORK_REQUEST,
    READ_BYTES,
    Field,
    Frames,
    Order,
    Report,
    Role,
    Slot,
    frame,
    live_folder,
)
from deskgym.runtime.workers.template import adopt_orphans, kill_descendants
from deskgym.runtime.workers.work import failure_of, give_way

_ORDERS = msgpack.Decoder(Order[jobs.LiveJob | jobs.BecomeStarter])
# What a new starter, or a new copy of one, tells the service.
_READY = frame(Report(0, jobs.Started(b"", None)))


def serve_episode(
    code: AuthorsJobs, slots: list[Slot], number: int, link: int, scratch: Path
) -> NoReturn:
    """The `main` of a process that the template has just forked, and given that slot."""
    try:
        _Serving(code, slots, scratch).serve(number, link)
    except (ConnectionError, asyncio.CancelledError):
        pass  # The service has let this process go, or a library has cancelled its one task.
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


class _Serving:
    def __init__(self, code: AuthorsJobs, slots: list[Slot], scratch: Path) -> None:
        self._code, self._slots, self._scratch = code, slots, scratch
        self._living = Living(code.runner.definitions, code.runner.care)
        self._frames = Frames(_ORDERS)
        self._timeout = 0.0

    def serve(self, number: int, link: int) -> None:
        self._settle(number, link)
        give_way(Role.LIVE)
        # A child that held the link would hide this process's death from the service.
        os.register_at_fork(after_in_child=lambda: self._link.close())
        first = run_now(self._next_order())
        if first is None:
            return
        assert isinstance(first.job, jobs.Start)
        definition = self._code.runner.definitions[first.job.scenario, first.job.version]
        try:
            if not definition.is_async("start"):
                can_be_shared = self._start(first, may_share=definition.cls.deterministic)
                first = run_now(self._next_order()) if can_be_shared else None
                if first and isinstance(first.job, jobs.BecomeStarter):
                    self._fork_for_rollouts()
                    first = None
            if definition.acts_async:
                self._link.setblocking(False)
                # Not `asyncio.run`, which would wait for each task to take its cancellation.
                asyncio.new_event_loop().run_until_complete(self._serve(first))
            else:
                run_now(self._serve(first))
        finally:
            if has_children():
                kill_descendants()
            remove_folder(self._folder)

    def _settle(self, number: int, link: int) -> None:
        """Takes a slot and a link, and a process group and a folder of its own."""
        os.setpgid(0, 0)
        adopt_orphans()
        self._slot = self._slots[number]
        self._slot[Field.PID] = os.getpid()
        self._link = socket.socket(fileno=link)
        self._link.set_inheritable(False)
        self._folder = live_folder(self._scratch, number, os.getpid())
        self._folder.mkdir()
        os.chdir(self._folder)
        os.environ["TMPDIR"] = os.environ["PWD"] = str(self._folder)
        tempfile.tempdir = None

    async def _serve(self, order: Order[Any] | None) -> None:
        """All calls run in one task, since a library may tie what `start` opens to its task."""
        try:
            while not self._living.is_broken and (order := order or await self._next_order()):
                await self._send(await self._run(order))
                order = None
        finally:
            with self._marked(ticket=-1):
                await self._living.close()

    async def _run(self, order: Order[Any]) -> Report[Any]:
        self._timeout = order.timeout
        value: object
        with self._marked(order.ticket):
            try:
                value = await outcome_of(self._living.run(order.job))
            except BaseException as error:
                value = failure_of(error)
        if changed := self._code.changed_file():
            value, self._living.is_broken = changed, True
        return Report(order.ticket, value, is_spent=self._living.is_broken)

    @contextmanager
    def _marked(self, ticket: int) -> Iterator[None]:
        """The template's watchdog kills the process if this takes longer than the timeout."""
        slot = self._slot
        slot[Field.SINCE], slot[Field.TIMEOUT] = time.monotonic(), self._timeout
        slot[Field.TICKET] = ticket
        try:
            yield
        finally:
            slot[Field.TICKET] = 0

    async def _next_order(self) -> Order[Any] | None:
        while True:
            if self._link.getblocking():
                data = self._link.recv(READ_BYTES)
            else:
                data = await asyncio.get_running_loop().sock_recv(self._link, READ_BYTES)
            if not data:
                return None
            for order, _ in self._frames.add(data):
                return order  # type: ignore[no-any-return]

    async def _send(self, report: Report[Any]) -> None:
        if self._link.getblocking():
            self._link.sendall(frame(report))
        else:
            await asyncio.get_running_loop().sock_sendall(self._link, frame(report))

    # Sharing a start

    def _start(self, order: Order[Any], may_share: bool) -> bool:
        """Runs a `start` that is not async, and gives whether copies could go on from it."""
        watch = StartWatch(self._folder)
        with watch.watching():
            report = run_now(self._run(order))
        if may_share and isinstance(report.value, jobs.Started):
            has_own_words = self._living.has_asked_a_model
            report.value.can_be_shared = not has_own_words and watch.is_worth_copying()
        self._link.sendall(frame(report))
        return isinstance(report.value, jobs.Started) and report.value.can_be_shared

    def _fork_for_rollouts(self) -> None:
        """Returns in each child. The starter is no episode, so it ends without `on_close`."""
        self._folder.rmdir()
        adopt_orphans(False)  # The template cleans up after a child that dies.
        gc.freeze()  # What is frozen is never scanned, so its pages stay shared.
        authors_handler = signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # which reaps them
        self._link.sendall(_READY)
        number, link = self._next_copy()
        signal.signal(signal.SIGCHLD, authors_handler)
        self._settle(number, link)
        self._link.sendall(_READY)

    def _next_copy(self) -> tuple[int, int]:
        """Gives a child its slot's number and its link. However a starter ends, its copies stay."""
        with suppress(OSError):
            while True:
                request, descriptors, *_ = socket.recv_fds(self._link, FORK_REQUEST.size, 1)
                if not request:
                    break
                if os.fork() == 0:
                    return FORK_REQUEST.unpack(request)[0], descriptors[0]
                os.close(descriptors[0])
        os._exit(0)
