"""The file format of a life scenario."""

import re
from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from deskgym.errors import quoted
from deskgym.families.assignment import best_assignment
from deskgym.families.life import (
    DAY_NAMES,
    DAYS,
    DOMAINS,
    KIND_NAMES,
    KINDS,
    MODE_NAMES,
    MODES,
    KindName,
    fits,
)
from deskgym.families.spelling import any_case
from deskgym.v1 import life_pb2 as pb
from deskgym.v1.episode_pb2 import RULES_CLASSIC, RULES_GEN, Instance
from env_service.scenarios.life.instructions import instructions
from env_service.scenarios.life.parts import (
    Day,
    LifeDayEntry,
    LifeDomainEntry,
    LifeTaskEntry,
    LifeWinEntry,
    Mode,
    Phrase,
    Prose,
    blocks_from_wire,
    blocks_to_wire,
)
from env_service.scenarios.life.situation import LifeSituations as LifeSituations
from env_service.scenarios.source import ScenarioFile


class LifeFile(ScenarioFile):
    """A person's state, and what they need from their chief of staff."""

    family: Literal["life"]
    """The family."""
    kind: Annotated[KindName, any_case(KindName)]
    """Which rubric grades it."""
    instructions: Prose | None = None
    """What the agent is told. By default, the usual text for the kind and the rules."""
    day: Day = "monday"
    """Today."""
    user_message: Prose
    """What the person wrote."""
    emotional_state: Phrase = "steady"
    """How the person seems, in a word or two."""
    domains: list[LifeDomainEntry] = Field([], max_length=7)
    """How the domains stand. One that is left out is steady."""
    tasks: list[LifeTaskEntry] = Field(min_length=1, max_length=30)
    """The pending tasks. At least one is critical."""
    available_time_blocks: list[LifeDayEntry] = Field([], max_length=35)
    """The blocks on offer. A week needs some."""
    recent_wins: list[LifeWinEntry] = Field([], max_length=10)
    """What the person has achieved lately. A crisis needs at least one."""
    modes: list[Mode] = Field([], max_length=4)
    """Hidden. The modes that fit the person now. A brief and a crisis need at least one."""
    rest: list[LifeDayEntry] = Field([], max_length=35)
    """Hidden. The blocks that the message asks to keep free. If empty, any recovery period pays."""
    acknowledgement: Prose | None = None
    """Hidden. A sentence or two that take up the message, for the reference answer of a crisis."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_unique("domains", [domain.name for domain in self.domains])
        _check_unique("tasks", [task.task_id for task in self.tasks])
        if not any(task.priority == "critical" for task in self.tasks):
            raise ValueError("tasks: none is critical; give at least one `priority: critical`")
        for index, win in enumerate(self.recent_wins):
            numbers = re.findall(r"\d+", win.text.replace(",", ""))
            if numbers and str(win.count) not in numbers:
                raise ValueError(f"recent_wins[{index}].count: {win.count} is not in its text")
        if self.kind == "week":
            self._check_week(self.to_instance().life)
        elif not self.modes:
            raise ValueError(f"modes: a {self.kind} needs at least one mode that fits the person")
        if self.kind == "brief" and not any(domain.critical_flag for domain in self.domains):
            raise ValueError("domains: a brief needs at least one with `critical_flag: true`")
        if self.kind == "crisis" and not self.recent_wins:
            raise ValueError("recent_wins: a crisis needs at least one")
        return self

    def _check_week(self, life: pb.LifeInstance) -> None:
        if not life.blocks:
            raise ValueError("available_time_blocks: a week needs at least one block")
        if any(block not in life.blocks for block in life.rest):
            raise ValueError("rest: every block of it must be in available_time_blocks")
        if self.rules == "gen":
            _check_feasible(life)
            return
        for index, task in enumerate(life.tasks):
            if task.priority == pb.LIFE_PRIORITY_CRITICAL and task.reference not in life.blocks:
                raise ValueError(
                    f"tasks[{index}].reference: under the classic rules a critical task needs one, "
                    "and it must be in available_time_blocks"
                )

    def to_instance(self) -> Instance:
        given = {domain.name: domain for domain in self.domains}
        tasks = [task.to_wire() for task in self.tasks]
        critical = [task for task in tasks if task.priority == pb.LIFE_PRIORITY_CRITICAL]
        life = pb.LifeInstance(
            kind=KINDS[self.kind],
            instructions=self.instructions or instructions(self.kind, self.rules),
            day=DAYS[self.day],
            user_message=self.user_message,
            emotional_state=self.emotional_state,
            domains=[(given.get(name) or LifeDomainEntry(name=name)).to_wire() for name in DOMAINS],
            tasks=tasks,
            blocks=blocks_to_wire(self.available_time_blocks),
            wins=[pb.LifeWin(text=win.text, count=win.count) for win in self.recent_wins],
            modes=[MODES[mode] for mode in self.modes],
            urgent_task_id=min(critical, key=lambda task: task.due_day).task_id,
            rest=blocks_to_wire(self.rest),
            acknowledgement=self.acknowledgement or "",
        )
        rules = RULES_GEN if self.rules == "gen" else RULES_CLASSIC
        return Instance(rules=rules, max_steps=self.max_steps, life=life)

    @classmethod
    def from_instance(cls, instance: Instance, description: str) -> Self:
        life = instance.life
        kind = KIND_NAMES[life.kind]
        rules: Literal["classic", "gen"] = "gen" if instance.rules == RULES_GEN else "classic"
        # Left out when it is the usual text, so that it follows an edit of `kind` or `rules`.
        usual = life.instructions == instructions(kind, rules)
        return cls(
            family="life",
            description=description,
            rules=rules,
            max_steps=instance.max_steps,
            kind=kind,
            instructions=None if usual else life.instructions,
            day=DAY_NAMES[life.day],
            user_message=life.user_message,
            emotional_state=life.emotional_state,
            domains=[LifeDomainEntry.from_wire(domain) for domain in life.domains],
            tasks=[LifeTaskEntry.from_wire(task) for task in life.tasks],
            available_time_blocks=blocks_from_wire(life.blocks),
            recent_wins=[LifeWinEntry(text=win.text, count=win.count) for win in life.wins],
            modes=[MODE_NAMES[mode] for mode in life.modes],
            rest=blocks_from_wire(life.rest),
            acknowledgement=life.acknowledgement or None,
        )


def _check_unique(field: str, names: list[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"{field}: {quoted(name)} is there {count} times; list it once")


def _check_feasible(life: pb.LifeInstance) -> None:
    """The gen rules promise a plan with full marks, which is also what keeps `solve` exact."""
    if not life.rest:
        raise ValueError("rest: under the gen rules a week needs the blocks to keep free")
    blocks = [block for block in life.blocks if block not in life.rest]
    suits = [
        [
            fits(task, block.day, block.time_block)
            and (not task.preferred_blocks or block.time_block in task.preferred_blocks)
            for block in blocks
        ]
        + [False] * len(life.tasks)
        for task in life.tasks
    ]
    for index, column in enumerate(best_assignment(suits)):
        if not suits[index][column]:
            raise ValueError(
                f"tasks[{index}]: no block is left for {quoted(life.tasks[index].task_id)}; under "
                "the gen rules every task needs one of its own, outside `rest`, that meets its "
                "due day, limits and preferred_blocks"
            )
