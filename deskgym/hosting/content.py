"""Turns what hosted code gives into the text and images that an agent gets."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import to_json

from deskgym.images import Content, Image
from deskgym.json_values import plain


def as_json(value: object) -> str:
    """Compact JSON, of NumPy's values too. Bytes become base64."""
    return to_json(value, fallback=plain, bytes_mode="base64").decode()


def as_content(parts: Sequence[str | Image]) -> Content:
    """One text if there is no image, since a tool's list of texts would be shown as JSON."""
    return list(parts) if any(isinstance(part, Image) for part in parts) else text_of(parts)


def text_of(parts: Sequence[str | Image]) -> str:
    """The texts among the parts, each on a line of its own."""
    return "\n".join(part for part in parts if isinstance(part, str))


def mcp_parts(blocks: Sequence[Mapping[str, Any]], structured: object) -> list[str | Image]:
    """What an agent gets of an MCP tool's result.

    Args:
        blocks: Its content, as it is on the wire.
        structured: Its structured content, which is shown only if there is nothing else.
    """
    if not blocks and structured is not None:
        return [as_json(structured)]
    return [_mcp_part(block) for block in blocks]


def _mcp_part(block: Mapping[str, Any]) -> str | Image:
    inner = block.get("resource", block)
    if "text" in inner:
        return str(inner["text"])
    encoded = inner.get("data", inner.get("blob"))
    if encoded is None:  # a link to a resource
        return as_json(block)
    media_type = inner.get("mimeType", "application/octet-stream")
    try:
        return Image(base64.b64decode(encoded), media_type.replace("/jpg", "/jpeg"))
    except ValueError:
        return f"[{media_type} content, which can't be shown]"
