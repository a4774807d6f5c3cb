"""`/mcp`: the Model Context Protocol over Streamable HTTP, with plain JSON replies.

A session is an episode and has its id, so any gateway can serve it. Whoever sets the client up
picks the episode in the URL's query. The model can only look and act.
"""

import asyncio
from typing import Any, Literal
from weakref import WeakValueDictionary

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, StrictInt, StrictStr

from agent_client import DeskgymError, EpisodeNotFound, InvalidRequest, NotAllowed
from agent_client.tools import acall_tool, tool_definitions
from deskgym import __version__
from deskgym.errors import quoted
from deskgym_tools.gateway import episodes
from deskgym_tools.gateway.callers import Caller, Episode
from deskgym_tools.gateway.inputs import Fields, body, checked, json_object
from deskgym_tools.gateway.openenv.dialect import Dialect, explanation

_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26")
_PARSE_ERROR, _INVALID_REQUEST, _NO_SUCH_METHOD, _INVALID_PARAMS = -32700, -32600, -32601, -32602
_SERVER_ERROR = -32000
_OBSERVE = {
    "name": "observe",
    "description": "Read the task, its rules and how things stand. It uses no step.",
    "inputSchema": {"type": "object", "properties": {}},
    "annotations": {"readOnlyHint": True},
}

# A model may call several tools at once. They take their turns, as on one episode handle.
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


class _Message(BaseModel):
    jsonrpc: Literal["2.0"]
    method: str
    id: StrictInt | StrictStr | None = None
    params: Fields | None = None


class _Params(BaseModel):
    """Those that any of the methods reads. OpenEnv's client names its session here."""

    session_id: str | None = None
    protocolVersion: str | None = None
    name: str = ""
    arguments: Fields | None = None


class _Exchange:
    """One request, and its session."""

    def __init__(self, request: Request, caller: Caller, dialect: Dialect) -> None:
        self._caller = caller
        self._dialect = dialect
        self._query = dict(request.query_params)
        self._attached = self._query.get("episode_id")
        self.session = self._attached or request.headers.get("mcp-session-id")

    async def initialize(self, params: _Params) -> Fields:
        await (self._episode() if self._attached else self.create(params))
        wanted = params.protocolVersion
        return {
            "protocolVersion": wanted if wanted in _VERSIONS else _VERSIONS[0],
            "capabilities": {"tools": {}},
            "serverInfo": {"name": self._dialect.name, "version": __version__},
            "instructions": "Call observe to read your task, then act until the episode is over.",
        }

    async def ping(self, params: _Params) -> Fields:
        return {}

    async def create(self, params: _Params) -> Fields:
        episode = await episodes.start(self._caller, self._dialect.start(self._query, None))
        self.session = episode.id
        return {"session_id": episode.id}

    async def close(self, params: _Params) -> Fields:
        """Closes the session's own episode. One that it was pointed at stays with its owner."""
        if not self._attached:
            await (await self._caller.client.episode(self._session())).close()
        return {"session_id": self.session, "closed": True}

    async def list_tools(self, params: _Params) -> Fields:
        functions = [tool["function"] for tool in tool_definitions(await self._episode())]
        acting = [
            {"name": f["name"], "description": f["description"], "inputSchema": f["parameters"]}
            for f in functions
        ]
        return {"tools": [_OBSERVE, *acting]}

    async def call_tool(self, params: _Params) -> Fields:
        async with _turns.setdefault(self._session(), asyncio.Lock()):
            return await self._call_tool(params)

    async def _call_tool(self, params: _Params) -> Fields:
        episode = await self._episode()
        meta: Fields = {"episode_id": episode.id}
        if params.name == _OBSERVE["name"]:
            text, refused = episode.observation.to_text(), False
        else:
            result = await acall_tool(episode, params.name, params.arguments)
            text, refused = result.text, result.step is None
            if step := result.step:
                meta |= {"reward": step.reward, "done": step.done} | explanation(step)
        # `_meta` is for the program around the model, which is shown only the content.
        return {"content": [{"type": "text", "text": text}], "isError": refused, "_meta": meta}

    def _session(self) -> str:
        if not self.session:
            raise InvalidRequest("no session: call initialize, then send its Mcp-Session-Id header")
        return self.session

    async def _episode(self) -> Episode:
        moved = self._caller.current(_place(self._session()))
        return await self._caller.client.episode(moved.id if moved else self._session())


_METHODS = {
    "initialize": _Exchange.initialize,
    "ping": _Exchange.ping,
    "tools/list": _Exchange.list_tools,
    "tools/call": _Exchange.call_tool,
    "openenv/session/create": _Exchange.create,
    "openenv/session/close": _Exchange.close,
}


def _place(session: str) -> str:
    return f"session {session}"


def move_session(caller: Caller, session: str, episode: Episode) -> None:
    """OpenEnv's client resets over a WebSocket, and then calls tools in the same session."""
    caller.remember(_place(session), episode)


async def answer(request: Request, caller: Caller, dialect: Dialect) -> Response:
    exchange = _Exchange(request, caller, dialect)
    if request.method == "DELETE":
        await exchange.close(_Params())
        return Response(status_code=204)
    sent = await body(request)
    try:
        message = checked(_Message, json_object(sent))
    except InvalidRequest as error:
        code = _PARSE_ERROR if error.reason == "invalid_json" else _INVALID_REQUEST
        return _failure(None, code, error)
    if message.id is None:  # a notification
        return Response(status_code=202)
    if message.method not in _METHODS:
        unknown = f"unknown method {quoted(message.method)}: use {', '.join(_METHODS)}"
        return _failure(message.id, _NO_SUCH_METHOD, InvalidRequest(unknown))
    try:
        params = checked(_Params, message.params or {})
        exchange.session = params.session_id or exchange.session
        result = await _METHODS[message.method](exchange, params)
    except NotAllowed:
        raise
    except DeskgymError as error:
        code = _INVALID_PARAMS if isinstance(error, InvalidRequest) else _SERVER_ERROR
        # MCP wants 404 for a session that is gone.
        is_gone = isinstance(error, EpisodeNotFound) and "mcp-session-id" in request.headers
        return _failure(message.id, code, error, 404 if is_gone else 200)
    opened = message.method == "initialize" and exchange.session
    return JSONResponse(
        {"jsonrpc": "2.0", "id": message.id, "result": result},
        headers={"Mcp-Session-Id": opened} if opened else None,
    )


def _failure(request_id: Any, code: int, error: DeskgymError, status: int = 200) -> Response:
    fault = {"code": code, "message": str(error), "data": {"reason": error.reason}}
    return JSONResponse({"jsonrpc": "2.0", "id": request_id, "error": fault}, status)
