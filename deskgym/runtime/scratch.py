"""The folder in which one template's processes keep their files. It doesn't outlive its service."""

import fcntl
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "deskgym-scratch-"

# In a template and its workers, the folder that their service removes.
_of_this_template: Path | None = None


class Scratch:
    """Its owner holds a lock on it, so a folder with no lock was left by a killed process."""

    def __init__(self, parent: Path | None = None) -> None:
        """It is made in `parent`, or else in the template's folder, or else in the system's."""
        parent = parent or _of_this_template or Path(tempfile.gettempdir())
        _remove_abandoned(parent)
        while True:  # Until the folder is locked, another process may take it for abandoned.
            self.path = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
            with suppress(FileNotFoundError):
                self._lock = os.open(self.path, os.O_RDONLY)
                fcntl.flock(self._lock, fcntl.LOCK_EX)
                if self.path.exists():
                    return
                os.close(self._lock)

    def remove(self) -> None:
        remove_folder(self.path)
        os.close(self._lock)


def keep_scratch_in(folder: Path) -> None:
    """For a template, which may be killed at any time, and then removes nothing itself."""
    global _of_this_template
    _of_this_template = folder


@contextmanager
def temporary_folder() -> Iterator[Path]:
    scratch = Scratch()
    try:
        yield scratch.path
    finally:
        scratch.remove()


def remove_folder(folder: Path) -> None:
    """Removes a folder, even if it is nested very deep, or a part of it may not be written."""
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if folder.exists() and not folder.is_symlink():
        for command in ("/bin/chmod", "-R", "u+rwx"), ("/bin/rm", "-rf"):
            subprocess.run([*command, folder.absolute()], stderr=subprocess.DEVNULL, check=False)


def _remove_abandoned(parent: Path) -> None:
    for folder in parent.glob(_PREFIX + "*"):
        with suppress(OSError):  # It is in use, or another user's.
            lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if os.fstat(lock).st_uid == os.getuid():
                    remove_folder(folder)
            finally:
                os.close(lock)
