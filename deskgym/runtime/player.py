"""Plays one class with no services: for `LocalEpisode` in process, and for `check` in workers."""

import json
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from deskgym.actions import FINISH, unknown_tool
from deskgym.authoring.draws import instance_key, step_key
from deskgym.runtime import jobs
from deskgym.runtime.jobs import Graded, History, Past
from deskgym.runtime.pieces import joined
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.tools_pb2 import ToolInstance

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
    done: bool = False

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
    """Its calls raise what `run` raises, such as `InvalidAction` or `EnvironmentFailed`."""

    def __init__(
        self,
        run: Callable[[jobs.Job], Awaitable[Any]],
        name: str,
        version: int,
        max_steps: int,
        sizes: dict[str, int | None],
        reads_history: bool,
        secret: str = "",
    ) -> None:
        self.sizes = sizes
        self._run, self._name, self._version, self._max_steps = run, name, version, max_steps
        self._reads_history, self._secret = reads_history, secret

    async def begin(self, seed: int, split: str = "train") -> Point:
        key = self._key(seed, split)
        begun: jobs.Begun = await self._run(jobs.Begin(self._name, self._version, seed, split, key))
        made = Instance.FromString(begun.instance).tools
        return Point(seed, split, made, begun.instance_hash, made.first_state.encode(), [], [])

    async def step(self, point: Point, call: Call) -> Point:
        """Plays a call, and grades the state that it leaves."""
        tool, arguments = call
        if tool not in point.offered and tool != FINISH.tool:
            raise unknown_tool(tool, point.offered)
        number = len(point.past) + 1
        is_last = number == self._max_steps
        key = step_key(self._key(point.seed, point.split), number)
        played: jobs.Played = await self._run_at(point, key, jobs.Play, tool, arguments, is_last)
        step = Past(tool, arguments, played.result, played.is_error)
        state = joined(played.state, point.state)
        return await self._graded(point, [step], state, played.ended or is_last)

    async def solve(self, point: Point) -> Point:
        """The end of the episode as `solve` plays it from there. Only that end is graded."""
        key = self._key(point.seed, point.split)
        solved: jobs.Solved = await self._run_at(point, key, jobs.Solve, point.offered)
        return await self._graded(point, solved.steps, solved.state, True)

    async def solution(self, seed: int, split: str = "train") -> list[Call]:
        return (await self.solve(await self.begin(seed, split))).calls

    async def _graded(self, before: Point, steps: list[Past], state: bytes, done: bool) -> Point:
        after = before._replace(state=state, past=[*before.past, *steps], done=done)
        key = step_key(self._key(after.seed, after.split), len(after.past))
        grade: Graded = await self._run_at(after, key, jobs.Grade, done)
        return after._replace(grades=[*before.grades, grade])

    async def _run_at(self, point: Point, key: bytes, kind: Any, *details: object) -> Any:
        job = kind(self._name, self._version, point.hash, None, point.state, key, None, *details)
        while True:
            if self._reads_history or kind is jobs.Solve:
                job.history = History("", 0, point.past)
            outcome = await self._run(job)
            if isinstance(outcome, jobs.NeedsInstance):
                job.instance = point.made.data.encode()
            elif isinstance(outcome, jobs.NeedsHistory):
                self._reads_history = True
            else:
                return outcome

    def _key(self, seed: int, split: str) -> bytes:
        return instance_key(self._name, seed, split, self.sizes[split], self._secret)
