"""Room in memory, in bytes, so that calls with large states or replies run a few at a time."""

import asyncio
import gc
import time
from collections import deque

from deskgym.errors import Overloaded

# The room is small because a call's data is in memory several times over, on its way to a worker,
# the grader, the store and the caller.
_ROOM_BYTES = 16 * 1024 * 1024
_RETRY_AFTER = 1.0


class Room:
    """First come, first served. A call that needs more than the whole room gets it alone."""

    def __init__(self) -> None:
        self.used = self._freed = 0
        self.waiting: deque[tuple[Claim, int, asyncio.Future[None]]] = deque()

    def fits(self, size: int) -> bool:
        return not self.used or self.used + size <= _ROOM_BYTES

    def note_freed(self, size: int) -> None:
        """Collects garbage each time that a whole room's bytes have been freed.

        A failed call leaves its data in a reference cycle. Python collects cycles by the number of
        objects and not by their size, so a few large ones could stay for long.
        """
        self._freed += size
        if self._freed > _ROOM_BYTES:
            self._freed = 0
            asyncio.get_running_loop().call_soon(gc.collect, 1)

    def let_in(self) -> None:
        """Gives room to the waiting calls in order, until one doesn't fit."""
        while self.waiting:
            claim, size, turn = self.waiting[0]
            if not turn.done():
                if not self.fits(size):
                    return
                self.used += size
                claim.size += size
                turn.set_result(None)
            self.waiting.popleft()


class Claim:
    """The room that one call holds."""

    __slots__ = ("_deadline", "_room", "size")

    def __init__(self, room: Room, deadline: float) -> None:
        self._room = room
        self._deadline = deadline
        self.size = 0

    def take(self, size: int) -> bool:
        """Gives whether the call now holds at least `size` bytes. It never waits."""
        room = self._room
        if size > self.size and not room.waiting:
            is_alone = room.used == self.size
            if is_alone or room.fits(size - self.size):
                self.hold(size)
        return size <= self.size

    async def wait_for(self, size: int) -> None:
        room = self._room
        self.hold(0)  # Calls that held some room while they waited for more would block each other.
        turn = asyncio.get_running_loop().create_future()
        room.waiting.append((self, size, turn))
        room.let_in()
        try:
            # A little early, so that the caller still hears why.
            async with asyncio.timeout(0.9 * (self._deadline - time.monotonic())):
                await turn
        except TimeoutError:
            raise Overloaded(
                "the service is handling too many large states and replies",
                retry_after=_RETRY_AFTER,
            ) from None
        finally:
            room.let_in()

    def hold(self, size: int) -> None:
        """Holds exactly this much from now on, whether it fits or not."""
        self._room.used += size - self.size
        if size < self.size:
            self._room.note_freed(self.size - size)
        self.size = size
        self._room.let_in()
