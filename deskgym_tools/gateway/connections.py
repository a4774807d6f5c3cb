"""uvicorn's connections, mended where one caller could hold up the server or break its stop."""

import asyncio
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.auto import AutoWebSocketsProtocol

from deskgym_tools.gateway.started import CONNECTION, Connection

# For the headers and the body together.
REQUEST_SECONDS = 20.0
# A connection that has a current episode stays open for this long while its agent thinks.
IDLE_SECONDS = 3600


class TimedConnection(H11Protocol):
    """Cuts off a caller that is slow to send its request, which uvicorn would wait for forever."""

    _cut_off: asyncio.TimerHandle | None = None
    _is_websocket = False

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._connection = Connection()
        self.app_state = self.app_state | {CONNECTION: self._connection}
        self._keep_time(True)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.is_open = False
        self._keep_time(False)
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        if self._connection.started:
            self.timeout_keep_alive = IDLE_SECONDS
        super().on_response_complete()

    def handle_events(self) -> None:
        request = self.cycle
        super().handle_events()
        if self.cycle is not request and request is not None:
            self._keep_time(False)  # The next request has its own time.
        is_waiting = self.conn.their_state in (h11.IDLE, h11.SEND_BODY)
        is_idle = self.conn.their_state is h11.IDLE and not self.conn.trailing_data[0]
        if is_idle and self._connection.started and self.timeout_keep_alive_task:
            is_waiting = False
        self._keep_time(is_waiting and not self._is_websocket)

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._is_websocket = True
        super().handle_websocket_upgrade(event)

    def shutdown(self) -> None:
        if self.conn.their_state is h11.SEND_BODY:  # Nothing has been done for it yet.
            self.transport.abort()
        else:
            super().shutdown()

    def _keep_time(self, is_waiting: bool) -> None:
        if is_waiting and not self._cut_off:
            self._cut_off = self.loop.call_later(REQUEST_SECONDS, self.transport.abort)
        elif self._cut_off and not is_waiting:
            self._cut_off.cancel()
            self._cut_off = None


class WebSocketConnection(AutoWebSocketsProtocol):  # type: ignore[misc, valid-type]
    def shutdown(self) -> None:
        # uvicorn would close it a second time, raise, and so drain no other connection.
        if not self.transport.is_closing():
            super().shutdown()
