"""System calls that Python has only if it was built against a recent Linux, as conda's is not."""

import ctypes
import os
import platform
import signal

from deskgym.runtime.workspace.system_calls import MACHINES, MEMFD_CREATE

_PIDFD_OPEN, _PIDFD_SEND_SIGNAL = (434, 434), (424, 424)
_MFD_CLOEXEC = 1
_LIBC = ctypes.CDLL(None, use_errno=True)


def file_in_memory() -> int:
    return _call(MEMFD_CREATE, b"deskgym", _MFD_CLOEXEC)


def handle_of(process: int) -> int:
    """A descriptor that names this very process, and is readable once it has ended."""
    return _call(_PIDFD_OPEN, process, 0)


def kill_by_handle(handle: int) -> None:
    _call(_PIDFD_SEND_SIGNAL, handle, signal.SIGKILL, 0, 0)


def _call(numbers: tuple[int, int], *arguments: int | bytes) -> int:
    number = numbers[MACHINES[platform.machine()].column]
    words = [ctypes.c_long(it) if isinstance(it, int) else it for it in (number, *arguments)]
    result: int = _LIBC.syscall(*words)
    if result < 0:
        error = ctypes.get_errno()
        raise OSError(error, os.strerror(error))
    return result
