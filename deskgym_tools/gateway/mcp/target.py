"""The episode that an MCP URL stands for."""

import asyncio
from collections.abc import Mapping
from contextlib import nullcontext
from weakref import WeakValueDictionary

from pydantic import BaseModel

from agent_client import EpisodeNotFound, Overloaded, Unavailable
from deskgym_tools.gateway import episodes, outages
from deskgym_tools.gateway.callers import Caller, Episode
from deskgym_tools.gateway.episodes import Start
from deskgym_tools.gateway.inputs import Fields, checked
from deskgym_tools.gateway.mcp import methods
from deskgym_tools.gateway.mcp.messages import Params
from deskgym_tools.gateway.openenv.dialect import Dialect

# A model may call several tools at once. They take their turns, as on one episode handle.
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


class _Options(BaseModel):
    repair: bool = True


class Target:
    """Whoever sets the client up picks the episode, in the URL's query."""

    def __init__(self, caller: Caller, dialect: Dialect, query: Mapping[str, str]) -> None:
        self.caller = caller
        self.server = dialect.name
        self.named = query.get("episode_id") or None
        self._dialect = dialect
        self._query = query

    def asked(self) -> Start:
        fields = {name: value for name, value in self._query.items() if value}
        fields.pop("repair", None)
        return self._dialect.start(fields, None)

    async def start(self) -> Episode:
        return await episodes.start(self.caller, self.asked())

    async def find(self, episode_id: str) -> Episode:
        """An id that the URL names together with a scenario starts its episode when first used."""
        try:
            return await self.caller.client.episode(self.caller.episode_of_session(episode_id))
        except EpisodeNotFound:
            if episode_id == self.named and (self._dialect.scenario or "scenario" in self._query):
                return await self.start()
            raise

    async def _find_for(self, method: str, episode_id: str) -> Episode:
        """An outage that keeps a call from even finding its episode counts as that step's."""
        try:
            return await self.find(episode_id)
        except (Unavailable, Overloaded) as error:
            if method == "tools/call":
                outages.note(self.caller.episode_of_session(episode_id), error)
            raise

    async def answer(self, method: str, params: Params, episode_id: str) -> Fields:
        repair = checked(_Options, dict(self._query)).repair
        # A ping that waited for a slow tool would make the client give us up.
        turn = nullcontext() if method == "ping" else _turns.setdefault(episode_id, asyncio.Lock())
        async with turn:
            episode = await self._find_for(method, episode_id)
            return await methods.answer(method, params, episode, self.server, repair)
