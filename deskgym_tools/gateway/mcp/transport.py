"""`/mcp`: Streamable HTTP with plain JSON replies, by the rules of the request's revision."""

from typing import Protocol

from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from agent_client import InvalidRequest
from deskgym.errors import quoted
from deskgym_tools.gateway.inputs import Fields, body, json_value
from deskgym_tools.gateway.mcp import stateless
from deskgym_tools.gateway.mcp.messages import (
    INVALID_REQUEST,
    PARSE_ERROR,
    UNSUPPORTED_VERSION,
    Message,
    Refusal,
    read_message,
    success,
)
from deskgym_tools.gateway.mcp.methods import SESSION_VERSIONS, STATELESS_VERSION

MAX_BATCH = 100
_VERSIONS = [STATELESS_VERSION, *SESSION_VERSIONS]
# The one revision with batches, and the one that a request with no version header has.
_FIRST_VERSION = "2025-03-26"


class Endpoint(Protocol):
    """What a URL's requests mean. Each method may raise `Refusal`."""

    def require_session(self) -> str:
        """The id of the request's session."""

    async def close_session(self) -> object:
        """Ends the request's session."""

    async def answer_in_session(self, message: Message) -> Fields:
        """The result of a request in a revision of 2025."""

    async def answer_stateless(self, message: Message) -> Fields:
        """The result of a request in the revision that has no sessions."""


class _Exchange:
    """One HTTP request."""

    def __init__(self, request: Request, endpoint: Endpoint) -> None:
        self._request = request
        self._endpoint = endpoint
        self._version = request.headers.get("mcp-protocol-version", _FIRST_VERSION)
        self._headers: dict[str, str] = {}

    async def delete(self) -> Response:
        self._check_version()
        if self._version == STATELESS_VERSION:
            return Response(status_code=405, headers={"Allow": "POST"})
        await self._endpoint.close_session()
        return Response(status_code=204)

    async def post(self) -> Response:
        data = await body(self._request)
        try:
            sent = json_value(data)
        except InvalidRequest as error:
            raise Refusal(PARSE_ERROR, str(error), data={"reason": error.reason}) from None
        if not isinstance(sent, list):
            reply, status = await self._answer(sent)
            return _json(reply, status, self._headers) if reply else Response(None, 202)
        self._check_batch(sent)
        answers = [await self._answer(each) for each in sent]
        replies = [reply for reply, _ in answers if reply]
        is_gone = any(status == 404 for _, status in answers)
        return _json(replies, 404 if is_gone else 200) if replies else Response(None, 202)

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
        self._endpoint.require_session()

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
                stateless.check(message, self._request.headers)
                result = await self._endpoint.answer_stateless(message) | {"resultType": "complete"}
            else:
                result = await self._endpoint.answer_in_session(message)
                if message.method == "initialize":
                    self._headers["Mcp-Session-Id"] = self._endpoint.require_session()
        except Refusal as refusal:
            return refusal.reply(request_id), refusal.status
        return success(request_id, result), 200

    def _accept(self) -> None:
        """A notification or a response changes nothing here."""
        self._check_version()
        if self._version != STATELESS_VERSION:
            self._endpoint.require_session()


async def answer(request: Request, endpoint: Endpoint) -> Response:
    """Answers a POST or a DELETE."""
    exchange = _Exchange(request, endpoint)
    try:
        return await (exchange.delete() if request.method == "DELETE" else exchange.post())
    except Refusal as refusal:
        return _json(refusal.reply(None), refusal.status)


def _json(value: object, status: int, headers: dict[str, str] | None = None) -> Response:
    return Response(to_json(value), status, headers, "application/json")
