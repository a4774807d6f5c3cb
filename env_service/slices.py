"""Short work that is not worth a worker, such as our own generators, in slices of the loop."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from deskgym.service.errands import new_answer

T = TypeVar("T")

# How long such work may keep the event loop in one of its rounds. A step takes about 20 rounds.
_SLICE_SECONDS = 0.001


class Slices:
    """When work has to wait, each kind has a queue, and the queues are served in turn."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._queues: dict[Hashable, deque[tuple[Callable[[], Any], asyncio.Future[Any]]]] = {}
        self._spent = 0.0

    async def run(self, kind: Hashable, work: Callable[[], T]) -> T:
        if self._spent < _SLICE_SECONDS and not self._queues:
            return self._timed(work)
        answer: asyncio.Future[T] = new_answer()
        self._queues.setdefault(kind, deque()).append((work, answer))
        return await answer

    def _timed(self, work: Callable[[], T]) -> T:
        if not self._spent:
            self._loop.call_soon(self._next_round)
        began = time.perf_counter()
        try:
            return work()
        finally:
            self._spent += time.perf_counter() - began + 1e-9

    def _next_round(self) -> None:
        self._spent, queues = 0.0, self._queues
        while queues and self._spent < _SLICE_SECONDS:
            queue = queues.pop(kind := next(iter(queues)))
            work, answer = queue.popleft()
            if queue:
                queues[kind] = queue
            if not answer.done():
                try:
                    value = self._timed(work)
                except Exception as error:
                    answer.set_exception(error)
                else:
                    answer.set_result(value)
