"""TLS, on either side of a connection."""

import ssl
from dataclasses import dataclass
from pathlib import Path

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


def client_credentials(tls: Tls) -> ssl.SSLContext:
    context = read(tls)
    if not tls.ca:
        context.load_default_certs()
    context.set_alpn_protocols(["h2"])
    return context


def read(tls: Tls) -> ssl.SSLContext:
    """Raises `SetupError` if a file is missing or not what it should be."""
    if (tls.cert is None) != (tls.key is None):
        raise SetupError("TLS needs a certificate and its key together")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if tls.ca:
            context.load_verify_locations(tls.ca)
        if tls.cert:
            context.load_cert_chain(tls.cert, tls.key, password="")
    except OSError as error:
        files = ", ".join(str(path) for path in (tls.ca, tls.cert, tls.key) if path)
        why = error.strerror
        if isinstance(error, ssl.SSLError):
            why = "use PEM certificates, and a key that matches and has no password"
        raise SetupError(f"can't use the TLS files ({files}): {why}") from None
    return context
