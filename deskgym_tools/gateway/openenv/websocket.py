"""`/ws`: a connection plays one episode after another, and each message gets one answer."""

from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel
from pydantic_core import to_json

from agent_client import DeskgymError, EpisodeNotFound, InvalidRequest, NotAllowed
from deskgym.errors import quoted
from deskgym_tools.gateway import episodes
from deskgym_tools.gateway.callers import Caller, Callers, Episode
from deskgym_tools.gateway.faults import error_message
from deskgym_tools.gateway.inputs import Fields, checked, given, json_object
from deskgym_tools.gateway.mcp import methods
from deskgym_tools.gateway.mcp.messages import Params, Refusal, read_message, success
from deskgym_tools.gateway.openenv.dialect import Dialect

NO_STATE: Fields = {"episode_id": None, "step_count": 0}


class Message(BaseModel):
    """What a caller sends."""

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
        """The reply to any message but `close`. Raises `DeskgymError`."""
        match message.type:
            case "reset":
                episode = await self._start(given(message.data))
                return {"type": "observation", "data": self._dialect.opening(episode)}
            case "step":
                return {"type": "observation", "data": await self._step(message.data)}
            case "state":
                return {"type": "state", "data": await self._state()}
            case "mcp":
                return {"type": "mcp", "data": await self._mcp(message.data)}
        raise InvalidRequest(
            f"unknown type {quoted(message.type)}: use reset, step, state, mcp or close",
            "unknown_type",
        )

    async def close_episode(self) -> None:
        """Grades and closes the connection's episode, unless the caller gave it its id."""
        if self._episode and self._is_ours_to_close:
            with suppress(DeskgymError):  # It expires by itself.
                await self._episode.refresh()
                await episodes.end(self._episode)

    async def _start(self, fields: Fields) -> Episode:
        asked = self._dialect.start(fields, self._episode.scenario if self._episode else None)
        episode = await episodes.start(self._caller, asked)
        await self.close_episode()
        self._episode, self._is_ours_to_close = episode, asked.episode_id is None
        if self._mcp_session:
            self._caller.move_session(self._mcp_session, episode)
        return episode

    async def _step(self, action: Fields) -> Fields:
        if not self._episode and action.get("type") not in ("list_tools", "call_tool"):
            raise EpisodeNotFound("this connection has no episode: send a reset first")
        return await self._dialect.step(await self._playing(), action)

    async def _state(self) -> Fields:
        return await self._dialect.state(self._episode) if self._episode else NO_STATE

    async def _mcp(self, sent: Fields) -> Fields:
        request_id = None
        try:
            message = read_message(sent)
            request_id, method = message.id, message.method
            if method not in methods.ON_AN_EPISODE:
                raise methods.unknown_method(method, methods.ON_AN_EPISODE, 200)
            params = checked(Params, message.params or {})
            result = await methods.answer(method, params, await self._playing(), self._dialect.name)
        except Refusal as refusal:
            return refusal.reply(request_id)
        except NotAllowed:
            raise
        except DeskgymError as error:
            return Refusal.of(error).reply(request_id)
        return success(request_id, result)

    async def _playing(self) -> Episode:
        """As in OpenEnv, tools can be used with no reset."""
        if session := self._mcp_session:  # Its calls over HTTP take steps too.
            episode_id = self._caller.episode_of_session(session)
            self._episode = await self._caller.client.episode(episode_id)
        return self._episode or await self._start({})


async def converse(socket: WebSocket, dialect: Dialect, callers: Callers) -> None:
    """A connection that is cut leaves its episode open, to be played on over HTTP or gRPC."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            async with callers.admit(socket) as caller:
                await caller.check()  # A wrong token must not keep a connection open.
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
