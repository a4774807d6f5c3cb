"""Whether a fork of this process would be as good as a process that had run `start` itself."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

# A start that takes less CPU than this costs no more than keeping a process to fork from.
_WORTH_SHARING = 0.005
_FOLDER_VARIABLES = ("TMPDIR", "PWD")


class StartWatch:
    """Notes how the process stands before `start`, to find what `start` has left behind."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._process = folder, psutil.Process()
        self._descriptors, self._cpu_seconds = self._process.num_fds(), time.process_time()
        self._knows_folder = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Code that has learnt its folder's path may keep it, and a copy has another folder."""
        real_getcwd, real_variables = os.getcwd, type(os.environ)

        def getcwd() -> str:
            self._knows_folder = True
            return real_getcwd()

        def get_variable(variables: object, name: str) -> str:
            self._knows_folder |= name in _FOLDER_VARIABLES
            return real_variables.__getitem__(os.environ, name)

        os.getcwd = getcwd
        os.environ.__class__ = type("Watched", (real_variables,), {"__getitem__": get_variable})
        try:
            yield
        finally:
            os.getcwd, os.environ.__class__ = real_getcwd, real_variables

    def is_worth_copying(self) -> bool:
        """Whether `start` was slow, and left nothing that a fork would share or lose."""
        if sys.platform != "linux" or time.process_time() - self._cpu_seconds < _WORTH_SHARING:
            return False
        if self._knows_folder or has_children():
            return False
        if (self._process.num_fds(), self._process.num_threads()) != (self._descriptors, 1):
            return False
        if os.getcwd() != str(self._folder) or any(self._folder.iterdir()):
            return False
        return _shared_mappings() == 1  # The slots are in one.


def has_children() -> bool:
    if sys.platform != "linux":
        return bool(psutil.Process().children())  # slower, since it reads every process
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


def _shared_mappings() -> int:
    """Memory that stays shared after a fork, as that of `mmap` or a `multiprocessing.Lock` does."""
    return Path("/proc/self/maps").read_bytes().count(b" rw-s ")
