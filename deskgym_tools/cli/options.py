"""The flags that commands share: the services' own, and those that say which stack to use."""

import functools
import inspect
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from deskgym.errors import SetupError
from deskgym.limits import DEFAULT_TIMEOUT
from deskgym.rpc.tls import Tls
from deskgym.stack import OPTIONS, scratch_defaults, starting_stack
from deskgym_tools.gateway_url import grpc_address

Command = Callable[..., None]
SplitOption = Annotated[
    Literal["train", "test"],
    typer.Option(case_sensitive=False, help="test has situations that train never uses."),
]


@dataclass(frozen=True)
class Endpoint:
    """A running stack and how to reach it: `Client(**endpoint.arguments)`. It can be pickled."""

    address: str
    token: str | None = field(default=None, repr=False)
    timeout: float = DEFAULT_TIMEOUT
    tls: Tls | None = None

    @property
    def arguments(self) -> dict[str, Any]:
        """The keyword arguments of either client."""
        return dict(vars(self))


@dataclass(frozen=True)
class Target:
    """The stack that a command was told to use: the one at `address`, or else one of its own."""

    address: str | None
    token: str | None = field(repr=False)
    timeout: float
    tls: Tls | None
    services: dict[str, Any] = field(repr=False)

    @property
    def operator_token(self) -> str:
        """The first operator token of a stack of its own. Empty if that stack has none."""
        tokens = self.services.get("operator_token") or os.getenv("DESKGYM_OPERATOR_TOKEN", "")
        return str(tokens).partition(",")[0]

    @contextmanager
    def running(self) -> Iterator[Endpoint]:
        """Gives the stack once it is up, and stops one of its own at the end of the block."""
        with self.starting() as ready:
            yield ready()

    @contextmanager
    def starting(self) -> Iterator[Callable[[], Endpoint]]:
        """Gives a function that waits until the stack is up."""
        if address := self.address:
            for name in self.services:
                raise SetupError(f"{_flag(name)} is for a stack of our own, not one at --address")
            yield lambda: Endpoint(grpc_address(address), self.token, self.timeout, self.tls)
            return
        token = self.token or self.operator_token or None
        with starting_stack(scratch_defaults(self.services)) as ready:
            yield lambda: Endpoint(ready().address, token, self.timeout, self.tls)


def client_tls(tls: bool, ca: Path | None, cert: Path | None, key: Path | None) -> Tls | None:
    """Any of the four flags turns TLS on."""
    return Tls(ca, cert, key) if tls or ca or cert or key else None


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _option(name: str, kind: Any, default: object, **details: Any) -> inspect.Parameter:
    annotation = Annotated[kind, typer.Option(_flag(name), **details)]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _kind_of(option: str) -> Any:
    """The services check the values, so here all but the switches are text."""
    if option == "environments":  # It may be given several times.
        return list[str] | None
    return bool | None if OPTIONS[option].annotation is bool else str | None


_SERVICE_OPTIONS = [
    _option(
        name,
        _kind_of(name),
        None,
        help=setting.description,
        show_default=str(setting.default) if setting.default else False,
        rich_help_panel="Services (also DESKGYM_* variables)",
    )
    for name, setting in sorted(OPTIONS.items())
]
_CONNECTION_OPTIONS = [
    _option(name, kind, default, help=text, envvar=variable, rich_help_panel="Connection")
    for name, kind, default, variable, text in (
        (
            "address",
            str | None,
            None,
            ["DESKGYM_ADDRESS", "ENV_URL"],
            "A running stack's HOST:PORT, or several with commas. Without it, one is started.",
        ),
        ("token", str | None, None, "DESKGYM_TOKEN", "The bearer token."),
        ("timeout", float, DEFAULT_TIMEOUT, None, "Seconds for which one call keeps retrying."),
        ("tls", bool, False, "DESKGYM_TLS", "Connect with TLS."),
        ("ca", Path | None, None, "DESKGYM_CA", "Connect with TLS, and trust this authority."),
        ("cert", Path | None, None, "DESKGYM_CERT", "A client certificate, for mutual TLS."),
        ("key", Path | None, None, "DESKGYM_KEY", "That certificate's private key."),
    )
]


def with_services(command: Command) -> Command:
    """Adds the services' flags to a command, which gets those that were given as `services`."""
    return _gather(command, "services", _SERVICE_OPTIONS, _given)


def with_target(command: Command) -> Command:
    """Adds the connection's and the services' flags to a command, which gets a `target`."""

    def target(
        address: str | None,
        token: str | None,
        timeout: float,
        tls: bool,
        ca: Path | None,
        cert: Path | None,
        key: Path | None,
        **services: Any,
    ) -> Target:
        return Target(address, token, timeout, client_tls(tls, ca, cert, key), _given(**services))

    return _gather(command, "target", _CONNECTION_OPTIONS + _SERVICE_OPTIONS, target)


def _given(**values: Any) -> dict[str, Any]:
    return {
        name: ",".join(value) if isinstance(value, list) else value
        for name, value in values.items()
        if value not in (None, [])
    }


def _gather(
    command: Command, name: str, flags: Sequence[inspect.Parameter], build: Callable[..., object]
) -> Command:
    """Puts the flags in the place of the command's parameter of that name."""

    @functools.wraps(command)
    def wrapper(**values: Any) -> None:
        gathered = build(**{flag.name: values.pop(flag.name) for flag in flags})
        command(**values, **{name: gathered})

    own = [p for p in inspect.signature(command).parameters.values() if p.name != name]
    parameters = [*own, *flags]
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper
