"""The life family's enumerated values: their names for people, and their numbers on the wire."""

from collections.abc import Iterable
from typing import Any, Literal, get_args

from deskgym.v1 import life_pb2 as pb

KindName = Literal["brief", "week", "crisis"]
ActionTypeName = Literal["generate_briefing", "schedule_tasks", "emotional_support"]
DomainName = Literal["startup", "exam", "health", "spiritual", "work", "ai_learning", "emotional"]
ModeName = Literal["energizer", "strategist", "grounding", "firm_friend"]
DayName = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
BlockName = Literal["early_morning", "morning", "afternoon", "evening", "night"]
PriorityName = Literal["normal", "critical"]


def _tables(names: Any, enum: Any, prefix: str) -> tuple[dict[Any, Any], dict[Any, Any]]:
    numbers = {name: enum.Value(prefix + name.upper()) for name in get_args(names)}
    return numbers, {number: name for name, number in numbers.items()}


# Each pair is name -> number, then number -> name.
KINDS, KIND_NAMES = _tables(KindName, pb.LifeKind, "LIFE_KIND_")
ACTION_TYPES, ACTION_TYPE_NAMES = _tables(ActionTypeName, pb.LifeActionType, "LIFE_ACTION_TYPE_")
DOMAINS, DOMAIN_NAMES = _tables(DomainName, pb.LifeDomain, "LIFE_DOMAIN_")
MODES, MODE_NAMES = _tables(ModeName, pb.LifeMode, "LIFE_MODE_")
DAYS, DAY_NAMES = _tables(DayName, pb.LifeDay, "LIFE_DAY_")
BLOCKS, BLOCK_NAMES = _tables(BlockName, pb.LifeTimeBlock, "LIFE_TIME_BLOCK_")
PRIORITIES, PRIORITY_NAMES = _tables(PriorityName, pb.LifePriority, "LIFE_PRIORITY_")

# A day and a part of it, as numbers.
Slot = tuple[pb.LifeDay.ValueType, pb.LifeTimeBlock.ValueType]


def slots(blocks: Iterable[pb.LifeBlock | pb.LifeEntry]) -> set[Slot]:
    return {(block.day, block.time_block) for block in blocks}


def fits(task: pb.LifeTask, day: int, block: int) -> bool:
    """Whether a block is in time for a task, and within its limits."""
    return (
        day <= task.due_day
        and (not task.allowed_days or day in task.allowed_days)
        and (not task.allowed_blocks or block in task.allowed_blocks)
    )
