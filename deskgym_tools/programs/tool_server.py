"""`DESKGYM_MCP_URL`: the tools of one episode, and nothing else.

It takes no step itself. It queues each call for whoever plays the episode, and sends their answer.
"""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from agent_client import InvalidRequest
from deskgym_tools.gateway import tools
from deskgym_tools.gateway.callers import Episode
from deskgym_tools.gateway.inputs import Fields, checked
from deskgym_tools.gateway.mcp import methods, stateless, transport
from deskgym_tools.gateway.mcp.messages import Message, Params, Refusal

_OVER = tools.Outcome("Error: the episode is over. Make no more tool calls.", is_error=True)


@dataclass(frozen=True)
class WaitingCall:
    """A tool call whose answer the program waits for."""

    name: str
    arguments: Any
    answer: asyncio.Future[tools.Outcome] = field(default_factory=asyncio.Future)


class ToolServer:
    """An ASGI app. All sessions play the same episode, and ending one changes nothing."""

    calls: asyncio.Queue[WaitingCall]
    """The calls that are yet to be taken, in the order in which they came."""
    was_reached = False
    """Whether the program has sent any request."""

    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self._unanswered: set[asyncio.Future[tools.Outcome]] = set()
        self._is_closed = False
        self.calls = asyncio.Queue()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.was_reached = True
        response = Response(status_code=405, headers={"Allow": "POST, DELETE"})
        if scope["method"] in ("POST", "DELETE"):
            response = await transport.answer(Request(scope, receive), self)
        await response(scope, receive, send)

    def close(self) -> None:
        """Tells every call that waits, and every later one, that the episode is over."""
        self._is_closed = True
        for answer in self._unanswered:
            if not answer.done():
                answer.set_result(_OVER)

    def require_session(self) -> str:
        """A session's id, which is not the episode's."""
        return "episode"

    async def close_session(self) -> None:
        """Leaves the episode as it is, since the program may connect again."""

    async def answer_in_session(self, message: Message) -> Fields:
        """The result of a request in a revision of 2025. Raises `Refusal`."""
        if message.method not in methods.ON_AN_EPISODE:
            raise methods.unknown_method(message.method, methods.ON_AN_EPISODE, 200)
        try:
            params = checked(Params, message.params or {})
            if message.method == "tools/call":
                return (await self._call(methods.tool_name(params), params.arguments)).as_result()
        except InvalidRequest as error:
            raise Refusal.of(error) from None
        return await methods.answer(message.method, params, self._episode, "deskgym")

    async def answer_stateless(self, message: Message) -> Fields:
        """The result of a request in the revision that has no sessions. Raises `Refusal`."""
        if message.method == "tools/call":
            return await self.answer_in_session(message)
        return stateless.listing(message.method, tools.offered(self._episode), is_one_episode=True)

    async def _call(self, name: str, arguments: Any) -> tools.Outcome:
        if name == tools.observer(self._episode):
            return tools.showing(self._episode.observation)
        if self._is_closed:
            return _OVER
        call = WaitingCall(name, arguments)
        self._unanswered.add(call.answer)
        self.calls.put_nowait(call)
        try:
            return await call.answer
        finally:
            self._unanswered.remove(call.answer)
