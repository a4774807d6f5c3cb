"""Listens, reports health, and stops cleanly."""

import asyncio
import os
import signal
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Protocol

import grpc
import structlog
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from deskgym.errors import DeskgymError, Overloaded, SetupError
from deskgym.extras import needs_extra
from deskgym.rpc import tls
from deskgym.rpc.address import Address
from deskgym.rpc.contract import Contract
from deskgym.runtime.host import Host
from deskgym.service.access import Access
from deskgym.service.dispatch import Dispatcher
from deskgym.service.endpoints import Endpoints
from deskgym.service.main import HANGUPS
from deskgym.service.metrics import Metrics
from deskgym.settings import ServiceSettings
from deskgym.supervision import Supervisor

log = structlog.get_logger()

_CHECK_EVERY = 1.0
_CHECK_EVERY_WHILE_DOWN = 0.1
_GOODBYE_SECONDS = 0.5
_SERVING = health_pb2.HealthCheckResponse.SERVING
_NOT_SERVING = health_pb2.HealthCheckResponse.NOT_SERVING
_OPTIONS = (
    # gRPC cancels calls past 1,000 pending. We refuse them ourselves, with a reason and a hint.
    ("grpc.server.max_pending_requests", 100_000),
    ("grpc.server.max_pending_requests_hard_limit", 100_000),
    # Allow the clients' pings. Ours keep a NAT's entry alive, and find a client that is gone.
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.keepalive_time_ms", 30_000),
)


class Servicer(Protocol):
    """Besides these, it has a handler for each of its contract's methods."""

    contract: Contract
    for_agents: Collection[str]
    for_operators: Mapping[str, str]
    """For some of the agents' methods, a field of the request that only an operator may set."""

    health_checks: Collection[str]
    """Methods that are always admitted and never traced, since a peer calls them every second."""

    in_batches: Collection[str]
    """Methods that start with no task of their own, as `errands` describes."""

    async def check_health(self) -> None:
        """Raises `DeskgymError` if something that the service needs is down."""


async def serve(
    name: str,
    servicer: Servicer,
    settings: ServiceSettings,
    access: Access,
    metrics: Metrics | None,
    host: Host,
    on_listening: Callable[[Address], None] | None = None,
) -> None:
    """Serves until SIGTERM or SIGINT, then lets the calls in flight finish. SIGHUP reloads."""
    tracing = None
    if settings.otlp_endpoint:
        with needs_extra("otel", "--otlp-endpoint"):
            from deskgym.service.tracing import Tracing
        tracing = Tracing(name, settings.otlp_endpoint)
    dispatcher = Dispatcher(
        servicer.contract,
        servicer,
        for_agents=servicer.for_agents,
        for_operators=servicer.for_operators,
        health_checks=servicer.health_checks,
        in_batches=servicer.in_batches,
        max_in_flight=settings.max_in_flight,
        metrics=metrics,
        tracing=tracing,
    )
    endpoints = Endpoints(dispatcher, access)
    supervisor = Supervisor.of_this_process()
    shares_port = supervisor is not None and supervisor.shares_port
    server = grpc.aio.server(
        handlers=[endpoints.handler()],
        options=(
            *_OPTIONS,
            ("grpc.max_receive_message_length", servicer.contract.max_message_bytes),
            ("grpc.so_reuseport", int(shares_port)),
        ),
    )
    statuses = health.aio.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(statuses, server)
    reflection.enable_server_reflection(
        (servicer.contract.name, health.SERVICE_NAME, reflection.SERVICE_NAME), server
    )
    loop = asyncio.get_running_loop()
    address = _listen(server, Address.parse(settings.listen), settings, access, shares_port)
    if on_listening:
        on_listening(address)
    if supervisor:
        server.add_insecure_port(supervisor.socket_of(os.getpid()))

    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stop.set)

    await _report(statuses, servicer, _NOT_SERVING)
    watchers = [asyncio.create_task(_watch_health(statuses, servicer, supervisor))]
    watchers.append(asyncio.create_task(_keep_code_up(host)))
    watching_streams = asyncio.create_task(endpoints.watch())
    await server.start()
    log.info("listening", address=str(address))
    if supervisor:
        supervisor.report_ready(address)
        watchers.append(asyncio.create_task(supervisor.stop_when_orphaned(stop)))
    await stop.wait()

    log.info("draining", in_flight=dispatcher.in_flight)
    for watcher in watchers:
        watcher.cancel()
    await statuses.enter_graceful_shutdown()
    endpoints.drain()
    await _stop(server, endpoints, settings.drain_seconds)
    watching_streams.cancel()
    log.info("stopped")


async def _keep_code_up(host: Host) -> None:
    asked = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, asked.set)
    if HANGUPS:  # One came while the service started, perhaps after it had read the files.
        asked.set()
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(_CHECK_EVERY):
                await asked.wait()
            asked.clear()
            await host.reload()
        host.end_old_code()
        _reap_orphans()


def _reap_orphans() -> None:
    """As the first process of a container, a service inherits the children of a dead template."""
    with suppress(ChildProcessError):
        while os.getpid() == 1 and os.waitpid(-1, os.WNOHANG)[0]:
            pass


async def _report(statuses: health.aio.HealthServicer, servicer: Servicer, status: int) -> None:
    for service in ("", servicer.contract.name):
        await statuses.set(service, status)


async def _watch_health(
    statuses: health.aio.HealthServicer, servicer: Servicer, supervisor: Supervisor | None
) -> None:
    logged = None
    while True:
        fault = None
        try:
            await servicer.check_health()
        except Overloaded:
            pass  # Taking a busy replica out of service only loads the others more.
        except Exception as error:
            fault = error.reason if isinstance(error, DeskgymError) else "internal"
            is_expected = fault == "grader_unavailable" and supervisor and supervisor.is_starting
            if fault != logged and not is_expected:
                log.warning("not serving", reason=fault, error=str(error))
                logged = fault
        if logged and not fault:
            log.info("serving")
            logged = None
        await _report(statuses, servicer, _NOT_SERVING if fault else _SERVING)
        await asyncio.sleep(_CHECK_EVERY_WHILE_DOWN if fault else _CHECK_EVERY)


async def _stop(server: grpc.aio.Server, endpoints: Endpoints, drain_seconds: float) -> None:
    # gRPC would also wait for every idle client to say goodbye, which a blocked one never does.
    stopping = asyncio.create_task(server.stop(drain_seconds))
    ends_at = time.monotonic() + drain_seconds
    while endpoints.is_busy and time.monotonic() < ends_at:
        await asyncio.sleep(0.01)
    await server.stop(_GOODBYE_SECONDS)
    await stopping


def _listen(
    server: grpc.aio.Server,
    address: Address,
    settings: ServiceSettings,
    access: Access,
    shares_port: bool,
) -> Address:
    if not address.is_local and access.is_open and not settings.allow_anonymous:
        raise SetupError(
            f"{address} is open to other machines: set --operator-token, or pass --allow-anonymous"
        )
    if not shares_port and address.port:
        address.claim()  # gRPC's own report of a taken port is many lines long.
    try:
        if settings.tls_cert or settings.tls_key or settings.tls_client_ca:
            port = server.add_secure_port(str(address), _credentials(settings))
        else:
            port = server.add_insecure_port(str(address))
    except RuntimeError:
        raise SetupError(f"can't listen on {address}") from None
    return address if address.port is None else Address(address.host, port)


def _credentials(settings: ServiceSettings) -> grpc.ServerCredentials:
    ca, cert, key = settings.tls_client_ca, settings.tls_cert, settings.tls_key
    if not (cert and key):
        raise SetupError("TLS needs --tls-cert and --tls-key together")
    tls.read(tls.Tls(ca, cert, key))  # gRPC would report a bad file only as a failed bind.
    pair = key.read_bytes(), cert.read_bytes()
    return grpc.ssl_server_credentials([pair], ca.read_bytes() if ca else None, ca is not None)
