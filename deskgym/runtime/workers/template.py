"""The process that imports the code, forks the workers and watches them. It runs no call itself."""

import ctypes
import gc
import json
import mmap
import os
import resource
import select
import signal
import socket
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import psutil
from msgspec import msgpack

from deskgym.errors import SetupError
from deskgym.runtime.scratch import keep_scratch_in, remove_folder
from deskgym.runtime.workers.channel import (
    FORK_REQUEST,
    Field,
    Greeting,
    Role,
    Slot,
    column_of,
    frame,
    slots_in,
)
from deskgym.runtime.workers.watchdog import LOOK_EVERY, Watchdog, pause_for
from deskgym.runtime.workers.work import Jobs, Work

# An import that hangs must not outlive its service for ever.
_LOAD_SECONDS = 600
_PR_SET_CHILD_SUBREAPER = 36
_LIBC = ctypes.CDLL(None)
# Looking for strays reads every process on the machine, so looks are this many seconds apart.
_PAUSE_BETWEEN_SWEEPS = 0.5

# The `main` of a live episode's process. It gets what runs the jobs, the slots, the number of its
# own slot, its link and the scratch folder.
ServeLive = Callable[[Any, list[Slot], int, int, Path], NoReturn]


def serve_pool(
    prepare: Callable[[str, Path], tuple[object, Jobs]], serve_live: ServeLive | None = None
) -> NoReturn:
    """The `main` of a pool's module.

    Args:
        prepare: Loads the code, given the pool's argument and the scratch folder. It gives a
            description of that code for the service, and what runs the jobs. It raises
            `SetupError` if it can't.
        serve_live: Runs a live episode's process, if this pool has such.
    """
    control_fd, memory_fd, memory_mb, scratch, argument = json.loads(sys.argv[1])
    control = socket.socket(fileno=control_fd)
    control.set_inheritable(False)
    memory = mmap.mmap(memory_fd, 0)
    os.close(memory_fd)
    if sys.platform == "linux":
        _limit_memory(memory_mb * 2**20)
    adopt_orphans()
    keep_scratch_in(Path(scratch))
    try:
        signal.alarm(_LOAD_SECONDS)
        description, jobs = prepare(argument, Path(scratch))
        signal.alarm(0)
        # What is frozen is never scanned, so its pages stay shared with every worker.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        control.sendall(frame(Greeting(msgpack.encode(description))))
        _Template(control, memory, jobs, serve_live, Path(scratch)).serve()
    except SetupError as error:
        control.sendall(frame(Greeting(mistake=str(error))))
    except (ConnectionError, SystemExit):
        pass  # The service is gone, or is to start another template.
    except BaseException:
        traceback.print_exc()
    finally:
        kill_descendants()
        remove_folder(Path(scratch))
        os._exit(0)  # An author's threads and exit hooks must not keep us.


def adopt_orphans(is_wanted: bool = True) -> None:
    """Orphans become this process's children, so that they can be found, killed and reaped."""
    if sys.platform == "linux":
        _LIBC.prctl(_PR_SET_CHILD_SUBREAPER, int(is_wanted), 0, 0, 0)


def kill_descendants() -> None:
    """Returns when this process has no child left, even if they keep forking."""
    with suppress(ChildProcessError):
        while True:
            _kill(psutil.Process().children(recursive=True))
            os.wait()
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


class _Template:
    def __init__(
        self,
        control: socket.socket,
        memory: mmap.mmap,
        jobs: Jobs,
        serve_live: ServeLive | None,
        scratch: Path,
    ) -> None:
        self._control, self._memory, self._jobs = control, memory, jobs
        self._serve_live, self._scratch = serve_live, scratch
        self._slots = slots_in(memory)
        self._forked: set[int] = set()
        self._watchdog = Watchdog(memory, self._slots)
        self._started_by_import = set(psutil.Process().children(recursive=True))
        self._in_slots: set[float] = set()  # the process ids, at the last look
        self._sweeps_due, self._next_sweep = 0, 0.0

    def serve(self) -> None:
        """Returns when the service closes its end, or dies."""
        poll = select.poll()
        poll.register(self._control, select.POLLIN)
        pause = max(LOOK_EVERY, pause_for(self._jobs.shortest_timeout))
        while True:
            if poll.poll(1000 * pause):
                request, descriptors, *_ = socket.recv_fds(self._control, FORK_REQUEST.size, 3)
                if not request:
                    return
                number, role = FORK_REQUEST.unpack(request)
                self._fork(number, Role(role), descriptors)
            self._reap()
            self._watchdog.look()
            if time.monotonic() > self._next_sweep:
                self._sweep()

    def _fork(self, number: int, role: Role, descriptors: list[int]) -> None:
        try:
            pid = os.fork()
        except OSError as error:  # The pool sees a worker that ended, and asks again.
            print(f"can't start a worker: {error}", file=sys.stderr)
        else:
            if pid == 0:
                self._control.close()
                if role is Role.LIVE and self._serve_live:
                    self._serve_live(self._jobs, self._slots, number, descriptors[0], self._scratch)
                Work(self._jobs, self._slots[number], role, *descriptors).serve()
            self._forked.add(pid)
        for descriptor in descriptors:
            os.close(descriptor)

    def _reap(self) -> None:
        with suppress(ChildProcessError):
            while pid := os.waitpid(-1, os.WNOHANG)[0]:
                if pid in self._forked:
                    self._forked.remove(pid)
                    self._sweeps_due = 1

    def _sweep(self) -> None:
        """Kills the programs that a dead worker started in sessions of their own."""
        self._next_sweep = time.monotonic() + _PAUSE_BETWEEN_SWEEPS
        before, self._in_slots = self._in_slots, set(column_of(self._memory, Field.PID))
        # A starter's copies are not our children, so only their slots show that they have ended.
        if before - self._in_slots:
            self._sweeps_due = 2
        if not self._sweeps_due:
            return
        self._sweeps_due -= 1
        children = set(psutil.Process().children()) - self._started_by_import
        ours = self._forked | set(column_of(self._memory, Field.PID))
        for child in children:
            with suppress(psutil.Error, OSError):
                if child.pid not in ours and os.getpgid(child.pid) not in ours:
                    _kill([child, *child.children(recursive=True)])


def _limit_memory(size: int) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (size if most < 0 else min(most, size), most))


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
