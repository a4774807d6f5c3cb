"""The stacks under test. A proxy stands before each service, and before a lone Valkey server."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from checks.chaos.plays import ENVIRONMENTS
from harness.environments import REFUNDS
from harness.processes import Process, Processes, flags, free_port
from harness.proxy import Proxy
from harness.valkey_cluster import Cluster

# How many of each service run on each store.
REPLICAS = {"cluster": 2, "valkey": 2, "sqlite": 1}


class Part(NamedTuple):
    name: str
    process: Process
    proxy: Proxy
    has_workers: bool


class Shards(NamedTuple):
    """A cluster is one part, so it has one fault at a time: two at once may lose steps."""

    name: str
    cluster: Cluster


class Deployment(NamedTuple):
    """An environment's file, and the services that load it."""

    name: str
    file: Path
    services: list[Process]


AnyPart = Part | Shards | Deployment


class Layout(NamedTuple):
    parts: list[AnyPart]
    addresses: list[str]
    temporary: Path
    """The services' TMPDIR."""

    def stop_services(self) -> None:
        for part in reversed(self.parts):
            if isinstance(part, Part) and part.has_workers:
                part.process.stop()

    def last_words(self) -> str:
        """The end of each service's log, which goes when the stack does."""
        return "\n".join(
            f"  {part.name}: {line[:5000]}"
            for part in self.parts
            if isinstance(part, Part)
            for line in part.process.log.read_text().splitlines()[-5:]
        )


@contextmanager
def running(store: str, broken: str | None = None) -> Iterator[Layout]:
    """`broken` names a wrong commit of `broken.py`, or is `nowait` for `--store-replicas 0`."""
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="deskgym-chaos-")))
        processes = cleanup.enter_context(Processes(folder))
        parts: list[AnyPart] = []
        (temporary := folder / "tmp").mkdir()

        def start(module: list[str], options: dict[str, str]) -> Process:
            port = free_port()
            command = [sys.executable, "-m", *module, *flags(options)]
            command += ["--listen", f"127.0.0.1:{port}"]
            return processes.start(command, port, wait=False, env={"TMPDIR": str(temporary)})

        (folder / "shop").mkdir()
        shop = Path(shutil.copy(REFUNDS, folder / "shop"))
        environments = ENVIRONMENTS.replace(str(REFUNDS), str(shop))

        def proxied(name: str, process: Process, has_workers: bool = True) -> str:
            proxy = cleanup.enter_context(Proxy(process.port))
            parts.append(Part(name, process, proxy, has_workers))
            return str(proxy.address)

        numbers = range(1, REPLICAS[store] + 1)
        graders = [
            proxied(f"grader-{number}", start(["grader_service"], {"environments": environments}))
            for number in numbers
        ]
        options = {"grader": ",".join(graders), "environments": environments}
        if store == "cluster":
            cluster = Cluster(processes)
            parts.append(Shards("cluster", cluster))
            options["store"] = cluster.url
            if broken == "nowait":
                options["store_replicas"] = "0"
        elif store == "valkey":
            options["store"] = "redis://" + proxied("valkey", processes.valkey(), has_workers=False)
        else:
            options["store"] = f"sqlite:///{folder}/episodes.db"
        is_patched = broken and broken != "nowait"
        module = ["checks.chaos.broken", broken] if is_patched else ["env_service"]
        addresses = [proxied(f"env-{number}", start(module, options)) for number in numbers]
        for process in processes.all:
            process.wait()
        services = [part.process for part in parts if isinstance(part, Part) and part.has_workers]
        parts.append(Deployment("deployment", shop, services))
        yield Layout(parts, addresses, temporary)
