"""`deskgym serve`"""

import signal
import threading
from typing import Annotated, Any

import typer

from deskgym.errors import DeskgymError
from deskgym.stack import running_stack
from deskgym_tools.cli.options import with_services


@with_services
def serve(
    services: dict[str, Any],
    workers: Annotated[
        int,
        typer.Option(
            min=1, max=256, envvar="DESKGYM_WORKERS", help="Processes of each service to run."
        ),
    ] = 1,
) -> None:
    """Run the environment service and the grader until Ctrl-C or SIGTERM."""
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    with running_stack(services, workers) as stack:
        print(f"Deskgym is listening on {stack.address}", flush=True)
        while not stop.wait(0.2):
            for name, process in stack.processes:
                if process.poll() is not None:
                    raise DeskgymError(f"{name} ended with code {process.returncode}")
