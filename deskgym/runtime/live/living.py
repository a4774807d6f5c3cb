"""Runs one live episode's jobs on its one object, in whatever process this is."""

import hashlib
from collections.abc import Mapping
from inspect import isawaitable
from typing import Any

from deskgym.authoring.definition import Definition
from deskgym.authoring.environment import AskedOtherwise, Exchange, HistoryNotSent, Moment
from deskgym.instance_hash import hash_of, hashed
from deskgym.limits import MAX_HISTORY_BYTES
from deskgym.runtime import jobs, play, seeding
from deskgym.runtime.pieces import Piece, pieces_of
from deskgym.runtime.play import AnyEnvironment, Care, Problem
from deskgym.v1.log_pb2 import Effect


class _LiveProblem(Problem):
    """Gives every call the same object, where a `Problem` makes a new one for each."""

    env: AnyEnvironment | None = None
    entries = 0
    """How often the author's code has been entered."""

    def enter(self, state: bytes, moment: Moment) -> AnyEnvironment:
        self.entries += 1
        if self.env is None:
            self.env = super().enter(state, moment)
            seeding.keep_generator(moment)
        else:
            # Threads and tasks that earlier calls began still know the first moment.
            self.env._deskgym_moment.become(moment)
        return self.env

    def undo(self, env: AnyEnvironment, state: bytes) -> AnyEnvironment:
        return env


class Living:
    """What the author's code raises comes to the caller."""

    def __init__(self, definitions: Mapping[tuple[str, int], Definition], care: Care) -> None:
        self._definitions, self._care = definitions, care
        self._problem: _LiveProblem | None = None
        self._state = self._trail = b""
        self._history: list[Exchange] | None = []
        self._history_size = 0
        self._sends_whole_states = False
        self.has_asked_a_model = False
        self.is_broken = False
        """Whether a call has failed halfway, so that the object no longer matches any log."""

    async def run(self, job: jobs.LiveJob) -> jobs.Outcome:
        entries = self._problem.entries if self._problem else -1
        try:
            if isinstance(job, jobs.Start):
                return await self._start(job)
            assert self._problem
            if isinstance(job, jobs.Turn):
                return await self._turn(self._problem, job)
            if self._history is None:
                raise jobs.history_too_long()
            return await play.solve(self._problem, job.offered, b"", job.key, self._history)
        except BaseException as error:
            # Wrong arguments are found before any of the author's code runs.
            self.is_broken = self._problem is None or self._problem.entries != entries
            if isinstance(error, HistoryNotSent):
                raise jobs.history_too_long() from None
            if isinstance(error, AskedOtherwise):
                raise play.asked_otherwise(error) from None
            raise

    async def close(self) -> None:
        env: Any = self._problem and self._problem.env
        if env is not None and isawaitable(closing := env.on_close()):
            await closing

    async def _start(self, job: jobs.Start) -> jobs.Started:
        definition = self._definitions[job.scenario, job.version]
        # Only `check` replays such a class, and its log may then have another state than this.
        self._sends_whole_states = job.is_replay and not definition.cls.deterministic
        self._problem = _LiveProblem(definition, job.instance, self._care)
        instance = await play.start(self._problem, job.instance, job.key, job.answers)
        made = instance.tools
        self.has_asked_a_model = bool(made.answers)
        self._state = made.first_state.encode()
        shown = Effect(result=made.instructions, images=made.images, answers=made.answers)
        made.trail = self._extend_trail(shown, job.key, job.instance, self._state)
        if job.is_replay:
            return jobs.Started(self._trail, None)
        instance_hash, data = hashed(instance)
        return jobs.Started(self._trail, jobs.Begun(instance_hash, hash_of(job.instance), data))

    async def _turn(self, problem: Problem, job: jobs.Turn) -> jobs.Played:
        outcome = await play.step(
            problem, b"", job.tool, job.arguments, job.key, job.is_last, self._history, job.answers
        )
        before, self._state = self._state, outcome.state
        self._remember(jobs.Past(job.tool, job.arguments, outcome.result, outcome.is_error))
        rest = outcome.rest or Effect()
        shown = [job.tool, job.arguments, outcome.result]
        flags = bytes([outcome.is_error, outcome.ended, outcome.truncated])
        rest.trail = self._extend_trail(rest, *map(str.encode, shown), flags, self._state)
        pieces = (
            [Piece(self._state)] if self._sends_whole_states else pieces_of(self._state, before)
        )
        return outcome.as_played(pieces, rest)

    def _remember(self, step: jobs.Past) -> None:
        self._history_size += len(step.arguments) + len(step.result)
        if self._history is None or self._history_size > MAX_HISTORY_BYTES:
            self._history = None
        else:
            self._history.append(play.exchange(step))

    def _extend_trail(self, effect: Effect, *more: bytes) -> bytes:
        """Models that are asked at once may answer in any order, so theirs doesn't count."""
        images = [image.SerializeToString() for image in effect.images]
        answers = sorted(f"{it.request_hash} {it.text}".encode() for it in effect.answers)
        digest = hashlib.sha256(self._trail)
        for part in (effect.result.encode(), *images, *answers, *more):
            digest.update(len(part).to_bytes(8))
            digest.update(part)
        self._trail = digest.digest()[:16]
        return self._trail
