"""The sub-scores of a week's plan."""

import math
from collections.abc import Sequence

from deskgym.families.life import BLOCKS, DAYS, Slot, fits, slots
from deskgym.v1 import life_pb2 as pb
from grader_service.reading import Rest

# A day with fewer blocks on offer is mostly taken already, and is no day off.
BLOCKS_IN_A_FREE_DAY = 3


def task_marks(task: pb.LifeTask, slot: Slot | None, gen: bool) -> dict[str, float]:
    """What a task earns in a block, or unplaced, in each component that looks at it."""
    day, block = slot or (0, 0)
    in_time = slot is not None and (fits(task, day, block) if gen else day <= task.due_day)
    marks = {"completeness": float(slot is not None)}
    if task.preferred_blocks:
        marks["timing"] = block in task.preferred_blocks and (in_time or not gen)
    if gen:
        marks["schedule_accuracy"] = in_time
    if task.priority == pb.LIFE_PRIORITY_CRITICAL:
        marks["critical_coverage"] = in_time
        if not gen:
            at = task.reference
            marks["schedule_accuracy"] = (day == at.day) * (1.0 if block == at.time_block else 0.5)
    return marks


def schedule_shares(move: pb.LifeMove, gen: bool) -> dict[str, float]:
    """Each component's mean over the tasks that it looks at."""
    placed = {entry.task_id: (entry.day, entry.time_block) for entry in move.placed}
    marks: dict[str, list[float]] = {
        name: [] for name in ("critical_coverage", "timing", "schedule_accuracy", "completeness")
    }
    for task in move.instance.tasks:
        for name, mark in task_marks(task, placed.get(task.task_id), gen).items():
            marks[name].append(mark)
    # A file may give no task a time of day. Then no plan can get the timing wrong.
    return {name: math.fsum(each) / len(each) if each else 1.0 for name, each in marks.items()}


def recovery(move: pb.LifeMove, rests: Sequence[Rest]) -> float:
    """How much of the rest that was asked for is protected, times the share of promises kept."""
    if not rests:
        return 0.0
    offered = slots(move.instance.blocks)
    wanted = slots(move.instance.rest)
    taken = slots(move.placed)
    promises = set(rests)
    kept = []
    for rest in promises:
        parts = [BLOCKS[rest.block]] if rest.block else BLOCKS.values()
        behind = offered.intersection((DAYS[rest.day], part) for part in parts)
        enough = rest.block or len(behind) >= BLOCKS_IN_A_FREE_DAY or behind <= wanted
        if behind and enough and not behind & taken:
            kept.append(behind)
    met = len(wanted & set().union(*kept)) / len(wanted) if wanted else 1.0
    return met * len(kept) / len(promises)
