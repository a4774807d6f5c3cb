"""`GET /health`: what the environment service's own health check says."""

import asyncio
import time
from pathlib import Path
from typing import Any, Literal

import grpc
from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from grpc_health.v1 import health_pb2, health_pb2_grpc

from deskgym.rpc.address import Address
from deskgym.rpc.tls import Tls
from deskgym_tools.gateway.guard import host_name
from deskgym_tools.gateway.settings import Settings

# Degraded: the service answers, but its grader or its store does not.
Status = Literal["healthy", "degraded", "unhealthy"]

_BEST_FIRST: tuple[Status, ...] = ("healthy", "degraded", "unhealthy")
_FRESH_SECONDS = 0.5
_PATIENCE_SECONDS = 4
# A shared subchannel would keep its back-off, and so miss a service that is back.
_OPTIONS = (("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0))

router = APIRouter()


class Health:
    """Anyone may ask, so callers share one check."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._turn = asyncio.Lock()
        self._status: Status = "unhealthy"
        self._stale_at = 0.0

    async def status(self) -> Status:
        """That of the healthiest replica, as found within the last half second."""
        async with self._turn:
            if time.monotonic() > self._stale_at:
                found = await asyncio.gather(*map(self._check, self._settings.service))
                self._status = min(found, key=_BEST_FIRST.index)
                self._stale_at = time.monotonic() + _FRESH_SECONDS
            return self._status

    def grpc_address(self, asked_as: str) -> str | None:
        """Where a caller that knows us by this name finds the service, if it can reach it."""
        address = self._settings.grpc_address
        if address.host in ("0.0.0.0", "::"):
            return str(Address(asked_as, address.port))
        return None if address.is_local and not Address(asked_as, 0).is_local else str(address)

    async def _check(self, address: Address) -> Status:
        if tls := self._settings.service_tls:
            channel = grpc.aio.secure_channel(str(address), _credentials(tls), _OPTIONS)
        else:
            channel = grpc.aio.insecure_channel(str(address), _OPTIONS)
        async with channel:
            stub: Any = health_pb2_grpc.HealthStub(channel)
            try:
                reply = await stub.Check(health_pb2.HealthCheckRequest(), timeout=_PATIENCE_SECONDS)
            except grpc.RpcError:
                return "unhealthy"
        return "healthy" if reply.status == health_pb2.HealthCheckResponse.SERVING else "degraded"


def _credentials(tls: Tls) -> grpc.ChannelCredentials:
    files = (tls.ca, tls.key, tls.cert)
    return grpc.ssl_channel_credentials(*(Path(f).read_bytes() if f else None for f in files))


@router.get("/health")
async def health(request: Request) -> JSONResponse:
    """Whether steps can be taken, and the environment service's gRPC address. It needs no token."""
    checks: Health = request.app.state.health
    status = await checks.status()
    address = checks.grpc_address(host_name(request.headers.get("host", "")))
    return JSONResponse(
        {"status": status, "grpc_address": address}, 200 if status == "healthy" else 503
    )
