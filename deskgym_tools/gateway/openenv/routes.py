"""OpenEnv's routes under one base URL."""

from typing import Any

from fastapi import APIRouter, Request, Response, WebSocket
from pydantic import TypeAdapter

from deskgym import __version__
from deskgym_tools.gateway import episodes, health, mcp
from deskgym_tools.gateway.callers import Admitted
from deskgym_tools.gateway.episodes import State, Which
from deskgym_tools.gateway.inputs import Fields, Sent, checked
from deskgym_tools.gateway.openenv.dialect import Dialect
from deskgym_tools.gateway.openenv.websocket import NO_STATE, converse


class StepRequest(Which):
    """One step."""

    action: Fields


def _takes(model: Any) -> Fields:
    schema = model.model_json_schema()
    return {"requestBody": {"content": {"application/json": {"schema": schema}}}}


def openenv_routes(dialect: Dialect) -> APIRouter:
    router = APIRouter()
    router.include_router(health.router)
    base = dialect.base

    @router.post("/reset", openapi_extra=_takes(dialect.start_model))
    async def reset(sent: Sent, caller: Admitted) -> Fields:
        """Starts an episode, which becomes the current one."""
        current = caller.current(base)
        asked = dialect.start(sent, current.scenario if current else None)
        episode = await episodes.start(caller, asked)
        caller.remember(base, episode)
        return dialect.opening(episode)

    @router.post("/step", openapi_extra=_takes(StepRequest))
    async def step(sent: Sent, caller: Admitted) -> Fields:
        """Takes a step."""
        asked = checked(StepRequest, sent)
        episode = await episodes.find(caller, base, asked)
        return await dialect.step(episode, asked.action, asked.index)

    @router.get("/state")
    async def state(caller: Admitted, episode_id: str | None = None) -> Fields:
        """The observation, the rewards so far and the score."""
        if not episode_id and not caller.current(base):
            await caller.client.scenarios()
            return NO_STATE
        episode = await episodes.find(caller, base, Which(episode_id=episode_id))
        return (await episodes.state(episode)).model_dump()

    @router.get("/schema")
    async def schema() -> Fields:
        """The JSON Schemas of actions, observations and the state."""
        models = {
            "action": dialect.action_model,
            "observation": dialect.observation_model,
            "state": State,
        }
        return {name: TypeAdapter(model).json_schema() for name, model in models.items()}

    @router.get("/metadata")
    async def metadata() -> Fields:
        """What this environment is."""
        return {
            "name": dialect.name,
            "description": dialect.description,
            "version": __version__,
        }

    @router.api_route("/mcp", methods=["DELETE"], include_in_schema=False)
    @router.post("/mcp")
    async def model_context_protocol(request: Request, caller: Admitted) -> Response:
        """MCP over Streamable HTTP. A session is an episode."""
        return await mcp.answer(request, caller, dialect)

    @router.websocket("/ws")
    async def websocket(socket: WebSocket) -> None:
        await converse(socket, dialect)

    return router
