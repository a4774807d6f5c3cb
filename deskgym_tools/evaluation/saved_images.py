"""A run's pictures. Each is one file, named for its bytes, and lines hold only that name."""

import hashlib
import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints

from agent_client import Image
from deskgym.errors import SetupError
from deskgym_tools.evaluation.whole_files import cannot_write, replacing

FOLDER = "images"
_FILE = re.compile(rf"^{FOLDER}/[0-9a-f]{{32}}\.(png|jpeg|gif|webp)$")
_DATA_URL = re.compile(r"data:(image/\w+);base64,(.*)", re.DOTALL)

ImageFile = Annotated[str, StringConstraints(pattern=_FILE.pattern)]
"""A picture's path within its run's folder."""


class SavedImage(BaseModel, defer_build=True):
    """A picture that an agent was shown."""

    step: int
    """The step whose result has it. With 0, it is in the first observation."""
    offset: int
    """It stands after this many characters of that observation's text."""
    file: ImageFile


def file_of(image: Image) -> str:
    """The path that a picture has within any run."""
    digest = hashlib.sha256(image.data).hexdigest()[:32]
    return f"{FOLDER}/{digest}.{image.media_type.removeprefix('image/')}"


def save_images(run: Path, images: Mapping[str, Image]) -> None:
    """Writes those of the pictures that the run lacks.

    Raises:
        SetupError: A file can't be written.
    """
    for file, image in images.items():
        path = run / file
        if not path.exists():
            try:
                path.parent.mkdir(exist_ok=True)
            except OSError as error:
                raise cannot_write(path.parent, error) from None
            with replacing(path) as draft:
                draft.write(image.data)


def read_image(run: Path, file: str) -> Image:
    """One of a run's pictures.

    Raises:
        SetupError: The file is missing or damaged, or the name is not that of a run's picture.
    """
    named = _FILE.fullmatch(file)
    try:
        if named:
            return Image((run / file).read_bytes(), f"image/{named[1]}")
    except (OSError, ValueError):
        pass
    raise SetupError(f"{run / file} is missing or damaged: copy a run with its {FOLDER} folder")


def image_urls(messages: object) -> Iterator[dict[str, Any]]:
    """The `image_url` object of each picture in chat messages, which may have any shape."""
    for message in messages if isinstance(messages, list) else ():
        content = message.get("content") if isinstance(message, dict) else None
        for part in content if isinstance(content, list) else ():
            match part:
                case {"type": "image_url", "image_url": {"url": str()}}:
                    yield part["image_url"]


def take_out_images(messages: object) -> dict[str, Image]:
    """Puts a file's name in the place of each data URL in chat messages, and gives the pictures."""
    taken = {}
    for picture in image_urls(messages):
        if found := _DATA_URL.fullmatch(picture["url"]):
            with suppress(ValueError):  # What is no whole picture stays as it was written.
                image = Image(b64decode(found[2], validate=True), found[1])
                picture["url"] = file_of(image)
                taken[picture["url"]] = image
    return taken


def is_image_file(url: str) -> bool:
    """Whether a message's URL names one of the run's files."""
    return bool(_FILE.fullmatch(url))
