"""A client's settings, and its links: one for each event loop that uses it."""

import asyncio
import os
from collections.abc import Sequence
from typing import Any

from google.protobuf.message import Message

from deskgym.errors import SetupError
from deskgym.rpc.address import Address
from deskgym.rpc.contract import ENV
from deskgym.rpc.link import Link
from deskgym.rpc.tls import Tls, client_credentials
from deskgym.rpc.trace_context import current_traceparent

# Not `judge_garbled`: the grader has asked its judge again already, and the text stays the same.
_RETRIED = frozenset(
    {
        "service_unavailable",
        "grader_unavailable",
        "grader_mismatch",
        "store_unavailable",
        "judge_unavailable",
        "overloaded",
    }
)


class Connection:
    """Opens nothing until its first call, and pickles as its settings alone."""

    def __init__(
        self, address: str | Sequence[str], token: str | None, timeout: float, tls: Tls | None
    ) -> None:
        if not timeout > 0:
            raise SetupError("timeout: use a number of seconds above 0")
        if token and not (token.isascii() and token.isprintable()):
            raise SetupError("token: use printable ASCII, with no line break")
        self._settings = (address, token, timeout, tls)
        self._addresses = Address.parse_all(address)
        self._token = token
        self._timeout = timeout
        self._tls = tls
        self._links: dict[tuple[int, asyncio.AbstractEventLoop], Link] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Connection, self._settings

    def call(
        self, method: str, request: Message, affinity: str | None = None
    ) -> asyncio.Future[Any]:
        link = self._links.get((os.getpid(), asyncio.get_running_loop())) or self._open()
        return link.call(method, request, self._timeout, affinity, current_traceparent())

    async def close(self) -> None:
        """Closes this loop's link. Another loop's ends with that loop."""
        if link := self._links.pop((os.getpid(), asyncio.get_running_loop()), None):
            await link.close()

    def _open(self) -> Link:
        for key in [key for key in list(self._links) if key[1].is_closed()]:
            self._links.pop(key, None)
        link = self._links[os.getpid(), asyncio.get_running_loop()] = Link(
            ENV,
            self._addresses,
            token=self._token,
            credentials=client_credentials(self._tls) if self._tls else None,
            retried=_RETRIED,
        )
        return link
