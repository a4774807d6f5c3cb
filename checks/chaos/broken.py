"""An environment service whose commit is wrong on purpose, to show that the check can fail.

`python -m checks.chaos.broken early|twice FLAGS`. Both work well until something goes wrong.
"""

import asyncio
import runpy
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from env_service.episodes import Episodes
from env_service.servicer import EnvServicer
from env_service.store.base import Store


def answer_early() -> None:
    """Acknowledges a step first, and writes it a moment later."""
    append, find = Store.append, Episodes.find
    unwritten: dict[str, list[Callable[[], Any]]] = {}

    def write(episode_id: str) -> "asyncio.Future[Any]":
        return asyncio.gather(*(step() for step in unwritten.pop(episode_id, [])))

    async def append_later(store: Store, *step: Any, ended: bool) -> bool:
        unwritten.setdefault(step[0], []).append(partial(append, store, *step, ended=ended))
        asyncio.get_running_loop().call_later(0.2, write, step[0])
        return True

    async def find_after_writing(episodes: Episodes, episode_id: str, kept: bool = False) -> Any:
        await write(episode_id)
        return await find(episodes, episode_id, kept)

    Store.append, Episodes.find = append_later, find_after_writing


def commit_twice() -> None:
    """Appends every request as the next step, so that a retry acts again."""
    step = EnvServicer.step

    async def step_at_the_end(servicer: EnvServicer, request: Any, deadline: float) -> Any:
        request.index = (await servicer._episodes.load(request.episode_id)).length
        return await step(servicer, request, deadline)

    EnvServicer.step = step_at_the_end


if __name__ == "__main__":
    {"early": answer_early, "twice": commit_twice}[sys.argv.pop(1)]()
    runpy.run_module("env_service", run_name="__main__")
