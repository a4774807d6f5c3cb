"""Which of the loaded classes serves a reset, and which goes on with an open episode."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from deskgym.errors import EnvironmentFailed, UnknownScenario, quoted
from deskgym.runtime.code import Plugin
from deskgym.runtime.host import Host
from env_service.engine import Wanted
from env_service.episode import Episode


async def plugin_for(host: Host, wanted: Wanted, other_names: Callable[[], list[str]]) -> Plugin:
    """`other_names` gives the typed scenarios, for the hint at a mistyped name."""
    name, version = wanted.name, wanted.version
    number, has_hash, _ = version.partition("+")
    if version and not (number.isascii() and number.isdigit() and len(number) <= 10):
        raise UnknownScenario(f"{quoted(version)} is no version: use one such as {name}@1")
    plugin = await host.find(name, int(number) if version else None)
    if has_hash:
        plugin = host.loaded.get((name, version))
    if plugin:
        return plugin
    if name in host.newest:
        has = {it.rules_version for it in host.loaded.values() if it.name == name}
        raise UnknownScenario(f"{name} has no version {version[:40]}: use {', '.join(sorted(has))}")
    names = [*other_names(), *await host.load_all()]
    nearest = get_close_matches(name[:200].lower(), names, 3, 0)
    message = f"unknown scenario {quoted(name)}: try {', '.join(nearest)}"
    if host.failures:
        message += " (an environment failed to load: see the log)"
    raise UnknownScenario(message)


async def plugin_to_go_on(host: Host, episode: Episode, code: str) -> Plugin:
    """The code that took the episode's last step, or else today's of the same version."""
    world: Any = episode.world
    name, version = world.scenario, episode.rules_version
    plugin = await host.find_code(name, code) or await host.find(name, version)
    if plugin is None:
        raise EnvironmentFailed(
            f"the environment service has no version {version} of {name}: add that class to"
            " --environments",
            "environment_refused",
        )
    return plugin


def also_naming(episode: Episode, code: str) -> str:
    """The code that the episode began with, any other that it has had, and last this one."""
    first, *others = episode.scenario_version.split("->")
    return "->".join([first, *(other for other in others if other not in (first, code)), code])
