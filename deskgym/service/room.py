"""Room for replies, in bytes, so that many large ones are built a few at a time."""

import asyncio
import time
from collections import deque
from contextvars import ContextVar

from deskgym.errors import Overloaded

# Requests and replies up to this size never wait: the limit on calls in flight bounds them.
SMALL_BYTES = 32 * 1024
# A reply is in memory about three times over while gRPC takes it.
_ROOM_BYTES = 64 * 1024 * 1024
_RETRY_AFTER = 1.0


async def reserve_reply(size: int) -> None:
    """Waits for room for a reply of about `size` bytes. A handler calls it before it builds one.

    The room is held until the reply has left, or the call has failed. A second figure replaces
    the first. Raises `Overloaded` if there is no room before the caller stops waiting.
    """
    if size > SMALL_BYTES:
        await current_claim.get().reserve(size)


class Room:
    """First come, first served. A reply larger than the whole room gets it alone."""

    def __init__(self) -> None:
        self.used = 0
        self.waiting: deque[tuple[Claim, int, asyncio.Future[None]]] = deque()

    def fits(self, size: int) -> bool:
        return not self.used or self.used + size <= _ROOM_BYTES

    def let_in(self) -> None:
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

    async def reserve(self, size: int) -> None:
        room = self._room
        if size <= self.size or (not room.waiting and room.fits(size - self.size)):
            self.hold(size)
            return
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
                "the service is sending too many large replies", retry_after=_RETRY_AFTER
            ) from None
        finally:
            room.let_in()

    def hold(self, size: int) -> None:
        """Holds exactly this much from now on, whether it fits or not."""
        self._room.used += size - self.size
        self.size = size
        self._room.let_in()


current_claim: ContextVar[Claim] = ContextVar("claim")
