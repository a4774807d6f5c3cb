"""The template of one source: it loads the code, and describes it to the service."""

import contextlib
import importlib
import json
import os
from pathlib import Path
from typing import Any

from deskgym.actions import FINISH
from deskgym.authoring.definition import Definition
from deskgym.model_servers.roles import model_of, take_variable
from deskgym.runtime import jobs, seeding
from deskgym.runtime.authors_jobs import AuthorsJobs
from deskgym.runtime.file_reads import FileReads
from deskgym.runtime.former_hash import former_hash
from deskgym.runtime.frozen import guard_heaps
from deskgym.runtime.identity import Identity
from deskgym.runtime.live.serving import serve_episode
from deskgym.runtime.loading import Loaded
from deskgym.runtime.outputs import sendable
from deskgym.runtime.play import Care, is_graded_at_end
from deskgym.runtime.runner import Runner
from deskgym.runtime.shared_data import SharedData
from deskgym.runtime.sources import Source
from deskgym.runtime.threads import make_ready_to_fork
from deskgym.runtime.workers.template import serve_pool
from deskgym.runtime.workspace.folders import Folders
from deskgym.runtime.workspace.sandbox import workspace_fault
from deskgym.runtime.workspace.view import private_paths
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.episode_pb2 import FAMILY_TOOLS


def _described(definition: Definition, identity: Identity, is_own: bool) -> jobs.LoadedClass:
    cls = definition.cls
    methods = {jobs.BEGIN: ["start"], jobs.GRADE: ["grade"], FINISH.tool: ["on_end"]}
    for name, tool in definition.tools.items():
        methods[name] = [tool.attribute, "after_step", "on_end"]
    waits = [kind for kind, used in methods.items() if definition.is_async(*used)]
    if definition.is_live:  # Of these, workers run only `generate` and `grade`.
        waits = [kind for kind in waits if kind == jobs.GRADE]
    elif definition.waits:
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
        nondeterministic=not cls.deterministic or bool(definition.roles),
        tools=[tool.message for tool in definition.tools.values()],
        models={role: model_of(role) for role in definition.roles},
        can_replay=bool(cls.deterministic),
        is_live=definition.is_live,
        refuses_forks=definition.is_live and not cls.deterministic,
    )
    if definition.workspace and (fault := workspace_fault(definition.workspace)):
        listing.refused = f"{definition.name} is refused: {fault}"
    if definition.score_range != (0, 1):
        listing.score_range.low, listing.score_range.high = definition.score_range
    return jobs.LoadedClass(
        listing=listing.SerializeToString(),
        version=definition.version,
        timeout=float(cls.timeout),
        waits=waits,
        reads_history=identity.reads_history(cls),
        is_graded_at_end=is_graded_at_end(cls),
        has_workspace=bool(definition.workspace),
        place=sendable(str(definition.place)),
        is_own=is_own,
    )


def prepare(argument: str, scratch: Path) -> tuple[jobs.LoadedSource, Any]:
    take_variable()
    fields, installed, named, is_careful = json.loads(argument)
    source = Source(*fields)
    seeding.follow_calls()
    guard_heaps()
    reads, folder = FileReads(), os.getcwd()
    with seeding.import_seeded():
        loaded = Loaded(source, installed)
    with contextlib.chdir(folder):  # The import may have moved to its own.
        identity = Identity(loaded.module, reads.read_so_far(), reads.written_so_far())
    classes = [_described(each, identity, loaded.is_own(each)) for each in loaded.definitions]
    if not reads.guard(identity.digests):
        raise SystemExit  # A file was edited while it was loaded. The service loads it again.
    if identity.imports("numpy"):  # Once here, in place of once in each process that is forked.
        with contextlib.suppress(ImportError):
            importlib.import_module("numpy.random")
    make_ready_to_fork(source.label)
    folders = None
    if any(definition.workspace for definition in loaded.definitions):
        private = private_paths([Source(*each) for each in named], identity.files)
        folders = Folders(scratch, loaded.definitions, private)
    runner = Runner(loaded.definitions, Care(is_careful, identity.compares_types), folders)
    shared = SharedData(identity.is_own, identity.reseeded)
    work = AuthorsJobs(runner, shared, reads, identity.scans, is_careful)
    return jobs.LoadedSource(identity.hash, classes, loaded.has_scenarios), work


if __name__ == "__main__":
    serve_pool(prepare, serve_episode)
