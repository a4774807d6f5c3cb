"""Plays one class with no services: for `LocalEpisode` in process, and for `check` in workers."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, NamedTuple

from deskgym.actions import FINISH, unknown_tool
from deskgym.authoring.draws import instance_key, step_key
from deskgym.errors import EnvironmentFailed
from deskgym.runtime import jobs
from deskgym.runtime.jobs import Graded, History, Past
from deskgym.runtime.live.seat import Logged, Seat
from deskgym.runtime.pieces import joined
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.log_pb2 import Effect
from deskgym.v1.tools_pb2 import ModelAnswers, ToolInstance

# A tool's name, and its arguments as JSON.
Call = tuple[str, str]
STOP: Call = FINISH.tool, "{}"


class Point(NamedTuple):
    """An episode after some steps. It never changes, so any point can be played from again."""

    seed: int
    split: str
    made: ToolInstance
    hash: str
    state: bytes
    past: list[Past]
    grades: list[Graded]
    effects: list[Effect]
    """For each step, its images, the models' answers and its trail. `solve` leaves these empty."""
    done: bool = False
    truncated: bool = False
    folder: bytes = b""
    """The root of a workspace's folder."""

    @classmethod
    def first(cls, seed: int, split: str, begun: jobs.Begun) -> "Point":
        made = Instance.FromString(begun.instance).tools
        state = made.first_state.encode()
        return cls(seed, split, made, begun.instance_hash, state, [], [], [], folder=made.folder)

    @property
    def scores(self) -> list[float]:
        return [grade.score for grade in self.grades]

    @property
    def score(self) -> float:
        return self.grades[-1].score if self.grades else 0.0

    @property
    def calls(self) -> list[Call]:
        return [(step.tool, step.arguments) for step in self.past]

    @property
    def offered(self) -> list[str]:
        return [tool.name for tool in self.made.tools]

    @property
    def schemas(self) -> dict[str, Any]:
        return {tool.name: json.loads(tool.parameters) for tool in self.made.tools}


class Player:
    """Its calls raise what `run` raises, such as `InvalidAction` or `EnvironmentFailed`.

    Args:
        run: Runs a job, in this process or in a worker.
        seat: For a live environment, what runs `start`, the tools and `solve`.
    """

    def __init__(
        self,
        run: Callable[[jobs.Job], Awaitable[Any]],
        name: str,
        version: int,
        max_steps: int,
        sizes: dict[str, int | None],
        reads_history: bool,
        secret: str = "",
        seat: Seat | None = None,
    ) -> None:
        self.sizes, self._seat = sizes, seat
        self._run, self._name, self._version, self._max_steps = run, name, version, max_steps
        self._reads_history, self._secret = reads_history, secret

    async def begin(
        self, seed: int, split: str = "train", answers: ModelAnswers | None = None
    ) -> Point:
        """With `answers`, `start` gets those and asks no model."""
        name, version, key = self._name, self._version, self._key(seed, split)
        stored = _serialized(answers)

        async def make_start() -> jobs.Start:
            generated = await self._run(jobs.Generate(name, version, seed, split, key))
            return jobs.Start(name, version, generated.instance, key, stored)

        if self._seat:
            begun = await self._seat.start(key, make_start)
        else:
            begun = await self._run(jobs.Begin(name, version, seed, split, key, stored))
        return Point.first(seed, split, begun)

    async def step(
        self,
        point: Point,
        call: Call,
        answers: ModelAnswers | None = None,
        grade_answers: ModelAnswers | None = None,
    ) -> Point:
        """Plays a call, and grades the state that it leaves.

        With `answers`, the call gets those and asks no model. So does `grade` with `grade_answers`.
        """
        tool, arguments = call
        if tool not in point.offered and tool != FINISH.tool:
            raise unknown_tool(tool, point.offered)
        number, stored = len(point.past) + 1, _serialized(answers)
        is_last = number == self._max_steps
        first_key = self._key(point.seed, point.split)
        key = step_key(first_key, number)
        if self._seat:
            turn = jobs.Turn(tool, arguments, key, is_last, stored)
            played = await self._seat.play(PointLog(point, first_key), turn)
        else:
            details = tool, arguments, is_last, False, stored
            played = await self._run_at(point, key, jobs.Play, *details)
        truncated = played.truncated or (is_last and not played.ended)
        effect = Effect.FromString(played.rest)
        after = point._replace(
            folder=effect.folder,
            state=joined(played.state, point.state),
            past=[*point.past, Past(tool, arguments, played.result, played.is_error)],
            effects=[*point.effects, effect],
            done=played.ended or truncated,
            truncated=truncated,
        )
        after = await self._graded(after, _serialized(grade_answers))
        after.grades[-1].reward_after(point.score)  # It raises if the two disagree.
        return after

    async def solve(self, point: Point) -> Point:
        """The end of the episode as `solve` plays it from there. Only that end is graded."""
        key = self._key(point.seed, point.split)
        if self._seat:
            job = jobs.SolveLive(point.offered, key)
            solved = await self._seat.solve(PointLog(point, key), job)
        else:
            solved = await self._run_at(point, key, jobs.Solve, point.offered)
        after = point._replace(
            state=solved.state,
            folder=solved.folder,
            past=[*point.past, *solved.steps],
            effects=[*point.effects, *(Effect() for _ in solved.steps)],
            done=True,
            truncated=solved.truncated,
        )
        return await self._graded(after, None)

    def close(self) -> None:
        """Ends a live environment's process."""
        if self._seat:
            self._seat.close()

    async def _graded(self, point: Point, answers: bytes | None) -> Point:
        key = step_key(self._key(point.seed, point.split), len(point.past))
        grade = await self._run_at(point, key, jobs.Grade, point.done, point.truncated, answers)
        return point._replace(grades=[*point.grades, grade])

    async def _run_at(self, point: Point, key: bytes, kind: Any, *details: object) -> Any:
        job = kind(self._name, self._version, point.hash, None, point.state, key, None, *details)
        job.folder = point.folder
        while True:
            if self._reads_history or kind is jobs.Solve:
                job.history = History("", 0, point.past)
            outcome = await self._run(job)
            if isinstance(outcome, jobs.NeedsInstance):
                job.instance = point.made.data.encode()
            elif isinstance(outcome, jobs.NeedsHistory):
                self._reads_history = True
            elif isinstance(outcome, jobs.NeedsChunks):  # With no store, the cache is all there is.
                raise EnvironmentFailed("the workspace's temporary files were deleted")
            else:
                return outcome

    def _key(self, seed: int, split: str) -> bytes:
        return instance_key(self._name, seed, split, self.sizes[split], self._secret)


class PointLog:
    """A point as the `Log` of a live episode."""

    def __init__(self, point: Point, key: bytes) -> None:
        self._point, self.key, self.length = point, key, len(point.past)
        self.first_trail = point.made.trail
        self.trail = point.effects[-1].trail if point.effects else self.first_trail

    async def instance(self) -> ToolInstance:
        return self._point.made

    async def steps(self, start: int) -> AsyncIterator[Logged]:
        for step, rest in zip(self._point.past[start:], self._point.effects[start:], strict=True):
            effect = Effect(result=step.result, answers=rest.answers, trail=rest.trail)
            yield Logged(step.tool, step.arguments, effect)


def _serialized(answers: ModelAnswers | None) -> bytes | None:
    return None if answers is None else answers.SerializeToString()
