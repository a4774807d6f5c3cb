"""A batch stream on a Unix socket, with no HTTP/2 around it: the hop inside one stack.

It spares the grader gRPC's threads, which cost a lone agent's step more than grading it does.
Each message follows its length. The caller's first is its authorization.
"""

import asyncio
from typing import Protocol, cast

from deskgym.frames import Frames, framed


class Listener(Protocol):
    def on_message(self, message: bytes) -> None: ...

    def on_room(self) -> None: ...

    def on_end(self, why: str) -> None: ...


class DirectCall(asyncio.Protocol):
    """Either end. It is used as an `Http2Call` is."""

    is_pinged = False  # Such a socket can't be lost in silence.

    def __init__(self, listener: Listener, max_bytes: int, greeting: bytes | None = None) -> None:
        self.progress = 0
        self.held_back = False
        self.transport: asyncio.Transport | None = None
        self._listener = listener
        self._greeting = greeting
        self._frames = Frames(max_bytes)

    def send(self, message: bytes) -> None:
        if self.transport and not self.transport.is_closing():
            self.transport.write(framed(message))

    def ping(self) -> None:
        pass

    def cancel(self) -> None:
        if self.transport:
            self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        if self._greeting is not None:
            self.send(self._greeting)

    def connection_lost(self, error: Exception | None) -> None:
        self.transport = None
        self._listener.on_end("the connection was cut")

    def pause_writing(self) -> None:
        self.held_back = True

    def resume_writing(self) -> None:
        self.held_back = False
        self.progress += 1
        self._listener.on_room()

    def data_received(self, data: bytes) -> None:
        self.progress += 1
        try:
            messages = self._frames.add(data)
        except ValueError as error:
            self._listener.on_end(str(error))
            return
        for message in messages:
            self._listener.on_message(message)
