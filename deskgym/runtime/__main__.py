"""The template of one source, and what its workers do with each job."""

import contextlib
import importlib
import json
import os
import time
from collections import Counter
from typing import Any

from deskgym.actions import FINISH
from deskgym.authoring import Outage
from deskgym.authoring.definition import Definition
from deskgym.errors import EnvironmentFailed, InvalidAction, InvalidRequest
from deskgym.runtime import jobs, seeding
from deskgym.runtime.file_reads import FileReads
from deskgym.runtime.former_hash import former_hash
from deskgym.runtime.frozen import guard_heaps
from deskgym.runtime.identity import Identity
from deskgym.runtime.loading import Loaded
from deskgym.runtime.play import Care, is_graded_at_end, run_now, sendable
from deskgym.runtime.runner import Runner
from deskgym.runtime.shared_data import SharedData
from deskgym.runtime.sources import Source
from deskgym.runtime.threads import make_ready_to_fork
from deskgym.runtime.workers.template import serve_pool
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.episode_pb2 import FAMILY_TOOLS

# A worker looks at the shared data after each kind of job's first calls, and then whenever this
# many times as long has passed as a look takes.
_FIRST_CALLS = 3
_PAUSE_BETWEEN_LOOKS = 50
_CLOCKS = 5e-6  # about what it takes to time a look


class AuthorsJobs:
    """Turns what an author's code raises, or leaves changed, into messages for the service."""

    job_type = jobs.Job
    is_spent = False

    def __init__(
        self, runner: Runner, shared: SharedData, reads: FileReads, is_careful: bool
    ) -> None:
        self._runner, self._shared, self._reads = runner, shared, reads
        self._is_careful = is_careful
        self._calls: Counter[tuple[str, object]] = Counter()
        self._ran_since_look: set[tuple[str, int]] = set()
        self._next_look = 0.0

    def run(self, job: jobs.Job) -> jobs.Outcome:
        return run_now(self.start(job))

    async def start(self, job: jobs.Job) -> jobs.Outcome:
        try:
            outcome = await self._runner.run(job)
        except Outage as outage:
            outcome = jobs.Refused("environment_unavailable", sendable(str(outage)), "")
        except (InvalidAction, InvalidRequest, EnvironmentFailed) as error:
            notes = "\n".join(getattr(error, "__notes__", ()))
            outcome = jobs.Refused(error.reason, sendable(str(error)), sendable(notes))
        except BaseException:
            if changed := self._what_changed(job):
                return changed
            raise
        if isinstance(outcome, jobs.NeedsInstance):  # None of the author's code has run.
            return outcome
        return self._what_changed(job) or outcome

    def resume(self) -> None:
        seeding.resume_call()

    def _what_changed(self, job: jobs.Job) -> jobs.FileChanged | jobs.SharedDataChanged | None:
        if path := self._reads.changed:
            self._reads.changed = None
            return jobs.FileChanged(sendable(path))
        self._ran_since_look.add((job.scenario, job.version))
        kind = job.scenario, job.tool if isinstance(job, jobs.Play) else type(job)
        began = time.monotonic()
        if self._calls[kind] < _FIRST_CALLS:
            self._calls[kind] += 1
        elif began < self._next_look and not (self._is_careful or self.is_spent):
            return None
        cpu_before = time.thread_time()
        variable = self._shared.changed()
        self._next_look = began + _PAUSE_BETWEEN_LOOKS * (time.thread_time() - cpu_before + _CLOCKS)
        suspects, self._ran_since_look = self._ran_since_look, set()
        if variable is None:
            return None
        self.is_spent = True
        message = (
            f"`{variable}` was changed, and all episodes share it: keep what changes in"
            " `self.state`, through an `Overlay` if it is a large table"
        )
        return jobs.SharedDataChanged(message, sorted(suspects))


def _described(definition: Definition, identity: Identity, is_own: bool) -> jobs.LoadedClass:
    cls = definition.cls
    methods = {jobs.BEGIN: ["start"], jobs.GRADE: ["grade"], FINISH.tool: ["on_end"]}
    for name, tool in definition.tools.items():
        methods[name] = [tool.attribute, "after_step", "on_end"]
    waits = [kind for kind, used in methods.items() if definition.is_async(*used)]
    if definition.waits:
        waits.append(jobs.SOLVE)
    reference = pb.REFERENCE_BEST_KNOWN if cls.optimal is False else pb.REFERENCE_OPTIMUM
    listing = pb.Scenario(
        name=definition.name,
        description=definition.description,
        family=FAMILY_TOOLS,
        max_steps=cls.max_steps,
        rules_version=f"{definition.version}+{identity.hash}",
        former_rules_version=f"{definition.version}+{former_hash(cls)}",
        seeded=True,
        train_size=definition.sizes["train"],
        test_size=definition.sizes["test"],
        reference=reference if definition.has_solve else pb.REFERENCE_NONE,
        nondeterministic=not cls.deterministic,
        tools=[tool.message for tool in definition.tools.values()],
    )
    return jobs.LoadedClass(
        listing=listing.SerializeToString(),
        version=definition.version,
        timeout=float(cls.timeout),
        waits=waits,
        reads_history=identity.reads_history(cls),
        is_graded_at_end=is_graded_at_end(cls),
        place=sendable(str(definition.place)),
        is_own=is_own,
    )


def prepare(argument: str) -> tuple[jobs.LoadedSource, Any]:
    fields, installed, is_careful = json.loads(argument)
    source = Source(*fields)
    seeding.follow_calls()
    guard_heaps()
    reads, folder = FileReads(), os.getcwd()
    loaded = Loaded(source, installed)
    with contextlib.chdir(folder):  # The import may have moved to its own.
        identity = Identity(loaded.module, reads.read_so_far(), reads.written_so_far())
    classes = [_described(each, identity, loaded.is_own(each)) for each in loaded.definitions]
    if not reads.guard(identity.digests):
        raise SystemExit  # A file was edited while it was loaded. The service loads it again.
    if identity.imports("numpy"):  # Imported inside a call, it would miss that call's seeding.
        with contextlib.suppress(ImportError):
            importlib.import_module("numpy.random")
    make_ready_to_fork(source.label)
    runner = Runner(loaded.definitions, Care(is_careful, identity.compares_types))
    shared = SharedData(identity.is_own, identity.reseeded)
    work = AuthorsJobs(runner, shared, reads, is_careful)
    return jobs.LoadedSource(identity.hash, classes, loaded.has_scenarios), work


if __name__ == "__main__":
    serve_pool(prepare)
