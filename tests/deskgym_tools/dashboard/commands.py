"""The `deskgym` command in another process, since Playwright holds this thread's event loop."""

import subprocess
import sys
from contextlib import contextmanager

from harness.processes import Processes, free_port


def command_line(*words):
    return [sys.executable, "-m", "deskgym_tools", *map(str, words)]


def deskgym(*words):
    return subprocess.run(
        command_line(*words), capture_output=True, text=True, timeout=300, check=False
    )


@contextmanager
def viewing(run, scratch):
    """Gives the command's process, which has the page's `url`. Its own files go in `scratch`."""
    port = free_port()
    command = command_line("view", run, "--port", port)
    with Processes(scratch) as processes:
        process = processes.start(command, port, env={"TMPDIR": str(scratch)})
        process.url = f"http://{process.address}"
        yield process
