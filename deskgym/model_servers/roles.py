"""The client of each role that the operator has bound, in a process that runs an author's code."""

import os
from functools import lru_cache
from typing import TYPE_CHECKING

from deskgym.errors import EnvironmentFailed
from deskgym.model_servers.bindings import Binding, read_bindings

if TYPE_CHECKING:
    from deskgym.model_servers.client import ModelClient

VARIABLE = "DESKGYM_MODELS"

_taken: str | None = None


def take_variable() -> None:
    """Takes the bindings out of this process's variables, since they hold the keys.

    A template calls it, so that no program which an environment starts inherits a key.
    """
    global _taken
    _taken = os.environ.pop(VARIABLE, "")


def model_of(role: str) -> str:
    """The name of the role's model, or "" if none is bound.

    It also makes the role's client, so that the workers which a template forks need not.
    """
    return client_of(role).binding.model if role in _bindings() else ""


def client_of(role: str) -> "ModelClient":
    """The client for the role's model.

    Raises:
        EnvironmentFailed: With the reason `environment_refused`, if none is bound.
        SetupError: The variable has a mistake.
    """
    bindings = _bindings()
    if role not in bindings:
        others = f" (so far they bind only {', '.join(bindings)})" if bindings else ""
        raise EnvironmentFailed(
            f"no model is bound to the role `{role}`: give both services --models"
            f" {role}=MODEL@URL, or set {VARIABLE}{others}",
            "environment_refused",
        )
    return _client(bindings[role].model_dump_json())


def _bindings() -> dict[str, Binding]:
    return read_bindings(os.environ.get(VARIABLE, "") if _taken is None else _taken)


@lru_cache(64)
def _client(binding: str) -> "ModelClient":
    from deskgym.model_servers.client import ModelClient  # httpx takes long to import.

    return ModelClient(Binding.model_validate_json(binding))
