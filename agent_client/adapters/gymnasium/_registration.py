"""An id for each version of a typed scenario's rules, and `deskgym/scenario` for any other."""

import gymnasium

from agent_client._families import BUILT_IN
from deskgym.families.rules import RULES_VERSIONS
from deskgym.v1.episode_pb2 import RULES_CLASSIC, RULES_GEN

_SUITES = {"classic": RULES_CLASSIC, "gen": RULES_GEN}


def register() -> None:
    for scenario, family in BUILT_IN.items():
        suite, name = scenario.split("/")
        for version in range(1, RULES_VERSIONS[family, _SUITES[suite]] + 1):
            _register(f"{suite}-{name}-v{version}", scenario=scenario, rules_version=str(version))
    _register("scenario", scenario="office/level-1")


def _register(name: str, **options: str) -> None:
    gymnasium.register(
        f"deskgym/{name}",
        entry_point=f"{__package__}:DeskgymEnv",
        vector_entry_point=f"{__package__}:DeskgymVectorEnv",
        kwargs=options,
    )
