"""A Ray cluster that keeps to this machine. `local_ray` is public: see docs/evaluation.md."""

import logging
import os
import secrets
import site
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from deskgym.errors import SetupError
from deskgym.extras import needs_extra

__all__ = ["local_ray"]

T = TypeVar("T")

_STARTS = 3
_STORE_BYTES = 100 * 2**20
_TOKEN = secrets.token_hex(32)  # Ray reads it once in a process, however many clusters that starts.


@contextmanager
def local_ray(cpus: int | None = None, **options: Any) -> Iterator[Any]:
    """Starts a cluster on loopback, with a token of its own, and gives the `ray` module.

    Enter it before anything imports Ray. `options` are those of `ray.init`.
    """
    defaults: dict[str, Any] = {
        "include_dashboard": False,
        "object_store_memory": _STORE_BYTES,
        "logging_level": logging.ERROR,
        # Workers get the real home folder, where users keep caches and keys.
        "runtime_env": {"env_vars": {"HOME": str(Path.home())}},
    }
    with private_variables(), tempfile.TemporaryDirectory(prefix="deskgym-") as scratch:
        with needs_extra("ray", "a Ray cluster"):
            import ray
        with head_variables(Path(scratch)):
            start_node(lambda: ray.init("local", num_cpus=cpus, **defaults | options))
        try:
            yield ray
        finally:
            ray.shutdown()


def start_node(start: Callable[[], T]) -> T:
    """A node dies if its Python agent takes some 15 s to load, as on a busy machine it may."""
    for _ in range(_STARTS):
        try:
            return start()
        except Exception as error:
            if type(error) not in (Exception, TimeoutError):  # Ray has no class of its own for it.
                raise
            cause = error
    raise SetupError(f"Ray did not start in {_STARTS} tries. Is the machine overloaded? {cause}")


@contextmanager
def private_variables() -> Iterator[None]:
    """For the cluster and whatever joins it. They must be set before Ray is imported."""
    with _variables(
        {
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # It holds Ray to loopback on Linux too.
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": _TOKEN,
        }
    ):
        yield


@contextmanager
def head_variables(scratch: Path) -> Iterator[None]:
    """A home folder for the head node, with an empty cluster configuration in it.

    With none, Ray asks the clouds' metadata services where it runs, even with usage stats off.
    """
    (scratch / "ray_bootstrap_config.yaml").write_text("{}")
    with _variables({"HOME": str(scratch), "PYTHONUSERBASE": site.getuserbase()}):
        yield


@contextmanager
def _variables(values: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            os.environ.pop(name, None)
        os.environ.update(before)
