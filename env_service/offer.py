"""Everything that the service offers to play, by its name: typed scenarios and plug-ins alike."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import partial
from typing import Any

from deskgym.errors import InvalidRequest, UnknownScenario, quoted
from deskgym.plugins.messages import Plugin
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.episode_pb2 import (
    FAMILY_TOOLS,
    SPLIT_TEST,
    SPLIT_TRAIN,
    SPLIT_UNSPECIFIED,
    Instance,
    Solution,
)
from deskgym.v1.log_pb2 import Head
from env_service.grader import Grader
from env_service.plugins import Plugins
from env_service.replies import FAMILY_NUMBERS
from env_service.scenarios.catalog import SUITES, Catalog, Scenario
from env_service.scenarios.source import SplitName
from env_service.slices import Slices
from env_service.stored import FORMAT_VERSION
from env_service.worlds.world import World

# A plug-in is scored by its own `grade`, whatever judge the grader has.
_AUTHORS_GRADE = "rubrics"

Naming = pb.ResetRequest | pb.SolveRequest


class Offer:
    def __init__(self, catalog: Catalog, plugins: Plugins, grader: Grader) -> None:
        self._catalog, self._plugins, self._grader = catalog, plugins, grader
        self._slices = Slices()

    async def scenarios(self, families: Collection[int]) -> list[pb.Scenario]:
        listed = [_listing(scenario) for scenario in self._catalog.scenarios()]
        if FAMILY_TOOLS in families:
            listed += [listing for _, listing in (await self._plugins.host.newest()).values()]
        return [listing for listing in listed if listing.family in families]

    async def draw(self, request: Naming, deadline: float) -> tuple[Head, World[Any]]:
        """The instance that a request names, and the head of a log for it."""
        name, seed, split = request.scenario, request.seed, _split_name(request)
        head = Head(format_version=FORMAT_VERSION)
        world: World[Any]
        if name.startswith(SUITES):
            scenario = self._catalog.get(name)
            world = await self._drawn(scenario, seed, split)
            head.rules_version, head.scenario_version = scenario.rules_version, scenario.version
            head.grader = await self._grader.identity()
        else:
            plugin, listing = await self._plugin(name)
            head.draws_key = key = self._plugins.key(listing, seed, split)
            world = await self._plugins.draw(plugin, listing, seed, split, key, deadline)
            head.rules_version, head.scenario_version = plugin.version, listing.rules_version
            head.grader = _AUTHORS_GRADE
        origin = head.origin
        origin.scenario, origin.seed, origin.split = name, seed, request.split or SPLIT_TRAIN
        head.instance_hash, head.max_steps = world.hash, world.max_steps
        head.family = FAMILY_NUMBERS[world.family]
        return head, world

    async def solve(self, request: Naming, deadline: float) -> Solution:
        name, seed, split = request.scenario, request.seed, _split_name(request)
        if not name.startswith(SUITES):
            return await self._plugins.solve(*await self._plugin(name), seed, split, deadline)
        scenario = self._catalog.get(name)
        instance = Instance.FromString((await self._drawn(scenario, seed, split)).data)
        return await self._grader.solve(instance, scenario.rules_version, deadline)

    async def _drawn(self, scenario: Scenario, seed: int, split: SplitName) -> World[Any]:
        if not scenario.is_seeded:
            return scenario.draw(seed, split)
        return await self._slices.run(scenario.name, partial(scenario.draw, seed, split))

    async def _plugin(self, name: str) -> tuple[Plugin, pb.Scenario]:
        host = self._plugins.host
        plugins = await host.newest()
        if name in plugins:
            return plugins[name]
        nearest = get_close_matches(name[:200].lower(), [*self._catalog.names(), *plugins], 3, 0)
        failed = " (an installed environment failed to load: see the log)" * bool(host.warnings)
        raise UnknownScenario(f"unknown scenario {quoted(name)}: try {', '.join(nearest)}{failed}")


def _listing(scenario: Scenario) -> pb.Scenario:
    return pb.Scenario(
        name=scenario.name,
        description=scenario.description,
        family=FAMILY_NUMBERS[scenario.family],
        max_steps=scenario.max_steps,
        rules_version=scenario.version,
        seeded=scenario.is_seeded,
        reference=pb.REFERENCE_OPTIMUM,
    )


def _split_name(request: Naming) -> SplitName:
    if request.split not in (SPLIT_UNSPECIFIED, SPLIT_TRAIN, SPLIT_TEST):
        raise InvalidRequest("split: use train or test")
    return "test" if request.split == SPLIT_TEST else "train"
