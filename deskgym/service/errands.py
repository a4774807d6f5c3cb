"""Lets the calls of a batch move together, with no task for each.

A handler is an ordinary coroutine. It starts at once, and runs until it awaits an `Answer` from the
workers, the grader or the store. Each of those takes all the calls that reached it in one round of
the event loop as one message or commit, and resumes them one after another when that is answered.
So a batch stays a batch from hop to hop, and a lone call is a batch of one.

A call that awaits anything else leaves its batch, and goes on in a task of its own.
"""

import asyncio
from collections.abc import Coroutine, Generator
from contextvars import Context, ContextVar
from typing import Any

from deskgym.limits import SMALL_BYTES
from deskgym.service.room import Claim

claim_of_task: ContextVar[Claim | None] = ContextVar("claim", default=None)
_running: "Errand | None" = None


class Errand:
    """A call on its way. Its coroutine must raise nothing."""

    __slots__ = ("_work", "claim")

    def __init__(self, work: Coroutine[Any, Any, None], claim: Claim) -> None:
        self._work, self.claim = work, claim

    def resume(self) -> None:
        global _running
        outer, _running = _running, self
        try:
            awaited = self._work.send(None)
        except StopIteration:
            return
        finally:
            _running = outer
        if type(awaited) is Answer:
            awaited.errand = self
        elif awaited is None:  # `asyncio.sleep(0)`
            self.go_alone()
        else:
            awaited._asyncio_future_blocking = False  # as a task does with a future that it awaits
            awaited.add_done_callback(self.go_alone)

    def go_alone(self, _: object = None) -> None:
        context = Context()
        context.run(claim_of_task.set, self.claim)
        # Whatever the task waits for holds it, and it ends by its deadline even if its caller goes.
        asyncio.get_running_loop().create_task(self._work, context=context)


class Answer:
    """Like a future that one errand awaits, except that its result resumes the errand at once."""

    __slots__ = ("_error", "_is_done", "_value", "errand")

    def __init__(self) -> None:
        self.errand: Errand | None = None
        self._error: BaseException | None = None
        self._is_done = False

    def done(self) -> bool:
        return self._is_done

    def set_result(self, value: object) -> None:
        self._value, self._is_done = value, True
        if errand := self.errand:
            self.errand = None
            errand.resume()

    def set_exception(self, error: BaseException) -> None:
        self._error = error
        self.set_result(None)

    def __await__(self) -> Generator[Any, None, Any]:
        if not self._is_done:
            yield self
        if self._error:
            error, self._error = self._error, None
            raise error
        # Whoever gave the answer may still hold it, and a large value must not stay with it.
        value, self._value = self._value, None
        return value


def new_answer() -> Any:
    """What the present call can await: an `Answer` while it is in its batch, or else a future."""
    return Answer() if _running else asyncio.get_running_loop().create_future()


async def leave_batch() -> None:
    """Gives the call a task of its own, which `asyncio.timeout` and most libraries need."""
    if _running:
        await asyncio.sleep(0)


def has_room(size: int) -> bool:
    """Sets memory aside for the present call as `wait_for_room` does, if that takes no waiting."""
    claim = _running.claim if _running else claim_of_task.get()
    return size <= SMALL_BYTES or claim is None or claim.take(size)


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
