"""`run.json`: a run's settings, and the versions of what it was played against."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel

from agent_client import Split
from deskgym_tools.agents.llm.settings import ModelSettings
from deskgym_tools.evaluation.plan import Plan, Seeds

FORMAT_VERSION = 1


class Settings(BaseModel, frozen=True, defer_build=True):
    agent: str
    llm: ModelSettings | None = None
    seeds: str
    repeats: int
    split: Split

    @property
    def player(self) -> str:
        """The model's name, or else the agent's."""
        return self.llm.model if self.llm else self.agent


class Versions(BaseModel, frozen=True, defer_build=True):
    rules_version: str
    grader: str
    first_instance: str
    """The first seed's instance hash, by which another split secret shows."""


class Manifest(BaseModel, frozen=True, defer_build=True):
    format_version: int = FORMAT_VERSION
    deskgym_version: str
    started: str
    settings: Settings
    scenarios: dict[str, Versions]
    has_optimum: bool
    """Whether the token was an operator's, which `solve` needs."""
    rescored_from: str | None = None
    """A hash of the `run.json` of the run whose actions this one grades again."""

    @property
    def plan(self) -> Plan:
        return Plan(list(self.scenarios), Seeds(self.settings.seeds), self.settings.repeats)


class Difference(NamedTuple):
    name: str
    first: Any
    second: Any


def differences(first: Manifest, second: Manifest) -> Iterator[Difference]:
    """All that could make the results of two runs differ."""
    ours, theirs = _flat(first), _flat(second)
    for name in ours | theirs:
        if ours.get(name) != theirs.get(name):
            yield Difference(name, ours.get(name), theirs.get(name))
    for scenario, versions in first.scenarios.items():
        for name, value in versions:
            other = getattr(second.scenarios.get(scenario, versions), name)
            # Other seeds or another split explain another instance by themselves.
            explained = name == "first_instance" and any(
                ours[setting] != theirs[setting] for setting in ("seeds", "split")
            )
            if value != other and not explained:
                yield Difference(f"{name} of {scenario}", value, other)


def _flat(manifest: Manifest) -> dict[str, Any]:
    settings = manifest.settings.model_dump()
    llm = settings.pop("llm") or {}
    others = manifest.model_dump(include={"has_optimum", "rescored_from"})
    return {**settings, **llm, "scenarios": sorted(manifest.scenarios), **others}
