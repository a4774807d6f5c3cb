"""One source's code as one template loaded it, and the classes in it."""

import asyncio
import json
import time
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Self

import structlog
from msgspec import msgpack

from deskgym.actions import FINISH
from deskgym.errors import DeskgymError, EnvironmentFailed, EpisodeLost, InvalidAction, Unavailable
from deskgym.limits import SMALL_BYTES
from deskgym.model_servers.roles import VARIABLE as MODELS_VARIABLE
from deskgym.runtime import jobs
from deskgym.runtime.sources import Source
from deskgym.runtime.workers.channel import Failure
from deskgym.runtime.workers.forker import Forker
from deskgym.runtime.workers.pool import NeedsRoom, Pool, PoolEnded
from deskgym.runtime.workers.worker import Call, Kind
from deskgym.runtime.workspace.chunks import ChunkCache
from deskgym.service.errands import new_answer, wait_for_room
from deskgym.settings import ServiceSettings
from deskgym.v1.env_service_pb2 import Scenario
from deskgym.v1.log_pb2 import Head

log = structlog.get_logger()

_METHODS = {
    jobs.BEGIN: "`generate` or `start`",
    jobs.GRADE: "`grade`",
    jobs.SOLVE: "`solve`",
    FINISH.tool: "`on_end`",
}
# A class is scored by its own `grade`, whatever judge the grader has.
_AUTHORS_GRADE = "rubrics"
_TRIM_CHUNKS_EVERY = 30
_FAULTS = frozenset({Failure, jobs.Refused, jobs.SharedDataChanged, jobs.FileChanged})


class CodeGone(Exception):
    """The code can't run any more. Ask the host for the class again, and repeat the job."""


class Code:
    """A template process with its workers, and a `Plugin` for each class that it loaded."""

    def __init__(self, source: Source, forker: Forker, service: str) -> None:
        loaded = msgpack.decode(forker.loaded, type=jobs.LoadedSource)
        self.source, self.service, self.forker = source, service, forker
        self.hash, self.has_scenarios = loaded.hash, loaded.has_scenarios
        self.pool = Pool(forker, jobs.Outcome)
        self.plugins = [Plugin(self, each) for each in loaded.classes]
        self.is_outdated = False
        self._chunks, self._trim_at = ChunkCache(forker.scratch.path), 0.0

    @classmethod
    async def load(
        cls,
        source: Source,
        installed: Sequence[str],
        all_sources: Sequence[Source],
        service: str,
        settings: ServiceSettings,
        is_careful: bool,
    ) -> Self:
        """Raises `SetupError` for a mistake in the source."""
        forker = await Forker.started(
            "deskgym.runtime",
            json.dumps([source, installed, all_sources, is_careful]),
            settings.environment_processes,
            settings.environment_memory_mb,
            settings.live_processes,
            {MODELS_VARIABLE: settings.models.get_secret_value()} if settings.models else {},
        )
        return cls(source, forker, service)

    @property
    def is_gone(self) -> bool:
        return self.is_outdated or self.pool.has_ended

    def chunk_cache(self) -> ChunkCache:
        """The workers' cache of chunks. Every so often, asking for it also cuts it back to size."""
        if time.monotonic() > self._trim_at:
            self._trim_at = time.monotonic() + _TRIM_CHUNKS_EVERY
            asyncio.get_running_loop().run_in_executor(None, self._chunks.trim)
        return self._chunks

    def add_chunks(self, chunks: Iterable[bytes]) -> None:
        """Raises `CodeGone`, or `Unavailable` if the disk has no room for them."""
        cache = self.chunk_cache()
        try:
            for chunk in chunks:
                cache.add(chunk)
        except FileNotFoundError:  # Its scratch folder has been removed.
            self.is_outdated = True
            raise CodeGone from None
        except OSError as error:
            raise Unavailable(
                f"a workspace's files can't be written: {error.strerror}", "environment_unavailable"
            ) from None


class Plugin:
    """A scenario's class, as a service knows it."""

    def __init__(self, code: Code, loaded: jobs.LoadedClass) -> None:
        self.code = code
        self.listing = listing = Scenario.FromString(loaded.listing)
        self.name, self.version = listing.name, loaded.version
        self.rules_version = listing.rules_version
        """The version with the code's hash, as results name it."""
        self.former_rules_version = listing.former_rules_version
        self.can_replay, self.is_live = listing.can_replay, listing.is_live
        self.refuses_forks = listing.refuses_forks
        scores = listing.score_range
        self.score_range = (scores.low, scores.high) if listing.HasField("score_range") else (0, 1)
        self.asks_models = bool(listing.models)
        self.head = _head_for(listing, loaded)
        """A serialized `Head`, with the fields that all of the class's episodes have alike."""
        self.sizes = {
            split: getattr(listing, f"{split}_size") if listing.HasField(f"{split}_size") else None  # type: ignore[arg-type]
            for split in ("train", "test")
        }
        self.timeout, self.place, self.is_own = loaded.timeout, loaded.place, loaded.is_own
        self.reads_history, self.is_graded_at_end = loaded.reads_history, loaded.is_graded_at_end
        self.has_workspace, self.refusal = loaded.has_workspace, listing.refused
        self.kinds = {
            kind: Kind(loaded.timeout, waits=kind in loaded.waits)
            for kind in (*_METHODS, *(tool.name for tool in listing.tools))
        }
        self._logged_at: dict[str, float] = {}

    def refuse(self, why: str) -> None:
        self.refusal = self.listing.refused = why

    def check_usable(self) -> None:
        """Raises `EnvironmentFailed` if the class is refused, or `CodeGone` if it is outdated."""
        if self.refusal:
            raise EnvironmentFailed(self.refusal, "environment_refused")
        if self.code.is_outdated:
            raise CodeGone

    async def run(
        self, job: jobs.Job, deadline: float, size: int = 0, home: Hashable = None
    ) -> Any:
        """Runs a job in a worker, and gives its outcome.

        Args:
            size: The bytes for which the caller has set memory aside.
            home: Jobs with the same home prefer the same worker.

        Raises:
            CodeGone: The template has died, or one of its files has changed.
            DeskgymError: The job failed, or did not finish by the deadline.
        """
        self.check_usable()
        kind, has_room = self.kinds[job.kind], size > SMALL_BYTES
        while True:
            answer = new_answer()
            try:
                self.code.pool.submit(Call(kind, job, answer, deadline, home, has_room))
                outcome = await answer
            except PoolEnded:
                raise CodeGone from None
            if type(outcome) is not NeedsRoom:
                return self.checked(job, outcome)
            await wait_for_room(size + outcome.size)
            has_room = True

    def checked(self, job: jobs.Job | jobs.LiveJob, outcome: object) -> Any:
        """Gives a job's outcome, or raises the error for it if it is a fault."""
        if type(outcome) in _FAULTS:
            raise self._error_for(job.kind, outcome)
        return outcome

    def log_crash(self, kind: str, error: DeskgymError, **where: object) -> None:
        """Logs at most once a second for each kind of job, since a policy may repeat a crash."""
        now = time.monotonic()
        is_crash = error.reason in ("environment_failed", "episode_lost")
        if is_crash and now > self._logged_at.get(kind, -1) + 1:
            self._logged_at[kind] = now
            traceback = "\n".join(getattr(error, "__notes__", ()))
            log.error("environment failed", error=str(error), **where, traceback=traceback)

    def _error_for(self, kind: str, fault: object) -> Exception:
        """The error for a job's fault. Some faults also outdate the code, or refuse its classes."""
        match fault:
            case Failure():
                return self._failed(kind, fault.how, fault.traceback)
            case jobs.FileChanged():
                log.warning("a file has changed since it was loaded", path=fault.path)
                self.code.is_outdated = True
                return CodeGone()
            case jobs.SharedDataChanged():
                for plugin in self.code.plugins:
                    if (plugin.name, plugin.version) in fault.classes:
                        plugin.refuse(
                            f"{plugin.name} is refused until it is reloaded: {fault.message}"
                        )
                log.error("environment refused", error=self.refusal)
                return EnvironmentFailed(self.refusal, "environment_refused")
        assert isinstance(fault, jobs.Refused)
        if fault.reason in ("environment_unavailable", "judge_garbled"):
            return Unavailable(f"{self.name}: {fault.message or 'something is down'}", fault.reason)
        if fault.reason == "environment_refused":
            return EnvironmentFailed(f"{self.name}: {fault.message}", fault.reason)
        if fault.reason == "episode_lost":
            return EpisodeLost(f"{self.name}: {fault.message}")
        if fault.reason == "invalid_action" and kind not in (jobs.BEGIN, jobs.GRADE, jobs.SOLVE):
            return InvalidAction(fault.message)
        return self._failed(kind, f"failed: {fault.message}", fault.detail)

    def _failed(self, kind: str, how: str, detail: str) -> DeskgymError:
        """The detail could give the answer key away, so only the log and `deskgym check` get it."""
        method = _METHODS.get(kind) or f"the call of `{kind}`"
        message = f"{self.name}: {method} {how}"
        if detail:
            message += f" (see the {self.code.service}'s log)"
        error = EnvironmentFailed(message)
        error.add_note(detail)
        return error


def _head_for(listing: Scenario, loaded: jobs.LoadedClass) -> bytes:
    return Head(
        rules_version=loaded.version,
        scenario_version=listing.rules_version,
        grader=_AUTHORS_GRADE,
        timeout_seconds=loaded.timeout,
        score_range=listing.score_range if listing.HasField("score_range") else None,
        models=listing.models,
    ).SerializeToString()
