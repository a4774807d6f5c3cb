"""The tasks that keep a link going."""

import asyncio
from collections.abc import Coroutine
from typing import Any


def upkeep(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Starts a task that asyncio won't warn of if it is dropped unfinished, as by a fork."""
    task = asyncio.create_task(work, name="deskgym-link")
    task._log_destroy_pending = False  # type: ignore[attr-defined]
    return task
