"""Each family's world, file formats and generator, by the names of their modules and classes."""

from functools import cache
from importlib import import_module
from typing import Any, cast

from env_service.scenarios.source import Generator, ScenarioFile, SituationsFile
from env_service.worlds.world import World

FAMILIES = ("inbox", "tasks", "life")


def world_of(family: str) -> type[World[Any]]:
    return cast(type[World[Any]], _part(family, "env_service.worlds.{}", "World"))


def scenario_file_of(family: str) -> type[ScenarioFile]:
    return cast(type[ScenarioFile], _part(family, "env_service.scenarios.{}.file", "File"))


def situations_file_of(family: str) -> type[SituationsFile]:
    return cast(type[SituationsFile], _part(family, "env_service.scenarios.{}.file", "Situations"))


def generator_of(family: str) -> type[Generator]:
    return cast(type[Generator], _part(family, "env_service.scenarios.{}.generator", "Generator"))


# A part loads when it is first needed, so that a stack starts quickly.
@cache
def _part(family: str, module: str, suffix: str) -> object:
    return getattr(import_module(module.format(family)), family.title() + suffix)
