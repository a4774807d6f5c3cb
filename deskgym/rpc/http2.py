"""One streaming gRPC call on an HTTP/2 connection of its own (RFC 9113).

The calling side doesn't use grpcio, whose threads and process-wide state hang in a forked worker,
and cost a hand-over between threads for every message. It doesn't use `h2` either, which refuses
all frames after a GOAWAY, and so would lose the last answers of a service that is stopping. One
stream needs only a small part of HTTP/2.
"""

import asyncio
import struct
from collections.abc import Iterable
from typing import Protocol, cast
from urllib.parse import unquote

from hpack.hpack import Decoder, encode_integer

from deskgym.limits import MAX_RESPONSE_BYTES

_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
_DATA, _HEADERS, _, _RST_STREAM, _SETTINGS, _, _PING, _GOAWAY, _WINDOW_UPDATE, _MORE = range(10)
_ACK = _END_STREAM = 0x1
_END_HEADERS, _PADDED, _PRIORITY = 0x4, 0x8, 0x20
_INITIAL_WINDOW_SIZE, _MAX_FRAME_SIZE, _ENABLE_PUSH = 0x4, 0x5, 0x2
_NEVER_INDEXED = b"\x10"
_CANCEL = 0x8
_CONNECTION, _STREAM = 0, 1

_FRAME = struct.Struct(">IBI")  # 24 bits of length and 8 of type, flags, stream
_MESSAGE = struct.Struct(">BI")  # whether it is compressed, length
_SETTING = struct.Struct(">HI")

_DEFAULT_WINDOW, _DEFAULT_FRAME = 65_535, 16_384
# Every message is taken as it comes, so our own window only has to stay out of the way.
_OUR_WINDOW, _OUR_FRAME = 2**30, 2**18
_OUR_SETTINGS = {_ENABLE_PUSH: 0, _INITIAL_WINDOW_SIZE: _OUR_WINDOW, _MAX_FRAME_SIZE: _OUR_FRAME}

UNKNOWN, PERMISSION_DENIED, UNIMPLEMENTED, UNAUTHENTICATED = "2", "7", "12", "16"
# gRPC's doc/http-grpc-status-mapping.md. Its INTERNAL for 400 is as good as UNKNOWN here.
_GRPC_STATUSES = {"401": UNAUTHENTICATED, "403": PERMISSION_DENIED, "404": UNIMPLEMENTED}
_GRPC_STATUSES |= dict.fromkeys(("429", "502", "503", "504"), "14")


class Listener(Protocol):
    def on_message(self, message: bytes) -> None: ...

    def on_room(self) -> None:
        """What flow control held back has now been sent."""

    def on_goaway(self) -> None:
        """The peer takes no further call on this connection. Ours goes on."""

    def on_cut_short(self) -> None:
        """The peer gave the call up, as a proxy does when a request's body passes its limit."""

    def on_end(self, why: str, grpc_status: str | None = None) -> None:
        """The call is over. This may come more than once, and the first has the cause."""


class Http2Call(asyncio.Protocol):
    def __init__(self, headers: Iterable[tuple[str, str]], listener: Listener) -> None:
        self.progress = 0
        """Goes up when bytes of a message arrive, or the peer makes room for some of ours."""
        self.is_pinged = False
        """Whether a ping still waits for its answer."""
        self.held_back = bytearray()
        self._headers = headers
        self._listener = listener
        self._transport: asyncio.Transport | None = None
        self._frames, self._messages, self._header_block = bytearray(), bytearray(), bytearray()
        self._decoder = Decoder()
        self._is_greeted = self._is_last_block = False
        self._uncredited = 0
        self._windows = [_DEFAULT_WINDOW, _DEFAULT_WINDOW]  # of the connection, of the stream
        self._initial_window, self._frame_size = _DEFAULT_WINDOW, _DEFAULT_FRAME

    def send(self, message: bytes) -> None:
        self.held_back += _MESSAGE.pack(0, len(message))
        self.held_back += message
        self._flush()

    def ping(self) -> None:
        self.is_pinged = True
        self._write(_frame(_PING, 0, _CONNECTION, bytes(8)))

    def cancel(self) -> None:
        if self._transport:
            # Closing would not tell the peer, if a forked worker has a copy of the socket.
            self._write(_frame(_RST_STREAM, 0, _STREAM, _CANCEL.to_bytes(4)))
            self._transport.abort()
            self._transport = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        settings = b"".join(_SETTING.pack(*setting) for setting in _OUR_SETTINGS.items())
        self._write(
            _PREFACE
            + _frame(_SETTINGS, 0, _CONNECTION, settings)
            + _frame(_WINDOW_UPDATE, 0, _CONNECTION, _OUR_WINDOW.to_bytes(4))
            + _frame(_HEADERS, _END_HEADERS, _STREAM, _header_block(self._headers))
        )

    def connection_lost(self, error: Exception | None) -> None:
        self._transport = None
        self._listener.on_end(
            "the connection was cut"
            if self._is_greeted
            else "it closed the connection at once (does it need TLS, or a client certificate?)"
        )

    def data_received(self, data: bytes) -> None:
        frames = self._frames
        frames += data
        try:
            while len(frames) >= _FRAME.size and self._transport:
                length_and_kind, flags, stream = _FRAME.unpack_from(frames)
                end, kind = _FRAME.size + (length_and_kind >> 8), length_and_kind & 0xFF
                if not self._is_greeted and kind != _SETTINGS:
                    raise ValueError("it does not speak gRPC")
                if len(frames) < end:
                    break
                payload = frames[_FRAME.size : end]
                del frames[:end]
                if kind == _DATA:
                    self._on_data(flags, payload)
                else:
                    self._on_control(kind, flags, stream, payload)
        except Exception as error:
            self._listener.on_end(f"its answer can't be read: {error}")

    def _on_data(self, flags: int, payload: bytearray) -> None:
        self.progress += 1
        self._uncredited += len(payload)
        if self._uncredited > _OUR_WINDOW // 2:
            used, self._uncredited = self._uncredited, 0
            for stream in (_CONNECTION, _STREAM):
                self._write(_frame(_WINDOW_UPDATE, 0, stream, used.to_bytes(4)))
        messages = self._messages
        messages += _unpadded(flags, payload)
        while len(messages) >= _MESSAGE.size:
            is_compressed, length = _MESSAGE.unpack_from(messages)
            if is_compressed or length > MAX_RESPONSE_BYTES:
                raise ValueError("a message is compressed or too large")
            end = _MESSAGE.size + length
            if len(messages) < end:
                break
            message = bytes(messages[_MESSAGE.size : end])
            del messages[:end]
            self._listener.on_message(message)
        if flags & _END_STREAM:
            self._listener.on_end("it ended the stream")

    def _on_control(self, kind: int, flags: int, stream: int, payload: bytearray) -> None:
        if kind == _PING and flags & _ACK:
            self.is_pinged = False
        elif kind == _PING:
            self._write(_frame(_PING, _ACK, _CONNECTION, payload))
        elif kind == _WINDOW_UPDATE:
            self._widen(stream, int.from_bytes(payload) & 0x7FFFFFFF)
        elif kind == _SETTINGS and not flags & _ACK:
            self._on_settings(dict(_SETTING.iter_unpack(payload)))
        elif kind in (_HEADERS, _MORE):
            if kind == _HEADERS:
                self._is_last_block = bool(flags & _END_STREAM)
                payload = _unpadded(flags, payload)[5 if flags & _PRIORITY else 0 :]
            self._header_block += payload
            if flags & _END_HEADERS:
                block, self._header_block = self._header_block, bytearray()
                self._on_headers({str(f[0]): str(f[1]) for f in self._decoder.decode(bytes(block))})
        elif kind == _GOAWAY:
            if int.from_bytes(payload[:4]) & 0x7FFFFFFF < _STREAM:  # the last one that it serves
                self._listener.on_end("it takes no new stream")
            else:
                self._listener.on_goaway()
        elif kind == _RST_STREAM:
            self._listener.on_cut_short()

    def _on_settings(self, settings: dict[int, int]) -> None:
        self._is_greeted = True
        self._write(_frame(_SETTINGS, _ACK, _CONNECTION, b""))
        self._frame_size = settings.get(_MAX_FRAME_SIZE, self._frame_size)
        before = self._initial_window
        self._initial_window = settings.get(_INITIAL_WINDOW_SIZE, before)
        self._widen(_STREAM, self._initial_window - before)

    def _on_headers(self, headers: dict[str, str]) -> None:
        status, grpc_status = headers.get(":status", "200"), headers.get("grpc-status")
        if grpc_status or (status == "200" and self._is_last_block):
            why = unquote(headers.get("grpc-message", "")) or "it ended the stream"
            self._listener.on_end(why, grpc_status)
        elif status == "413":
            self._listener.on_cut_short()
        elif status != "200":
            why = f"a proxy or web server answered with HTTP status {status}"
            self._listener.on_end(why, _GRPC_STATUSES.get(status, UNKNOWN))

    def _widen(self, stream: int, size: int) -> None:
        self._windows[stream] += size
        if self.held_back:
            self.progress += 1
            self._flush()
            if not self.held_back:
                self._listener.on_room()

    def _flush(self) -> None:
        held_back, windows = self.held_back, self._windows
        while (size := min(len(held_back), self._frame_size, *windows)) > 0:
            self._write(_frame(_DATA, 0, _STREAM, held_back[:size]))
            del held_back[:size]
            windows[_CONNECTION] -= size
            windows[_STREAM] -= size

    def _write(self, data: bytes) -> None:
        if self._transport and not self._transport.is_closing():
            self._transport.write(data)


def _frame(kind: int, flags: int, stream: int, payload: bytes | bytearray) -> bytes:
    return _FRAME.pack(len(payload) << 8 | kind, flags, stream) + payload


def _unpadded(flags: int, payload: bytearray) -> bytearray:
    return payload[1 : len(payload) - payload[0]] if flags & _PADDED else payload


def _header_block(headers: Iterable[tuple[str, str]]) -> bytes:
    # These are plain literals, since the library's encoder would log the token with its output.
    return b"".join(_NEVER_INDEXED + _literal(name) + _literal(value) for name, value in headers)


def _literal(text: str) -> bytes:
    data = text.encode()
    return bytes(encode_integer(len(data), 7)) + data
