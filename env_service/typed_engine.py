"""Plays inbox, tasks and life, whose worlds are pure functions of our own."""

from functools import partial
from typing import Any

from deskgym.errors import UnknownScenario
from deskgym.v1.episode_pb2 import Instance, Solution
from deskgym.v1.log_pb2 import Head, Record
from env_service.engine import Drawn, Wanted
from env_service.episode import Episode
from env_service.grader import Grader
from env_service.scenarios.catalog import Catalog, Scenario
from env_service.slices import Slices
from env_service.worlds.world import World


class TypedEngine:
    def __init__(self, catalog: Catalog, grader: Grader) -> None:
        self.catalog, self._grader = catalog, grader
        self._slices = Slices()

    async def begin(self, wanted: Wanted, head: Head, deadline: float) -> Drawn:
        scenario = self._scenario(wanted)
        world = await self._draw(scenario, wanted)
        head.rules_version, head.scenario_version = scenario.rules_version, scenario.version
        head.grader = await self._grader.identity()
        return Drawn(world, world.data)

    async def step(
        self, episode: Episode, record: Record, answers: bytes | None, deadline: float
    ) -> Any:
        world: Any = episode.world
        action = getattr(record.action, world.family)
        world.check(action)
        state = world.advance(episode.state, action)
        version = episode.next_graded_by
        request = self._grader.request(episode, version)
        getattr(request, world.family).CopyFrom(world.move(state))
        response = await self._grader.grade(request, deadline)
        record.grade.CopyFrom(response.grade)
        if version != episode.rules_version:
            record.rules_version = version
        return state

    async def solve(self, wanted: Wanted, deadline: float) -> Solution:
        scenario = self._scenario(wanted)
        instance = Instance.FromString((await self._draw(scenario, wanted)).data)
        return await self._grader.solve(instance, scenario.rules_version, deadline)

    def _scenario(self, wanted: Wanted) -> Scenario:
        scenario = self.catalog.get(wanted.name)
        if wanted.version not in ("", str(scenario.rules_version), scenario.version):
            raise UnknownScenario(
                f"{wanted.name} has version {scenario.version}, and not {wanted.version[:40]}"
            )
        return scenario

    async def _draw(self, scenario: Scenario, wanted: Wanted) -> World[Any]:
        if not scenario.is_seeded:
            return scenario.draw(wanted.seed, wanted.split)
        draw = partial(scenario.draw, wanted.seed, wanted.split)
        return await self._slices.run(scenario.name, draw)
