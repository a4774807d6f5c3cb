"""The best plan for a week.

The classic grade is a sum over tasks and blocks, so the best plan is the best assignment. The gen
grade is no such sum, but a gen week always has a plan with full marks, which the same sum finds.
"""

from collections import Counter

from deskgym.families.assignment import best_assignment
from deskgym.families.life import Slot, fits, slots
from deskgym.v1 import life_pb2 as pb
from grader_service.rubrics.life import WEIGHTS
from grader_service.rubrics.life.schedule import task_marks

# Among plans of one grade, prefer one that keeps to every limit. Far below any real difference.
_TIE_BREAK = 1e-11


def best_plan(life: pb.LifeInstance, gen: bool) -> list[pb.LifeEntry]:
    tasks = life.tasks
    offered = sorted(slots(life.blocks))
    wanted = slots(life.rest)
    looked_at = Counter(name for task in tasks for name in task_marks(task, None, gen))

    def value(task: pb.LifeTask, slot: Slot) -> float:
        marks = task_marks(task, slot, gen)
        gain = sum(WEIGHTS[name] * mark / looked_at[name] for name, mark in marks.items())
        lost_rest = WEIGHTS["recovery"] / len(wanted) if slot in wanted else 0.0
        return gain - lost_rest + _TIE_BREAK * fits(task, *slot)

    rows = [[value(task, slot) for slot in offered] for task in tasks]
    if not wanted:  # any free block will do, so recovery competes for one like a task
        rows.append([WEIGHTS["recovery"]] * len(offered))
    unplaced = [0.0] * len(rows)
    columns = best_assignment([row + unplaced for row in rows])
    chosen = sorted(
        (offered[column], task.task_id)
        for task, column in zip(tasks, columns, strict=False)
        if column < len(offered)
    )
    return [
        pb.LifeEntry(task_id=task_id, day=day, time_block=block) for (day, block), task_id in chosen
    ]
