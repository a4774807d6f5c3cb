"""A worker's own side: it takes calls in batches, and marks whose code is running."""

import asyncio
import os
import select
import socket
import sys
import time
import traceback
import types
from collections.abc import Callable, Coroutine, Generator
from contextvars import ContextVar
from typing import Any

from deskgym.workers.channel import OUT_OF_MEMORY, TICKET, Slot, Values, frame, too_slow

# Takes a job. It gives a coroutine for a call that was sent as one that waits, or else the value.
Run = Callable[[Any, bool], Any]

_READ_BYTES = 256 * 1024
_MACHINERY = tuple(
    os.path.join(os.path.dirname(os.path.dirname(__file__)), part, "")
    for part in ("workers", "authoring", "plugins")
)
_OWNER: ContextVar[int] = ContextVar("owner", default=0)


class Work:
    def __init__(self, run: Run, slot: Slot, link: int, tickets: int, quiet: int) -> None:
        self._run, self._slot, self._tickets, self._quiet = run, slot, tickets, quiet
        self._link = socket.socket(fileno=link)
        self._held = 0
        self._values = Values()

    def serve(self, waits: bool) -> None:
        # In a group of its own, so that the programs which a tool starts are killed with it.
        os.setpgid(0, 0)
        for descriptor in (self._link.fileno(), self._tickets, self._quiet):
            os.set_inheritable(descriptor, False)
        self._slot.pid = os.getpid()
        if sys.platform == "linux":  # Being woken doesn't take the core from the service.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        if waits:
            asyncio.run(self._serve_together())
        else:
            self._serve_in_turn()

    def _serve_in_turn(self) -> None:
        """With no event loop, so that a tool may run one of its own."""
        mark = self._slot.mark
        while data := self._link.recv(_READ_BYTES):
            for batch in self._values.read(data):
                for left, (ticket, _, job) in zip(range(len(batch), 0, -1), batch, strict=True):
                    if not self._claim(ticket):
                        self._link.sendall(frame(None))  # Wakes the pool, for the quiet results.
                        break
                    mark(ticket, began := time.monotonic())
                    try:
                        fault, value = "", self._run(job, False)
                    except BaseException as error:
                        fault, value = _described(error)
                    mark(0, now := time.monotonic())
                    self._send(frame((ticket, now - began, fault, value)), is_last=left == 1)

    async def _serve_together(self) -> None:
        loop = asyncio.get_running_loop()
        loop.set_task_factory(self._marked_task)
        reader, writer = await asyncio.open_unix_connection(sock=self._link)
        running = set()
        while data := await reader.read(_READ_BYTES):
            for batch in self._values.read(data):
                for ticket, timeout, job in batch:
                    if self._claim(ticket):
                        _OWNER.set(ticket)
                        running.add(task := loop.create_task(self._answer(timeout, job, writer)))
                        task.add_done_callback(running.discard)
                        await asyncio.sleep(0)  # If it blocks at once, the rest go elsewhere.
        os._exit(0)  # `asyncio.run` would wait for every task to take its cancellation.

    async def _answer(self, timeout: float, job: Any, writer: asyncio.StreamWriter) -> None:
        ticket, limit = _OWNER.get(), asyncio.timeout(timeout)
        try:
            async with limit:
                fault, value = "", await self._run(job, True)
        except BaseException as error:
            fault, value = _described(error.__cause__ or error if limit.expired() else error)
        if limit.expired():
            fault, value = too_slow(timeout), value if fault else ""
        writer.write(frame((ticket, 0.0, fault, value)))

    def _marked_task(self, loop: Any, work: Any, **options: Any) -> asyncio.Task[Any]:
        """A call's own tasks count as its code too."""

        async def marked() -> Any:
            return await _marking(work, self._slot, _OWNER.get())

        return asyncio.Task(marked(), loop=loop, **options)

    def _claim(self, ticket: int) -> bool:
        if self._held < ticket:
            try:
                (self._held,) = TICKET.unpack(os.read(self._tickets, TICKET.size) or bytes(8))
            except BlockingIOError:
                return False
        return self._held == ticket

    def _send(self, data: bytes, is_last: bool) -> None:
        # The pool is woken once for a batch. Earlier results wait in a pipe that it doesn't
        # watch, where it still finds them if a later call hangs or dies.
        if not is_last and len(data) <= select.PIPE_BUF:
            try:
                os.write(self._quiet, data)
                return
            except BlockingIOError:
                pass
        self._link.sendall(data)


@types.coroutine
def _marking(work: Coroutine[Any, Any, Any], slot: Slot, ticket: int) -> Generator[Any, Any, Any]:
    """Runs a coroutine, and marks the slot for as long as each of its stretches runs."""
    resume: Callable[[Any], Any] = work.send
    given: Any = None
    while True:
        slot.mark(ticket, time.monotonic())
        try:
            awaited = resume(given)
        except StopIteration as finished:
            return finished.value
        except (SystemExit, KeyboardInterrupt) as error:  # In a task, these would stop the loop.
            raise RuntimeError(f"a task raised {type(error).__name__}") from error
        finally:
            slot.mark(0, time.monotonic())
        try:
            resume, given = work.send, (yield awaited)
        except BaseException as error:
            resume, given = work.throw, error


def _described(error: BaseException) -> tuple[str, str]:
    """The exception's text could hold an answer, so it is only in the traceback."""
    fault = OUT_OF_MEMORY if isinstance(error, MemoryError) else f"raised {type(error).__name__}"
    frames = error.__traceback__
    while frames and frames.tb_next and frames.tb_frame.f_code.co_filename.startswith(_MACHINERY):
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames))
    return fault, text.encode(errors="replace")[-20_000:].decode(errors="ignore")
