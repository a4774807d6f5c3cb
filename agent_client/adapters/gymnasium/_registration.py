"""An id for each built-in scenario. Its version is that of the scenario's rules."""

import gymnasium

from agent_client._families import BUILT_IN
from deskgym.rules import RULES_VERSIONS
from deskgym.v1.episode_pb2 import RULES_CLASSIC, RULES_GEN

_SUITES = {"classic": RULES_CLASSIC, "gen": RULES_GEN}


def register() -> None:
    for scenario, family in BUILT_IN.items():
        suite, name = scenario.split("/")
        version = RULES_VERSIONS[family, _SUITES[suite]]
        gymnasium.register(
            f"deskgym/{suite}-{name}-v{version}",
            entry_point=f"{__package__}:DeskgymEnv",
            vector_entry_point=f"{__package__}:DeskgymVectorEnv",
            kwargs={"scenario": scenario, "rules_version": str(version)},
        )
