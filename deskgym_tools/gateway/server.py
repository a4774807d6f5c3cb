"""Runs the gateway on a thread of its own."""

import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from agent_client import Client, NotAllowed, SetupError
from deskgym.loops import run_on_new_loop
from deskgym.rpc.address import Address
from deskgym.rpc.tls import read
from deskgym_tools.gateway.app import build_app
from deskgym_tools.gateway.callers import Callers
from deskgym_tools.gateway.connections import TimedConnection, WebSocketConnection
from deskgym_tools.gateway.inputs import MAX_MESSAGE_BYTES
from deskgym_tools.gateway.settings import Settings

_DRAIN_SECONDS = 20


@contextmanager
def running_gateway(settings: Settings) -> Iterator[str]:
    """Gives its URL, or raises `SetupError`. On the way out, requests in flight finish."""
    if settings.one_user and settings.require_id:
        raise SetupError("--http-one-user and --http-require-id are opposites: pass one of them")
    if not settings.listen.is_local and not settings.allow_anonymous:
        _require_tokens(settings)
    callers = Callers(settings)
    config = _config(settings, callers)
    config.load()  # Here, so that a fault ends the command and not only the thread.
    server = uvicorn.Server(config)

    async def serve() -> None:
        try:
            await server.serve([listener])
        finally:
            await callers.close()

    with _listen(settings.listen) as listener:
        address = Address(settings.listen.host, listener.getsockname()[1])
        thread = threading.Thread(target=lambda: run_on_new_loop(serve()), name="gateway")
        thread.start()
        try:
            yield f"{'https' if settings.own_tls else 'http'}://{address}"
        finally:
            server.should_exit = True
            thread.join()


def _require_tokens(settings: Settings) -> None:
    addresses = [str(address) for address in settings.service]
    with Client(addresses, timeout=settings.timeout, tls=settings.service_tls) as anonymous:
        try:
            anonymous.scenarios()
        except NotAllowed:
            return
    raise SetupError(
        f"{settings.listen} is open to other machines, and the environment service asks for no"
        " token: give it an --operator-token, or pass --allow-anonymous"
    )


def _listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    address.claim()
    return socket.create_server(tuple(address), family=family)


def _config(settings: Settings, callers: Callers) -> uvicorn.Config:
    tls = settings.own_tls
    if tls and not tls.cert:
        raise SetupError("the gateway needs --tls-cert and --tls-key to use TLS")
    for files in filter(None, (tls, settings.service_tls)):
        read(files)  # Names a missing or broken file in one line.
    return uvicorn.Config(
        build_app(settings, callers),
        http=TimedConnection,
        ws=WebSocketConnection,
        lifespan="off",
        # Below this level, uvicorn logs URLs and headers, which hold episode ids and tokens.
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
        ws_max_size=MAX_MESSAGE_BYTES,
        # An agent that thinks for minutes may not answer pings meanwhile.
        ws_ping_timeout=None,
        ws_per_message_deflate=False,
        ssl_certfile=tls.cert if tls else None,
        ssl_keyfile=tls.key if tls else None,
        ssl_ca_certs=tls.ca if tls else None,
        ssl_cert_reqs=ssl.CERT_REQUIRED if tls and tls.ca else ssl.CERT_NONE,
    )
