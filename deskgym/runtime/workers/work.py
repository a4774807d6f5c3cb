"""A worker's own side: it takes calls in batches, and marks whose code is running."""

import _thread
import asyncio
import os
import resource
import select
import socket
import time
import traceback
import types
from collections.abc import Callable, Coroutine, Generator
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NoReturn, Protocol

from msgspec import msgpack

from deskgym.runtime.workers.channel import (
    READ_BYTES,
    STALL,
    TICKET,
    Failure,
    Field,
    Frames,
    Order,
    Report,
    Role,
    Slot,
    frame,
    timed_out,
)
from deskgym.runtime.workers.watchdog import LOOK_EVERY

_LOW_PRIORITY = 5
# A worker whose calls have left this many more descriptors or threads is replaced.
_LEAKED_DESCRIPTORS, _LEAKED_THREADS = 256, 128
_COUNT_LEAKS_EVERY = 0.001
_RUNTIME = os.path.dirname(os.path.dirname(__file__))
_MACHINERY = _RUNTIME, os.path.join(os.path.dirname(_RUNTIME), "authoring")


class Jobs(Protocol):
    """What a pool's module gives its workers to run."""

    job_type: Any
    is_spent: bool
    """Whether a job has left this process unfit for others."""
    shortest_timeout: float
    """The fewest seconds that any job may be given."""

    def run(self, job: Any) -> object:
        """Gives the job's value."""

    def start(self, job: Any) -> Coroutine[Any, Any, object]:
        """The same, for a job that waits."""

    def resume(self) -> None:
        """Is told each time that a job which waits gets its turn again."""


@dataclass(eq=False, slots=True)
class _Waiting:
    """An `async` call that has begun."""

    order: Order[Any]
    limit: asyncio.Timeout
    folder: str
    """Its current folder, which it may change."""
    used: float = 0.0


_OWNER: ContextVar[_Waiting | None] = ContextVar("owner", default=None)


class Work:
    def __init__(
        self, jobs: Jobs, slot: Slot, role: Role, link: int, tickets: int, reports: int
    ) -> None:
        """
        Args:
            link: A socket that brings the calls. A byte on it tells the pool to read the reports.
            tickets: A pipe with a ticket for each call that may still be started.
            reports: A pipe for the results, which the pool doesn't watch. So the pool wakes once
                for a batch, and still finds the earlier results if a later call hangs or dies.
        """
        self._jobs, self._slot, self._role = jobs, slot, role
        self._link, self._tickets, self._reports = socket.socket(fileno=link), tickets, reports
        self._orders = Frames(msgpack.Decoder(list[Order[jobs.job_type]]))  # type: ignore[name-defined]
        self._ticket_in_hand = 0
        self._folder = os.getcwd()
        self._most_descriptors = self._lowest_free_descriptor() + _LEAKED_DESCRIPTORS
        self._count_leaks_at = 0.0
        self._waiting: set[_Waiting] = set()
        self._has_folder: _Waiting | None = None
        # The time that calls have taken since the clocks were last read, and what was read then.
        self._seconds_in_calls = 0.0
        self._usage = resource.getrusage(resource.RUSAGE_SELF)

    def serve(self) -> NoReturn:
        try:
            # In a group of its own, so that the programs which a tool starts are killed with it.
            os.setpgid(0, 0)
            self._slot[Field.PID] = os.getpid()
            for descriptor in (self._link.fileno(), self._tickets, self._reports):
                os.set_inheritable(descriptor, False)
            give_way(self._role)
            if self._role is Role.WAITING:
                asyncio.run(self._serve_together())
            else:
                self._serve_in_turn()
        except ConnectionError:
            pass  # The pool has let this worker go.
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)

    def _serve_in_turn(self) -> None:
        """Runs with no event loop, so that a tool may run one of its own."""
        while data := self._link.recv(READ_BYTES):
            for batch, _ in self._orders.add(data):
                self._usage, self._seconds_in_calls = resource.getrusage(resource.RUSAGE_SELF), 0.0
                for order in batch:
                    if not self._claim(order.ticket):
                        break
                    report = self._run(order)
                    self._send(report)
                    if report.is_spent:
                        return
                self._wake_pool()

    def _run(self, order: Order[Any]) -> Report[Any]:
        slot = self._slot
        slot[Field.SINCE] = began = time.monotonic()
        slot[Field.TIMEOUT] = order.timeout
        slot[Field.TICKET] = order.ticket
        try:
            value = self._jobs.run(order.job)
        except BaseException as error:
            value = failure_of(error)
        slot[Field.TICKET] = 0
        slot[Field.SINCE] = now = time.monotonic()
        report = Report(order.ticket, value, now - began, 0.0, self._is_spent(now))
        if report.seconds > STALL:
            self._measure(report)
        else:
            self._seconds_in_calls += report.seconds
        return report

    def _measure(self, report: Report[Any]) -> None:
        """Finds what a long call itself took. For one that never slept, that is its CPU time."""
        before, self._usage = self._usage, resource.getrusage(resource.RUSAGE_SELF)
        cpu = self._usage.ru_utime + self._usage.ru_stime - before.ru_utime - before.ru_stime
        report.cpu_seconds = max(0.0, cpu - self._seconds_in_calls)
        self._seconds_in_calls = 0.0
        if self._usage.ru_nvcsw == before.ru_nvcsw:
            report.seconds = report.cpu_seconds

    async def _serve_together(self) -> None:
        loop = asyncio.get_running_loop()
        tasks = {loop.create_task(self._keep_time())}
        loop.set_task_factory(self._marked_task)
        self._link.setblocking(False)
        while data := await loop.sock_recv(self._link, READ_BYTES):
            for batch, _ in self._orders.add(data):
                for order in batch:
                    if self._claim(order.ticket):
                        _OWNER.set(call := _Waiting(order, asyncio.timeout(None), self._folder))
                        tasks.add(task := loop.create_task(self._answer(call)))
                        task.add_done_callback(tasks.discard)
                        await asyncio.sleep(0)  # If it blocks at once, the rest go elsewhere.
        os._exit(0)  # `asyncio.run` would wait for every task to take its cancellation.

    async def _answer(self, call: _Waiting) -> None:
        self._waiting.add(call)
        self._slot[Field.WAITING] = len(self._waiting)
        value: object
        try:
            async with call.limit:
                value = await self._jobs.start(call.order.job)
        except BaseException as error:
            value = failure_of(error.__cause__ or error if call.limit.expired() else error)
        if call.limit.expired():
            where = value.traceback if isinstance(value, Failure) else ""
            value = timed_out(call.order.timeout, where)
        self._waiting.remove(call)
        self._slot[Field.WAITING] = len(self._waiting)
        self._send(Report(call.order.ticket, value, is_spent=self._is_spent(time.monotonic())))
        self._wake_pool()

    async def _keep_time(self) -> None:
        """Charges `async` calls for the time in which they wait and no call's code runs."""
        loop, charged_until = asyncio.get_running_loop(), 0.0
        while True:
            await asyncio.sleep(LOOK_EVERY)
            clock = self._slot[Field.OWN_SECONDS]
            if clock == charged_until and self._waiting:
                continue
            waited = max(0.0, clock - charged_until - self._seconds_in_calls)
            charged_until, self._seconds_in_calls = clock, 0.0
            for call in self._waiting:
                call.used += waited
                if call.used > call.order.timeout and call.limit.when() is None:
                    call.limit.reschedule(loop.time())
                elif call.used > 2 * call.order.timeout + 1:  # It ignores its cancellation.
                    self._slot[Field.TIMED_OUT] = call.order.ticket
                    os._exit(0)

    def _marked_task(self, loop: Any, work: Any, **options: Any) -> asyncio.Task[Any]:
        """The tasks that a call starts count as its code too."""

        async def marked() -> Any:
            call = _OWNER.get()
            return await (self._marking(work, call) if call else work)

        return asyncio.Task(marked(), loop=loop, **options)

    @types.coroutine
    def _marking(self, work: Coroutine[Any, Any, Any], call: _Waiting) -> Generator[Any, Any, Any]:
        """Runs a coroutine, and marks the slot for as long as each of its stretches runs."""
        slot = self._slot
        resume: Callable[[Any], Any] = work.send
        given: Any = None
        while True:
            cpu_before = time.thread_time()
            slot[Field.SINCE] = began = time.monotonic()
            slot[Field.TIMEOUT] = call.order.timeout
            slot[Field.TICKET] = call.order.ticket
            try:
                self._give_folder_to(call)
                self._jobs.resume()
                awaited = resume(given)
            except StopIteration as finished:
                return finished.value
            except (SystemExit, KeyboardInterrupt) as error:  # These would stop the loop.
                raise RuntimeError(f"a task raised {type(error).__name__}") from error
            finally:
                slot[Field.TICKET] = 0
                slot[Field.SINCE] = now = time.monotonic()
                self._seconds_in_calls += now - began
                call.used += time.thread_time() - cpu_before
            try:
                resume, given = work.send, (yield awaited)
            except BaseException as error:
                resume, given = work.throw, error

    def _give_folder_to(self, call: _Waiting) -> None:
        """A process has one current folder, so each call that takes a turn brings its own back."""
        previous, self._has_folder = self._has_folder, call
        if previous is not None and previous is not call:
            try:
                previous.folder = os.getcwd()
            except FileNotFoundError:
                previous.folder = ""
            if previous.folder != call.folder:
                with suppress(FileNotFoundError):  # The call has deleted its own.
                    os.chdir(call.folder)

    def _claim(self, ticket: int) -> bool:
        if self._ticket_in_hand < ticket:
            try:
                data = os.read(self._tickets, TICKET.size)
            except BlockingIOError:
                return False
            (self._ticket_in_hand,) = TICKET.unpack(data or bytes(TICKET.size))
        return self._ticket_in_hand == ticket

    def _send(self, report: Report[Any]) -> None:
        data: bytes | memoryview = frame(report)
        while True:
            try:
                written = os.write(self._reports, data)
            except BlockingIOError:
                written = 0
            if written == len(data):
                return
            data = memoryview(data)[written:]
            self._wake_pool()
            select.select([], [self._reports], [])

    def _wake_pool(self) -> None:
        try:
            self._link.send(b"!")
        except BlockingIOError:  # The pool has yet to read the earlier ones.
            return

    def _is_spent(self, now: float) -> bool:
        """Whether calls have left something behind that could change what later calls give."""
        try:
            if self._jobs.is_spent or os.getcwd() != self._folder:
                return True
            if now < self._count_leaks_at:
                return False
            self._count_leaks_at = now + _COUNT_LEAKS_EVERY
            in_use = 2 * len(self._waiting)  # such as each waiting call's connection
            return (
                self._lowest_free_descriptor() > self._most_descriptors + in_use
                or _thread._count() > _LEAKED_THREADS + in_use
            )
        except OSError:  # The folder was deleted, or no descriptor is left.
            return True

    def _lowest_free_descriptor(self) -> int:
        descriptor = os.dup(self._tickets)
        os.close(descriptor)
        return descriptor


def give_way(role: Role) -> None:
    """Lets the service and quick calls go first. A sandbox such as gVisor may refuse this."""
    with suppress(OSError, AttributeError):
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    if role in (Role.SLOW, Role.LIVE):
        with suppress(OSError):
            os.nice(_LOW_PRIORITY)


def failure_of(error: BaseException) -> Failure:
    """The exception's text could hold an answer, so only the traceback has it."""
    how = f"raised {type(error).__name__}"
    if isinstance(error, MemoryError):
        how = "ran out of memory (--environment-memory-mb)"
    frames = error.__traceback__
    while frames and frames.tb_next and frames.tb_frame.f_code.co_filename.startswith(_MACHINERY):
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames))
    return Failure(how, text.encode(errors="replace")[-20_000:].decode(errors="ignore"))
