"""The stacks under test, with a proxy on every connection between their parts."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.processes import Process, Processes, flags, free_port
from tests.proxy import Proxy

REPLICAS = {"valkey": 2, "sqlite": 1}


class Part(NamedTuple):
    name: str
    process: Process
    proxy: Proxy


class Layout(NamedTuple):
    parts: list[Part]
    addresses: list[str]


@contextmanager
def running(store: str, broken: str | None = None) -> Iterator[Layout]:
    """Two of each service on Valkey, or one of each on SQLite. `broken` names a wrong commit."""
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="deskgym-chaos-")))
        processes = cleanup.enter_context(Processes(folder))
        parts: list[Part] = []

        def proxied(name: str, process: Process) -> str:
            parts.append(Part(name, process, cleanup.enter_context(Proxy(process.port))))
            return parts[-1].proxy.address

        url = f"sqlite:///{folder}/episodes.db"
        if store == "valkey":
            url = "redis://" + proxied("valkey", processes.valkey())
        numbers = range(1, REPLICAS[store] + 1)
        graders = [proxied(f"grader-{n}", processes.grader(wait=False)) for n in numbers]
        module = ["benchmarks.chaos.broken", broken] if broken else ["env_service"]
        addresses = []
        for number in numbers:
            port = free_port()
            options = {"listen": f"127.0.0.1:{port}", "grader": ",".join(graders), "store": url}
            process = processes.start([sys.executable, "-m", *module, *flags(options)], port, False)
            addresses.append(proxied(f"env-{number}", process))
        for part in parts:
            part.process.wait()
        yield Layout(parts, addresses)
