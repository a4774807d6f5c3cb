"""`run.json`: a run's settings, and the versions of what it was played against."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from agent_client import Family, Scenario, Split
from agent_client.scores import UNIT_RANGE, ScoreRange
from deskgym import __version__
from deskgym_tools.agents.llm.settings import ModelSettings
from deskgym_tools.evaluation.plan import Plan, Seeds
from deskgym_tools.evaluation.record import Record, is_graded_whole
from deskgym_tools.programs.settings import ProgramSettings

FORMAT_VERSION = 3
# With no --agent, it plays what `scripted` has no rules for.
STAND_IN = "random"


class Settings(BaseModel, frozen=True, defer_build=True):
    """The flags of `deskgym eval` that decide its results."""

    agent: str
    agent_hash: str | None = None
    """For an agent of the user's own, a hash of its code, if that could be read."""
    llm: ModelSettings | None = None
    program: ProgramSettings | None = None
    seeds: str
    repeats: int
    split: Split

    def plan(self, scenarios: Iterable[str]) -> Plan:
        """The episodes that these settings ask for in these scenarios.

        Raises:
            SetupError: They are more than a run can hold.
        """
        return Plan(list(scenarios), Seeds(self.seeds), self.repeats)


class ScenarioFacts(BaseModel, frozen=True, defer_build=True):
    """What a run knows of one scenario."""

    rules_version: str
    former_rules_version: str | None = None
    """What the same rules were called before their hash covered data files, if that differs."""
    grader: str
    first_instance: str
    """The first instance's hash, by which another split secret shows."""
    first_task: str | None = None
    """That instance's task hash. None if the run began before lines had one, in format 1 or 2."""
    seeded: bool
    family: Family | None = None
    sizes: dict[Split, int] = {}
    """For a fixed data set, the rows in each split."""
    reference: Literal["optimum", "best_known", "none"] = "optimum"
    deterministic: bool = True
    score_range: ScoreRange = UNIT_RANGE
    """In a collected run, it covers the ranges of all the versions that were played."""
    models: dict[str, str] = {}
    """For each role in which its code asks a model, that model's name."""
    stand_in: str | None = None
    """The agent that played it, if the run's own has no rules for it."""

    @classmethod
    def of(cls, listed: Scenario | None, episode: Any) -> "ScenarioFacts":
        """From the stack's entry for a scenario, if it still has one, and one of its episodes."""
        facts = cls(
            rules_version=episode.rules_version,
            grader=episode.grader,
            first_instance=episode.instance_hash,
            first_task=episode.task_hash,
            family=episode.family,
            seeded=True,
            score_range=episode.score_range,
            models=episode.models,
        )
        if listed is None:
            return facts
        told = listed.model_dump(include={"seeded", "sizes", "reference", "deterministic"})
        if listed.former_rules_version != listed.rules_version == episode.rules_version:
            told["former_rules_version"] = listed.former_rules_version or None
        return facts.model_copy(update=told)

    @property
    def is_graded_whole(self) -> bool:
        """Whether it is written as a class, whose every grade is of the whole episode so far."""
        return is_graded_whole(self.family)

    def row_of(self, record: Record) -> int:
        """The episode's seed or, in a data set, the row that the seed picks."""
        size = self.sizes.get(record.split)
        return record.seed % size if size else record.seed

    def has_rules_of(self, other: "ScenarioFacts") -> bool:
        """Whether both name the same rules, though one may do so by their former hash."""
        return (
            self.rules_version in (other.rules_version, other.former_rules_version)
            or self.former_rules_version == other.rules_version
        )


class Manifest(BaseModel, frozen=True, defer_build=True):
    """What `run.json` holds."""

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
    """The fingerprint of the run whose actions this one grades again."""
    uncollected: int = 0
    """How many episodes were played, and were gone or damaged before they could be collected."""
    refused: dict[str, str] = {}
    """Why a stack refused some code, under `NAME@RULES_VERSION`. Its scores are in doubt."""
    fingerprint: str | None = None
    """A hash of this file as it was first written. It is noted when the file first changes."""

    @classmethod
    def new(cls, **fields: Any) -> "Manifest":
        """One of today's format, for a run that starts now. `fields` are its other fields."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        return cls(
            format_version=FORMAT_VERSION, deskgym_version=__version__, started=now, **fields
        )

    @classmethod
    def saved(cls, fields: dict[str, Any]) -> "Manifest":
        """From the fields of a `run.json` of this format or an earlier one."""
        version, settings = fields["format_version"], fields.get("settings")
        scenarios = {name: dict(facts) for name, facts in dict(fields["scenarios"]).items()}
        for name, facts in scenarios.items():
            if version == 1:
                facts.setdefault("seeded", name.startswith("gen/"))
            if version == 2 and settings and facts.get("size"):
                facts["sizes"] = {settings["split"]: facts["size"]}
        return cls.model_validate(fields | {"scenarios": scenarios})

    @property
    def plan(self) -> Plan | None:
        """Which episodes the run is made of. None if they were collected."""
        return self.settings.plan(self.scenarios) if self.settings else None

    @property
    def is_collected(self) -> bool:
        """Whether `collect` writes it, so that no command can play its unscored episodes again."""
        return self.settings is None and self.rescored_from is None

    @property
    def has_answers(self) -> bool:
        """Whether an operator's token wrote it, so that it has fields and models' answers."""
        return self.has_optimum or self.settings is None

    @property
    def is_reference_play(self) -> bool:
        """Whether the scenarios' own solvers played it, and no agent."""
        return self.settings is not None and self.settings.agent == "optimal"

    @property
    def llm(self) -> ModelSettings | None:
        """The model's settings, if `--agent llm` played."""
        return self.settings.llm if self.settings else None

    @property
    def player(self) -> str:
        """The model's name, or else the agent's."""
        if self.settings is None:
            return "collected"
        if self.settings.program and self.settings.program.model:
            return self.settings.program.model
        return self.llm.model if self.llm else self.settings.agent

    def refusal_of(self, scenario: str, rules_version: str | None) -> str | None:
        """Why a stack refused any code that had a part in an episode, if it did."""
        for version in (rules_version or "").split("->"):
            if why := self.refused.get(f"{scenario}@{version}"):
                return why
        return None

    def player_of(self, scenario: str) -> str:
        """The name of the agent or model that played a scenario."""
        return self.scenarios[scenario].stand_in or self.player

    def task_of(self, record: Record) -> str:
        """A name for what `generate` gave, which the plays of one task share however they open."""
        facts = self.scenarios[record.scenario]
        if facts.first_task is not None:
            return record.task_hash or ""
        # Older lines have no task hash. Their instance is their task, unless `start` may vary.
        if facts.deterministic:
            return record.instance_hash or ""
        return f"{record.split} {facts.row_of(record)}"


class Difference(NamedTuple):
    """A setting or version, with the values that two runs have for it."""

    name: str
    first: Any
    second: Any


def differences(first: Manifest, second: Manifest) -> Iterator[Difference]:
    """All that could make the results of two runs differ."""
    ours, theirs = _flat(first), _flat(second)
    if not (ours.get("agent_hash") and theirs.get("agent_hash")):
        ours["agent_hash"] = theirs["agent_hash"] = None
    for name in ours | theirs:
        if ours.get(name) != theirs.get(name):
            yield Difference(name, ours.get(name), theirs.get(name))
    # Other seeds or another split explain another instance by themselves.
    has_same_seeds = first.settings and all(
        ours[name] == theirs.get(name) for name in ("seeds", "split")
    )
    for scenario, was in first.scenarios.items():
        now = second.scenarios.get(scenario, was)
        if not was.has_rules_of(now):
            yield Difference(f"rules_version of {scenario}", was.rules_version, now.rules_version)
        if was.grader != now.grader:
            yield Difference(f"grader of {scenario}", was.grader, now.grader)
        if was.models != now.models:
            names = models_text(was.models), models_text(now.models)
            yield Difference(f"models of {scenario}", *names)
        if has_same_seeds and begins_otherwise(was, now):
            name = f"first_instance of {scenario}"
            yield Difference(name, was.first_instance, now.first_instance)


def models_text(models: Mapping[str, str]) -> str:
    """The models that an environment asks, such as `customer=small, judge=large`."""
    return ", ".join(f"{role}={model}" for role, model in sorted(models.items()))


def begins_otherwise(was: ScenarioFacts, now: ScenarioFacts) -> bool:
    """Whether one seed gave two problems, as under another split secret."""
    if was.deterministic:
        return was.first_instance != now.first_instance
    # Here `start` may give another opening each time, and with it another instance hash.
    return bool(was.first_task and now.first_task) and was.first_task != now.first_task


def is_source_change(version: str, other: str) -> bool:
    """Whether two rules versions differ only in their hash of what a user wrote."""
    return version != other and version.partition("+")[0] == other.partition("+")[0]


def _flat(manifest: Manifest) -> dict[str, Any]:
    others = manifest.model_dump(include={"has_optimum", "rescored_from"})
    if manifest.settings is None:
        return {"agent": manifest.player, "labels": manifest.labels, **others}
    settings = manifest.settings.model_dump()
    llm = settings.pop("llm") or {}
    program = settings.pop("program") or {}
    return {**settings, **llm, **program, "scenarios": sorted(manifest.scenarios), **others}
