"""Plays one class in a host's workers, with no services. Any point can be played from again."""

import json
import time
from contextlib import suppress
from typing import Any, NamedTuple

from deskgym.actions import FINISH
from deskgym.authoring.draws import instance_key, step_key
from deskgym.plugins.host import Host, NeedsMore
from deskgym.plugins.messages import BEGIN, GRADE, SOLVE, Past, Plugin
from deskgym.plugins.pieces import joined
from deskgym.v1.env_service_pb2 import Scenario
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.tools_pb2 import ToolInstance

# A tool's name, and its arguments as JSON.
Call = tuple[str, str]
STOP: Call = FINISH.tool, "{}"


class Point(NamedTuple):
    """An episode after some steps."""

    seed: int
    split: str
    made: ToolInstance
    hash: str
    state: bytes
    past: Past
    scores: list[float]
    done: bool = False

    @property
    def score(self) -> float:
        return self.scores[-1] if self.scores else 0.0

    @property
    def calls(self) -> list[Call]:
        return [(tool, arguments) for tool, arguments, _, _ in self.past]

    @property
    def schemas(self) -> dict[str, Any]:
        return {tool.name: json.loads(tool.parameters) for tool in self.made.tools}


class Player:
    """Its calls raise what the services would: `InvalidAction`, `EnvironmentFailed` and so on."""

    def __init__(self, host: Host, plugin: Plugin) -> None:
        self._host, self.plugin = host, plugin
        self.scenario = Scenario.FromString(plugin.listing)
        self.sizes = {"train": self.scenario.train_size, "test": self.scenario.test_size}

    async def begin(self, seed: int, split: str = "train") -> Point:
        digest, data = await self._run(BEGIN, seed, split, self._key(seed, split))
        made = Instance.FromString(data).tools
        return Point(seed, split, made, digest, made.first_state.encode(), [], [])

    async def solution(self, seed: int) -> list[Call]:
        _, past, _ = await self._run(SOLVE, seed, "train", self._key(seed, "train"))
        return [(tool, arguments) for tool, arguments, _, _ in past]

    async def step(self, point: Point, call: Call) -> Point:
        (tool, arguments), number = call, len(point.past) + 1
        is_last = number == self.scenario.max_steps
        result, is_error, ended, pieces = await self._run_at(
            point, number, tool, arguments, is_last
        )
        after = point._replace(
            state=joined(pieces, point.state),
            past=[*point.past, (tool, arguments, result, is_error)],
            done=ended or is_last,
        )
        score, *_ = await self._run_at(after, number, GRADE, after.done)
        return after._replace(scores=[*point.scores, score])

    async def _run_at(self, point: Point, number: int, job: str, *details: Any) -> Any:
        key = step_key(self._key(point.seed, point.split), number)
        with suppress(NeedsMore):
            return await self._run(job, (point.hash, None, point.state, key, None), *details)
        at = point.hash, point.made.data.encode(), point.state, key, point.past
        return await self._run(job, at, *details)

    async def _run(self, job: str, *details: Any) -> Any:
        deadline = time.monotonic() + 4 * self.plugin.timeout + 60
        return await self._host.run(self.plugin, job, 0, deadline, *details)

    def _key(self, seed: int, split: str) -> bytes:
        return instance_key(self.plugin.name, seed, split, self.sizes[split], "")
