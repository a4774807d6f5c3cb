"""How a driver reaches the system under load."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Protocol

from agent_client import Action, AsyncClient, AsyncEpisode


class Player(Protocol):
    """Plays one episode after another, and reads each observation as an agent would."""

    async def reset(self, scenario: str, seed: int) -> None: ...

    async def step(self, action: Action) -> float:
        """Gives the reward."""

    async def leave(self) -> None:
        """Frees the episode, if there is one."""


# Called once in each driver's process. What it yields makes the players.
Connect = Callable[[], AbstractAsyncContextManager[Callable[[], Awaitable[Player]]]]


class ClientPlayer:
    def __init__(self, client: AsyncClient) -> None:
        self._client = client
        self._episode: AsyncEpisode[Any, Any] | None = None
        self.read = 0.0

    async def reset(self, scenario: str, seed: int) -> None:
        self._episode = await self._client.reset(scenario, seed)
        self._read(self._episode)

    async def step(self, action: Action) -> float:
        assert self._episode
        reward = (await self._episode.step(action)).reward
        self._read(self._episode)
        return reward

    async def leave(self) -> None:
        episode, self._episode = self._episode, None
        if episode:
            await episode.close()

    def _read(self, episode: AsyncEpisode[Any, Any]) -> None:
        if episode.family == "inbox":
            for email in episode.observation.inbox:
                self.read += len(email.subject) + len(email.body) + email.urgency + email.handled


@asynccontextmanager
async def client_players(**arguments: Any) -> AsyncIterator[Callable[[], Awaitable[Player]]]:
    """Players that share one client, made with these arguments."""
    async with AsyncClient(**arguments) as client:

        async def player() -> Player:
            return ClientPlayer(client)

        yield player
