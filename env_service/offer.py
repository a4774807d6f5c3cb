"""Everything that the service offers to play, by its name: typed scenarios and classes alike."""

from collections.abc import Collection

from deskgym.errors import InvalidRequest
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.episode_pb2 import FAMILY_TOOLS, SPLIT_TEST, SPLIT_TRAIN, SPLIT_UNSPECIFIED
from env_service.class_engine import ClassEngine
from env_service.engine import Engine, Wanted
from env_service.families import FAMILIES
from env_service.replies import FAMILY_NUMBERS
from env_service.scenarios.catalog import SUITES, Scenario
from env_service.scenarios.source import SplitName
from env_service.typed_engine import TypedEngine

_SPLITS: dict[int, SplitName] = {
    SPLIT_UNSPECIFIED: "train",
    SPLIT_TRAIN: "train",
    SPLIT_TEST: "test",
}


class Offer:
    def __init__(self, typed: TypedEngine, classes: ClassEngine) -> None:
        self._typed, self._classes = typed, classes
        self.engines: dict[str, Engine] = {**dict.fromkeys(FAMILIES, typed), "tools": classes}
        """By family."""

    async def scenarios(self, families: Collection[int]) -> list[pb.Scenario]:
        """Those of the families, or all if none is given."""
        listed = [_listing(scenario) for scenario in self._typed.catalog.scenarios()]
        if FAMILY_TOOLS in families or not families:
            listed += [plugin.listing for plugin in (await self._classes.host.load_all()).values()]
        return [listing for listing in listed if listing.family in families or not families]

    def named(self, request: pb.ResetRequest | pb.SolveRequest) -> tuple[Engine, Wanted]:
        """The instance that a request names, and the engine that can make it."""
        name, _, version = request.scenario.partition("@")
        split = _SPLITS.get(request.split)
        if split is None:
            raise InvalidRequest("split: use train or test")
        engine = self._typed if name.startswith(SUITES) else self._classes
        return engine, Wanted(name, version, request.seed, split)


def _listing(scenario: Scenario) -> pb.Scenario:
    return pb.Scenario(
        name=scenario.name,
        description=scenario.description,
        family=FAMILY_NUMBERS[scenario.family],
        max_steps=scenario.max_steps,
        rules_version=scenario.version,
        former_rules_version=scenario.version,
        seeded=scenario.is_seeded,
        reference=pb.REFERENCE_OPTIMUM,
    )
