"""Keeps one live episode's process level with its log. The log is the truth.

A process and a log are matched by their trail: a digest of every call so far, with all that the
call gave. Their number would not do, since another replica may have committed another call.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from deskgym.actions import are_same_arguments
from deskgym.authoring.draws import step_key
from deskgym.authoring.live import ProcessDied
from deskgym.errors import EnvironmentFailed, EpisodeLost, InvalidAction
from deskgym.runtime import jobs
from deskgym.v1.log_pb2 import Effect
from deskgym.v1.tools_pb2 import ModelAnswers, ToolInstance

MakeStart = Callable[[], Awaitable[jobs.Start]]


class Process(Protocol):
    @property
    def is_alive(self) -> bool:
        """False once it has died, was closed, or a call has failed in it halfway."""

    async def run(self, job: jobs.LiveJob) -> Any:
        """Gives the job's outcome. Raises `ProcessDied`, or what the job did."""

    def close(self) -> None:
        """Lets it run `on_close` and end."""


class Launcher(Protocol):
    async def start(
        self, key: bytes, make_job: MakeStart, trail: bytes | None
    ) -> tuple[Process, jobs.Started]:
        """A process that stands where `start` leaves the instance with that key.

        It may be a copy of a kept one, and then no job is made. For a replay, `trail` says which
        start is wanted.
        """


class Logged(NamedTuple):
    tool: str
    arguments: str
    effect: Effect


class Log(Protocol):
    """An episode's committed steps, wherever they are kept."""

    @property
    def key(self) -> bytes:
        """What the instance's draws are made from."""

    @property
    def length(self) -> int: ...

    @property
    def first_trail(self) -> bytes: ...

    @property
    def trail(self) -> bytes: ...

    async def instance(self) -> ToolInstance: ...

    def steps(self, start: int) -> AsyncIterator[Logged]:
        """Those from that index on."""


class Recovery(Enum):
    """What is done for a log that no process matches."""

    REPLAY = auto()
    NONE = auto()  # The calls may have acted on the outside world.
    REPLAY_UNCOMPARED = auto()  # for `check`, which has to play from one point many times


class _Kept(NamedTuple):
    """The latest call, which may never have been committed."""

    trail_before: bytes
    turn: jobs.Turn
    outcome: jobs.Played | EnvironmentFailed


class Seat:
    """Its caller makes one call at a time."""

    def __init__(self, name: str, version: int, launcher: Launcher, recovery: Recovery) -> None:
        self._name, self._version = name, version
        self._launcher, self.recovery = launcher, recovery
        self._process: Process | None = None
        self._length, self._trail = 0, b""
        self._kept: _Kept | None = None

    @property
    def has_process(self) -> bool:
        return self._process is not None and self._process.is_alive

    @property
    def can_be_spared(self) -> bool:
        """Whether giving it up would lose nothing that a replay can't bring back."""
        has_outcome = self._kept is not None and isinstance(self._kept.outcome, jobs.Played)
        return self.recovery is not Recovery.NONE or not (self.has_process or has_outcome)

    async def start(self, key: bytes, make_job: MakeStart) -> jobs.Begun:
        """Begins an episode. Raises `EnvironmentFailed` if `start` does, or dies."""
        self.close()
        self._kept = None
        try:
            try:
                self._process, started = await self._launcher.start(key, make_job, None)
            except ProcessDied:
                if self.recovery is Recovery.NONE:
                    raise
                self._process, started = await self._launcher.start(key, make_job, None)
        except ProcessDied as death:
            raise EnvironmentFailed(f"{self._name}: `start` {_how(death)}") from None
        self._length, self._trail = 0, started.trail
        assert started.begun
        return started.begun

    async def play(self, log: Log, turn: jobs.Turn) -> jobs.Played:
        """Plays the step after the log's last. The same call again gets the same outcome.

        Raises:
            EpisodeLost: No process can be brought to where the log ends.
        """
        kept = self._kept
        if kept and kept.trail_before == log.trail and self._is_repeat(kept.turn, turn):
            if isinstance(kept.outcome, EnvironmentFailed):
                raise kept.outcome
            return kept.outcome
        try:
            played: jobs.Played = await self._run_at_end_of(log, turn, f"the call of `{turn.tool}`")
        except EnvironmentFailed as failure:
            if self.recovery is Recovery.NONE:  # A retry can't find the failure again.
                self._kept = _Kept(log.trail, turn, failure)
            raise
        self._kept = _Kept(log.trail, turn, played)
        self._length, self._trail = log.length + 1, trail_of(played)
        if played.ended or played.truncated or turn.is_last:
            self.close()
        return played

    async def solve(self, log: Log, job: jobs.SolveLive) -> jobs.Solved:
        """Plays the class's `solve` from the log's end, which uses the process up."""
        try:
            solved: jobs.Solved = await self._run_at_end_of(log, job, "`solve`")
        finally:
            self.close()
        return solved

    def close(self) -> None:
        """Ends the process. A later call may start another."""
        if self._process:
            self._process.close()
            self._process = None

    def _is_repeat(self, first: jobs.Turn, second: jobs.Turn) -> bool:
        """Another client may write the same arguments with other spaces, or in another order."""
        if self.recovery is not Recovery.NONE:  # A replay would go by the text that is stored.
            return first == second
        return first.tool == second.tool and are_same_arguments(first.arguments, second.arguments)

    async def _run_at_end_of(self, log: Log, job: jobs.LiveJob, method: str) -> Any:
        """A death may come from outside, so where calls can be replayed it gets a second try."""
        for is_second_try in (False, True):
            is_replaying = True
            try:
                process = await self._process_at_end_of(log)
                is_replaying = False
                return await process.run(job)
            except ProcessDied as death:
                self.close()
                if self.recovery is Recovery.NONE or (is_second_try and is_replaying):
                    raise self._lost(log, f"it {_how(death)}") from None
                if is_second_try:
                    raise EnvironmentFailed(f"{self._name}: {method} {_how(death)}") from None
        raise AssertionError("the second try returns or raises")

    async def _process_at_end_of(self, log: Log) -> Process:
        process = self._process if self.has_process else None
        if process and self._trail == log.trail:
            return process
        if self.recovery is Recovery.NONE:
            if process and self._kept:
                raise self._lost(log, f"it has run `{self._kept.turn.tool}`, which was not stored")
            raise self._lost(log, "it is gone")
        self._kept = None
        try:
            if process is None or not await self._is_on_the_way(log):
                process = await self._start_again(log)
            async with aclosing(log.steps(self._length)) as steps:  # type: ignore[type-var]
                async for step in steps:
                    await self._replay(process, log, step)
        except BaseException:
            self.close()
            raise
        return process

    async def _is_on_the_way(self, log: Log) -> bool:
        """Whether the process is only behind, as when another replica has taken the last steps."""
        if not 0 < self._length < log.length:
            return self._trail == log.first_trail
        async with aclosing(log.steps(self._length - 1)) as steps:  # type: ignore[type-var]
            return (await anext(steps)).effect.trail == self._trail

    async def _start_again(self, log: Log) -> Process:
        async def make_job() -> jobs.Start:
            made = await log.instance()
            answers = ModelAnswers(answers=made.answers).SerializeToString()
            data = made.data.encode()
            return jobs.Start(self._name, self._version, data, log.key, answers, is_replay=True)

        self.close()
        try:
            self._process, started = await self._launcher.start(log.key, make_job, log.first_trail)
        except (EnvironmentFailed, EpisodeLost) as error:
            raise self._diverged("`start`", error) from None
        if started.trail != log.first_trail and self.recovery is Recovery.REPLAY:
            raise self._diverged("`start`", "it gave other instructions, or left another state")
        self._length, self._trail = 0, log.first_trail
        return self._process

    async def _replay(self, process: Process, log: Log, step: Logged) -> None:
        number, effect = self._length + 1, step.effect
        where = f"step {number} (`{step.tool}`)"
        is_compared = self.recovery is Recovery.REPLAY
        answers = ModelAnswers(answers=effect.answers).SerializeToString() if is_compared else None
        turn = jobs.Turn(step.tool, step.arguments, step_key(log.key, number), False, answers)
        try:
            played: jobs.Played = await process.run(turn)
        except (EnvironmentFailed, EpisodeLost, InvalidAction) as error:
            raise self._diverged(where, error) from None
        if is_compared and trail_of(played) != effect.trail:
            is_same_text = played.result == effect.result
            raise self._diverged(where, f"it gave another {'state' if is_same_text else 'result'}")
        self._length, self._trail = number, effect.trail

    def _diverged(self, where: str, cause: object) -> EpisodeLost:
        how = str(cause).removeprefix(f"{self._name}: ")
        lost = EpisodeLost(
            f"{self._name}: the episode is lost, since {where} went otherwise in a new process:"
            f" {how}"
        )
        for note in getattr(cause, "__notes__", ()):
            lost.add_note(note)
        return lost

    def _lost(self, log: Log, why: str) -> EpisodeLost:
        message = f"{self._name}: the episode is lost at step {log.length + 1}, with its process"
        if self.recovery is Recovery.NONE:
            return EpisodeLost(f"{message}: {why}, and the class is not deterministic")
        return EpisodeLost(f"{message}: {why} while the earlier steps were replayed")


def trail_of(played: jobs.Played) -> bytes:
    return Effect.FromString(played.rest).trail


def _how(death: ProcessDied) -> str:
    return f"lost a process: {death}" if str(death) else "ended its process"
