"""JSON-RPC's messages and errors."""

from typing import Any, Literal

from pydantic import BaseModel, StrictInt, StrictStr

from agent_client import DeskgymError, InvalidRequest
from deskgym_tools.gateway.inputs import Fields, checked

PARSE_ERROR, INVALID_REQUEST, NO_SUCH_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602
INTERNAL_ERROR, SERVER_ERROR, HEADER_MISMATCH, UNSUPPORTED_VERSION = -32603, -32000, -32020, -32022


class Message(BaseModel):
    """A request or, with no id, a notification."""

    jsonrpc: Literal["2.0"]
    method: str
    id: StrictInt | StrictStr | None = None
    params: Fields | None = None


class Params(BaseModel):
    """Those that any of the methods reads. OpenEnv's client names its session here."""

    session_id: str | None = None
    protocolVersion: str | None = None
    name: str | None = None
    arguments: Any = None


class Refusal(Exception):
    """A JSON-RPC error, and the HTTP status that goes with it."""

    def __init__(
        self, code: int, message: str, status: int = 400, data: Fields | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.status = status
        self.data = data or {"reason": "invalid_request"}

    @classmethod
    def of(cls, error: DeskgymError, status: int = 200, ours: int = SERVER_ERROR) -> "Refusal":
        """From one of our errors. `ours` is the code if the request was not at fault."""
        code = INVALID_PARAMS if isinstance(error, InvalidRequest) else ours
        return cls(code, str(error), status, {"reason": error.reason})

    def reply(self, request_id: int | str | None) -> Fields:
        """The JSON-RPC response."""
        error = {"code": self.code, "message": str(self), "data": self.data}
        return {"jsonrpc": "2.0", "id": request_id, "error": error}


def read_message(value: object) -> Message:
    """A request or a notification. Raises `Refusal` if the value is neither."""
    if not isinstance(value, dict):
        raise Refusal(INVALID_REQUEST, "a message is a JSON object")
    try:
        return checked(Message, value)
    except InvalidRequest as error:
        # `openenv validate` sends an empty object, and wants its refusal with status 200.
        raise Refusal(INVALID_REQUEST, str(error), 400 if value else 200) from None


def success(request_id: int | str | None, result: Fields) -> Fields:
    """The JSON-RPC response that carries a result."""
    return {"jsonrpc": "2.0", "id": request_id, "result": result}
