"""`deskgym view`: a saved run in the dashboard."""

import signal
import socket
from contextlib import suppress
from typing import Annotated

import typer

from deskgym.extras import needs_extra
from deskgym.rpc.address import Address
from deskgym_tools.cli.runs import RunFolder

# A run holds answers, and the page asks for no token, so it is never served beyond this machine.
_HOST = "127.0.0.1"


def view(
    run: RunFolder,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help=f"The port on {_HOST}. With 0, any free one.")
    ] = 8100,
) -> None:
    """Open a run in the dashboard, to search and read its episodes. It needs no stack."""
    from deskgym_tools.evaluation.folder import Run
    from deskgym_tools.evaluation.progress import tell

    source = Run(run)
    with needs_extra("web,query", "viewing a run"):
        import duckdb  # noqa: F401

        from deskgym_tools.dashboard.saved_run.server import server_for
        from deskgym_tools.evaluation.query import RunTable

    Address(_HOST, port).claim()
    # As Ctrl-C does, so that the table's temporary copy of the run is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    tell(f"Reading {source.path}")
    with (
        suppress(KeyboardInterrupt),
        RunTable(source) as table,
        socket.create_server((_HOST, port)) as listener,
    ):
        address = Address(_HOST, listener.getsockname()[1])
        server = server_for(table, address)
        print(f"The run is at http://{address} until Ctrl-C.", flush=True)
        server.run([listener])
