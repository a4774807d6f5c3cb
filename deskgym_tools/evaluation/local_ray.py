"""The environment in which a Ray cluster keeps to this machine."""

import secrets
import site
from pathlib import Path


def private_variables() -> dict[str, str]:
    """For the cluster and whatever joins it. They must be set before Ray is imported."""
    return {
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # It holds Ray to loopback on Linux too.
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
    }


def head_variables(scratch: Path) -> dict[str, str]:
    """A home folder for the head node, with an empty cluster configuration in it.

    With none, Ray asks the clouds' metadata services where it runs, even with usage stats off.
    """
    (scratch / "ray_bootstrap_config.yaml").write_text("{}")
    return {"HOME": str(scratch), "PYTHONUSERBASE": site.getuserbase()}
