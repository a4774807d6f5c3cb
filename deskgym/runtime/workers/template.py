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
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import psutil
from msgspec import msgpack

from deskgym.errors import SetupError
from deskgym.runtime.workers.channel import FORK_REQUEST, Greeting, Role, Slot, frame, slots_in
from deskgym.runtime.workers.watchdog import LOOK_EVERY, Watchdog
from deskgym.runtime.workers.work import Jobs, Work

# An import that hangs must not outlive its service for ever.
_LOAD_SECONDS = 600
_PR_SET_CHILD_SUBREAPER = 36


def serve_pool(prepare: Callable[[str], tuple[object, Jobs]]) -> NoReturn:
    """The `main` of a pool's module.

    Args:
        prepare: Loads the code, given the pool's argument. It gives a description of that code for
            the service, and what runs the jobs. It raises `SetupError` if it can't.
    """
    control_fd, memory_fd, memory_mb, argument = json.loads(sys.argv[1])
    control = socket.socket(fileno=control_fd)
    control.set_inheritable(False)
    slots = slots_in(mmap.mmap(memory_fd, 0))
    os.close(memory_fd)
    if sys.platform == "linux":
        _limit_memory(memory_mb * 2**20)
        # Orphans become our children, so that they can be found, killed and reaped.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        signal.alarm(_LOAD_SECONDS)
        description, jobs = prepare(argument)
        signal.alarm(0)
        # What is frozen is never scanned, so its pages stay shared with every worker.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        control.sendall(frame(Greeting(msgpack.encode(description))))
        _Template(control, slots, jobs).serve()
    except SetupError as error:
        control.sendall(frame(Greeting(mistake=str(error))))
    except (ConnectionError, SystemExit):
        pass  # The service is gone, or is to start another template.
    except BaseException:
        traceback.print_exc()
    finally:
        _kill(psutil.Process().children(recursive=True))
        with suppress(ChildProcessError):
            while os.wait():
                _kill(psutil.Process().children(recursive=True))
        os._exit(0)  # An author's threads and exit hooks must not keep us.


class _Template:
    def __init__(self, control: socket.socket, slots: list[Slot], jobs: Jobs) -> None:
        self._control, self._slots, self._jobs = control, slots, jobs
        self._workers: dict[int, Slot] = {}  # by process id
        self._watchdog = Watchdog(self._workers)
        self._started_by_import = set(psutil.Process().children(recursive=True))
        self._has_lost_a_worker = False

    def serve(self) -> None:
        """Returns when the service closes its end, or dies."""
        poll = select.poll()
        poll.register(self._control, select.POLLIN)
        while True:
            if poll.poll(1000 * LOOK_EVERY):
                request, descriptors, *_ = socket.recv_fds(self._control, FORK_REQUEST.size, 3)
                if not request:
                    return
                number, role = FORK_REQUEST.unpack(request)
                self._fork(self._slots[number], Role(role), descriptors)
            elif self._has_lost_a_worker:  # only when no worker is waiting to be forked
                self._kill_strays()
            self._reap()
            self._watchdog.look()

    def _fork(self, slot: Slot, role: Role, descriptors: list[int]) -> None:
        try:
            pid = os.fork()
        except OSError as error:  # The pool sees a worker that ended, and asks again.
            print(f"can't start a worker: {error}", file=sys.stderr)
        else:
            if pid == 0:
                self._control.close()
                Work(self._jobs, slot, role, *descriptors).serve()
            self._workers[pid] = slot
        for descriptor in descriptors:
            os.close(descriptor)

    def _reap(self) -> None:
        with suppress(ChildProcessError):
            while pid := os.waitpid(-1, os.WNOHANG)[0]:
                if self._workers.pop(pid, None) is not None:
                    self._has_lost_a_worker = True

    def _kill_strays(self) -> None:
        """Kills the programs that a dead worker started in sessions of their own."""
        self._has_lost_a_worker = False
        for child in set(psutil.Process().children()) - self._started_by_import:
            with suppress(psutil.Error, OSError):
                if child.pid not in self._workers and os.getpgid(child.pid) not in self._workers:
                    _kill([child, *child.children(recursive=True)])


def _limit_memory(size: int) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (size if most < 0 else min(most, size), most))


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
