"""Stands in for a live episode's process in `LocalEpisode`, where a debugger has to work."""

import asyncio
import contextlib
import contextvars
import tempfile
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from deskgym.authoring.definition import Definition
from deskgym.runtime import jobs
from deskgym.runtime.live.living import Living
from deskgym.runtime.live.seat import MakeStart
from deskgym.runtime.play import Care, run_now
from deskgym.runtime.scratch import remove_folder
from deskgym.runtime.seeding import GlobalDraws

_Work = Callable[[], Coroutine[Any, Any, Any]]


class LocalLauncher:
    def __init__(self, definition: Definition) -> None:
        self._definition = definition

    async def start(
        self, key: bytes, make_job: MakeStart, trail: bytes | None
    ) -> tuple["_Local", jobs.Started]:
        job = await make_job()
        process = _Local(self._definition)
        return process, await process.run(job)


class _Local:
    """The object has a folder and draws of its own while a call runs. It shares all else."""

    def __init__(self, definition: Definition) -> None:
        self.is_alive = True
        self._living = Living({(definition.name, definition.version): definition}, Care())
        self._folder = Path(tempfile.mkdtemp(prefix="deskgym-"))
        self._draws = GlobalDraws()
        self._context = contextvars.copy_context()
        self._task = _OneTask() if definition.acts_async else None

    async def run(self, job: jobs.LiveJob) -> Any:
        try:
            return self._call(lambda: self._living.run(job))
        except BaseException:
            if self._living.is_broken:
                with contextlib.suppress(Exception):  # The first error is the one to show.
                    self.close()
            raise

    def close(self) -> None:
        if self.is_alive:
            self.is_alive = False
            try:
                self._call(self._living.close)
            finally:
                if self._task:
                    self._task.end()
                remove_folder(self._folder)

    def _call(self, work: _Work) -> Any:
        with contextlib.chdir(self._folder), self._draws.in_use():
            return self._task.run(work) if self._task else self._context.run(run_now, work())


class _OneTask:
    """Runs every call in the same task, in a thread of its own, as the real process does."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._calls: asyncio.Queue[tuple[_Work, Future[Any]] | None] = asyncio.Queue()
        self._thread = threading.Thread(target=self._run_loop, daemon=True)
        self._thread.start()

    def run(self, work: _Work) -> Any:
        outcome: Future[Any] = Future()
        self._loop.call_soon_threadsafe(self._calls.put_nowait, (work, outcome))
        return outcome.result()

    def end(self) -> None:
        self._loop.call_soon_threadsafe(self._calls.put_nowait, None)
        self._thread.join()

    def _run_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        while call := await self._calls.get():
            work, outcome = call
            try:
                outcome.set_result(await work())
            except BaseException as error:
                outcome.set_exception(error)
