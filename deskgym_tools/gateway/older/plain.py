"""What `/inbox` and `/life` share: the observation and the action travel with no envelope."""

from typing import Any

from fastapi import APIRouter

from agent_client import Step
from deskgym_tools.gateway import episodes, health
from deskgym_tools.gateway.callers import Episode
from deskgym_tools.gateway.current import Current, CurrentEpisodes
from deskgym_tools.gateway.episodes import EpisodeAndStep, Start, State
from deskgym_tools.gateway.inputs import Fields, Sent, checked


class PlainInterface:
    """The base URL of one family, with a router that has `/health` and `/state`."""

    def __init__(self, family: str) -> None:
        self.base = f"/{family}"
        self._family = family
        self.router = APIRouter()
        self.router.include_router(health.router)
        self.router.get("/state")(self._state)

    async def reset(self, current: CurrentEpisodes, asked: Start) -> Fields:
        """Starts an episode, and gives its observation with its id."""
        episode = await episodes.start(current.caller, asked)
        current.begin(self.base, episode, is_named=bool(asked.episode_id))
        return {**episode.observation.model_dump(), "episode_id": episode.id}

    async def find(self, current: CurrentEpisodes, sent: Fields) -> Episode:
        """The episode that a request means. Raises `InvalidRequest` for another family's."""
        episode = await current.find(self.base, checked(EpisodeAndStep, sent).episode_id)
        return episodes.of_family(episode, self._family)

    async def step(self, episode: Episode, sent: Fields) -> Step[Any]:
        """Takes a request's fields as the action, but for `episode_id` and `index`."""
        action = {
            name: value for name, value in sent.items() if name not in EpisodeAndStep.model_fields
        }
        return await episodes.step(episode, action, checked(EpisodeAndStep, sent).index)

    async def _state(self, sent: Sent, current: Current) -> State:
        return await episodes.state(await self.find(current, sent))
