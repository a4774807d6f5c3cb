"""Players for OpenEnv's own client, and for our plain unary calls."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import grpc

from agent_client import Action
from deskgym.episode_ids import new_episode_id
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.env_service_pb2_grpc import EnvServiceStub
from deskgym_tools.load.players import Player

NewPlayer = Callable[[], Awaitable[Player]]

_as_dicts: dict[int, dict[str, Any]] = {}  # by identity: the scripts keep their actions alive


def wrapped(action: Action) -> dict[str, Any]:
    return {"action": action.model_dump(exclude_none=True)}


def arguments_alone(action: Any) -> dict[str, Any]:
    """A tool call as the action of a class that was written for OpenEnv."""
    return dict(action.arguments)


class OpenEnvPlayer:
    """One WebSocket session. Its observations stay plain dicts, which is OpenEnv's fastest way."""

    def __init__(self, client: Any, as_sent: Callable[[Action], dict[str, Any]]) -> None:
        self._client, self._as_sent = client, as_sent
        self.read = 0.0

    async def reset(self, scenario: str, seed: int) -> None:
        self._read(await self._client.reset(scenario=scenario, seed=seed))

    async def step(self, action: Action) -> float:
        if (payload := _as_dicts.get(id(action))) is None:
            payload = _as_dicts[id(action)] = self._as_sent(action)
        result = await self._client.step(payload)
        self._read(result)
        return float(result.reward)

    async def leave(self) -> None:
        """The next reset replaces the episode."""

    def _read(self, result: Any) -> None:
        for email in result.observation.get("seen", {}).get("inbox", ()):
            self.read += (
                len(email["subject"]) + len(email["body"]) + email["urgency"] + email["handled"]
            )


@asynccontextmanager
async def openenv_players(
    url: str, as_sent: Callable[[Action], dict[str, Any]]
) -> AsyncIterator[NewPlayer]:
    from openenv.core.generic_client import GenericEnvClient

    async with AsyncExitStack() as sessions:

        async def player() -> Player:
            client = GenericEnvClient(url, connect_timeout_s=60)
            return OpenEnvPlayer(await sessions.enter_async_context(client), as_sent)

        yield player


class UnaryPlayer:
    """What an agent in another language does: generated stubs, and one call for each step."""

    def __init__(self, stub: Any) -> None:
        self._stub = stub
        self._id = ""
        self.read = 0.0

    async def reset(self, scenario: str, seed: int) -> None:
        self._id, self._index = new_episode_id(), 0
        request = pb.ResetRequest(scenario=scenario, seed=seed, episode_id=self._id)
        observation = (await self._stub.Reset(request)).episode.observation
        self._family = observation.WhichOneof("family")
        self._read(observation)

    async def step(self, action: Action) -> float:
        own: Any = {self._family: action._to_wire()}
        request = pb.StepRequest(episode_id=self._id, index=self._index, action=own)
        response = await self._stub.Step(request)
        self._index += 1
        self._read(response.observation)
        return float(response.grade.reward)

    async def leave(self) -> None:
        if self._id:
            await self._stub.CloseEpisode(pb.CloseEpisodeRequest(episode_id=self._id))

    def _read(self, observation: Any) -> None:
        for email in observation.inbox.inbox:
            self.read += len(email.subject) + len(email.body) + email.urgency + email.handled


@asynccontextmanager
async def unary_players(address: str) -> AsyncIterator[NewPlayer]:
    async with grpc.aio.insecure_channel(address) as channel:
        stub = EnvServiceStub(channel)

        async def player() -> Player:
            return UnaryPlayer(stub)

        yield player
