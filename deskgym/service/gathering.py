"""Makes batches of unary calls that come thick and fast.

gRPC hands a service one unary call in each round of the event loop, however many are waiting. Each
would then go to the workers, the grader and the store as a batch of one, which costs more than the
call itself does.
"""

import asyncio
import time

# The event loop's shortest timer. A gap of this many seconds between two calls ends a gathering.
_GAP = 0.001
_LONGEST_WAIT = 0.005
# With fewer calls in flight than this, waiting for more would cost more than it saves.
_CROWD = 4


class Gathering:
    """Holds calls back for a few milliseconds, and then lets them all go in one round."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._first_arrival = self._last_arrival = 0.0
        self._is_complete: asyncio.Event | None = None
        self.calls_held = 0

    async def join(self, others_in_flight: int) -> None:
        """Returns at once unless the call is part of a crowd."""
        earlier_arrival, self._last_arrival = self._last_arrival, time.monotonic()
        if self._is_complete is None:
            follows_closely = self._last_arrival < earlier_arrival + _LONGEST_WAIT
            if others_in_flight < _CROWD or not follows_closely:
                return
            self._is_complete, self._first_arrival = asyncio.Event(), self._last_arrival
            self._loop.call_later(_GAP, self._look, self._is_complete)
        self.calls_held += 1
        try:
            await self._is_complete.wait()
        finally:
            self.calls_held -= 1

    def _look(self, is_complete: asyncio.Event) -> None:
        if time.monotonic() < min(self._last_arrival + _GAP, self._first_arrival + _LONGEST_WAIT):
            self._loop.call_later(_GAP, self._look, is_complete)
        else:
            self._is_complete = None
            is_complete.set()
