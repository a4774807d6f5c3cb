"""Which scenarios a command plays, from `--scenario` or without it."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import get_args

from agent_client import Scenario
from agent_client.families import BUILT_IN, ToolScenario
from deskgym.errors import SetupError, UnknownScenario, quoted


def patterns_in(flags: Sequence[str]) -> list[str]:
    """From each use of `--scenario`, which may have commas."""
    parts = [part.strip() for flag in flags for part in flag.split(",")]
    return [part for part in parts if part] or parts[:1]


def pins_in(patterns: Sequence[str], listed: Sequence[Scenario]) -> dict[str, str]:
    """For each scenario that a pattern such as `team/qa@1` matches, its name with that version."""
    pins: dict[str, str] = {}
    for pattern in patterns:
        glob, has_version, version = pattern.partition("@")
        for each in matching(glob, listed) if has_version else ():
            pin = f"{each.name}@{version}"
            if pins.setdefault(each.name, pin) != pin:
                raise SetupError(f"--scenario: a run plays one version of {each.name}, not two")
    return pins


def matching(pattern: str, listed: Sequence[Scenario]) -> list[Scenario]:
    """The scenario of that name, or else those that the glob matches.

    Raises:
        UnknownScenario: There is none. The message suggests some.
    """
    exact = [each for each in listed if each.name == pattern]
    if found := exact or [each for each in listed if fnmatchcase(each.name, pattern)]:
        return found
    names = [each.name for each in listed]
    suite = pattern.rpartition("/")[0].lower()
    advice = f"try {', '.join(get_close_matches(pattern[:200].lower(), names, 3, 0))}"
    if suite and not any(fnmatchcase(name, f"{suite}/*") for name in names):
        flag = "--scenario-dir" if suite == "custom" else "--environments"
        advice += f", or start the stack with {flag}"
    raise UnknownScenario(f"no scenario matches {quoted(pattern)}: {advice}")


def needs_extras(scenario: Scenario) -> bool:
    """Whether it comes with Deskgym, and can't be played on a base install."""
    return scenario.name.startswith("books/level-")


def users_own(listed: Sequence[Scenario]) -> list[Scenario]:
    """Those that don't come with Deskgym."""
    ours = {*BUILT_IN, *get_args(ToolScenario)}
    return [each for each in listed if each.name not in ours]


def in_counting_order(name: str) -> str:
    """A key to sort names by, so that level-10 follows level-9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def named(names: Sequence[str]) -> str:
    """A few of the names, for a sentence."""
    if len(names) > 3:
        return f"{', '.join(names[:2])} and {len(names) - 2} more"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
