"""A Ray cluster that listens on loopback and talks to nothing else."""

import os
import site
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # despite its name, on Linux too


@contextmanager
def local_ray(cpus):
    import ray

    with tempfile.TemporaryDirectory() as home:
        # Without this file Ray asks the clouds' metadata services where it runs, even with
        # usage stats off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        with patch.dict(os.environ, HOME=home, PYTHONUSERBASE=site.getuserbase()):
            ray.init("local", num_cpus=cpus, include_dashboard=False, object_store_memory=10**8)
        try:
            yield ray
        finally:
            ray.shutdown()
