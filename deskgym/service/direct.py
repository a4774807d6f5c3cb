"""The serving end of `deskgym.rpc.direct`, in the shape of gRPC's context for a stream."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from deskgym.rpc.direct import DirectCall


class DirectContext:
    def __init__(
        self, serve: Callable[["DirectContext"], Coroutine[Any, Any, None]], max_bytes: int
    ) -> None:
        self.wire = DirectCall(self, max_bytes)
        self._unread: deque[bytes] = deque()
        self._is_paused = False
        self._has_unread = asyncio.Event()
        self._has_room = asyncio.Event()
        self._task = asyncio.create_task(serve(self))
        self._task.add_done_callback(self._close)

    async def read(self) -> bytes:
        while not self._unread:
            if self._is_paused and self.wire.transport:
                self._is_paused = False
                self.wire.transport.resume_reading()
            self._has_unread.clear()
            await self._has_unread.wait()
        return self._unread.popleft()

    async def write(self, message: bytes) -> None:
        self.wire.send(message)
        while self.wire.held_back:
            self._has_room.clear()
            await self._has_room.wait()

    def on_message(self, message: bytes) -> None:
        if self._unread and not self._is_paused and self.wire.transport:  # We are behind.
            self._is_paused = True
            self.wire.transport.pause_reading()
        self._unread.append(message)
        self._has_unread.set()

    def on_room(self) -> None:
        self._has_room.set()

    def on_end(self, why: str) -> None:
        self._task.cancel()
        self.wire.cancel()

    def _close(self, _: object) -> None:
        if self.wire.transport:
            self.wire.transport.close()  # after what has been written
