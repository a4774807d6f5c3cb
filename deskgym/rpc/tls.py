"""TLS, on either side of a connection."""

import ssl
from dataclasses import dataclass
from pathlib import Path

import grpc

from deskgym.errors import SetupError


@dataclass(frozen=True)
class Tls:
    """The PEM files for a TLS connection.

    `ca` checks the other side; without it a client trusts the usual public authorities.
    `cert` and `key` prove this side, which for a client is mutual TLS.
    """

    ca: str | Path | None = None
    cert: str | Path | None = None
    key: str | Path | None = None


def client_credentials(tls: Tls) -> grpc.ChannelCredentials:
    return grpc.ssl_channel_credentials(*_read(tls))


def server_credentials(tls: Tls) -> grpc.ServerCredentials:
    ca, key, cert = _read(tls)
    if key is None or cert is None:
        raise SetupError("a service needs a certificate and its key to use TLS")
    return grpc.ssl_server_credentials([(key, cert)], ca, require_client_auth=ca is not None)


def _read(tls: Tls) -> tuple[bytes | None, bytes | None, bytes | None]:
    if (tls.cert is None) != (tls.key is None):
        raise SetupError("TLS needs a certificate and its key together")
    # gRPC reports a bad file only as a failed handshake or bind, so `ssl` reads them first.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if tls.ca:
            context.load_verify_locations(tls.ca)
        if tls.cert:
            context.load_cert_chain(tls.cert, tls.key, password="")
    except OSError as error:
        files = ", ".join(str(path) for path in (tls.ca, tls.cert, tls.key) if path)
        raise SetupError(f"can't use the TLS files ({files}): {error.strerror}") from None
    ca, key, cert = (Path(p).read_bytes() if p else None for p in (tls.ca, tls.key, tls.cert))
    return ca, key, cert
