"""Which server and model the operator has bound to each of an environment's `Model` roles."""

import os
from typing import Any

from deskgym.model_servers.reasoning import said
from deskgym.v1.tools_pb2 import ModelAnswer

VARIABLE = "DESKGYM_MODELS"


def model_of(role: str) -> str:
    """The name of the role's model, or "" if none is bound."""
    return _bindings().get(role, "").partition("@")[0]


async def ask(role: str, request: dict[str, Any]) -> ModelAnswer:
    import httpx  # It takes long to import, and few classes ask a model.

    model, _, url = _bindings()[role].partition("@")
    async with httpx.AsyncClient(base_url=url) as server:
        response = await server.post("chat/completions", json={"model": model, **request})
    content = response.raise_for_status().json()["choices"][0]["message"]["content"]
    return ModelAnswer(model=model, text=said(content))


def _bindings() -> dict[str, str]:
    entries = filter(None, os.environ.get(VARIABLE, "").split(","))
    return dict(entry.strip().split("=", 1) for entry in entries)
