"""The revisions of 2025. A session is an episode and has its id, so any gateway can serve it."""

from agent_client import DeskgymError, EpisodeNotFound, NotAllowed
from deskgym_tools.gateway import episodes
from deskgym_tools.gateway.inputs import Fields, checked
from deskgym_tools.gateway.mcp import handles, methods, stateless
from deskgym_tools.gateway.mcp.messages import INVALID_PARAMS, Message, Params, Refusal
from deskgym_tools.gateway.mcp.target import Target

_CREATE, _CLOSE = "openenv/session/create", "openenv/session/close"
_METHODS = (*methods.ON_AN_EPISODE, _CREATE, _CLOSE)


class Session:
    """The gateway's `transport.Endpoint`, for one HTTP request."""

    def __init__(self, target: Target, header: str | None) -> None:
        self.id = target.named or header
        self._target = target
        self._has_header = bool(header)

    def require_session(self) -> str:
        """The session's id. Raises `Refusal` if the request names none."""
        if not self.id:
            raise Refusal(
                INVALID_PARAMS, "no session: call initialize, then send its Mcp-Session-Id header"
            )
        return self.id

    async def answer_stateless(self, message: Message) -> Fields:
        """The result of a request that needs no session. Raises `Refusal` or `NotAllowed`."""
        return await stateless.answer(message, self._target)

    async def answer_in_session(self, message: Message) -> Fields:
        """The result of a request. Raises `Refusal` or `NotAllowed`."""
        if message.method not in _METHODS:
            raise methods.unknown_method(message.method, _METHODS, 200)
        try:
            return await self._answer(message.method, checked(Params, message.params or {}))
        except NotAllowed:
            raise
        except DeskgymError as error:
            is_gone = isinstance(error, EpisodeNotFound) and self._has_header
            raise Refusal.of(error, 404 if is_gone else 200) from None

    async def close_session(self) -> Fields:
        """Ends the session's own episode. One that the URL names stays with its owner."""
        session, caller = self.require_session(), self._target.caller
        closed: Fields = {"session_id": session, "closed": True}
        handles.take(caller.client, caller.episode_of_session(session))
        if not self._target.named:
            episode = await caller.client.episode(session)
            if caller.episode_of_session(session) == session:
                closed["score"] = await episodes.end(episode)
            else:  # OpenEnv's client has reset, and played another in its place.
                await episode.close()
        return closed

    async def _answer(self, method: str, params: Params) -> Fields:
        self.id = params.session_id or self.id
        if method == _CREATE or (method == "initialize" and not self._target.named):
            episode = await self._target.start()
            self.id = episode.id
            handles.keep(self._target.caller.client, episode)
            if method == _CREATE:
                return {"session_id": self.id}
            return await methods.answer(method, params, episode, self._target.server)
        if method == _CLOSE:
            return await self.close_session()
        return await self._target.answer(method, params, self.require_session())
