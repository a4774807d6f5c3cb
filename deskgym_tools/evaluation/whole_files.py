"""Writes a file so that a crash leaves the old one or the new one, never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from deskgym.errors import SetupError


@contextmanager
def replacing(path: Path, is_shared: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the path's place only once it is whole.

    `is_shared` says that another command may be writing the same one.
    """
    draft = path.with_name(f"{path.name}.{os.getpid()}.part" if is_shared else f"{path.name}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, text: str, is_shared: bool = False) -> None:
    """Writes a text by way of `replacing`."""
    with replacing(path, is_shared) as file:
        file.write(text.encode())


def cannot_write(path: Path, error: OSError) -> SetupError:
    """The error to raise for a run's file that could not be written."""
    return SetupError(
        f"can't write {path}: {error.strerror}. The episodes that were saved are kept: when that"
        " is mended, the same command goes on from them"
    )
