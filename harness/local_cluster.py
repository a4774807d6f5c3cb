"""`make cluster`: three primaries with a replica each, until Ctrl-C. Nothing is kept."""

import shutil
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from harness.processes import Processes
from harness.valkey_cluster import Cluster


def main(port: Annotated[int, typer.Option(help="The first of six ports.")] = 7001) -> None:
    if not (shutil.which("valkey-server") or shutil.which("redis-server")):
        sys.exit("error: put valkey-server or redis-server on PATH")
    ports = range(port, port + 6)
    for each in ports:
        try:
            socket.create_server(("127.0.0.1", each)).close()
        except (OSError, OverflowError) as error:
            sys.exit(f"error: can't listen on port {each} ({error}): pass another --port")
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory(prefix="deskgym-cluster-") as folder,
        Processes(Path(folder)) as processes,
    ):
        cluster = Cluster(processes, ports=ports, node_timeout=3000)
        for primary, replica in cluster.shards:
            print(
                f"primary {primary.address} (pid {primary.pid}),"
                f" replica {replica.address} (pid {replica.pid})"
            )
        print(f"\n  deskgym serve --store {cluster.url}\n", flush=True)
        signal.pause()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers stop too
    typer.run(main)
