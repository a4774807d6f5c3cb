"""What the gateway is told at its start."""

import os
from dataclasses import dataclass, field

from deskgym.rpc.address import Address
from deskgym.rpc.tls import Tls

# OpenEnv's client gives up after 60 seconds, and should hear the cause before that.
DEFAULT_HTTP_TIMEOUT = 45.0


@dataclass(frozen=True)
class Settings:
    """The gateway's flags. docs/http.md describes each."""

    listen: Address
    service: tuple[Address, ...]
    """The environment service's replicas."""
    grpc_address: Address
    """Where callers can reach that service themselves."""
    timeout: float = DEFAULT_HTTP_TIMEOUT
    service_tls: Tls | None = None
    own_tls: Tls | None = None
    allow_anonymous: bool = False
    require_id: bool = False
    """Whether an HTTP request must name its episode even on loopback, with no token."""
    one_user: bool = False
    """Whether it need not even beyond loopback, or with a token."""
    hosts: str = ""
    """The names that it answers to besides localhost and IP addresses, with commas between."""
    space_host: str = field(default_factory=lambda: os.environ.get("SPACE_HOST", ""))
    """On a Hugging Face Space, its names. The Space's page shows the dashboard in a frame."""
