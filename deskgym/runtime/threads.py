"""A fork keeps no threads, so code that needs those of its import would hang in a worker."""

import ctypes
import sys
import threading
from pathlib import Path

from deskgym.authoring.mistakes import Mistake

_SECONDS_TO_END = 1.0
_OMP_PAUSE_HARD = 2


def make_ready_to_fork(source: str) -> None:
    """Ends OpenMP's threads. Raises `SetupError` for a thread that the code may be counting on."""
    if sys.platform == "linux":
        _end_openmp_threads(source)
    for thread in threading.enumerate():
        if thread is threading.current_thread() or _is_housekeeping(thread):
            continue
        thread.join(_SECONDS_TO_END)
        if thread.is_alive():
            raise Mistake.at(
                source,
                f"its import leaves the thread {thread.name!r} running, and workers are forked"
                " without it: start threads and pools on first use, or shut them down after it",
            )


def _end_openmp_threads(source: str) -> None:
    """GNU's OpenMP, which scikit-learn and PyTorch bring, starts them again when it needs them."""
    lines = Path("/proc/self/maps").read_text(errors="replace").splitlines()
    for path in {line.split(maxsplit=5)[-1] for line in lines if "/libgomp" in line}:
        library = ctypes.CDLL(path)
        if hasattr(library, "omp_pause_resource_all"):
            library.omp_pause_resource_all(_OMP_PAUSE_HARD)
        elif library.omp_get_max_threads() > 1:
            raise Mistake.at(
                source,
                f"its import starts OpenMP's threads in {Path(path).name}, which would hang in a"
                " forked worker: set OMP_NUM_THREADS=1",
            )


def _is_housekeeping(thread: threading.Thread) -> bool:
    """Whether it is a library's own daemon, such as the one that tqdm watches its bars with."""
    work = getattr(thread, "_target", None) or type(thread)
    module = sys.modules.get(getattr(work, "__module__", ""))
    return thread.daemon and "site-packages" in (getattr(module, "__file__", None) or "")
