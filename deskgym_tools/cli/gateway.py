"""`deskgym gateway`, and what `deskgym serve --http` shares with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from deskgym.errors import SetupError, quoted
from deskgym.extras import needs_extra
from deskgym.limits import MAX_TIMEOUT
from deskgym.rpc.address import Address
from deskgym.rpc.tls import Tls
from deskgym_tools.cli.options import client_tls
from deskgym_tools.cli.signals import stop_signal
from deskgym_tools.gateway.settings import DEFAULT_HTTP_TIMEOUT, Settings


def _option(name: str, text: str, **details: Any) -> Any:
    variable = "DESKGYM_" + name.replace("-", "_").upper()
    return typer.Option(f"--{name}", help=text, envvar=variable, **details)


HTTP = _option("http", "Serve the HTTP gateway and the dashboard on this HOST:PORT.")
HttpHosts = Annotated[
    str,
    _option(
        "http-hosts",
        "Names that the gateway answers to, besides localhost and IP addresses."
        " Put commas between several, or use * for any.",
    ),
]
HttpRequireId = Annotated[
    bool,
    _option(
        "http-require-id",
        "Refuse HTTP requests with no episode_id even on loopback, with no token.",
    ),
]
HttpOneUser = Annotated[
    bool,
    _option(
        "http-one-user",
        "One user has this gateway, or each token: an HTTP request with no episode_id means the"
        " latest episode, even beyond loopback or with a token.",
    ),
]
HttpTimeout = Annotated[
    float,
    _option(
        "http-timeout", "Seconds for which the gateway retries one call.", min=0.1, max=MAX_TIMEOUT
    ),
]


def gateway(
    address: Annotated[
        str, _option("address", "The environment service's HOST:PORT, or several with commas.")
    ] = "127.0.0.1:50051",
    http: Annotated[str, HTTP] = "127.0.0.1:8000",
    http_hosts: HttpHosts = "",
    http_timeout: HttpTimeout = DEFAULT_HTTP_TIMEOUT,
    http_require_id: HttpRequireId = False,
    http_one_user: HttpOneUser = False,
    grpc_address: Annotated[
        str | None, _option("grpc-address", "What /health tells callers, if not --address.")
    ] = None,
    allow_anonymous: Annotated[
        bool, _option("allow-anonymous", "Listen beyond loopback for a stack with no token.")
    ] = False,
    tls_cert: Annotated[Path | None, _option("tls-cert", "Serve HTTPS with this.")] = None,
    tls_key: Annotated[Path | None, _option("tls-key", "Its private key.")] = None,
    tls_client_ca: Annotated[
        Path | None, _option("tls-client-ca", "Require client certificates signed by this.")
    ] = None,
    tls: Annotated[bool, _option("tls", "Reach the service over TLS.")] = False,
    ca: Annotated[Path | None, _option("ca", "Reach it over TLS, trusting this.")] = None,
    cert: Annotated[Path | None, _option("cert", "A client certificate to show it.")] = None,
    key: Annotated[Path | None, _option("key", "That certificate's private key.")] = None,
) -> None:
    """Run the HTTP gateway and the dashboard for a stack that runs already."""
    stop = stop_signal()
    service = Address.parse_all(address)
    settings = Settings(
        listen=http_address(http),
        service=service,
        grpc_address=Address.parse(grpc_address) if grpc_address else service[0],
        timeout=http_timeout,
        service_tls=client_tls(tls, ca, cert, key),
        own_tls=own_tls(tls_cert, tls_key, tls_client_ca),
        allow_anonymous=allow_anonymous,
        require_id=http_require_id,
        one_user=http_one_user,
        hosts=http_hosts,
    )
    with serving_http(settings):
        stop.wait()


def http_address(text: str) -> Address:
    """Finds what would stop the gateway, before any service has started and filled the screen."""
    with needs_extra("web", "the HTTP gateway"):
        import deskgym_tools.gateway.server  # noqa: F401
    try:
        address = Address.parse(text)
    except SetupError:
        address = None
    if address is None or address.port is None:
        raise SetupError(f"--http: use HOST:PORT, such as 127.0.0.1:8000, not {quoted(text)}")
    address.claim()
    return address


def own_tls(cert: Path | None, key: Path | None, client_ca: Path | None) -> Tls | None:
    """How the gateway serves HTTPS. None if none of the three files is given."""
    return Tls(client_ca, cert, key) if cert or key or client_ca else None


@contextmanager
def serving_http(settings: Settings) -> Iterator[None]:
    """Runs the gateway for the length of a block, and prints its URL. Raises `SetupError`."""
    from deskgym_tools.gateway.server import running_gateway

    with running_gateway(settings) as url:
        print(f"The gateway and the dashboard are at {url}", flush=True)
        yield
