"""Keeps each round of the event loop short, however many calls arrive at once."""

import asyncio
from collections import deque

_CALLS_PER_ROUND = 128


class Turns:
    """Streams that bring more calls than a round takes wait in line."""

    def __init__(self) -> None:
        self._given = 0
        self._waiting: deque[tuple[int, asyncio.Future[None]]] = deque()
        self._loop = asyncio.get_running_loop()

    async def take(self, calls: int) -> None:
        if self._given < _CALLS_PER_ROUND:
            self._give(calls)
        else:
            turn = self._loop.create_future()
            self._waiting.append((calls, turn))
            await turn

    def _give(self, calls: int) -> None:
        if not self._given:
            self._loop.call_soon(self._next_round)
        self._given += calls

    def _next_round(self) -> None:
        self._given = 0
        while self._waiting and self._given < _CALLS_PER_ROUND:
            calls, turn = self._waiting.popleft()
            if not turn.done():
                turn.set_result(None)
                self._give(calls)
