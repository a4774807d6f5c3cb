"""Pictures in what an agent reads. On the wire they travel beside the text, each with its place."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from deskgym.actions import Model
from deskgym.errors import quoted
from deskgym.v1 import tools_pb2 as pb

# The types that model servers take, with the bytes that such a file starts with.
_SIGNATURES = {
    "image/png": (b"\x89PNG\r\n\x1a\n",),
    "image/jpeg": (b"\xff\xd8\xff",),
    "image/gif": (b"GIF87a", b"GIF89a"),
    "image/webp": (b"RIFF",),
}
# Pydantic's own base64 for bytes has the URL-safe alphabet, which a data URL doesn't take.
_FROM_BASE64 = BeforeValidator(lambda data: b64decode(data) if isinstance(data, str) else data)
_TO_BASE64 = PlainSerializer(lambda data: b64encode(data).decode(), str)


@dataclass(frozen=True)
class Image:
    """A picture. A tool or `start` gives it alone, or in a list with text.

    Args:
        data: The bytes of the file, not its pixels and not base64.
        media_type: `image/png`, `image/jpeg`, `image/gif` or `image/webp`.

    Raises:
        ValueError: The type is another, or the bytes are not such a file.
    """

    data: bytes = field(repr=False)
    media_type: str = "image/png"

    def __post_init__(self) -> None:
        if self.media_type not in _SIGNATURES:
            raise ValueError(
                f"unknown media type {quoted(self.media_type)}: use {', '.join(_SIGNATURES)}"
            )
        signatures = _SIGNATURES[self.media_type]
        if not (isinstance(self.data, bytes) and self.data.startswith(signatures)):
            raise ValueError(f"the data is not the bytes of an {self.media_type} file")

    @property
    def data_url(self) -> str:
        """The picture as a `data:` URL, which model servers and browsers take."""
        return f"data:{self.media_type};base64,{b64encode(self.data).decode()}"


class PlacedImage(Model):
    """A picture of an observation, with its place in the text. A dump has its bytes in base64."""

    data: Annotated[bytes, _FROM_BASE64, _TO_BASE64] = Field(repr=False)
    """The bytes of the file."""
    media_type: str
    """`image/png`, `image/jpeg`, `image/gif` or `image/webp`."""
    offset: int
    """It stands after this many characters of the text."""


Content = str | Image | Sequence[str | Image]
"""Text, a picture, or a list of both."""


def has_image(value: object) -> bool:
    """Whether a value is a picture, or a list with one."""
    if isinstance(value, list | tuple):
        return any(isinstance(part, Image) for part in value)
    return isinstance(value, Image)


def text_and_images(parts: Iterable[str | Image]) -> tuple[str, list[pb.Image]]:
    """The texts, each on a line of its own, and the pictures with their places among them."""
    text, images = "", []
    for part in parts:
        if isinstance(part, Image):
            images.append(pb.Image(data=part.data, media_type=part.media_type, offset=len(text)))
        else:
            text += f"\n{part}" if text else part
    return text, images


def parts_of(text: str, images: Iterable[pb.Image | PlacedImage]) -> list[str | Image]:
    """The texts and pictures in the order in which their author gave them."""
    parts: list[str | Image] = []
    start = 0
    for image in images:
        parts += [_text_between(text, start, image.offset), Image(image.data, image.media_type)]
        start = image.offset
    parts.append(_text_between(text, start, len(text)))
    return [part for part in parts if part != ""]


def _text_between(text: str, start: int, stop: int) -> str:
    stretch = text[start:stop]
    return stretch.removeprefix("\n") if start else stretch
