"""`/ws`: a connection plays one episode after another, and each message gets one answer."""

from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel
from pydantic_core import to_json

from agent_client import DeskgymError, EpisodeNotFound, InvalidRequest, NotAllowed
from deskgym.errors import quoted
from deskgym_tools.gateway import episodes, mcp
from deskgym_tools.gateway.callers import Caller, Episode, admit
from deskgym_tools.gateway.faults import error_message
from deskgym_tools.gateway.inputs import Fields, checked, given, json_object
from deskgym_tools.gateway.openenv.dialect import Dialect

NO_STATE: Fields = {"episode_id": None, "step_count": 0}


class Message(BaseModel):
    type: str
    data: Fields = {}


class Conversation:
    """Its handle keeps the step's index, so after an error the same action settles the step."""

    def __init__(self, caller: Caller, dialect: Dialect, mcp_session: str | None) -> None:
        self._caller = caller
        self._dialect = dialect
        self._mcp_session = mcp_session
        self._episode: Episode | None = None
        self._is_ours_to_close = False

    async def answer(self, message: Message) -> Fields:
        match message.type:
            case "reset":
                return {"type": "observation", "data": await self._reset(given(message.data))}
            case "step":
                return {"type": "observation", "data": await self._step(message.data)}
            case "state":
                return {"type": "state", "data": await self._state()}
        raise InvalidRequest(
            f"unknown type {quoted(message.type)}: use reset, step, state or close", "unknown_type"
        )

    async def close_episode(self) -> None:
        if self._episode and self._is_ours_to_close:
            with suppress(DeskgymError):  # It expires by itself.
                await self._episode.close()

    async def _reset(self, fields: Fields) -> Fields:
        asked = self._dialect.start(fields, self._episode.scenario if self._episode else None)
        episode = await episodes.start(self._caller, asked)
        await self.close_episode()
        self._episode, self._is_ours_to_close = episode, asked.episode_id is None
        if self._mcp_session:
            mcp.move_session(self._caller, self._mcp_session, episode)
        return self._dialect.opening(episode)

    async def _step(self, action: Fields) -> Fields:
        if not self._episode:
            raise EpisodeNotFound("this connection has no episode: send a reset first")
        if self._mcp_session:  # Its tool calls take steps too.
            await self._episode.refresh()
        return await self._dialect.step(self._episode, action)

    async def _state(self) -> Fields:
        return (await episodes.state(self._episode)).model_dump() if self._episode else NO_STATE


async def converse(socket: WebSocket, dialect: Dialect) -> None:
    """A connection that is cut leaves its episode open, to be played on over HTTP or gRPC."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            async with admit(socket) as caller:
                await caller.client.scenarios()  # A wrong token must not keep a connection open.
                session = socket.query_params.get("session_id")
                await _answer_all(socket, Conversation(caller, dialect, session))
        except DeskgymError as error:
            await _send(socket, error_message(error))
        await socket.close()


async def _answer_all(socket: WebSocket, conversation: Conversation) -> None:
    while True:
        frame = await socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        try:
            message = checked(Message, json_object(frame.get("text") or frame.get("bytes") or ""))
            if message.type == "close":
                return await conversation.close_episode()
            reply = await conversation.answer(message)
        except NotAllowed:
            raise
        except DeskgymError as error:
            reply = error_message(error)
        await _send(socket, reply)


async def _send(socket: WebSocket, message: Fields) -> None:
    await socket.send_text(to_json(message).decode())
