"""Messages on a pipe or a Unix socket, each after its length."""

import math
import struct

_LENGTH = struct.Struct(">I")


def framed(message: bytes) -> bytes:
    return _LENGTH.pack(len(message)) + message


class Frames:
    """Cuts a stream of bytes into the messages that were framed."""

    def __init__(self, max_bytes: float = math.inf) -> None:
        self._buffer = bytearray()
        self._max_bytes = max_bytes

    def add(self, data: bytes) -> list[bytes]:
        """The messages that are now whole. Raises `ValueError` for one that is too large."""
        self._buffer += data
        messages, start, size = [], 0, len(self._buffer)
        with memoryview(self._buffer) as buffer:
            while (body := start + _LENGTH.size) <= size:
                (length,) = _LENGTH.unpack_from(buffer, start)
                if length > self._max_bytes:
                    raise ValueError("a message is too large")
                if body + length > size:
                    break
                messages.append(buffer[body : (start := body + length)].tobytes())
        del self._buffer[:start]
        return messages
