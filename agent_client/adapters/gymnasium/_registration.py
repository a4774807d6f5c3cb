"""An id for each typed scenario, with its rules' version, and `deskgym/scenario` for any other."""

import gymnasium

from agent_client.families import BUILT_IN
from deskgym.families.rules import RULES_VERSIONS
from deskgym.v1.episode_pb2 import RULES_CLASSIC, RULES_GEN

_SUITES = {"classic": RULES_CLASSIC, "gen": RULES_GEN}


def register() -> None:
    """Makes the ids known to `gymnasium.make` and `make_vec`."""
    for scenario, family in BUILT_IN.items():
        suite, name = scenario.split("/")
        version = RULES_VERSIONS[family, _SUITES[suite]]
        _register(f"{suite}-{name}-v{version}", scenario=scenario, rules_version=str(version))
    _register("scenario", scenario="office/level-1")


def _register(name: str, **options: str) -> None:
    gymnasium.register(
        f"deskgym/{name}",
        entry_point=f"{__package__}:DeskgymEnv",
        vector_entry_point=f"{__package__}:DeskgymVectorEnv",
        kwargs=options,
    )
