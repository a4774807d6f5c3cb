"""Where a service is: `HOST:PORT`, or `unix:PATH`."""

import asyncio
import ipaddress
import re
import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple, Self

from deskgym.errors import SetupError, quoted

_HOST_PORT = re.compile(r"(?:\[(?P<v6>[0-9a-fA-F:.]+)\]|(?P<host>[\w.-]+)):(?P<port>[0-9]{1,5})")


class Address(NamedTuple):
    """A host and a port or, with no port, the path of a Unix socket."""

    host: str
    port: int | None

    @classmethod
    def parse(cls, text: str) -> Self:
        text = text.strip()
        if text.startswith("unix:"):
            return cls(text.removeprefix("unix:"), None)
        match = _HOST_PORT.fullmatch(text)
        if not match or int(match["port"]) > 65535:
            raise SetupError(
                f"{quoted(text)} is not an address: use HOST:PORT, such as 127.0.0.1:50051"
            )
        return cls(match["v6"] or match["host"], int(match["port"]))

    @classmethod
    def parse_all(cls, addresses: str | Sequence[str]) -> tuple[Self, ...]:
        """Reads a list of addresses, or one text with commas between them."""
        texts = addresses.split(",") if isinstance(addresses, str) else addresses
        return tuple(map(cls.parse, texts or [""]))

    def __str__(self) -> str:
        if self.port is None:
            return f"unix:{self.host}"
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_local(self) -> bool:
        """Whether only this machine can reach it."""
        if self.port is None or self.host.lower() == "localhost":
            return True
        return self._ip is not None and self._ip.is_loopback

    @property
    def _ip(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
        try:
            return ipaddress.ip_address(self.host)
        except ValueError:
            return None

    async def resolve(self) -> list["Address"]:
        """Every address that the name stands for now. Raises `OSError` if there is none."""
        if self.port is None or self._ip is not None:
            return [self]
        loop = asyncio.get_running_loop()
        found = await loop.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        return [Address(str(entry[4][0]), self.port) for entry in found]

    def claim(self) -> None:
        """Checks that a server could listen here."""
        with self.held():
            pass

    @contextmanager
    def held(self, *, shared: bool = False) -> Iterator["Address"]:
        """Picks a free port in place of 0. Meanwhile, the system picks it for no one else.

        If it is `shared`, servers that set `SO_REUSEPORT` may already listen on it.
        """
        if self.port is None:
            yield self
            return
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        with ExitStack() as cleanup:
            try:
                holder = cleanup.enter_context(socket.socket(family))
                holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                holder.bind((self.host, self.port))
            except OSError as error:
                raise SetupError(f"can't listen on {self}: {error.strerror}") from None
            if shared:  # Set before the bind, it would hide another stack's workers.
                holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            yield Address(self.host, holder.getsockname()[1])
