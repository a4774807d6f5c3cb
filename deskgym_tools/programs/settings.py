"""Which program plays and how, as a run records it."""

from typing import Any

from pydantic import BaseModel

from deskgym.model_servers.responses import RESPONSES_PATH
from deskgym_tools.agents.llm.settings import base_url

DEFAULT_TIME_LIMIT = 600.0


class ProgramSettings(BaseModel, frozen=True, defer_build=True):
    """The settings of `--agent command`. They hold no key."""

    command: str
    """The program and its arguments, quoted as for a shell."""
    time_limit: float = DEFAULT_TIME_LIMIT
    """The seconds that the program has for one episode."""
    base_url: str | None = None
    """The model server that the program's calls are passed on to, if they are."""
    model: str | None = None
    """The model that those calls ask for, whichever model the program names."""
    extra_body: dict[str, Any] = {}
    """Fields that are set in each of those calls."""


def server_root(text: str) -> str:
    """A model server's URL without the path of either API. Raises `SetupError` if it is no URL."""
    return base_url(text).removesuffix(RESPONSES_PATH)
