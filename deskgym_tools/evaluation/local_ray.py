"""The environment in which a Ray cluster keeps to this machine."""

import site
from pathlib import Path

# Ray reads these as it is imported. Despite its name, the second holds it to loopback on Linux too.
PRIVATE = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


def head_variables(scratch: Path) -> dict[str, str]:
    """A home folder for the head node, with an empty cluster configuration in it.

    With none, Ray asks the clouds' metadata services where it runs, even with usage stats off.
    """
    (scratch / "ray_bootstrap_config.yaml").write_text("{}")
    return {"HOME": str(scratch), "PYTHONUSERBASE": site.getuserbase()}
