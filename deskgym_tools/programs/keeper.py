"""Runs one program, and sees to it that no process of the program's is left afterwards.

It is a process of its own, so that it does so even if its parent is killed. It is run by its path,
and imports nothing of Deskgym, so that it starts quickly.

Usage: keeper.py PARENT_PID SCRATCH_FOLDER PROGRAM [ARGUMENT ...]
"""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil

TERMINATE_SECONDS = 2.0
_POLL_SECONDS = 0.05
_PR_SET_CHILD_SUBREAPER = 36
_CANNOT_RUN = 126  # as in a shell


def main(parent: int, scratch_folder: str, command: list[str]) -> int:
    """Gives the program's exit code, in which a signal counts as 128 and its number."""
    signals: list[int] = []
    signal.signal(signal.SIGTERM, lambda number, _: signals.append(number))
    if sys.platform == "linux":  # A daemon that the program starts then stays our descendant.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        program = subprocess.Popen(command)
    except OSError as error:
        print(f"can't run {command[0]}: {error.strerror}", file=sys.stderr)
        return _CANNOT_RUN
    exit_codes: dict[int, int] = {}
    while program.pid not in exit_codes and not signals and os.getppid() == parent:
        time.sleep(_POLL_SECONDS)
        exit_codes = _reap()
    _end_descendants()
    shutil.rmtree(scratch_folder, ignore_errors=True)
    exit_code = exit_codes.get(program.pid, -signal.SIGTERM)
    return exit_code if exit_code >= 0 else 128 - exit_code


def _reap() -> dict[int, int]:
    """The exit code of each child that has ended, by its id."""
    exit_codes = {}
    with suppress(ChildProcessError):
        while True:
            pid, status = os.waitpid(-1, os.WNOHANG)
            if pid == 0:
                break
            exit_codes[pid] = os.waitstatus_to_exitcode(status)
    return exit_codes


def _end_descendants() -> None:
    """Asks them to end, which lets a program such as `docker run` clean up, and then kills them."""
    kill_at = time.monotonic() + TERMINATE_SECONDS
    remain = _signal_descendants(signal.SIGTERM)
    while remain:
        time.sleep(_POLL_SECONDS)
        _reap()
        remain = _signal_descendants(signal.SIGKILL if time.monotonic() > kill_at else 0)


def _signal_descendants(number: int) -> bool:
    """Says whether any was there to take the signal. Signal 0 does nothing else."""
    was_taken = False
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.send_signal(number)
            was_taken = True
    return was_taken


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2], sys.argv[3:]))
