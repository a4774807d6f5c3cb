"""Lets the calls of a batch move together, with no task for each.

A handler is an ordinary coroutine. It starts at once, and runs until it awaits an `Answer` from the
workers, the grader or the store. Each of those takes all the calls that reached it in one round of
the event loop as one message or commit, and resumes them one after another when that is answered.
So a batch stays a batch from hop to hop, and a lone call is a batch of one.

A call that awaits anything else leaves its batch, and goes on in a task of its own.
"""

import asyncio
from collections.abc import Callable, Coroutine, Generator
from contextvars import Context, ContextVar
from typing import Any

from msgspec import Struct

from deskgym.errors import Unavailable
from deskgym.limits import SMALL_BYTES
from deskgym.service.room import Claim, Room

claim_of_task: ContextVar[Claim | None] = ContextVar("claim", default=None)
_running: "Errand | None" = None


class Errand(Struct):
    """A call whose handler has started and not yet finished. It stands in for a task."""

    work: Coroutine[Any, Any, Any]
    on_end: Callable[["Errand", Any], None]
    """Gets the handler's response, or its exception."""
    number: int
    method: str
    size: int
    deadline: float
    room: Room
    claim: Claim | None = None
    """The memory that is set aside for the call. Most calls are small, and never need any."""

    def resume(self) -> None:
        """Runs the handler until it ends or next waits."""
        global _running
        outer, _running = _running, self
        try:
            awaited = self.work.send(None)
        except StopIteration as finished:
            _running = outer
            self.on_end(self, finished.value)
            return
        except Exception as error:
            _running = outer
            self.on_end(self, error)
            return
        _running = outer
        if type(awaited) is Answer:
            awaited.errand = self
        elif awaited is None:  # `asyncio.sleep(0)`
            self.go_alone()
        else:
            awaited._asyncio_future_blocking = False  # as a task does with a future that it awaits
            awaited.add_done_callback(self.go_alone)

    def go_alone(self, _: object = None) -> None:
        """Hands the rest of the call to a task of its own."""
        context = Context()
        context.run(claim_of_task.set, self.own_claim())
        # No reference to the task is needed, since the future that it awaits has one. Nor is it
        # cancelled if the caller goes, since the call ends by its deadline.
        task = asyncio.get_running_loop().create_task(self.work, context=context)
        task.add_done_callback(self._on_task_end)

    def own_claim(self) -> Claim:
        self.claim = self.claim or Claim(self.room, self.deadline)
        return self.claim

    def _on_task_end(self, task: asyncio.Task[Any]) -> None:
        if task.cancelled():
            self.on_end(self, Unavailable("the service is stopping"))
        else:
            self.on_end(self, task.exception() or task.result())


class Answer(Struct):
    """Like a future that one errand awaits, except that its result resumes the errand at once."""

    errand: Errand | None = None
    is_done: bool = False
    value: Any = None
    error: BaseException | None = None

    def done(self) -> bool:
        return self.is_done

    def set_result(self, value: object) -> None:
        self.value, self.is_done = value, True
        errand = self.errand
        if errand:
            self.errand = None
            errand.resume()

    def set_exception(self, error: BaseException) -> None:
        self.error = error
        self.set_result(None)

    def __await__(self) -> Generator[Any, None, Any]:
        if not self.is_done:
            yield self
        if self.error:
            error, self.error = self.error, None
            raise error
        # Whoever gave the answer may still hold it, and a large value must not stay with it.
        value, self.value = self.value, None
        return value


def new_answer() -> Any:
    """What the present call can await: an `Answer` while it is in its batch, or else a future."""
    return asyncio.get_running_loop().create_future() if _running is None else Answer()


async def leave_batch() -> None:
    """Gives the call a task of its own, which `asyncio.timeout` and most libraries need."""
    if _running:
        await asyncio.sleep(0)


def has_room(size: int) -> bool:
    """Sets memory aside for the present call as `wait_for_room` does, if that takes no waiting."""
    if size <= SMALL_BYTES:
        return True
    claim = _running.own_claim() if _running else claim_of_task.get()
    return claim is None or claim.take(size)


async def wait_for_room(size: int) -> None:
    """Sets memory aside for about `size` bytes that the present call is going to handle.

    The room is held until the reply has left, or the call has failed. A larger figure replaces an
    earlier one. Raises `Overloaded` if there is no room before the caller stops waiting.
    """
    if not has_room(size):
        await leave_batch()
        claim = claim_of_task.get()
        assert claim
        await claim.wait_for(size)
