"""The folder in which one template's processes keep their files. It doesn't outlive its service."""

import fcntl
import os
import shutil
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

_PREFIX = "deskgym-scratch-"


class Scratch:
    """Its owner holds a lock on it, so a folder with no lock was left by a killed service."""

    def __init__(self) -> None:
        _remove_abandoned()
        unlocked = Path(tempfile.mkdtemp(prefix="deskgym-new-"))
        self._lock = os.open(unlocked, os.O_RDONLY)
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        name = _PREFIX + unlocked.name.rpartition("-")[2]
        self.path = unlocked.rename(unlocked.with_name(name))

    def remove(self) -> None:
        remove_folder(self.path)
        os.close(self._lock)


def remove_folder(folder: Path) -> None:
    """Removes a folder, even if an author's code has taken away the right to write in a part."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        _open_up(folder)
        for parent, folders, _ in os.walk(folder):
            for name in folders:
                _open_up(Path(parent, name))
        shutil.rmtree(folder, ignore_errors=True)


def _open_up(folder: Path) -> None:
    with suppress(OSError):
        if not folder.is_symlink():
            folder.chmod(stat.S_IRWXU)


def _remove_abandoned() -> None:
    for folder in Path(tempfile.gettempdir()).glob(_PREFIX + "*"):
        with suppress(OSError):  # It is in use, or another user's.
            lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if os.fstat(lock).st_uid == os.getuid():
                    remove_folder(folder)
            finally:
                os.close(lock)
