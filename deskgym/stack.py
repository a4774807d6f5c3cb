"""Runs both services as child processes."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from deskgym.errors import SetupError, quoted
from deskgym.rpc.address import Address
from deskgym.settings import EnvSettings, GraderSettings
from deskgym.supervision import Supervisor, require_unix

# The graders listen on Unix sockets that only this user can reach, so their hop has no settings.
OPTIONS = {
    name: field
    for name, field in (GraderSettings.model_fields | EnvSettings.model_fields).items()
    if not name.startswith("grader")
}
_TLS = ("tls_cert", "tls_key", "tls_client_ca")
_GRADER_HOP = [name for name in EnvSettings.model_fields if name.startswith("grader")]
_STOP_SECONDS = 30
# A socket's path has at most 103 bytes on macOS, and travels in URIs and in lists with commas.
_SUITS_SOCKETS = re.compile(r"[\w/.-]{1,88}", re.ASCII)


@dataclass(frozen=True)
class Stack:
    address: str
    processes: list[tuple[str, subprocess.Popen[bytes]]]
    # The environment services' Unix sockets, where tokens hold but TLS is not needed.
    sockets: list[str]

    def reload(self) -> None:
        """Tells each service to load its environments again."""
        for _, process in self.processes:
            process.send_signal(signal.SIGHUP)


def scratch_defaults(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options for a stack that lives for one job: a free port, a temporary store, few logs."""
    defaults = {"listen": "127.0.0.1:0"}
    for name, value in (("store", ""), ("log_level", "warning")):
        defaults[name] = os.environ.get(_variable(name), value)
    return defaults | {name: value for name, value in options.items() if value is not None}


@contextmanager
def running_stack(options: Mapping[str, Any], workers: int = 1) -> Iterator[Stack]:
    """Starts `workers` of each service, and stops them on the way out.

    An option that is not given comes from its `DESKGYM_*` variable. An empty `store` means a
    temporary one. Options travel as variables, so that no secret shows in the list of processes.
    """
    with starting_stack(options, workers) as ready:
        yield ready()


@contextmanager
def starting_stack(options: Mapping[str, Any], workers: int = 1) -> Iterator[Callable[[], Stack]]:
    """The same, for a caller with work to do meanwhile. It gives a function to wait with, once."""
    require_unix()
    for name in options.keys() - OPTIONS:
        nearest = "".join(f": did you mean '{n}'?" for n in get_close_matches(name, OPTIONS, 1))
        raise SetupError(f"the services have no option '{name}'{nearest}")
    given = {
        name: _as_text(name, value)
        for name in OPTIONS
        if (value := options.get(name, os.environ.get(_variable(name)))) is not None
    }
    listen = Address.parse(given.get("listen") or OPTIONS["listen"].default)

    with ExitStack() as cleanup:
        until_ready = cleanup.enter_context(ExitStack())
        # Either way, a taken port stops us before anything starts.
        if workers > 1:
            listen = until_ready.enter_context(listen.held(shared=True))
        elif listen.port:
            listen.claim()
        metrics = Address.parse(given["metrics"]) if given.get("metrics") else None
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="deskgym-"))
        socket_folder = folder
        if not _SUITS_SOCKETS.fullmatch(folder):
            socket_folder = cleanup.enter_context(
                tempfile.TemporaryDirectory(None, "deskgym-", "/tmp")
            )
        supervisor = Supervisor(os.getpid(), folder, socket_folder, shares_port=workers > 1)
        if options.get("store") == "":
            given["store"] = f"sqlite:///{folder}/episodes.db"
            given.setdefault(
                "sqlite_synchronous", "normal"
            )  # It won't outlive a power loss anyway.
        sockets = [f"unix:{socket_folder}/grader-{n}" for n in range(workers)]
        hop = dict.fromkeys(_GRADER_HOP, "") | {"grader": ",".join(sockets)}
        plans = [("env_service", hop | {"listen": str(listen)})] * workers
        plans += [("grader_service", dict.fromkeys(_TLS, "") | {"listen": s}) for s in sockets]

        processes: list[tuple[str, subprocess.Popen[bytes]]] = []
        cleanup.callback(_stop, processes, supervisor.pid)
        for number, (module, own) in enumerate(plans):
            settings = given | own
            if metrics and metrics.port:
                settings["metrics"] = str(Address(metrics.host, metrics.port + number))
            variables = {_variable(name): value for name, value in settings.items()}
            process = subprocess.Popen(
                # Without -P, a file such as email.py in the current folder would hide a module.
                [sys.executable, "-P", "-m", module],
                env=os.environ | variables | supervisor.variables,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the parent, which stops them in order.
            )
            processes.append((module, process))

        def ready() -> Stack:
            reports = [Supervisor.read_report(p.stdout, name) for name, p in processes if p.stdout]
            until_ready.close()
            own = [supervisor.socket_of(p.pid) for _, p in processes[:workers]]
            return Stack(reports[0], processes, own)

        yield ready


def _as_text(option: str, value: object) -> str:
    if option != "environments" or isinstance(value, str):
        return str(value)
    entries = [str(entry) for entry in (value if isinstance(value, Iterable) else [value])]
    for entry in entries:
        if "," in entry and os.path.exists(entry):
            raise SetupError(f"environments: a path can't hold a comma, as {quoted(entry)} does")
    return ",".join(entries)


def _variable(option: str) -> str:
    return f"DESKGYM_{option.upper()}"


def _stop(processes: list[tuple[str, subprocess.Popen[bytes]]], owner: int) -> None:
    if os.getpid() != owner:
        return
    # The graders go last, since the steps in flight still need them.
    for module in ("env_service", "grader_service"):
        group = [process for name, process in processes if name == module]
        for process in group:
            process.terminate()
        for process in group:
            try:
                process.communicate(timeout=_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                process.communicate()
