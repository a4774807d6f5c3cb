"""`deskgym health`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from deskgym.errors import SetupError, Unavailable
from deskgym.rpc.address import Address
from deskgym.rpc.tls import read
from deskgym_tools.cli.options import client_tls


def health(
    address: Annotated[
        str, typer.Argument(help="The HOST:PORT of an environment service or a grader.")
    ] = "127.0.0.1:50051",
    timeout: Annotated[float, typer.Option(min=0.001, max=3600, help="Seconds to wait.")] = 5,
    tls: Annotated[bool, typer.Option("--tls", envvar="DESKGYM_TLS", help="Use TLS.")] = False,
    ca: Annotated[
        Path | None, typer.Option(envvar="DESKGYM_CA", help="Use TLS, and trust this authority.")
    ] = None,
    cert: Annotated[
        Path | None, typer.Option(envvar="DESKGYM_CERT", help="A certificate for mutual TLS.")
    ] = None,
    key: Annotated[
        Path | None, typer.Option(envvar="DESKGYM_KEY", help="That certificate's private key.")
    ] = None,
) -> None:
    """Exit with 0 if a service is serving, and with 1 if not. It needs no token."""
    import grpc
    from grpc_health.v1 import health_pb2, health_pb2_grpc

    if not timeout > 0:
        raise SetupError("--timeout: use a number of seconds above 0")
    target, options = str(Address.parse(address)), [("grpc.enable_http_proxy", 0)]
    if secure := client_tls(tls, ca, cert, key):
        read(secure)
        files = (path.read_bytes() if path else None for path in (ca, key, cert))
        channel = grpc.secure_channel(target, grpc.ssl_channel_credentials(*files), options)
    else:
        channel = grpc.insecure_channel(target, options)
    with channel:
        stub: Any = health_pb2_grpc.HealthStub(channel)
        try:
            answer = stub.Check(health_pb2.HealthCheckRequest(), timeout=timeout)
        except grpc.RpcError as error:
            raise Unavailable(f"{target} did not answer: {error.details()}") from None
    if answer.status != health_pb2.HealthCheckResponse.SERVING:
        raise Unavailable(f"{target} is not serving: its log says why")
    print("serving")
