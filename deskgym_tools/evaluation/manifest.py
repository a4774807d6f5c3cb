"""`run.json`: a run's settings, and the versions of what it was played against."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from agent_client import Family, Scenario, Split
from deskgym import __version__
from deskgym_tools.agents.llm.settings import ModelSettings
from deskgym_tools.evaluation.plan import Plan, Seeds

FORMAT_VERSION = 2
# With no --agent, it plays what `scripted` has no rules for.
STAND_IN = "random"


class Settings(BaseModel, frozen=True, defer_build=True):
    agent: str
    llm: ModelSettings | None = None
    seeds: str
    repeats: int
    split: Split

    def plan(self, scenarios: Iterable[str]) -> Plan:
        return Plan(list(scenarios), Seeds(self.seeds), self.repeats)


class ScenarioFacts(BaseModel, frozen=True, defer_build=True):
    rules_version: str
    grader: str
    first_instance: str
    """The first instance's hash, by which another split secret shows."""
    seeded: bool
    family: Family | None = None
    size: int | None = None
    """For a fixed data set, the instances in the run's split."""
    reference: Literal["optimum", "best_known", "none"] = "optimum"
    deterministic: bool = True
    stand_in: str | None = None
    """The agent that played it, if the run's own has no rules for it."""

    @classmethod
    def of(cls, listed: Scenario | None, episode: Any) -> "ScenarioFacts":
        """From the stack's entry for a scenario, if it still has one, and one of its episodes."""
        facts = cls(
            rules_version=episode.rules_version,
            grader=episode.grader,
            first_instance=episode.instance_hash,
            family=episode.family,
            seeded=True,
        )
        if listed is None:
            return facts
        told = listed.model_dump(include={"seeded", "reference", "deterministic"})
        return facts.model_copy(update=told | {"size": listed.sizes.get(episode.split)})


class Manifest(BaseModel, frozen=True, defer_build=True):
    format_version: int
    deskgym_version: str
    started: str
    settings: Settings | None
    """None if the episodes were collected."""
    labels: dict[str, str] = {}
    """Those that collected episodes had to have."""
    scenarios: dict[str, ScenarioFacts]
    has_optimum: bool
    """Whether `solve` was asked, which needs an operator's token."""
    rescored_from: str | None = None
    """A hash of the `run.json` of the run whose actions this one grades again."""

    @classmethod
    def new(cls, **fields: Any) -> "Manifest":
        now = datetime.now(UTC).isoformat(timespec="seconds")
        return cls(
            format_version=FORMAT_VERSION, deskgym_version=__version__, started=now, **fields
        )

    @classmethod
    def saved(cls, fields: dict[str, Any]) -> "Manifest":
        """From the fields of a `run.json` of this format or an earlier one."""
        if fields["format_version"] == 1:
            scenarios = {
                name: {"seeded": name.startswith("gen/"), **facts}
                for name, facts in dict(fields["scenarios"]).items()
            }
            fields = fields | {"scenarios": scenarios}
        return cls.model_validate(fields)

    @property
    def plan(self) -> Plan | None:
        """Which episodes the run is made of. None if they were collected."""
        return self.settings.plan(self.scenarios) if self.settings else None

    @property
    def llm(self) -> ModelSettings | None:
        return self.settings.llm if self.settings else None

    @property
    def player(self) -> str:
        """The model's name, or else the agent's."""
        if self.settings is None:
            return "collected"
        return self.llm.model if self.llm else self.settings.agent

    def player_of(self, scenario: str) -> str:
        return self.scenarios[scenario].stand_in or self.player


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
    names = ["rules_version", "grader"]
    # Other seeds or another split explain another instance by themselves.
    if first.settings and all(ours[name] == theirs.get(name) for name in ("seeds", "split")):
        names.append("first_instance")
    for scenario, facts in first.scenarios.items():
        for name in names:
            was, now = (getattr(f, name) for f in (facts, second.scenarios.get(scenario, facts)))
            if was != now:
                yield Difference(f"{name} of {scenario}", was, now)


def is_source_change(version: str, other: str) -> bool:
    """Whether two rules versions differ only in their hash of what a user wrote."""
    return version != other and version.partition("+")[0] == other.partition("+")[0]


def _flat(manifest: Manifest) -> dict[str, Any]:
    others = manifest.model_dump(include={"has_optimum", "rescored_from"})
    if manifest.settings is None:
        return {"agent": manifest.player, "labels": manifest.labels, **others}
    settings = manifest.settings.model_dump()
    llm = settings.pop("llm") or {}
    return {**settings, **llm, "scenarios": sorted(manifest.scenarios), **others}
