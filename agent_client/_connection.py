"""A client's settings, and its links: one for each event loop that uses it."""

import asyncio
import os
import weakref
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from google.protobuf.message import Message

from deskgym.errors import SetupError
from deskgym.rpc.address import Address
from deskgym.rpc.contract import ENV
from deskgym.rpc.link import Link
from deskgym.rpc.tls import Tls, client_credentials
from deskgym.rpc.trace_context import current_traceparent

# The reasons for which a call is sent again. After `judge_garbled` or `judge_refused` it is not,
# since the judge would answer the same.
_RETRIED = frozenset(
    {
        "service_unavailable",
        "grader_unavailable",
        "grader_mismatch",
        "store_unavailable",
        "judge_unavailable",
        "environment_unavailable",
        "overloaded",
    }
)

_Links = dict[tuple[int, asyncio.AbstractEventLoop], Link]  # by process and loop


class Connection:
    """Opens nothing until its first call, and pickles as its settings alone."""

    def __init__(
        self, address: str | Sequence[str], token: str | None, timeout: float, tls: Tls | None
    ) -> None:
        if not timeout > 0:
            raise SetupError("timeout: use a number of seconds above 0")
        if token and not (token.isascii() and token.isprintable()):
            raise SetupError("token: use printable ASCII, with no line break")
        self._addresses = Address.parse_all(address)
        self.settings = (",".join(map(str, self._addresses)), token, timeout, tls)
        self._token = token
        self._timeout = timeout
        self._tls = tls
        self._links: _Links = {}
        weakref.finalize(self, _release, self._links).atexit = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Connection, self.settings

    def call(
        self, method: str, request: Message, affinity: str | None = None, extra_seconds: float = 0
    ) -> asyncio.Future[Any]:
        link = self._links.get((os.getpid(), asyncio.get_running_loop())) or self._open()
        return link.call(
            method, request, self._timeout + extra_seconds, affinity, current_traceparent()
        )

    async def close(self) -> None:
        """Closes this loop's link. Another loop's ends with that loop."""
        link = self._links.pop((os.getpid(), asyncio.get_running_loop()), None)
        if link:
            await link.close()

    def _open(self) -> Link:
        links, key = self._links, (os.getpid(), asyncio.get_running_loop())
        for stale in [known for known in list(links) if known[1].is_closed()]:
            links.pop(stale, None)
        link = links[key] = Link(
            ENV,
            self._addresses,
            token=self._token,
            credentials=client_credentials(self._tls) if self._tls else None,
            retried=_RETRIED,
        )

        def forget(_: object) -> None:
            # Someone has cancelled all of the loop's tasks. A later call then opens a new link.
            if links.get(key) is link:
                links.pop(key).abort()

        link.ticker.add_done_callback(forget)
        return link


# Unpickled episodes with the same settings share a connection, or each would hold a socket.
shared_connection = lru_cache(maxsize=64)(Connection)


def _release(links: _Links) -> None:
    """Closes what a dropped connection left open. A parent process's links are not ours."""
    for (pid, loop), link in list(links.items()):
        if pid == os.getpid():
            with suppress(RuntimeError):  # The loop is closed already.
                loop.call_soon_threadsafe(link.abort)
