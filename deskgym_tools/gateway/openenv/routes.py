"""OpenEnv's routes under one base URL."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request
from pydantic import TypeAdapter
from starlette.requests import HTTPConnection

from deskgym import __version__
from deskgym_tools.gateway import episodes, health
from deskgym_tools.gateway.callers import Admitted
from deskgym_tools.gateway.current import Current
from deskgym_tools.gateway.episodes import EpisodeAndStep, Start, State
from deskgym_tools.gateway.inputs import Fields, Sent, checked
from deskgym_tools.gateway.openenv.dialect import Dialect
from deskgym_tools.gateway.openenv.websocket import NO_STATE


class StepRequest(EpisodeAndStep):
    """One step."""

    action: Fields


def _takes(model: Any) -> Fields:
    schema = model.model_json_schema()
    return {"requestBody": {"content": {"application/json": {"schema": schema}}}}


def openenv_routes(
    dialect_of: Callable[[HTTPConnection], Dialect], start_model: Any = Start
) -> APIRouter:
    """The HTTP routes, for each request's dialect. `start_model` documents a reset's fields."""
    router = APIRouter()
    router.include_router(health.router)

    @router.post("/reset", openapi_extra=_takes(start_model))
    async def reset(request: Request, sent: Sent, current: Current) -> Fields:
        """Starts an episode, which becomes this caller's current one unless it is given an id."""
        dialect = dialect_of(request)
        asked = dialect.start(sent, current.last_scenario(dialect.base))
        episode = await episodes.start(current.caller, asked)
        current.begin(dialect.base, episode, is_named=bool(asked.episode_id))
        return dialect.opening(episode)

    @router.post("/step", openapi_extra=_takes(StepRequest))
    async def step(request: Request, sent: Sent, current: Current) -> Fields:
        """Takes a step."""
        dialect, asked = dialect_of(request), checked(StepRequest, sent)
        episode = await current.find(dialect.base, asked.episode_id)
        return await dialect.step(episode, asked.action, asked.index)

    @router.get("/state")
    async def state(request: Request, current: Current, episode_id: str | None = None) -> Fields:
        """The observation, the rewards so far and the score."""
        dialect = dialect_of(request)
        episode_id = episode_id or current.id(dialect.base)
        if not episode_id:
            await current.caller.check()
            return NO_STATE
        return await dialect.state(await current.caller.client.episode(episode_id))

    @router.get("/schema")
    async def schema(request: Request, caller: Admitted) -> Fields:
        """The JSON Schemas of actions, observations and the state."""
        dialect = dialect_of(request)
        return {
            "action": await dialect.action_schema(caller),
            "observation": TypeAdapter(dialect.observation_model).json_schema(),
            "state": State.model_json_schema(),
        }

    @router.get("/metadata")
    async def metadata(request: Request, caller: Admitted) -> Fields:
        """What this environment is."""
        dialect = dialect_of(request)
        return {
            "name": dialect.scenario or dialect.name,
            "description": await dialect.describe(caller),
            "version": __version__,
        }

    return router
