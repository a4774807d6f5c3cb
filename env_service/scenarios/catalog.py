"""Every typed scenario by its name: `classic/*`, `gen/*` and `custom/*`."""

import hashlib
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from deskgym.authoring import Draws
from deskgym.errors import SetupError, UnknownScenario, quoted
from deskgym.families.rules import RULES_VERSIONS
from deskgym.v1.episode_pb2 import RULES_GEN
from env_service.families import FAMILIES, generator_of, situations_file_of
from env_service.scenarios.files import read_file, read_folder
from env_service.scenarios.source import Generator, ScenarioFile, SituationsFile, SplitName
from env_service.worlds.shared import world_of
from env_service.worlds.world import World

SUITES = ("classic/", "gen/", "custom/")
# A part of every stream's name, which stays so that a seed gives the same instance for good.
_DRAWS_VERSION = 1
# Grouped rollouts, repeats and `solve` ask for the same instance soon after one another.
_RECENT_INSTANCES = 128


class Scenario(NamedTuple):
    name: str
    description: str
    family: str
    max_steps: int
    rules_version: int
    # The rules version as results record it, with a hash of whatever users supplied.
    version: str
    is_seeded: bool
    draw: Callable[[int, SplitName], World[Any]]


class Catalog:
    """Users' files are read at once, so that a bad one stops the start. Ours wait until needed."""

    def __init__(
        self,
        scenario_dir: Path | None = None,
        split_secret: str = "",
        own_share: float | None = None,
    ) -> None:
        self._secret, self._own_share = split_secret, own_share
        files = read_folder(scenario_dir) if scenario_dir else {}
        self._situations = [file for file in files.values() if isinstance(file, SituationsFile)]
        if own_share is not None and not self._situations:
            raise SetupError("--own-situations needs a situations file in --scenario-dir")
        self._known = {
            f"custom/{name}": _fixed(f"custom/{name}", file, is_custom=True)
            for name, file in files.items()
            if isinstance(file, ScenarioFile)
        }
        self._custom = list(self._known)
        self._generator = cache(self._make_generator)

    def scenarios(self) -> list[Scenario]:
        return [self.get(name) for name in self.names()]

    def get(self, name: str) -> Scenario:
        if name not in self._known:
            self._known[name] = self._built_in(name)
        return self._known[name]

    def names(self) -> list[str]:
        kinds = [f"{family}-{kind}" for family in FAMILIES for kind in generator_of(family).kinds]
        return [f"{suite}/{kind}" for suite in ("classic", "gen") for kind in kinds] + self._custom

    def _built_in(self, name: str) -> Scenario:
        suite, _, rest = name.partition("/")
        family, _, kind = rest.partition("-")
        if suite == "gen" and family in FAMILIES and kind in generator_of(family).kinds:
            return self._generated(name, family, kind)
        if suite == "classic" and family in FAMILIES and (path := _classics(family).get(kind)):
            file = read_file(path)
            assert isinstance(file, ScenarioFile)
            return _fixed(name, file, is_custom=False)
        nearest = get_close_matches(name[:200].lower(), self.names(), 3, 0)
        raise UnknownScenario(f"unknown scenario {quoted(name)}: try {', '.join(nearest)}")

    def _added_to(self, family: str) -> list[SituationsFile]:
        return [file for file in self._situations if isinstance(file, situations_file_of(family))]

    def _make_generator(self, family: str) -> Generator:
        return generator_of(family)(self._added_to(family), self._own_share)

    def _generated(self, name: str, family: str, kind: str) -> Scenario:
        generator = self._generator(family)
        rules_version = RULES_VERSIONS[family, RULES_GEN]
        version = str(rules_version)
        if added := "".join(file.model_dump_json() for file in self._added_to(family)):
            added += "" if self._own_share is None else repr(float(self._own_share))
            version += "+" + hashlib.sha256(added.encode()).hexdigest()[:12]

        @lru_cache(_RECENT_INSTANCES)
        def draw(seed: int, split: SplitName) -> World[Any]:
            draws = Draws(name, _DRAWS_VERSION, split, seed, secret=self._secret)
            return world_of(generator.generate(kind, split, draws))

        description, max_steps = generator.kinds[kind]
        return Scenario(name, description, family, max_steps, rules_version, version, True, draw)


def _classics(family: str) -> dict[str, Path]:
    return {path.stem: path for path in (Path(__file__).parent / family).glob("classic/*.yaml")}


def _fixed(name: str, file: ScenarioFile, is_custom: bool) -> Scenario:
    world = world_of(file.to_instance())
    rules_version = RULES_VERSIONS[world.family, world.rules]
    version = f"{rules_version}+{world.hash[:12]}" if is_custom else str(rules_version)
    return Scenario(
        name,
        file.description,
        world.family,
        world.max_steps,
        rules_version,
        version,
        False,
        lambda seed, split: world,
    )
