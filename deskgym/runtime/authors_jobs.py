"""What a worker does with each job."""

import ast
import decimal
import math
import sys
import time
from collections import Counter
from collections.abc import Awaitable
from functools import cached_property

from deskgym.authoring import Outage, ProcessDied
from deskgym.errors import (
    DeskgymError,
    EnvironmentFailed,
    EpisodeLost,
    InvalidAction,
    InvalidRequest,
    Unavailable,
)
from deskgym.runtime import jobs, seeding
from deskgym.runtime.empty_reads import EmptyReads
from deskgym.runtime.file_reads import FileReads
from deskgym.runtime.outputs import sendable
from deskgym.runtime.play import run_now
from deskgym.runtime.repeats import Repeats
from deskgym.runtime.runner import Runner
from deskgym.runtime.scan import Scan
from deskgym.runtime.shared_data import SharedData

_OUR_ERRORS = Outage, Unavailable, InvalidAction, InvalidRequest, EnvironmentFailed, EpisodeLost
# A worker looks for changes to shared data after this many first calls of each kind of job.
_FIRST_CALLS = 3
# Later it pauses for this many times the length of a look, so looks take 2% of its time.
_PAUSE_BETWEEN_LOOKS = 50
# About how many seconds it takes to read the clocks around a look.
_CLOCKS = 5e-6
_SUSPECTS_NAMED = 8
_ADVICE = "keep what changes in `self.state`, through an `Overlay` if it is a large table"


class AuthorsJobs:
    """Turns what an author's code raises, or leaves changed, into messages for the service."""

    job_type = jobs.Job
    is_spent = False

    def __init__(
        self,
        runner: Runner,
        shared: SharedData,
        reads: FileReads,
        scans: list[Scan],
        is_careful: bool,
    ) -> None:
        self.runner, self._shared, self._reads, self._scans = runner, shared, reads, scans
        self._is_careful = is_careful
        timeouts = (definition.cls.timeout for definition in runner.definitions.values())
        self.shortest_timeout = min(timeouts, default=math.inf)
        self._calls: Counter[tuple[str, object]] = Counter()
        self._ran_since_look: set[tuple[str, int]] = set()
        self._next_look = 0.0
        self._repeats: Repeats | None = None  # from when calls are seen to leave something behind
        self._named_as_filled: set[str] = set()
        self._readers_sought: set[tuple[str, int, str]] = set()  # a class, and a variable
        self._decimals = decimal.getcontext()

    def run(self, job: jobs.Job) -> jobs.Outcome:
        return run_now(self.start(job))

    async def start(self, job: jobs.Job) -> jobs.Outcome:
        decimal.setcontext(self._decimals.copy())  # A call's precision and rounding are its own.
        modules = len(sys.modules)
        try:
            outcome = await self.runner.run(job)
        except _OUR_ERRORS as error:
            outcome = _refusal(error)
        except BaseException:
            changed = self._what_changed(job)  # Such a change may be what made the job fail.
            if changed:
                return changed
            raise
        finally:
            if len(sys.modules) != modules:  # What a late import sets is meant to last.
                self._decimals = decimal.getcontext().copy()
        if isinstance(outcome, jobs.NeedsInstance):  # None of the author's code has run.
            return outcome
        fault = self._what_changed(job) or self._went_otherwise(job, outcome)
        return fault or self._newly_filled(outcome) or outcome

    def resume(self) -> None:
        seeding.resume_call()

    def changed_file(self) -> jobs.FileChanged | None:
        """The file that the last job could not read, since it is no longer as it was hashed."""
        path, self._reads.changed = self._reads.changed, None
        return jobs.FileChanged(sendable(path)) if path else None

    def _what_changed(self, job: jobs.Job) -> jobs.FileChanged | jobs.SharedDataChanged | None:
        """A source file that has changed, or shared data that has, if it is time to look."""
        if self._reads.changed:
            return self.changed_file()
        self._ran_since_look.add((job.scenario, job.version))
        kind = job.scenario, job.tool if isinstance(job, jobs.Play) else type(job)
        began = time.monotonic()
        if self._calls[kind] < _FIRST_CALLS:
            self._calls[kind] += 1
        elif began < self._next_look and not (self._is_careful or self.is_spent):
            return None
        cpu_before = time.thread_time()
        variable = self._shared.changed()
        if self._repeats is None and self._shared.carried_over():
            self._repeats = Repeats()
        self._next_look = began + _PAUSE_BETWEEN_LOOKS * (time.thread_time() - cpu_before + _CLOCKS)
        suspects, self._ran_since_look = self._ran_since_look, set()
        if variable is None:
            return self._filled_elsewhere(job) if self._repeats else None
        self.is_spent = True
        message = f"`{variable}` was changed, and all episodes share it: {_ADVICE}"
        return jobs.SharedDataChanged(message, sorted(suspects))

    def _filled_elsewhere(self, job: jobs.Job) -> jobs.SharedDataChanged | None:
        culprit = job.scenario, job.version
        filled = self._shared.filled()
        new = [name for name in filled if (*culprit, name) not in self._readers_sought]
        if not new or isinstance(job, jobs.Grade):
            return None
        self._readers_sought.update((*culprit, name) for name in new)
        reads = EmptyReads(self.runner.definitions[culprit], self._syntax_trees)
        for variable in new:
            if reader := reads.reader_of(variable):
                self.is_spent = True
                message = (
                    f"{reader} reads `{variable}`, which only other calls fill, and they may run in"
                    " another process: keep the answer in the instance and what changes in"
                    " `self.state`, and fill a cache or a connection where it is read"
                )
                return jobs.SharedDataChanged(message, [culprit])
        return None

    @cached_property
    def _syntax_trees(self) -> list[ast.Module]:
        return [scan.tree() for scan in self._scans]

    def _went_otherwise(
        self, job: jobs.Job, outcome: jobs.Outcome
    ) -> jobs.SharedDataChanged | None:
        if self._repeats is None:
            return None
        culprit = job.scenario, job.version
        if not self._repeats.went_otherwise(self.runner.definitions[culprit], job, outcome):
            return None
        self.is_spent = True
        names = self._shared.carried_over()[:_SUSPECTS_NAMED]
        shared = " or ".join(f"`{name}`" for name in names) or "a variable"
        message = (
            f"the same call gave another result after {shared} was changed, which all episodes"
            f" share: {_ADVICE}. If the state takes in a clock, new ids, temporary paths or the"
            " outside world, set `deterministic = False`"
        )
        return jobs.SharedDataChanged(message, [culprit])

    def _newly_filled(self, outcome: jobs.Outcome) -> jobs.Filled | None:
        if not (self._is_careful and isinstance(outcome, jobs.Done)):
            return None
        names = set(self._shared.filled()) - self._named_as_filled
        self._named_as_filled |= names
        return jobs.Filled(sorted(names), outcome) if names else None


async def outcome_of(work: Awaitable[jobs.Outcome]) -> jobs.Outcome:
    """As `AuthorsJobs.start`, for a live episode, which shares its process with no other."""
    try:
        return await work
    except ProcessDied as death:
        return jobs.Died(sendable(str(death)))
    except _OUR_ERRORS as error:
        return _refusal(error)


def _refusal(error: Outage | DeskgymError) -> jobs.Refused:
    reason = "environment_unavailable" if isinstance(error, Outage) else error.reason
    if isinstance(error, Unavailable) and reason != "judge_garbled":
        reason = "environment_unavailable"
    notes = "\n".join(getattr(error, "__notes__", ()))
    return jobs.Refused(reason, sendable(str(error)), sendable(notes))
