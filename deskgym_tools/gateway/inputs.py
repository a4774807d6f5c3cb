"""Reads what a caller sent, whatever its Content-Type says."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from agent_client import InvalidRequest
from deskgym.errors import quoted

MAX_MESSAGE_BYTES = 1024 * 1024

Fields = dict[str, Any]
ModelT = TypeVar("ModelT", bound=BaseModel)


def json_value(text: str | bytes) -> object:
    """Any JSON value. Raises `InvalidRequest` if the text is no JSON."""
    try:
        return from_json(text)
    except ValueError as error:
        raise InvalidRequest(f"not valid JSON ({error}): send one object", "invalid_json") from None


def json_object(text: str | bytes) -> Fields:
    """A JSON object. Raises `InvalidRequest` if the text is anything else."""
    value = json_value(text)
    if not isinstance(value, dict):
        raise InvalidRequest(f"send a JSON object, not {quoted(value)}")
    return value


async def body(request: Request, limit: int = MAX_MESSAGE_BYTES) -> bytes:
    """The request's body. Raises `InvalidRequest` if it is cut off, or over `limit` bytes."""
    received = bytearray()
    try:
        async for chunk in request.stream():
            received += chunk
            if len(received) > limit:
                raise InvalidRequest(f"the body is over {limit} bytes", "too_large")
    except ClientDisconnect:
        raise InvalidRequest("the body was cut off") from None
    return bytes(received).removeprefix(b"\xef\xbb\xbf").strip()


def given(fields: Mapping[str, Any]) -> Fields:
    """Clients that serialise a model send null for what was left out."""
    return {name: value for name, value in fields.items() if value is not None}


async def _fields(request: Request) -> Fields:
    query = {name: value for name, value in request.query_params.items() if value}
    return query | given(json_object(await body(request) or b"{}"))


# The query and the JSON body together. The body wins.
Sent = Annotated[Fields, Depends(_fields)]


def checked(kind: type[ModelT], fields: Mapping[str, Any]) -> ModelT:
    """The fields as a model. Raises `InvalidRequest`, which names the first wrong field."""
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
    if fault["type"] == "extra_forbidden":
        known = ", ".join(kind.model_fields)
        raise InvalidRequest(f"unknown field {quoted(fault['loc'][0])}: use {known}")
    if fault["type"] == "missing":
        name = fault["loc"][0]
        raise InvalidRequest(f'{name}: missing: send {{"{name}": ...}}')
    raise InvalidRequest(f"{fault['loc'][0]}: {fault['msg'].removeprefix('Value error, ')}")
