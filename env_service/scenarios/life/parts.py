"""The parts of a life scenario file: domains, tasks, blocks and wins."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Self

from pydantic import Field, StringConstraints

from deskgym.families.life import (
    BLOCK_NAMES,
    BLOCKS,
    DAY_NAMES,
    DAYS,
    DOMAIN_NAMES,
    DOMAINS,
    PRIORITIES,
    PRIORITY_NAMES,
    BlockName,
    DayName,
    DomainName,
    ModeName,
    PriorityName,
)
from deskgym.families.spelling import any_case
from deskgym.v1 import life_pb2 as pb
from env_service.scenarios.source import FileModel

Day = Annotated[DayName, any_case(DayName)]
Block = Annotated[BlockName, any_case(BlockName)]
Domain = Annotated[DomainName, any_case(DomainName)]
Mode = Annotated[ModeName, any_case(ModeName)]
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]


class LifeDomainEntry(FileModel):
    """How one domain stands."""

    name: Domain
    """The domain."""
    status: Phrase = "steady"
    """How it is going, in a few words."""
    critical_flag: bool = False
    """Whether it is in trouble. A briefing must raise it."""
    days_neglected: int = Field(0, ge=0, le=10_000)
    """The days for which it has had no attention."""

    def to_wire(self) -> pb.LifeDomainState:
        return pb.LifeDomainState(name=DOMAINS[self.name], **self.model_dump(exclude={"name"}))

    @classmethod
    def from_wire(cls, domain: pb.LifeDomainState) -> Self:
        return cls(
            name=DOMAIN_NAMES[domain.name],
            status=domain.status,
            critical_flag=domain.critical_flag,
            days_neglected=domain.days_neglected,
        )


class LifeReference(FileModel):
    """A task's place in the reference plan."""

    day: Day
    """The day."""
    time_block: Block
    """The part of the day."""


class LifeTaskEntry(FileModel):
    """Something that the person has to do."""

    task_id: Phrase
    """What an agent's entry calls it."""
    title: Phrase
    """What is to be done, as an order with a distinctive noun: `Finish the investor deck`."""
    domain: Domain
    """The domain that it belongs to."""
    priority: Annotated[PriorityName, any_case(PriorityName)] = "normal"
    """How much it matters."""
    due_day: Day = "sunday"
    """The last day on which it is in time."""
    allowed_days: list[Day] = Field([], max_length=7)
    """The only days on which it can happen. Empty means any."""
    allowed_blocks: list[Block] = Field([], max_length=5)
    """The only parts of a day in which it can happen. Empty means any."""
    aliases: list[Phrase] = Field([], max_length=20)
    """Hidden. Other words that name it in a reply, such as `slides`."""
    preferred_blocks: list[Block] = Field([], max_length=5)
    """Hidden. The parts of a day that `timing` pays for. Say so in the message or instructions."""
    reference: LifeReference | None = None
    """Hidden. What `schedule_accuracy` pays for. A classic week needs one per critical task."""

    def to_wire(self) -> pb.LifeTask:
        at = self.reference
        return pb.LifeTask(
            task_id=self.task_id,
            title=self.title,
            domain=DOMAINS[self.domain],
            priority=PRIORITIES[self.priority],
            due_day=DAYS[self.due_day],
            allowed_days=[DAYS[day] for day in self.allowed_days],
            allowed_blocks=[BLOCKS[block] for block in self.allowed_blocks],
            aliases=self.aliases,
            preferred_blocks=[BLOCKS[block] for block in self.preferred_blocks],
            reference=pb.LifeBlock(day=DAYS[at.day], time_block=BLOCKS[at.time_block])
            if at
            else None,
        )

    @classmethod
    def from_wire(cls, task: pb.LifeTask) -> Self:
        at = task.reference
        return cls(
            task_id=task.task_id,
            title=task.title,
            domain=DOMAIN_NAMES[task.domain],
            priority=PRIORITY_NAMES[task.priority],
            due_day=DAY_NAMES[task.due_day],
            allowed_days=[DAY_NAMES[day] for day in task.allowed_days],
            allowed_blocks=[BLOCK_NAMES[block] for block in task.allowed_blocks],
            aliases=list(task.aliases),
            preferred_blocks=[BLOCK_NAMES[block] for block in task.preferred_blocks],
            reference=LifeReference(day=DAY_NAMES[at.day], time_block=BLOCK_NAMES[at.time_block])
            if task.HasField("reference")
            else None,
        )


class LifeDayEntry(FileModel):
    """Some blocks of one day."""

    day: Day
    """The day."""
    time_blocks: list[Block] = Field(max_length=5)
    """The parts of it."""


def blocks_to_wire(days: Iterable[LifeDayEntry]) -> list[pb.LifeBlock]:
    """Each block once, in the order of time."""
    slots = {(DAYS[entry.day], BLOCKS[block]) for entry in days for block in entry.time_blocks}
    return [pb.LifeBlock(day=day, time_block=block) for day, block in sorted(slots)]


def blocks_from_wire(blocks: Iterable[pb.LifeBlock]) -> list[LifeDayEntry]:
    return [
        LifeDayEntry(day=DAY_NAMES[day], time_blocks=[BLOCK_NAMES[b.time_block] for b in parts])
        for day, parts in groupby(blocks, key=lambda block: block.day)
    ]


class LifeWinEntry(FileModel):
    """Something that the person has achieved lately."""

    text: Phrase
    """What it was, starting with its number: `2 features shipped this month`."""
    count: int = Field(ge=1, le=1_000_000)
    """The number."""
