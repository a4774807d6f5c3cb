"""uvicorn's connections, mended where one caller could hold up the server or break its stop."""

import asyncio
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.auto import AutoWebSocketsProtocol

from deskgym_tools.gateway.started import CONNECTION, Connection

# For the headers and the body together.
REQUEST_SECONDS = 20.0
# A connection that has a current episode stays open for this long while its agent thinks.
IDLE_SECONDS = 3600
MAX_HEADER_BYTES = 64 * 1024


class TimedConnection(HttpToolsProtocol):
    """Cuts off a request that is slow or has endless headers. uvicorn would wait for it forever."""

    _cut_off: asyncio.TimerHandle | None = None
    _is_waiting = True  # for a request, or for the rest of one
    _header_bytes = 0

    def connection_made(self, transport: Any) -> None:
        """Starts the clock for the first request."""
        super().connection_made(transport)
        self._connection = Connection()
        self.app_state = self.app_state | {CONNECTION: self._connection}
        self._start_clock()

    def connection_lost(self, exc: Exception | None) -> None:
        """Frees the connection's current episodes for a caller that connects again."""
        self._connection.is_open = False
        self._stop_clock()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Parses what has come, and keeps the clock running while a request is incomplete."""
        self._unset_keepalive_if_required()
        self._is_waiting = self._is_waiting or self.cycle.response_complete
        self._header_bytes += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            self.send_400_response("this is no valid HTTP request")
        else:
            if self._header_bytes > MAX_HEADER_BYTES:
                self.send_400_response(f"the URL and headers are over {MAX_HEADER_BYTES} bytes")
            elif self._is_waiting:
                self._start_clock()

    def on_message_begin(self) -> None:
        """The parser has found a request's first byte."""
        self._is_waiting = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        """Starts on the request, unless `_upgrade` will read it again."""
        if not self.parser.should_upgrade() or self._should_upgrade():
            self._header_bytes = 0
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        """The parser has found a part of the body, which has a limit of its own."""
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        """Stops the clock, since the whole request is here."""
        if not self.parser.should_upgrade():
            self._stop_clock()
            # If it has been answered already, uvicorn keeps no time until the next request.
            self._is_waiting = self.cycle.response_complete
            super().on_message_complete()

    def on_response_complete(self) -> None:
        """Lets a connection that has a current episode idle for longer."""
        if self._connection.started:
            self.timeout_keep_alive = IDLE_SECONDS
        super().on_response_complete()

    def shutdown(self) -> None:
        """Lets a request finish only if all of it has come."""
        if self.cycle and self.cycle.more_body:  # Nothing has been done for it yet.
            self.transport.abort()
        else:
            super().shutdown()

    def _upgrade(self, rest: bytes) -> None:
        """Starts a WebSocket, or else reads the request again as if it had offered no upgrade.

        Java's client offers HTTP/2 with each request, and the parser would skip such a one's body.
        """
        headers = [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        if self._should_upgrade():
            self._stop_clock()
            self.handle_websocket_upgrade()
        elif len(headers) == len(self.headers):
            self.send_400_response("this is no proxy")  # The method is CONNECT.
        else:
            start = b"%s %s HTTP/1.1" % (self.parser.get_method(), self.url)
            self.parser = httptools.HttpRequestParser(self)
            self.data_received(b"\r\n".join([start, *headers, b"", rest]))

    def _start_clock(self) -> None:
        self._cut_off = self._cut_off or self.loop.call_later(REQUEST_SECONDS, self.transport.abort)

    def _stop_clock(self) -> None:
        if self._cut_off:
            self._cut_off.cancel()
            self._cut_off = None


class WebSocketConnection(AutoWebSocketsProtocol):  # type: ignore[misc, valid-type]
    """A WebSocket that may already be closing when the gateway stops."""

    def shutdown(self) -> None:
        """Closes it, once."""
        # uvicorn would close it a second time, raise, and so drain no other connection.
        if not self.transport.is_closing():
            super().shutdown()
