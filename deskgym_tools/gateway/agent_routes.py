"""`/mcp` and `/ws`, which take nearly all steps.

They are served in front of FastAPI, whose routing and dependencies cost more than a step does.
"""

from collections.abc import Callable

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from agent_client import DeskgymError
from deskgym_tools.gateway.callers import Callers
from deskgym_tools.gateway.faults import error_response
from deskgym_tools.gateway.mcp import transport
from deskgym_tools.gateway.mcp.sessions import Session
from deskgym_tools.gateway.mcp.target import Target
from deskgym_tools.gateway.openenv.dialect import Dialect
from deskgym_tools.gateway.openenv.websocket import converse


def agent_routes(
    base: str, dialect_of: Callable[[HTTPConnection], Dialect], callers: Callers
) -> list[BaseRoute]:
    """The two routes under one base URL, which may have parameters."""

    async def mcp(request: Request) -> Response:
        try:
            async with callers.admit(request) as caller:
                target = Target(caller, dialect_of(request), request.query_params)
                session = Session(target, request.headers.get("mcp-session-id"))
                return await transport.answer(request, session)
        except DeskgymError as error:
            return error_response(error)

    async def websocket(socket: WebSocket) -> None:
        await converse(socket, dialect_of(socket), callers)

    return [
        Route(f"{base}/mcp", mcp, methods=["POST", "DELETE"]),
        WebSocketRoute(f"{base}/ws", websocket),
    ]
