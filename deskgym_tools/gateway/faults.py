"""Errors, as HTTP and OpenEnv's WebSocket spell them."""

import math

from starlette.responses import JSONResponse

from agent_client import (
    DeskgymError,
    EnvironmentFailed,
    EpisodeLost,
    EpisodeNotFound,
    EpisodeOver,
    InvalidAction,
    InvalidRequest,
    NotAllowed,
    Overloaded,
    StepConflict,
    Unavailable,
    UnknownScenario,
)

_STATUSES: dict[type[DeskgymError], int] = {
    InvalidAction: 422,
    InvalidRequest: 422,
    UnknownScenario: 404,
    EpisodeNotFound: 404,
    EpisodeOver: 409,
    StepConflict: 409,
    EpisodeLost: 410,
    NotAllowed: 403,
    EnvironmentFailed: 424,  # Proxies and clients would repeat a 5xx.
    Overloaded: 429,
    Unavailable: 503,
}
_STATUSES_BY_REASON = {
    "invalid_json": 400,
    "unauthenticated": 401,
    "episode_exists": 409,
    "too_large": 413,
}
_CODES = {422: "VALIDATION_ERROR", 429: "CAPACITY_REACHED"}
_CODES_BY_REASON = {"invalid_json": "INVALID_JSON", "unknown_type": "UNKNOWN_TYPE"}


def _status(error: DeskgymError) -> int:
    return _STATUSES_BY_REASON.get(error.reason) or _STATUSES.get(type(error), 500)


def error_response(error: DeskgymError) -> JSONResponse:
    """The error as an HTTP response, with its status and headers."""
    headers = {}
    if error.reason == "unauthenticated":
        headers["WWW-Authenticate"] = "Bearer"
    if error.retry_after is not None:
        headers["Retry-After"] = str(math.ceil(error.retry_after))
    return JSONResponse({"detail": str(error), "reason": error.reason}, _status(error), headers)


def error_message(error: DeskgymError) -> dict[str, object]:
    """The error as a message of OpenEnv's WebSocket."""
    code = _CODES_BY_REASON.get(error.reason) or _CODES.get(_status(error), "EXECUTION_ERROR")
    return {"type": "error", "data": {"message": str(error), "code": code, "reason": error.reason}}
