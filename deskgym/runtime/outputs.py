"""Turns what an author's code gives into what can be sent and stored, within the limits.

Each function raises `EnvironmentFailed` if that can't be done. `what` names the value in the error.
"""

import math
from collections.abc import (
    Callable,
    Sequence,
)
from typing import Any

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError, to_json

from deskgym.authoring.environment import (
    Moment,
)
from deskgym.errors import EnvironmentFailed
from deskgym.images import Image, has_image, text_and_images
from deskgym.json_values import plain
from deskgym.limits import (
    MAX_ANSWERS_BYTES,
    MAX_IMAGES,
    MAX_IMAGES_BYTES,
)
from deskgym.v1 import tools_pb2 as pb


def as_number(value: Any) -> float:
    """NaN for anything that is no number, which the caller's check of the range then refuses."""
    return float(value) if hasattr(value, "__float__") else math.nan


def sendable(text: str) -> str:
    """Plain text with no lone surrogate, which could not be sent."""
    return text.encode(errors="replace").decode()


def checked_text(what: str, text: str, most: int) -> str:
    """The text as it can be sent, if it has at most `most` bytes."""
    if type(text) is str and text.isascii():
        check_size(what, len(text), most)
        return text
    check_size(what, len(text.encode(errors="replace")), most)
    return sendable(text)


def shown_result(value: object, show: Callable[[Any], str]) -> tuple[str, Sequence[pb.Image]]:
    """The text and the images that a model is shown for a tool's value. `show` writes the text."""
    try:
        return with_images(value, show) if has_image(value) else (show(value), ())
    except PydanticSerializationError as error:
        raise failure("the result can't be shown as JSON", str(error)) from None


def with_images(value: Any, show: Callable[[Any], str]) -> tuple[str, list[pb.Image]]:
    parts = [value] if isinstance(value, Image) else value
    text, images = text_and_images(it if isinstance(it, Image) else show(it) for it in parts)
    if len(images) > MAX_IMAGES:
        raise EnvironmentFailed(f"it gave {len(images)} images, and the limit is {MAX_IMAGES}")
    check_size("images", sum(len(image.data) for image in images), MAX_IMAGES_BYTES)
    return text, images


def answers_of(moment: Moment) -> Sequence[pb.ModelAnswer]:
    check_size("models' answers", sum(it.ByteSize() for it in moment.answers), MAX_ANSWERS_BYTES)
    return moment.answers


def as_json(value: object) -> bytes:
    return to_json(value, fallback=plain, inf_nan_mode="null")


def dumped(what: str, dump: Callable[[Any], bytes], value: object, most: int) -> bytes:
    try:
        data = dump(value)
    except PydanticSerializationError as error:
        raise failure(f"the {what} can't be stored as JSON", str(error)) from None
    check_size(what, len(data), most)
    return data


def loaded(what: str, load: Callable[[bytes], Any], data: bytes) -> Any:
    try:
        return load(data)
    except ValidationError as error:
        raise failure(f"the {what} doesn't fit its type", str(error)) from None


def check_size(what: str, size: int, most: int) -> None:
    if size > most:
        raise EnvironmentFailed(f"the {what} would take {size} bytes, and the limit is {most}")


def failure(message: str, detail: str) -> EnvironmentFailed:
    """An agent reads the message. The detail, which could hold an answer, is for the author."""
    error = EnvironmentFailed(message)
    error.add_note(detail[:2000])
    return error
