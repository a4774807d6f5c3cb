"""Starts each system that is measured, on loopback, and stops it again."""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from benchmarks.speed.players import arguments_alone, openenv_players, unary_players, wrapped
from deskgym.stack import running_stack
from deskgym_tools.load.players import client_players
from harness.measuring import System
from harness.processes import free_port

_AS_SENT = {"trivial": arguments_alone}


@contextmanager
def deskgym(*, valkey: bool = False, replicas: int = 1, **options: Any) -> Iterator[System]:
    """The stack that `deskgym serve` starts, with its SQLite file on the checkout's disk."""
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(".bench", dir=".")))
        store, processes = f"sqlite:///{folder}/deskgym.db", {}
        if valkey:
            program = shutil.which("valkey-server") or shutil.which("redis-server")
            if not program:
                sys.exit("error: this needs valkey-server or redis-server on PATH")
            port = free_port()
            command = [program, "--bind", "127.0.0.1", "--port", str(port), "--dir", str(folder)]
            command += ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
            processes["valkey"] = [cleanup.enter_context(server(command, port))]
            store = f"redis://127.0.0.1:{port}"
        options |= {"listen": "127.0.0.1:0", "store": store, "log_level": "warning"}
        stacks = [cleanup.enter_context(running_stack(options)) for _ in range(replicas)]
        for stack in stacks:
            for name, process in stack.processes:
                group = processes.setdefault(name.removesuffix("_service"), [])
                group.append(psutil.Process(process.pid))
        address = ",".join(stack.address for stack in stacks)
        yield System(address, partial(client_players, address=address), processes, folder)


@contextmanager
def released(commit: str) -> Iterator[System]:
    """The services of an earlier release, under today's client."""
    with tempfile.TemporaryDirectory(".bench", dir=".") as folder:
        archive = subprocess.check_output(["git", "archive", commit])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        address = f"127.0.0.1:{(port := free_port())}"
        command = [sys.executable, "-m", "deskgym_tools", "serve", "--listen", address]
        with server([*command, "--log-level", "warning"], port, folder) as process:
            connect = partial(client_players, address=address)
            yield System(address, connect, {"services": _once_idle(process)})


@contextmanager
def deskgym_unary() -> Iterator[System]:
    with deskgym() as system:
        yield replace(system, connect=partial(unary_players, system.address))


@contextmanager
def openenv(*, tuned: bool, workers: int = 1, peer: str = "server") -> Iterator[System]:
    port = free_port()
    app = f"benchmarks.speed.openenv_{peer}:{'tuned' if tuned else 'default'}"
    command = [sys.executable, "-m", "uvicorn", "--factory", app, "--log-level", "critical"]
    command += ["--host", "127.0.0.1", "--port", str(port), "--workers", str(workers)]
    # OpenEnv does not install uvloop, which uvicorn would otherwise find here and use.
    command += ["--loop", "uvloop" if tuned else "asyncio"]
    if tuned:
        command += ["--ws-per-message-deflate", "false", "--timeout-worker-healthcheck", "60"]
    with server(command, port) as process:
        group = _once_idle(process)
        url = f"http://127.0.0.1:{port}"
        yield System(
            url, partial(openenv_players, url, _AS_SENT.get(peer, wrapped)), {"server": group}
        )


@contextmanager
def server(command: list[str], port: int, folder: str = ".") -> Iterator[psutil.Process]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=folder) as process:
        try:
            for _ in range(1200):
                with socket.socket() as probe:
                    if process.poll() is not None or probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield psutil.Process(process.pid)
        finally:
            process.terminate()


def _once_idle(server: psutil.Process) -> list[psutil.Process]:
    """Waits until every worker has started, or the first would take all the sessions."""
    used = -1.0
    for _ in range(120):
        group = [server, *server.children()]
        before, used = used, sum(sum(process.cpu_times()[:2]) for process in group)
        if used - before < 0.05:
            break
        time.sleep(0.5)
    return group
