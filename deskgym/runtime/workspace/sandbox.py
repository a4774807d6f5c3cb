"""How bubblewrap is told to run a command: what it may see, as whom, and within which limits."""

import asyncio
import importlib.util
import os
import platform
import secrets
import shlex
import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from deskgym.authoring.environment import Outage
from deskgym.authoring.workspace import INSIDE, CommandResult, Workspace
from deskgym.runtime.scratch import temporary_folder
from deskgym.runtime.workspace.command import Command
from deskgym.runtime.workspace.system_calls import MACHINES, seccomp_filter
from deskgym.runtime.workspace.view import mounts
from deskgym.runtime.workspace.watcher import Watcher

_HOW_TO_INSTALL = (
    "install bubblewrap 0.8 or later (`apt install bubblewrap`, or from conda-forge), and allow"
    " user namespaces: see docs/workspaces.md"
)
_USER_INSIDE = 1000
_SPARE_USERS = range(2**30, 2**31 - 2**24)
_OPEN_FILES = 1024
_TRIAL_SECONDS = 20
_LIMITS_FILE = "/etc/limits.sh"
# `timeout` has to fork, which a limit of one process must stop.
_TRIAL = f"""
test -x {shlex.quote(sys.executable)} || {{ echo "Python can't be reached"; exit 1; }}
test $(ulimit -n) = {_OPEN_FILES} -a -z "$BASH_ENV" || {{ echo "no limit was set"; exit 1; }}
! (ulimit -u 1; exec timeout 9 true) || {{ echo "the kernel doesn't limit its processes"; exit 1; }}
"""
_VARIABLES = {
    "PATH": f"{os.path.dirname(sys.executable)}:/usr/local/bin:/usr/bin:/bin",
    "BASH_ENV": _LIMITS_FILE,
    "HOME": "/tmp",
    "USER": "agent",
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUNBUFFERED": "1",  # so that what it prints and its errors come in their order
    "OMP_NUM_THREADS": "1",
}


class Account:
    """The user as whom one folder's commands run.

    The kernel doesn't limit root's processes, and lets root change /dev/null's mode even with no
    capabilities. So under root each folder has a user of its own. Otherwise a command runs as we
    do, in a user namespace, where its processes are counted apart from ours.
    """

    def __init__(self) -> None:
        self.own_user = secrets.choice(_SPARE_USERS) if _is_root() else None
        user = self.own_user or _USER_INSIDE
        self.files = {
            "/etc/passwd": f"agent:x:{user}:{user}::/tmp:/bin/bash\n",
            "/etc/group": f"agent:x:{user}:\n",
        }
        self.arguments: list[str] = []
        self.launcher: list[str] = []
        if self.own_user is None:
            self.arguments += "--unshare-user", "--uid", str(user), "--gid", str(user)
        else:
            self.arguments += "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"
            self.launcher += "/usr/bin/setpriv", f"--reuid={user}", f"--regid={user}"
            self.launcher += "--clear-groups", "--inh-caps=-all"


class Sandbox:
    def __init__(self, workspace: Workspace, private: set[Path]) -> None:
        """`private` has the paths that commands must not read, even inside what they are shown."""
        self.workspace = workspace
        self._program = shutil.which("bwrap") or "bwrap"
        self._seccomp = seccomp_filter(platform.machine())
        size = workspace.size_mb * 2**20
        self._arguments = [
            *("--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"),
            *("--unshare-cgroup-try", "--hostname", "workspace"),
            *("--die-with-parent", "--new-session", "--cap-drop", "ALL"),
            *("--proc", "/proc", "--dev", "/dev"),
            *("--perms", "1777", "--size", str(size), "--tmpfs", "/tmp"),
            *("--perms", "1777", "--size", str(size), "--tmpfs", "/dev/shm"),
            *mounts(private, workspace.read_only),
        ]
        for name, value in _VARIABLES.items():
            self._arguments += "--setenv", name, value
        # Bash runs this before its command, which is a millisecond quicker than `prlimit` would be.
        self._limits = (
            f"ulimit -u {workspace.processes} -d {workspace.memory_mb * 1024} -f {size // 1024}"
            f" -n {_OPEN_FILES} -c 0 || exit 126; unset BASH_ENV"
        )

    async def run(
        self,
        command: str | Sequence[str],
        folder: Path,
        account: Account,
        stdin: bytes,
        timeout: float,
    ) -> CommandResult:
        """Raises `Outage` if the sandbox can't be set up."""
        line, words = (command, ()) if isinstance(command, str) else ('exec -- "$@"', command)
        arguments = [
            *self._arguments,
            *account.arguments,
            *("--bind", str(folder), INSIDE, "--chdir", INSIDE),
            *("--remount-ro", "/dev", "--remount-ro", "/", "--"),
            *account.launcher,
            *("/bin/bash", "-c", line, "bash", *words),
        ]
        files = account.files | {_LIMITS_FILE: self._limits}
        most_output = self.workspace.output_kb * 1024
        try:
            running = Command(self._program, arguments, files, self._seccomp, stdin, most_output)
        except OSError as error:
            raise Outage(f"the sandbox failed: {error}") from None
        with running:
            return await running.result(Watcher(self.workspace, folder, timeout))


@cache
def workspace_fault(workspace: Workspace) -> str:
    """Why this machine can't serve it, with what to do about that. Empty if it can."""
    for module, remedy in workspace.needs.items():
        if importlib.util.find_spec(module.partition(".")[0]) is None:
            return f"its commands need the Python module {module}: {remedy}"
    return sandbox_fault()


@cache
def sandbox_fault() -> str:
    """Why no command can run on this machine, with what to do about that. Empty if they can."""
    if sys.platform != "linux" or platform.machine() not in MACHINES:
        return "a Workspace needs bubblewrap, and so Linux on x86-64 or ARM64"
    if shutil.which("bwrap") is None:
        return f"a Workspace needs `bwrap`, which is not on the PATH: {_HOW_TO_INSTALL}"
    # In a thread, since the caller may have a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        failure = thread.submit(asyncio.run, _trial()).result()
    return failure and f"a Workspace needs bubblewrap, and {failure}: {_HOW_TO_INSTALL}"


async def _trial() -> str:
    with temporary_folder() as place:
        folder = place / "files"
        folder.mkdir()
        sandbox, account = Sandbox(Workspace(), set()), Account()
        try:
            done = await sandbox.run(_TRIAL, folder, account, b"", _TRIAL_SECONDS)
        except Outage as error:
            return str(error)
    return f"its trial failed: {done.output.strip()[:500]}" if done.exit_code else ""


@cache
def _is_root() -> bool:
    """Whether this is the machine's own root, and not only that of a user namespace."""
    return os.geteuid() == 0 and Path("/proc/self/uid_map").read_text().split()[:2] == ["0", "0"]
