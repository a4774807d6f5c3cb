"""How a model is asked, which a run records, and how it is reached, which it does not."""

import os
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel

from agent_client.prompts import SYSTEM_PROMPT as SYSTEM_PROMPT
from agent_client.prompts import ReplyFormat as ReplyFormat
from deskgym.errors import SetupError
from deskgym.model_servers import dialects
from deskgym.model_servers.responses import CHAT_PATH, RESPONSES_PATH

OPENAI_URL = "https://api.openai.com/v1"
_HUGGING_FACE = (".huggingface.co", ".huggingface.cloud", ".hf.space")


class ModelSettings(BaseModel, frozen=True, defer_build=True):
    """How the model is asked. A run records it."""

    model: str
    base_url: str
    reply_format: ReplyFormat
    temperature: float | None
    max_tokens: int | None
    system_prompt: str
    extra_body: dict[str, Any]
    repair: bool = True


@dataclass(frozen=True)
class ModelAccess:
    """The key and the patience with which the model is reached. No run records them."""

    api_key: str = field(repr=False)
    request_seconds: float
    retry_seconds: float


def base_url(text: str) -> str:
    """`--base-url` as it is recorded. Raises `SetupError` if it is no URL, or holds a secret."""
    if not dialects.is_server_url(text.strip()):
        raise SetupError("--base-url (API_BASE_URL): use a URL such as http://127.0.0.1:8000/v1")
    url = urlsplit(text.strip())
    if url.username or url.password or url.query:
        raise SetupError(
            "--base-url (API_BASE_URL) is saved with the run, so it can't hold a password or a"
            " query: give the key as OPENAI_API_KEY"
        )
    return url.geturl().rstrip("/").removesuffix(CHAT_PATH)


def api_key(given: str | None, url: str) -> str:
    """The key for that URL: the given one, or a variable's. Raises `SetupError` if unusable."""
    names = ["OPENAI_API_KEY", "HF_TOKEN"]
    if f".{urlsplit(url).hostname}".endswith(_HUGGING_FACE):
        names.reverse()
    key = next((key.strip() for key in (given, *map(os.getenv, names)) if key and key.strip()), "")
    if url.removesuffix(RESPONSES_PATH) == OPENAI_URL and (not key or key.startswith("hf_")):
        raise SetupError(
            "--agent llm has no key for OpenAI: set OPENAI_API_KEY, or name another server with"
            " --base-url (API_BASE_URL)"
        )
    if not (key.isascii() and key.isprintable()):
        raise SetupError("the model's API key must be printable ASCII, with no line break")
    return key or "none"  # Local servers need no key, but the SDK wants one.


def extra_body(text: str) -> dict[str, Any]:
    """`--extra-body` as a dict. Raises `SetupError` if it is no JSON object that can be sent."""
    try:
        return dialects.extra_body(text, "tools")
    except ValueError as error:
        raise SetupError(f"--extra-body: {error}") from None
