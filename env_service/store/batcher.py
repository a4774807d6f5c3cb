"""Work that waits together is done together: in one transaction, or in one round trip."""

import asyncio
import copy
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from itertools import chain
from typing import Any, Generic, TypeVar

from deskgym.service.errands import new_answer

_MAX_ITEMS = 1024
_MAX_BYTES = 4 * 2**20
_LARGE_BYTES = 64 * 2**10
_LONGEST_WAIT_FOR_A_TURN = 0.005

Item = TypeVar("Item")


class Batcher(Generic[Item]):
    """Runs one batch at a time. `run` gives a result or an exception for each item, in order.

    Large items wait in a line of their own, so a crowd of them delays a small item by one batch.
    Batchers that share `turns` run one after another, which makes their batches fewer and larger.
    """

    def __init__(
        self,
        run: Callable[[list[Item]], Awaitable[Sequence[Any]]],
        turns: asyncio.Lock | None = None,
    ) -> None:
        self._run, self._turns = run, turns
        self._small: deque[tuple[Item, int, asyncio.Future[Any]]] = deque()
        self._large: deque[tuple[Item, int, asyncio.Future[Any]]] = deque()
        self._has_work = asyncio.Event()
        self._is_closed = False
        self._worker = asyncio.create_task(self._work())

    def add(self, item: Item, size: int) -> asyncio.Future[Any]:
        done: asyncio.Future[Any] = new_answer()
        (self._small if size < _LARGE_BYTES else self._large).append((item, size, done))
        self._has_work.set()
        return done

    def close(self) -> None:
        self._is_closed = True
        self._worker.cancel()

    async def _work(self) -> None:
        while not self._is_closed:  # `run` may swallow the cancellation, as redis-py can.
            await self._has_work.wait()
            if self._turns and await _take_turn(self._turns):
                await self._run_next_batch()
                self._turns.release()
            else:
                await self._run_next_batch()
            if self._small or self._large:
                await asyncio.sleep(0)  # SQLite's batches never yield.
            else:
                self._has_work.clear()

    async def _run_next_batch(self) -> None:
        items: list[Item] = []
        waiting: list[asyncio.Future[Any]] = []
        for line in self._small, self._large:
            room, most = _MAX_BYTES, len(items) + _MAX_ITEMS
            while line and room > 0 and len(items) < most:
                item, size, done = line.popleft()
                items.append(item)
                waiting.append(done)
                room -= size
        try:
            results = await self._run(items)
        except Exception as error:
            # The queued items fail too. If the store hangs, each batch would wait out its timeout.
            waiting += [done for _, _, done in chain(self._small, self._large)]
            self._small.clear()
            self._large.clear()
            results = [error] * len(waiting)
        for done, result in zip(waiting, results, strict=True):
            if done.done():
                continue
            if isinstance(result, Exception):
                done.set_exception(copy.copy(result))
            else:
                done.set_result(result)


async def _take_turn(turns: asyncio.Lock) -> bool:
    """Gives whether it got the lock. It waits only briefly, since the lock's holder may hang."""
    try:
        async with asyncio.timeout(_LONGEST_WAIT_FOR_A_TURN):
            return await turns.acquire()
    except TimeoutError:
        return False
