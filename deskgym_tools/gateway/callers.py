"""Each caller's token goes to the environment service as it came, so its role holds there."""

import hashlib
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Annotated, Any, NamedTuple

from fastapi import Depends
from starlette.requests import HTTPConnection

from agent_client import AsyncClient, AsyncEpisode, NotAllowed, Overloaded
from deskgym_tools.gateway.settings import Settings

MAX_CLIENTS = 64
MAX_TOKEN = 4096
MAX_REMEMBERED = 20_000

Episode = AsyncEpisode[Any, Any]


class Current(NamedTuple):
    """The episode that a request means if it names none."""

    id: str
    scenario: str


class Caller:
    """Whoever holds one token."""

    def __init__(
        self, client: AsyncClient, token: str, current: OrderedDict[bytes, Current]
    ) -> None:
        self.client = client
        self._token = token
        self._current = current

    def current(self, place: str) -> Current | None:
        """The latest episode of a base URL, or of an MCP session."""
        if found := self._current.get(key := self._key(place)):
            self._current.move_to_end(key)
        return found

    def remember(self, place: str, episode: Episode) -> None:
        self._current[key := self._key(place)] = Current(episode.id, episode.scenario)
        self._current.move_to_end(key)
        if len(self._current) > MAX_REMEMBERED:
            self._current.popitem(last=False)

    def _key(self, place: str) -> bytes:
        return hashlib.sha256(f"{self._token}\n{place}".encode()).digest()


class Callers:
    """Keeps a client for each token in use, and for as many of the latest others as fit."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._clients: OrderedDict[str, AsyncClient] = OrderedDict()
        self._users: Counter[str] = Counter()
        self._current: OrderedDict[bytes, Current] = OrderedDict()

    @asynccontextmanager
    async def admit(self, authorization: str) -> AsyncIterator[Caller]:
        token = _bearer_token(authorization)
        if token not in self._users and len(self._users) >= MAX_CLIENTS:
            raise Overloaded(f"{MAX_CLIENTS} other tokens are in use here", retry_after=1)
        if token not in self._clients:
            addresses = [str(address) for address in self._settings.service]
            self._clients[token] = AsyncClient(
                addresses, token or None, self._settings.timeout, tls=self._settings.service_tls
            )
        self._clients.move_to_end(token)
        self._users[token] += 1
        refused = False
        try:
            if len(self._clients) > MAX_CLIENTS:
                idle = next(known for known in self._clients if known not in self._users)
                await self._clients.pop(idle).close()
            yield Caller(self._clients[token], token, self._current)
        except NotAllowed as error:
            refused = error.reason == "unauthenticated"
            raise
        finally:
            self._users -= Counter([token])
            # Its client would go on trying to connect.
            if refused and token not in self._users:
                await self._clients.pop(token).close()

    async def close(self) -> None:
        while self._clients:
            await self._clients.popitem()[1].close()


def _bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    token = token.strip() if scheme.lower() == "bearer" else ""
    if len(token) > MAX_TOKEN or not (token.isascii() and token.isprintable()):
        raise NotAllowed(
            f"the token is wrong: it is at most {MAX_TOKEN} printable ASCII characters"
        )
    return token


def admit(connection: HTTPConnection) -> AbstractAsyncContextManager[Caller]:
    callers: Callers = connection.app.state.callers
    return callers.admit(connection.headers.get("authorization", ""))


async def _caller(connection: HTTPConnection) -> AsyncIterator[Caller]:
    async with admit(connection) as caller:
        yield caller


Admitted = Annotated[Caller, Depends(_caller)]
