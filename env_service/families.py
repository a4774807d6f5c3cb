"""The typed families' parts. Each loads when it is first needed, so that a stack starts quickly."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from env_service.scenarios.source import Generator, ScenarioFile, SituationsFile
from env_service.worlds.world import TypedWorld


class _Parts(NamedTuple):
    world: type[TypedWorld[Any]]
    scenario_file: type[ScenarioFile]
    situations_file: type[SituationsFile]
    generator: type[Generator]


@cache
def _inbox() -> _Parts:
    from env_service.scenarios.inbox.file import InboxFile, InboxSituations
    from env_service.scenarios.inbox.generator import InboxGenerator
    from env_service.worlds.inbox import InboxWorld

    return _Parts(InboxWorld, InboxFile, InboxSituations, InboxGenerator)


@cache
def _tasks() -> _Parts:
    from env_service.scenarios.tasks.file import TasksFile, TasksSituations
    from env_service.scenarios.tasks.generator import TasksGenerator
    from env_service.worlds.tasks import TasksWorld

    return _Parts(TasksWorld, TasksFile, TasksSituations, TasksGenerator)


@cache
def _life() -> _Parts:
    from env_service.scenarios.life.file import LifeFile, LifeSituations
    from env_service.scenarios.life.generator import LifeGenerator
    from env_service.worlds.life import LifeWorld

    return _Parts(LifeWorld, LifeFile, LifeSituations, LifeGenerator)


_PARTS: dict[str, Callable[[], _Parts]] = {"inbox": _inbox, "tasks": _tasks, "life": _life}
FAMILIES = tuple(_PARTS)


def world_class_of(family: str) -> type[TypedWorld[Any]]:
    return _PARTS[family]().world


def scenario_file_of(family: str) -> type[ScenarioFile]:
    return _PARTS[family]().scenario_file


def situations_file_of(family: str) -> type[SituationsFile]:
    return _PARTS[family]().situations_file


def generator_of(family: str) -> type[Generator]:
    return _PARTS[family]().generator
