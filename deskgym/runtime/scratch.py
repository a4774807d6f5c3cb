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


class Scratch:
    """Its owner holds a lock on it, so a folder with no lock was left by a killed service."""

    def __init__(self, parent: Path | None = None) -> None:
        """It is made in `parent`, or else in the system's folder for temporary files."""
        parent = parent or Path(tempfile.gettempdir())
        _remove_abandoned(parent)
        unlocked = Path(tempfile.mkdtemp(prefix="deskgym-new-", dir=parent))
        self._lock = os.open(unlocked, os.O_RDONLY)
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        name = _PREFIX + unlocked.name.rpartition("-")[2]
        self.path = unlocked.rename(unlocked.with_name(name))

    def remove(self) -> None:
        remove_folder(self.path)
        os.close(self._lock)


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """For a template, which may be killed at any time. The next one then removes the folder."""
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
