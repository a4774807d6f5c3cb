"""A generated week. A plan is laid first and the limits are drawn around it, so one exists."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from deskgym.authoring import Draws
from deskgym.families.life import BLOCK_NAMES, BLOCKS, DAY_NAMES, DAYS, Slot
from deskgym.v1 import life_pb2 as pb
from env_service.scenarios.life.person import Job, draw_job

_EARLY, _MORNING, _AFTERNOON, _EVENING, _NIGHT = BLOCK_NAMES
_WEEK = list(DAY_NAMES)
_WEEKEND = _WEEK[5:]
_WAKING = [_EARLY, _MORNING, _AFTERNOON, _EVENING]
_TIMES_OF_DAY = {"morning": [_EARLY, _MORNING], "afternoon": [_AFTERNOON], "evening": [_EVENING]}
_PREFERENCES = 2


def fill_week(
    life: pb.LifeInstance, jobs: Sequence[Job], say: Mapping[str, Any], draws: Draws
) -> None:
    rest, period = _rest(draws)
    rest_day, whole_day = rest[0][0], len(rest) > 1
    offered = set(rest)
    closed = {(rest_day, block) for block in BLOCK_NAMES} if whole_day else set(rest)
    wishes: list[str] = []
    wordings = draws.sample(say["preferences"], _PREFERENCES)
    planned = []
    for job in jobs:
        if closed.issuperset(product(*_times(job))):  # such as Friday prayers, with Friday off
            job = draw_job(job.thread, draws, dated=False)
        days, blocks = _times(job)
        free = [slot for slot in product(days, blocks) if slot not in closed]
        if not free:
            continue
        day, block = slot = draws.pick(free)
        offered.add(slot)
        closed.add(slot)
        task = job.add_to(life, min(day + draws.between(0, 2), _WEEK[-1]))
        planned.append((job, task, slot))
        if job.critical or job.task.days:
            others = [other for other in days if other != day and other <= task.due_day]
            window = [day, *draws.sample(others, min(len(others), draws.between(0, 2)))]
            task.allowed_days.extend(sorted(window))
        if wordings and not job.task.blocks:
            time = next(name for name, parts in _TIMES_OF_DAY.items() if block in parts)
            other = draws.pick([name for name in _TIMES_OF_DAY if name != time])
            task.preferred_blocks.extend(_TIMES_OF_DAY[time])
            wishes.append(wordings.pop().format(topic=job.topic, time=time, other=other))
        elif job.task.blocks:
            task.allowed_blocks.extend(blocks)
        elif job.critical:
            task.allowed_blocks.extend(sorted({block, draws.pick(_WAKING)}))

    # Blocks that look right and are not: a day that suits a task, at whatever time.
    for job, _, (day, _) in planned:
        if job.critical:
            offered.add((day, draws.pick(list(BLOCK_NAMES))))
    for day in _WEEK:
        offered.update((day, block) for block in draws.sample(BLOCK_NAMES, 1 + (day in _WEEKEND)))
    if whole_day:
        rest = [slot for slot in sorted(offered) if slot[0] == rest_day]
    for day, block in sorted(offered):
        life.blocks.add(day=day, time_block=block)
    for day, block in rest:
        life.rest.add(day=day, time_block=block)

    wishes.append(draws.pick(say["rests"]).format(period=period))
    if draws.chance(0.5):
        other_day = draws.pick([day for day in _WEEK if day != rest_day])
        wishes.append(draws.pick(say["asides"]).format(day=DAY_NAMES[other_day].title()))
    opening = draws.pick(say["openings"]).format(topic=draws.pick(planned)[0].topic)
    life.user_message = " ".join([opening, *draws.shuffled(wishes)])
    life.day = pb.LIFE_DAY_MONDAY


def _times(job: Job) -> tuple[list[pb.LifeDay.ValueType], list[pb.LifeTimeBlock.ValueType]]:
    """The days and the parts of a day on which such a thing happens."""
    days = sorted({DAYS[day] for day in job.task.days})
    blocks = sorted({BLOCKS[block] for block in job.task.blocks})
    return days or _WEEK, blocks or _WAKING


def _rest(draws: Draws) -> tuple[list[Slot], str]:
    """A whole day or one block, and what the person calls it."""
    day = draws.pick(_WEEK[1:] + _WEEKEND)
    name = DAY_NAMES[day].title()
    if draws.chance(0.6):
        return [(day, block) for block in (_MORNING, _AFTERNOON, _EVENING)], name
    block = draws.pick((_AFTERNOON, _EVENING))
    return [(day, block)], f"{name} {BLOCK_NAMES[block]}"
