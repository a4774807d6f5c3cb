"""The grader's side of the workers that read free text and solve. `jobs.py` is their side."""

import asyncio
import math
from collections import defaultdict
from contextlib import suppress

import structlog

from deskgym.errors import SetupError, Unavailable
from deskgym.runtime.workers.channel import Failure, Message
from deskgym.runtime.workers.forker import Forker
from deskgym.runtime.workers.pool import DIED, Pool, PoolEnded
from deskgym.runtime.workers.worker import Call, Kind
from deskgym.service.errands import new_answer
from deskgym.settings import GraderSettings

log = structlog.get_logger()

_TRIES = 3


class Read(Message):
    """Grades a life reply."""

    request: bytes
    verdict: str | None
    """The judge's, if there is one."""


class Solve(Message):
    family: str
    instance: bytes


class Done(Message):
    message: bytes
    """A serialized `Grade` or `Solution`."""


class OwnWorkers:
    """Their template starts when it is first needed, and again if it dies."""

    def __init__(self, settings: GraderSettings) -> None:
        self._settings = settings
        self._pool: Pool | None = None
        self._starting = asyncio.Lock()
        self._kinds: dict[object, Kind] = defaultdict(lambda: Kind(timeout=math.inf))

    async def run(self, job: Read | Solve, deadline: float) -> bytes:
        # A long reply takes far longer to read than a short one, so they queue apart.
        kind = job.family if isinstance(job, Solve) else max(5, len(job.request).bit_length() // 2)
        for _ in range(_TRIES):
            pool = self._pool if self._pool and not self._pool.has_ended else await self._start()
            with suppress(PoolEnded):
                answer = new_answer()
                pool.submit(Call(self._kinds[kind], job, answer, deadline, has_room=True))
                outcome: Done | Failure = await answer
                if isinstance(outcome, Done):
                    return outcome.message
                if outcome.how != DIED:
                    raise RuntimeError(f"a job {outcome.how}\n{outcome.traceback}")
        # Our own code ends no process, so this is an outage.
        raise Unavailable("the grader's workers keep ending", "grader_unavailable")

    async def close(self) -> None:
        if self._pool:
            await self._pool.close()

    async def _start(self) -> Pool:
        async with self._starting:
            if self._pool is None or self._pool.has_ended:
                most, memory = (
                    self._settings.environment_processes,
                    self._settings.environment_memory_mb,
                )
                try:
                    forker = await Forker.started("grader_service.jobs", "", most, memory)
                except SetupError as error:
                    log.error("can't start the workers", error=str(error))
                    raise Unavailable(
                        "the grader's workers can't start", "grader_unavailable"
                    ) from None
                self._pool = Pool(forker, Done)
            return self._pool
