"""Reads `--models`, with which an operator binds each role to a model and its server."""

import json
import os
import re
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from deskgym.errors import SetupError
from deskgym.model_servers import dialects

_EXAMPLE = "customer=MODEL@http://127.0.0.1:8000/v1"
# A model's name may hold an @ of its own.
_ENTRY = re.compile(r"(?P<role>[^=]*)=(?P<model>.*?)@\s*(?P<url>https?://.*)", re.I | re.S)


class Binding(BaseModel):
    """A model, its server, and how it is asked."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True
    )

    model: str = Field(min_length=1, max_length=500)
    url: str = Field(repr=False)
    """The server's base URL. One that ends in `/responses` is asked through that API."""
    api_key: str | None = Field(None, repr=False)
    timeout: float | None = Field(None, gt=0, allow_inf_nan=False)
    """The seconds for one request."""
    retries: int = Field(2, ge=0)
    """Further tries after an outage or a garbled answer."""
    max_tokens: int | None = Field(None, ge=1)
    """The limit of one answer, reasoning included. By default it is raised as needed."""
    extra_body: dict[str, Any] = Field(default_factory=dict, repr=False)
    """Fields for every request. A None leaves one out."""


def key_variable(role: str) -> str:
    """The name of the variable that holds a role's API key."""
    return f"DESKGYM_MODELS_{role.upper()}_KEY"


def read_bindings(text: str) -> dict[str, Binding]:
    """Each role's binding, with the key from the role's variable.

    Args:
        text: `ROLE=MODEL@URL` with commas between, or a JSON object with a `Binding` for each role.

    Raises:
        SetupError: The text has a mistake. The message never quotes a URL or a key.
    """
    text = text.strip()
    bindings = {}
    for role, fields in _from_json(text) if text.startswith(("{", "[")) else _from_entries(text):
        if not role.isidentifier():
            raise _mistake(f"a role is the name of a class's `Model` attribute, as in {_EXAMPLE}")
        if role in bindings:
            raise _mistake(f"{role} is bound twice")
        bindings[role] = _checked(role, fields)
    return bindings


def with_keys(text: str) -> str:
    """The same bindings with their keys written in, for a process that lacks our variables.

    Raises:
        SetupError: The text has a mistake.
    """
    return json.dumps({role: dict(binding) for role, binding in read_bindings(text).items()})


def _from_entries(text: str) -> list[tuple[str, object]]:
    entries = [entry.strip() for entry in re.split(r"[,\n]", text) if entry.strip()]
    roles: list[tuple[str, object]] = []
    for number, entry in enumerate(entries, 1):
        found = _ENTRY.fullmatch(entry)
        if found is None:
            raise _mistake(f"entry {number} is not ROLE=MODEL@URL, such as {_EXAMPLE}")
        roles.append((found["role"].strip(), {"model": found["model"], "url": found["url"]}))
    return roles


def _from_json(text: str) -> list[tuple[str, object]]:
    try:
        roles = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _mistake(f"it is not valid JSON: {error}") from None
    if not (isinstance(roles, dict) and all(isinstance(each, dict) for each in roles.values())):
        raise _mistake('use JSON of the form {"ROLE": {"model": "MODEL", "url": "URL"}}')
    return list(roles.items())


def _checked(role: str, fields: Any) -> Binding:
    key = os.environ.get(key_variable(role), "").strip()
    try:
        binding = Binding.model_validate(fields | {"api_key": key} if key else fields)
    except ValidationError as error:
        fault = error.errors()[0]
        advice = fault["msg"]
        if fault["type"] == "extra_forbidden":
            names = ", ".join(name for name in Binding.model_fields if name != "api_key")
            advice = f"use {names}, and give a key as {key_variable(role)}"
        raise _mistake(f"{role}: {fault['loc'][0]}: {advice}") from None
    try:
        dialects.extra_body(json.dumps(binding.extra_body))
    except ValueError as error:
        raise _mistake(f"{role}: extra_body: {error}") from None
    if not dialects.is_server_url(binding.url):
        raise _mistake(f"{role}: use a URL such as http://127.0.0.1:8000/v1")
    if "@" in urlsplit(binding.url).netloc:
        raise _mistake(f"{role}: a URL can't hold a password: give a key as {key_variable(role)}")
    if binding.api_key and not (binding.api_key.isascii() and binding.api_key.isprintable()):
        raise _mistake(f"{key_variable(role)} must be printable ASCII, with no line break")
    return binding


def _mistake(message: str) -> SetupError:
    return SetupError(f"--models (DESKGYM_MODELS): {message}")
