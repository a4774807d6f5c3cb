"""The episode that an MCP URL stands for."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from pydantic import BaseModel

from agent_client import EpisodeNotFound, Overloaded, StepConflict, Unavailable
from deskgym_tools.gateway import episodes, outages
from deskgym_tools.gateway.callers import Caller, Episode
from deskgym_tools.gateway.episodes import Start
from deskgym_tools.gateway.inputs import Fields, checked
from deskgym_tools.gateway.mcp import handles, methods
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
        """The episode that the query describes. Raises `InvalidRequest` for a wrong field."""
        fields = {name: value for name, value in self._query.items() if value}
        fields.pop("repair", None)
        return self._dialect.start(fields, None)

    async def start(self) -> Episode:
        """Starts that episode."""
        return await episodes.start(self.caller, self.asked())

    async def find(self, episode_id: str) -> Episode:
        """An id that the URL names together with a scenario starts its episode when first used."""
        try:
            return await self.caller.client.episode(self.caller.episode_of_session(episode_id))
        except EpisodeNotFound:
            if episode_id == self.named and (self._dialect.scenario or "scenario" in self._query):
                return await self.start()
            raise

    async def _find_for_call(self, episode_id: str) -> Episode:
        """An outage that keeps a call from even finding its episode counts as that step's."""
        try:
            return await self.find(episode_id)
        except (Unavailable, Overloaded) as error:
            outages.note(self.caller.episode_of_session(episode_id), error)
            raise

    async def answer(self, method: str, params: Params, episode_id: str) -> Fields:
        """The result of one of `methods.ON_AN_EPISODE`, in a session or on a named episode."""
        repair = checked(_Options, dict(self._query)).repair
        answer_on = partial(methods.answer, method, params, server=self.server, repair=repair)
        if method != "tools/call":
            # Only a call waits its turn. A ping behind a slow tool would make a client give us up.
            return await answer_on(await self.find(episode_id))
        async with _turns.setdefault(episode_id, asyncio.Lock()):
            result, episode = await self._call(answer_on, episode_id)
            handles.keep(self.caller.client, episode)
            return result

    async def _call(
        self, answer_on: Callable[[Episode], Awaitable[Fields]], episode_id: str
    ) -> tuple[Fields, Episode]:
        """A call's result, and the handle that it leaves.

        The service vouches for a kept handle only by taking its step. Any other result stands if a
        read shows that the episode is still where the handle had it.
        """
        result = steps_before = None
        if kept := handles.take(self.caller.client, self.caller.episode_of_session(episode_id)):
            steps_before = kept.steps_taken
            with suppress(StepConflict, EpisodeNotFound):
                result = await answer_on(kept)
            if result and kept.steps_taken > steps_before:
                return result, kept
        episode = await self._find_for_call(episode_id)
        if result is None or episode.steps_taken != steps_before:
            result = await answer_on(episode)
        return result, episode
