"""The one event loop, in a thread of its own, on which every sync client's calls run."""

import asyncio
import os
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

from deskgym.loops import new_loop

T = TypeVar("T")

_loops: dict[int, asyncio.AbstractEventLoop] = {}  # by process, since a fork keeps no threads


def run(call: Coroutine[Any, Any, T]) -> T:
    future = asyncio.run_coroutine_threadsafe(call, _loops.get(os.getpid()) or _start())
    try:
        return future.result()
    finally:
        future.cancel()  # after Ctrl-C, the call must not go on behind the caller's back


def _start() -> asyncio.AbstractEventLoop:
    fresh = new_loop()
    loop = _loops.setdefault(os.getpid(), fresh)
    if loop is fresh:
        threading.Thread(target=loop.run_forever, name="deskgym-client", daemon=True).start()
    else:
        fresh.close()
    return loop
