"""Real services and stores as child processes, on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

# Above the ports of Ray's workers, and below those that the system gives to whoever asks next.
_BLOCKS = [range(first, first + 100) for first in range(20_000, 32_700, 100)]


def _binds(unbound, port):
    try:
        unbound.bind(("127.0.0.1", port))
    except OSError:
        return False
    return True


def _own_ports():
    """A block of TCP ports belongs to the process that holds its first number in UDP."""
    with ExitStack() as held:
        for block in _BLOCKS:
            if _binds(held.enter_context(socket.socket(type=socket.SOCK_DGRAM)), block[0]):
                for port in block:
                    with socket.socket() as probe:
                        is_free = _binds(probe, port)
                    if is_free:
                        yield port
    raise RuntimeError("every port for tests is taken")


_ports = _own_ports()


def free_port():
    """A port that nothing else is given, even while its server is starting or down."""
    return next(_ports)


def program(*names):
    """The path of the first of these programs that the machine has, or else a skip."""
    for name in names:
        if path := shutil.which(name):
            return path
    pytest.skip(f"needs {' or '.join(names)} on PATH")


def chromium():
    """The headless shell comes first: it draws no window, which saves half of the browser's CPU."""
    return program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def eventually(condition, seconds=60):
    """Waits until `condition()` is true, and gives its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


def flags(options):
    for name, value in options.items():
        yield "--" + name.replace("_", "-")
        if value is not True:
            yield str(value)


class Process:
    """A server that keeps its port when it is started again."""

    def __init__(self, command, port, log, env=None):
        self.command, self.port, self.log, self.env = command, port, log, env or {}
        self.address = f"127.0.0.1:{port}"
        self.popen = None

    @property
    def pid(self):
        return self.popen.pid

    def start(self, wait=True):
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command, stdout=log, stderr=log, env=os.environ | self.env
            )
        return self.wait() if wait else self

    def wait(self):
        eventually(self._has_started)
        return self

    def listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _has_started(self):
        assert self.popen.poll() is None, self.log.read_text()
        return self.listens()

    def stop(self):
        self.popen.terminate()
        return self.popen.wait(60)

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def freeze(self):
        self.popen.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.popen.send_signal(signal.SIGCONT)

    def events(self):
        """The JSON lines of its log."""
        return [json.loads(line) for line in self.log.read_text().splitlines() if line[:1] == "{"]


class Processes:
    def __init__(self, folder):
        self.folder = folder
        self.all = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.all:
            process.kill()

    def grader(self, wait=True, **options):
        return self._service("grader_service", options, wait)

    def env(self, *graders, wait=True, **options):
        """An environment service. Unless told otherwise, all of them share one SQLite file."""
        options.setdefault("store", f"sqlite:///{self.folder}/episodes.db")
        options.setdefault("grader", ",".join(grader.address for grader in graders))
        return self._service("env_service", options, wait)

    def pair(self, **options):
        """An environment service with these options, and its grader."""
        grader = self.grader(wait=False)
        return self.env(grader, **options), grader.wait()

    def valkey(self, **options):
        """A durable Valkey or Redis server. Its `url` is for `--store`."""
        port = options.pop("port", None) or free_port()
        folder = self.folder / f"valkey-{port}"
        folder.mkdir()
        durable = {"appendonly": "yes", "appendfsync": "always", "save": ""}
        settings = {"bind": "127.0.0.1", "port": port, "dir": folder} | durable | options
        server = self.start([program("valkey-server", "redis-server"), *flags(settings)], port)
        server.url = f"redis://{server.address}"
        return server

    def start(self, command, port, wait=True, env=None):
        process = Process(command, port, self.folder / f"{port}.log", env).start(wait=False)
        self.all.append(process)
        return process.wait() if wait else process

    def _service(self, module, options, wait):
        port = options.pop("port", None) or free_port()
        options.setdefault("listen", f"127.0.0.1:{port}")
        return self.start([sys.executable, "-m", module, *flags(options)], port, wait)
