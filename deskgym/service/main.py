"""The start of a service's process."""

import gc
import re
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_settings import SettingsError

from deskgym.errors import SetupError
from deskgym.loops import run_on_new_loop
from deskgym.rpc.address import Address
from deskgym.service.logs import configure_logs
from deskgym.service.metrics import Metrics
from deskgym.settings import ServiceSettings
from deskgym.supervision import Supervisor, require_unix

Settings = TypeVar("Settings", bound=ServiceSettings)

_DESCRIPTORS = 65_536
# Each SIGHUP that came before the service listened. Unhandled, one would end it.
HANGUPS: list[int] = []


def run_service(
    name: str,
    kind: type[Settings],
    run: Callable[[Settings, Metrics | None], Coroutine[Any, Any, None]],
) -> None:
    """Reads the settings and runs the service. Whatever keeps it from starting is one line."""
    try:
        require_unix()
        signal.signal(signal.SIGHUP, lambda number, _: HANGUPS.append(number))
        settings = _read(kind, f"python -m {name}_service")
        configure_logs(name, settings.log_level)
        metrics = Metrics(Address.parse(settings.metrics)) if settings.metrics else None
        _allow_more_descriptors()
        # Calls make many short-lived objects and no cycles, so frequent collections find nothing.
        gc.freeze()
        gc.set_threshold(50_000, 20, 100)
        run_on_new_loop(run(settings, metrics))
    except SetupError as error:
        if supervisor := Supervisor.of_this_process():
            supervisor.report_failure(error)
            sys.exit(1)
        sys.exit(f"error: {error}")


def _allow_more_descriptors() -> None:
    """Each live process takes one, and the usual limit is 1,024."""
    import resource  # Windows has none, and gets its own error first.

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _DESCRIPTORS if most == resource.RLIM_INFINITY else min(most, _DESCRIPTORS)
    with suppress(OSError, ValueError):  # macOS has a lower bound than it names.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def _read(kind: type[Settings], program: str) -> Settings:
    options: dict[str, Any] = {
        "_cli_parse_args": sys.argv[1:] or None,
        "_cli_prog_name": program,
        "_cli_kebab_case": True,
        "_cli_implicit_flags": True,
        "_cli_hide_none_type": True,
        "_cli_exit_on_error": False,
    }
    try:
        return kind(**options)
    except SettingsError as error:
        # The parser's message repeats what follows a mistyped flag, which may be a secret.
        cause, _, rest = str(error).removeprefix("error parsing CLI: ").partition(": ")
        if not cause.startswith("argument "):
            rest = ", ".join(re.findall(r"(?<!\S)--[a-z_-]+", rest))
        raise SetupError(f"{cause}: {rest} (see --help)") from None
    except ValidationError as error:
        # The input stays out of the message, since it may be a secret.
        fault = error.errors()[0]
        flag = "".join(f"--{part}: ".replace("_", "-") for part in fault["loc"][:1])
        raise SetupError(flag + fault["msg"].removeprefix("Value error, ")) from None
