"""`/mcp`: Streamable HTTP with plain JSON replies, by the rules of the request's revision."""

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from agent_client import InvalidRequest
from deskgym.errors import quoted
from deskgym_tools.gateway.callers import Caller
from deskgym_tools.gateway.inputs import Fields, body, json_value
from deskgym_tools.gateway.mcp import stateless
from deskgym_tools.gateway.mcp.messages import (
    INVALID_REQUEST,
    PARSE_ERROR,
    UNSUPPORTED_VERSION,
    Refusal,
    read_message,
    success,
)
from deskgym_tools.gateway.mcp.methods import SESSION_VERSIONS, STATELESS_VERSION
from deskgym_tools.gateway.mcp.sessions import Session
from deskgym_tools.gateway.mcp.target import Target
from deskgym_tools.gateway.openenv.dialect import Dialect

MAX_BATCH = 100
_VERSIONS = [STATELESS_VERSION, *SESSION_VERSIONS]
# The one revision with batches, and the one that a request with no version header has.
_FIRST_VERSION = "2025-03-26"


class _Exchange:
    """One HTTP request."""

    def __init__(self, request: Request, target: Target) -> None:
        self._request = request
        self._target = target
        self._version = request.headers.get("mcp-protocol-version", _FIRST_VERSION)
        self._session = Session(target, request.headers.get("mcp-session-id"))
        self._headers: dict[str, str] = {}

    async def delete(self) -> Response:
        self._check_version()
        if self._version == STATELESS_VERSION:
            return Response(status_code=405, headers={"Allow": "POST"})
        await self._session.close()
        return Response(status_code=204)

    async def post(self) -> Response:
        data = await body(self._request)
        try:
            sent = json_value(data)
        except InvalidRequest as error:
            raise Refusal(PARSE_ERROR, str(error), data={"reason": error.reason}) from None
        if not isinstance(sent, list):
            reply, status = await self._answer(sent)
            return JSONResponse(reply, status, self._headers) if reply else Response(None, 202)
        self._check_batch(sent)
        answers = [await self._answer(each) for each in sent]
        replies = [reply for reply, _ in answers if reply]
        is_gone = any(status == 404 for _, status in answers)
        return JSONResponse(replies, 404 if is_gone else 200) if replies else Response(None, 202)

    def _check_version(self) -> None:
        if self._version not in _VERSIONS:
            raise Refusal(
                UNSUPPORTED_VERSION,
                f"unsupported protocol version {quoted(self._version)}: use {', '.join(_VERSIONS)}",
                data={"supported": _VERSIONS, "requested": self._version},
            )

    def _check_batch(self, sent: list[object]) -> None:
        self._check_version()
        if self._version != _FIRST_VERSION:
            raise Refusal(INVALID_REQUEST, f"version {self._version} has no batches: send one")
        if not 0 < len(sent) <= MAX_BATCH:
            raise Refusal(INVALID_REQUEST, f"a batch holds 1 to {MAX_BATCH} messages")
        if any(isinstance(each, dict) and each.get("method") == "initialize" for each in sent):
            raise Refusal(INVALID_REQUEST, "initialize can't be part of a batch")
        self._session.require()

    async def _answer(self, sent: object) -> tuple[Fields | None, int]:
        """The reply to one message, if it needs one, and its status."""
        request_id = None
        try:
            if (
                isinstance(sent, dict)
                and "method" not in sent
                and sent.keys() & {"result", "error"}
            ):
                self._accept()
                return None, 202
            message = read_message(sent)
            if (request_id := message.id) is None:
                if "id" in message.model_fields_set:
                    raise Refusal(INVALID_REQUEST, "id: use a string or a whole number, not null")
                self._accept()
                return None, 202
            self._check_version()
            if (
                self._version == STATELESS_VERSION
                or stateless.version_in(message) == STATELESS_VERSION
            ):
                result = await stateless.answer(message, self._request.headers, self._target)
            else:
                result = await self._session.answer(message)
                if message.method == "initialize":
                    self._headers["Mcp-Session-Id"] = self._session.require()
        except Refusal as refusal:
            return refusal.reply(request_id), refusal.status
        return success(request_id, result), 200

    def _accept(self) -> None:
        """A notification or a response changes nothing here."""
        self._check_version()
        if self._version != STATELESS_VERSION:
            self._session.require()


async def answer(request: Request, caller: Caller, dialect: Dialect) -> Response:
    exchange = _Exchange(request, Target(caller, dialect, request.query_params))
    try:
        return await (exchange.delete() if request.method == "DELETE" else exchange.post())
    except Refusal as refusal:
        return JSONResponse(refusal.reply(None), refusal.status)
