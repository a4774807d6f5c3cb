import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from harness.processes import free_port


def test_no_port_is_given_twice_among_processes_that_run_at_once():
    code = (
        "from harness.processes import free_port; print([free_port() for _ in range(250)]); input()"
    )
    command, root = [sys.executable, "-u", "-c", code], Path(__file__).parents[1]
    ports = [free_port()]
    with ExitStack() as cleanup:
        others = [
            cleanup.enter_context(subprocess.Popen(command, stdin=-1, stdout=-1, cwd=root))
            for _ in range(3)
        ]
        for other in others:
            ports += json.loads(other.stdout.readline())
        for other in others:
            other.communicate(b"\n")
    assert len(set(ports)) == 751
    assert max(ports) < 32768
