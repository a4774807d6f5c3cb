"""How many cores this process may use, which in a container is fewer than the machine has."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_cores(
    cgroups: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")
) -> int:
    """The fewest that the affinity mask and the cgroups' quotas allow."""
    if not hasattr(os, "sched_getaffinity"):
        return os.cpu_count() or 1
    return math.ceil(min([len(os.sched_getaffinity(0)), *_quotas(cgroups, membership)]))


def _quotas(cgroups: Path, membership: Path) -> Iterator[float]:
    """In cores. A group that has no quota has no such file, or no number above 0 in it."""
    with suppress(OSError):  # version 1
        quota = int((cgroups / "cpu/cpu.cfs_quota_us").read_text())
        if quota > 0:
            yield quota / int((cgroups / "cpu/cpu.cfs_period_us").read_text())
    with suppress(OSError):  # version 2, in which a parent's quota holds too
        own = Path(membership.read_text().partition("0::/")[2].strip())
        for group in (own, *own.parents):
            with suppress(OSError, ValueError):
                quota, period = map(int, (cgroups / group / "cpu.max").read_text().split())
                yield quota / period
