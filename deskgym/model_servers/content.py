"""The `content` of a chat message: plain text or, where it has pictures, OpenAI's list of parts."""

from collections.abc import Sequence
from typing import Any

from deskgym.images import Content, Image

MessageContent = str | list[dict[str, Any]]
Message = dict[str, Any]

IMAGE_MARK = "[image]"
"""Stands for a picture where only text can go."""


def content_of(given: Content) -> MessageContent:
    """A message's `content` for text, a picture or a list of both. Without a picture it is text."""
    if isinstance(given, str):
        return given
    parts = [given] if isinstance(given, Image) else given
    texts = [part for part in parts if isinstance(part, str)]
    if len(texts) == len(parts):
        return "\n".join(texts)
    return [_text_part(part) if isinstance(part, str) else _image_part(part) for part in parts]


def text_of(content: MessageContent | None) -> str:
    """A message's `content` as text alone, with `IMAGE_MARK` for each picture."""
    if not isinstance(content, list):
        return content or ""
    return "\n".join(IMAGE_MARK if is_image(part) else part["text"] for part in content)


def joined(*contents: MessageContent) -> MessageContent:
    """The contents as that of one message. Texts have a blank line between them."""
    parts: list[dict[str, Any]] = []
    for content in contents:
        first, *rest = [_text_part(content)] if isinstance(content, str) else content
        if parts and not is_image(parts[-1]) and not is_image(first):
            first = _text_part(f"{parts.pop()['text']}\n\n{first['text']}")
        parts += [first, *rest]
    return parts if any(map(is_image, parts)) else text_of(parts)


def is_image(part: object) -> bool:
    """Whether a part of a message's `content` is a picture."""
    return isinstance(part, dict) and part.get("type") == "image_url"


def for_chat_api(messages: Sequence[Message]) -> list[Message]:
    """The messages as chat completions take them, where only a user's message may have pictures.

    A tool's result keeps a mark for each picture, and the pictures follow in a user's message.
    That message comes after the last of a reply's results, since nothing may stand between those.
    """
    sendable: list[Message] = []
    images: list[dict[str, Any]] = []
    for message, following in zip(messages, [*messages[1:], None], strict=False):
        if message["role"] == "tool" and _images_in(message):
            images += _images_in(message)
            sendable.append(message | {"content": text_of(message["content"])})
        else:
            sendable.append(message)
        if images and (following is None or following["role"] != "tool"):
            caption = _text_part(f"Each {IMAGE_MARK} of the results above, in order:")
            sendable.append({"role": "user", "content": [caption, *images]})
            images = []
    return sendable


def _images_in(message: Message) -> list[dict[str, Any]]:
    content = message.get("content")
    return list(filter(is_image, content)) if isinstance(content, list) else []


def _text_part(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}


def _image_part(image: Image) -> dict[str, Any]:
    return {"type": "image_url", "image_url": {"url": image.data_url}}
