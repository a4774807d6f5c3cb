"""Runs jobs on an author's classes in this process: in a worker, or for `LocalEpisode`."""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from deskgym.authoring.definition import Definition
from deskgym.authoring.environment import AskedOtherwise, Exchange, HistoryNotSent
from deskgym.errors import EnvironmentFailed
from deskgym.instance_hash import hash_of, hashed
from deskgym.limits import MAX_HISTORY_BYTES
from deskgym.runtime import jobs, play
from deskgym.runtime.frozen import Frozen, InstanceChanged
from deskgym.runtime.held import Held
from deskgym.runtime.pieces import pieces_of
from deskgym.runtime.play import Care, Problem
from deskgym.runtime.workspace.chunks import ChunksMissing
from deskgym.runtime.workspace.folders import Folders
from deskgym.runtime.workspace.problem import ProblemWithFolder
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.log_pb2 import Effect

# `NeedsChunks` names at most this many chunks, so that it stays a small message.
_CHUNKS_NAMED = 900


@dataclass(slots=True)
class _Log:
    """The steps of an episode that a worker has been sent."""

    steps: list[Frozen] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)
    sizes: list[int] = field(default_factory=lambda: [0])
    """At index n, the bytes of the first n steps together."""
    stored: int = 0
    """How many steps are known to be committed. A step that was sent to be graded may never be."""


class Runner:
    """Keeps instances and histories between jobs. What the author's code raises is passed on."""

    def __init__(
        self, definitions: Iterable[Definition], care: Care, folders: Folders | None = None
    ) -> None:
        """`folders` is needed if any of the classes has a workspace."""
        self._folders = folders
        self.definitions = {(each.name, each.version): each for each in definitions}
        self.care = care
        self._problems: Held[Problem] = Held()
        self._logs: Held[_Log] = Held()
        self._work: dict[type, Callable[..., Coroutine[Any, Any, jobs.Outcome]]] = {
            jobs.Play: self._play,
            jobs.Grade: self._grade,
            jobs.Solve: self._solve,
        }

    async def run(self, job: jobs.Job) -> jobs.Outcome:
        try:
            if isinstance(job, jobs.OnEpisode):
                return await self._on_episode(job)
            definition = self.definitions[job.scenario, job.version]
            task = play.generate(definition, job.seed, job.split, job.key)
            if isinstance(job, jobs.Generate):
                return jobs.Generated(task)
            return await self._begin(job, definition, task)
        except AskedOtherwise as role:
            raise play.asked_otherwise(role) from None

    async def _on_episode(self, job: jobs.Play | jobs.Grade | jobs.Solve) -> jobs.Outcome:
        problem = self._problems.get((job.instance_hash, job.version)) or self._read_instance(job)
        if problem is None:
            return jobs.NeedsInstance()
        past = None
        if job.history is not None:
            held = self._past(job.history, is_graded=type(job) is jobs.Grade)
            if isinstance(held, jobs.NeedsHistory):
                return held
            past = held
        try:
            if type(problem) is ProblemWithFolder:
                return await self._in_folder(job, problem, past)
            return await self._work[type(job)](job, problem, past)
        except HistoryNotSent:
            return jobs.NeedsHistory()
        except BaseException as error:
            may_be_changed = problem.original or problem.frozen.has_changed()
            if may_be_changed or isinstance(error, InstanceChanged):
                self._problems.drop((job.instance_hash, job.version))
            raise

    def _read_instance(self, job: jobs.OnEpisode) -> Problem | None:
        if job.instance is None:
            return None
        problem = self._new_problem(self.definitions[job.scenario, job.version], job.instance)
        self._problems.put((job.instance_hash, job.version), problem, len(job.instance))
        return problem

    def _new_problem(self, definition: Definition, instance: bytes) -> Problem:
        kind = ProblemWithFolder if definition.workspace else Problem
        return kind(definition, instance, self.care)

    async def _begin(self, job: jobs.Begin, definition: Definition, task: bytes) -> jobs.Begun:
        problem = self._new_problem(definition, task)  # from its JSON, as later steps get it
        made = await self._start(problem, task, job)
        instance_hash, instance = hashed(made)
        self._problems.put((instance_hash, job.version), problem, len(task))
        return jobs.Begun(instance_hash, hash_of(task), instance)

    async def _start(self, problem: Problem, task: bytes, job: jobs.Begin) -> Instance:
        if not problem.definition.workspace:
            return await play.start(problem, task, job.key, job.answers)
        assert self._folders
        with self._folders.opened(problem.definition, b"") as folder:
            made = await play.start(problem, task, job.key, job.answers)
            made.tools.folder = folder.keep()
        return made

    async def _in_folder(
        self,
        job: jobs.Play | jobs.Grade | jobs.Solve,
        problem: Problem,
        past: Sequence[Exchange] | None,
    ) -> jobs.Outcome:
        """Runs a job with its folder on disk. Only a tool call's changes to the files are kept."""
        assert self._folders
        try:
            with self._folders.opened(problem.definition, job.folder) as folder:
                outcome = await self._work[type(job)](job, problem, past)
                if isinstance(outcome, jobs.Played):
                    # Serialized messages merge when they are joined.
                    outcome.rest += Effect(folder=folder.keep()).SerializeToString()
                else:
                    with suppress(ChunksMissing):  # The folder is then thrown away.
                        folder.put_back()
                return outcome
        except ChunksMissing as missing:
            return jobs.NeedsChunks(missing.digests[:_CHUNKS_NAMED])

    async def _play(
        self, job: jobs.Play, problem: Problem, past: Sequence[Exchange] | None
    ) -> jobs.Played:
        if job.is_from_other_code:
            _check_fit(problem.definition, job.state)
        outcome = await play.step(
            problem, job.state, job.tool, job.arguments, job.key, job.is_last, past, job.answers
        )
        if outcome.ended or outcome.truncated or job.is_last:
            self._finish(job)
        return outcome.as_played(pieces_of(outcome.state, job.state), outcome.rest)

    async def _grade(
        self, job: jobs.Grade, problem: Problem, past: Sequence[Exchange] | None
    ) -> jobs.Graded:
        if job.done:
            self._finish(job)
        elif problem.is_graded_at_end:
            return jobs.Graded(0.0)
        return await play.grade(problem, job, past)

    async def _solve(
        self, job: jobs.Solve, problem: Problem, past: Sequence[Exchange] | None
    ) -> jobs.Solved:
        solved = await play.solve(problem, job.offered, job.state, job.key, past or ())
        self._finish(job)
        return solved

    def _finish(self, job: jobs.OnEpisode) -> None:
        """Marks an ended episode's instance and history as the first to be dropped."""
        self._problems.finish((job.instance_hash, job.version))
        if job.history:
            self._logs.finish(job.history.log)

    def _past(self, sent: jobs.History, is_graded: bool) -> list[Exchange] | jobs.NeedsHistory:
        """The whole history: the steps that earlier jobs brought, and then those of this job."""
        log = self._logs.get(sent.log) or _Log()
        keeps_types = self.care.keeps_types
        if keeps_types and any(step.has_changed() for step in log.steps):
            log = _Log()
        if log.stored < sent.start:
            return jobs.NeedsHistory(log.stored)
        del log.steps[sent.start :], log.exchanges[sent.start :], log.sizes[sent.start + 1 :]
        for step in sent.steps:
            log.steps.append(Frozen(play.exchange(step), keeps_types))  # Later calls share it.
            log.exchanges.append(log.steps[-1].value)
            log.sizes.append(log.sizes[-1] + len(step.arguments) + len(step.result))
        # A step is graded before it is committed, so another action may yet take its place.
        log.stored = len(log.steps) - 1 if is_graded else len(log.steps)
        if log.sizes[-1] > MAX_HISTORY_BYTES:
            raise jobs.history_too_long()
        if sent.log:
            self._logs.put(sent.log, log, log.sizes[-1] + 100 * len(log.steps))
        return log.exchanges.copy()


def _check_fit(definition: Definition, state: bytes) -> None:
    """Raises unless a state that other code wrote loads and dumps back unchanged."""
    try:
        fits = definition.state.dump(definition.state.load(state)) == state
    except ValidationError:
        fits = False
    if not fits:
        raise EnvironmentFailed(
            "the code that this episode was played by is gone, and today's keeps another state:"
            " load the earlier code to finish it",
            "environment_refused",
        )
