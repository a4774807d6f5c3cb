"""The `deskgym` command in another process, since Playwright holds this thread's event loop."""

import subprocess
import sys


def command_line(*words):
    return [sys.executable, "-m", "deskgym_tools", *map(str, words)]


def deskgym(*words):
    return subprocess.run(
        command_line(*words), capture_output=True, text=True, timeout=300, check=False
    )
