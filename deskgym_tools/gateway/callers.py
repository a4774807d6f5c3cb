"""Each caller's token goes to the environment service as it came, so its role holds there."""

import hashlib
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection

from agent_client import AsyncClient, AsyncEpisode, EpisodeNotFound, NotAllowed, Overloaded
from deskgym.episode_ids import new_episode_id
from deskgym_tools.gateway.settings import Settings
from deskgym_tools.gateway.started import Started

MAX_CLIENTS = 64
MAX_TOKEN = 4096
MAX_REMEMBERED = 20_000

Episode = AsyncEpisode[Any, Any]


class Caller:
    """Whoever holds one token."""

    def __init__(
        self, client: AsyncClient, token: str, started: OrderedDict[bytes, Started]
    ) -> None:
        self.client = client
        self.has_token = bool(token)
        self._token = token
        self._started = started

    async def check(self) -> None:
        """Raises if the token is wrong, or the service is down."""
        with suppress(EpisodeNotFound):
            await self.client.episode(new_episode_id())

    def episode_of_session(self, session: str) -> str:
        """The id of the episode that an MCP session plays now."""
        found = self.recall(f"session {session}")
        return found.id if found and found.id else session

    def move_session(self, session: str, episode: Episode) -> None:
        """OpenEnv's client resets over a WebSocket, and then calls tools in the same session."""
        self.remember(f"session {session}", Started(episode.id, episode.scenario))

    def remember(self, place: str, started: Started) -> None:
        """Keeps a reset under a name that only this token can use."""
        key = self._key(place)
        self._started[key] = started
        self._started.move_to_end(key)
        if len(self._started) > MAX_REMEMBERED:
            self._started.popitem(last=False)

    def recall(self, place: str) -> Started | None:
        """What `remember` was given, unless it has been forgotten."""
        key = self._key(place)
        if key in self._started:
            self._started.move_to_end(key)
        return self._started.get(key)

    def _key(self, place: str) -> bytes:
        return hashlib.sha256(f"{self._token}\n{place}".encode()).digest()


class Callers:
    """Keeps a client for each token in use, and for as many of the latest others as fit."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._clients: OrderedDict[str, AsyncClient] = OrderedDict()
        self._users: Counter[str] = Counter()
        self._started: OrderedDict[bytes, Started] = OrderedDict()

    @asynccontextmanager
    async def admit(self, connection: HTTPConnection) -> AsyncIterator[Caller]:
        """Gives a request its caller. Raises `Overloaded` if too many tokens are in use."""
        token = _bearer_token(connection.headers.get("authorization", ""))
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
            yield Caller(self._clients[token], token, self._started)
        except NotAllowed as error:
            refused = error.reason == "unauthenticated"
            raise
        finally:
            self._users[token] -= 1
            if not self._users[token]:
                del self._users[token]
            # Its client would go on trying to connect.
            if refused and token not in self._users:
                await self._clients.pop(token).close()

    async def close(self) -> None:
        """Closes every token's client."""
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


async def _caller(connection: HTTPConnection) -> AsyncIterator[Caller]:
    callers: Callers = connection.app.state.callers
    async with callers.admit(connection) as caller:
        yield caller


Admitted = Annotated[Caller, Depends(_caller)]
