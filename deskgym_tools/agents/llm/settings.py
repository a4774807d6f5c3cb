"""How a model is asked, which a run records, and how it is reached, which it does not."""

import json
import os
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel

from deskgym.errors import SetupError, quoted

OPENAI_URL = "https://api.openai.com/v1"
SYSTEM_PROMPT = (
    "You are a careful assistant doing desk work. Read the instructions, then take one action at"
    " a time. After each action you are told what changed."
)
ReplyFormat = Literal["tools", "json", "schema"]
_HUGGING_FACE = (".huggingface.co", ".huggingface.cloud", ".hf.space")
_OURS = ("messages", "model", "stream", "tools")


class ModelSettings(BaseModel, frozen=True, defer_build=True):
    model: str
    base_url: str
    reply_format: ReplyFormat
    temperature: float | None
    max_tokens: int | None
    system_prompt: str
    extra_body: dict[str, Any]


@dataclass(frozen=True)
class ModelAccess:
    api_key: str = field(repr=False)
    request_seconds: float
    retry_seconds: float


def base_url(text: str) -> str:
    try:
        url = urlsplit(text.strip())
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise SetupError("--base-url (API_BASE_URL): use a URL such as http://127.0.0.1:8000/v1")
    if url.username or url.password or url.query:
        raise SetupError(
            "--base-url (API_BASE_URL) is saved with the run, so it can't hold a password or a"
            " query: give the key as OPENAI_API_KEY"
        )
    return url.geturl().rstrip("/").removesuffix("/chat/completions")


def api_key(given: str | None, url: str) -> str:
    names = ["OPENAI_API_KEY", "HF_TOKEN"]
    if f".{urlsplit(url).hostname}".endswith(_HUGGING_FACE):
        names.reverse()
    key = next((key.strip() for key in (given, *map(os.getenv, names)) if key and key.strip()), "")
    if url == OPENAI_URL and (not key or key.startswith("hf_")):
        raise SetupError(
            "--agent llm has no key for OpenAI: set OPENAI_API_KEY, or name another server with"
            " --base-url (API_BASE_URL)"
        )
    if not (key.isascii() and key.isprintable()):
        raise SetupError("the model's API key must be printable ASCII, with no line break")
    return key or "none"  # Local servers need no key, but the SDK wants one.


def extra_body(text: str) -> dict[str, Any]:
    try:
        body = json.loads(text.strip() or "{}")
        json.dumps(body, allow_nan=False, ensure_ascii=False).encode()  # It must be sendable too.
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise SetupError(
            f'--extra-body: use a JSON object, such as {{"top_p": 0.9}}, not {quoted(text)}'
        )
    for name in _OURS:
        if name in body:
            raise SetupError(f"--extra-body: leave out '{name}', which the agent sets itself")
    return body
