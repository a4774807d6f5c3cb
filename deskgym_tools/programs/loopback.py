"""An HTTP server on loopback, inside the caller's event loop, for the length of one episode."""

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

# A program that thinks for long must not find its connection closed under its next request.
_IDLE_SECONDS = 86_400


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals stay with the program that runs the episode."""
        yield


@asynccontextmanager
async def serving(routes: Mapping[str, ASGIApp]) -> AsyncIterator[str]:
    """Serves each app at its path, and gives the URL to which those paths are added.

    The URL holds a secret, so that no other user, web page or episode's program can call it.
    """
    secret = secrets.token_urlsafe(24)

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        given, _, path = scope["path"].strip("/").partition("/")
        is_known = secrets.compare_digest(given.encode(), secret.encode())
        app = routes.get(f"/{path}") if is_known else None
        if app is None:
            message = f"nothing is here: use {', '.join(routes)} under the URL that you were given"
            app = JSONResponse({"error": {"message": message}}, 404)
        await app(scope, receive, send)

    config = uvicorn.Config(
        route,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=5,
    )
    server = _Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/{secret}"
        # The event loop takes its socket over, and closes it.
        running = asyncio.create_task(server.serve([listener.dup()]))
    try:
        yield url
    finally:
        server.should_exit = True
        await asyncio.shield(running)
