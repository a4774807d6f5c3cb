"""Finds a stack's gRPC address from a URL, as older harnesses give one in `ENV_URL`."""

from urllib.parse import urlsplit

from deskgym.errors import SetupError

_SECONDS = 10
_ADVICE = "use the environment service's gRPC address, HOST:PORT, such as 127.0.0.1:50051"


def grpc_address(given: str) -> str:
    """The address itself or, for a URL, the one that the gateway there names."""
    given = given.strip()
    if not given.lower().startswith(("http://", "https://")):
        return given
    import httpx

    try:
        url = urlsplit(given)
        # The older interfaces have base URLs of their own, such as /inbox, under the same root.
        root = f"{url.scheme}://{url.netloc.rpartition('@')[2]}"
    except ValueError:
        raise SetupError(f"the address is no valid URL: {_ADVICE}") from None
    try:
        address = httpx.get(f"{root}/health", timeout=_SECONDS).json()["grpc_address"]
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError, TypeError):
        raise SetupError(f"no Deskgym gateway answers at {root}: {_ADVICE}") from None
    if not isinstance(address, str):
        raise SetupError(f"the gateway at {root} has no gRPC address to offer here: {_ADVICE}")
    return address
