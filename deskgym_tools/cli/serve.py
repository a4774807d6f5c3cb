"""`deskgym serve`"""

import signal
from contextlib import ExitStack
from typing import Annotated, Any

import typer

from deskgym.errors import DeskgymError
from deskgym.rpc.address import Address
from deskgym.settings import EnvSettings
from deskgym.stack import running_stack
from deskgym_tools.cli.gateway import (
    HTTP,
    HttpHosts,
    HttpOneUser,
    HttpRequireId,
    HttpTimeout,
    http_address,
    own_tls,
    serving_http,
)
from deskgym_tools.cli.options import with_services
from deskgym_tools.cli.signals import stop_signal
from deskgym_tools.gateway.settings import DEFAULT_HTTP_TIMEOUT, Settings


@with_services
def serve(
    services: dict[str, Any],
    workers: Annotated[
        int,
        typer.Option(
            min=1, max=256, envvar="DESKGYM_WORKERS", help="Processes of each service to run."
        ),
    ] = 1,
    http: Annotated[str | None, HTTP] = None,
    http_hosts: HttpHosts = "",
    http_timeout: HttpTimeout = DEFAULT_HTTP_TIMEOUT,
    http_require_id: HttpRequireId = False,
    http_one_user: HttpOneUser = False,
) -> None:
    """Run the environment service and the grader until Ctrl-C or SIGTERM.

    SIGHUP loads changed environments. Open episodes finish on the code that they began with.
    """
    stop = stop_signal()
    listen = http_address(http) if http else None
    with running_stack(services, workers) as stack, ExitStack() as gateway:
        signal.signal(signal.SIGHUP, lambda *_: stack.reload())
        print(f"Deskgym is listening on {stack.address}", flush=True)
        if listen:
            # The flags and variables that guard the services guard the gateway too.
            known = services.keys() & EnvSettings.model_fields
            shared = EnvSettings(**{name: services[name] for name in known if services[name]})
            settings = Settings(
                listen=listen,
                service=Address.parse_all(stack.sockets),
                grpc_address=Address.parse(stack.address),
                timeout=http_timeout,
                own_tls=own_tls(shared.tls_cert, shared.tls_key, shared.tls_client_ca),
                allow_anonymous=shared.allow_anonymous,
                require_id=http_require_id,
                one_user=http_one_user,
                hosts=http_hosts,
            )
            gateway.enter_context(serving_http(settings))
        while not stop.wait(0.2):
            for name, process in stack.processes:
                if process.poll() is not None:
                    raise DeskgymError(f"{name} ended with code {process.returncode}")
