"""A system under load, and what one timed run of it gives."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from deskgym_tools.load.players import Connect


@dataclass(frozen=True)
class System:
    address: str
    connect: Connect
    processes: dict[str, list[psutil.Process]]
    folder: Path | None = None

    def cpu_seconds(self) -> dict[str, float]:
        return {
            name: _total(lambda process: sum(process.cpu_times()[:2]), group)
            for name, group in self._with_workers().items()
        }

    def megabytes(self) -> float:
        """Pages that forked workers share count once."""
        everyone = [process for group in self._with_workers().values() for process in group]
        return _total(lambda process: process.memory_full_info().pss, everyone) / 1e6

    def _with_workers(self) -> dict[str, list[psutil.Process]]:
        if not self.folder:
            return self.processes
        ours = [process for group in self.processes.values() for process in group]
        workers = [child for process in ours for child in process.children(recursive=True)]
        return self.processes | {"workers": workers}

    def store_megabytes(self) -> float:
        assert self.folder
        return sum(path.stat().st_size for path in self.folder.glob("*.db*")) / 1e6


def _total(figure: Callable[[psutil.Process], float], processes: list[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += figure(process)
    return total


@dataclass(frozen=True)
class Sample:
    steps_per_second: float
    p50_ms: float
    p99_ms: float
    cpu_us_per_step: dict[str, float]
    megabytes: list[float]  # of the servers, each second
    store_megabytes: list[float]
