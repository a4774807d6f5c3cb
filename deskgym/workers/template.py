"""The process that imports the code, and forks the workers. It runs no call itself."""

import gc
import json
import mmap
import os
import resource
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from deskgym.errors import SetupError
from deskgym.workers.channel import FORK_REQUEST, Slot, frame
from deskgym.workers.work import Run, Work

# An import that hangs must not outlive its service for ever.
_LOAD_SECONDS = 600


def serve_pool(prepare: Callable[[str], tuple[Any, Run]]) -> None:
    """The `main` of a pool's module. `prepare` gives a greeting, and what runs a job."""
    control_fd, memory_fd, memory_mb, argument = json.loads(sys.argv[1])
    control, slots = socket.socket(fileno=control_fd), Slot.all_in(mmap.mmap(memory_fd, 0))
    control.set_inheritable(False)
    if sys.platform == "linux":
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        limit = memory_mb * 2**20 if most < 0 else min(most, memory_mb * 2**20)
        resource.setrlimit(resource.RLIMIT_DATA, (limit, most))
    signal.alarm(_LOAD_SECONDS)
    try:
        greeting, run = prepare(argument)
    except SetupError as error:
        control.sendall(frame((False, str(error))))
        return
    signal.alarm(0)
    # What is frozen is never scanned, so its pages stay shared with every worker.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system reaps the workers.
    with suppress(OSError):
        control.sendall(frame((True, greeting)))
        while (request := socket.recv_fds(control, FORK_REQUEST.size, 3))[0]:
            number, waits = FORK_REQUEST.unpack(request[0])
            if _fork() == 0:
                control.close()
                _work(Work(run, slots[number], *request[1]), waits)
            for descriptor in request[1]:
                os.close(descriptor)
    # The service is gone, and a worker that hangs would never notice.
    for slot in slots:
        if slot.pid:
            with suppress(OSError):
                os.killpg(slot.pid, signal.SIGKILL)
    os._exit(0)  # An author's threads and exit hooks must not keep us.


def _fork() -> int:
    try:
        return os.fork()
    except OSError as error:  # The pool sees a worker that ended, and asks again.
        print(f"can't start a worker: {error}", file=sys.stderr)
        return -1


def _work(work: Work, waits: bool) -> None:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        work.serve(waits)
    except ConnectionError:
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)
