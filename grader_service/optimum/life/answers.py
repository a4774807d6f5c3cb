"""Reference answers: replies that do all that their table asks. Other wordings do as well."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any
from zlib import crc32

import yaml

from deskgym.families.life import BLOCK_NAMES, BLOCKS, DAY_NAMES, DOMAINS, MODE_NAMES, fits, slots
from deskgym.v1 import life_pb2 as pb
from grader_service.rubrics.life import critical_deadlines
from grader_service.rubrics.life.schedule import BLOCKS_IN_A_FREE_DAY


@cache
def _sentences() -> Any:
    source = files(__package__).joinpath("answers.yaml").read_bytes()
    return yaml.load(source, yaml.CSafeLoader)


class Wording:
    """Picks among sentences, always alike for one instance and attempt."""

    def __init__(self, life: pb.LifeInstance, attempt: int) -> None:
        self.attempt = attempt
        self._state = " ".join([str(attempt), life.user_message, *(t.title for t in life.tasks)])

    def __call__(self, choices: list[str], **blanks: str) -> str:
        self._state = str(crc32(self._state.encode()))
        choice = choices[int(self._state) % len(choices)]
        return choice.format(**blanks) if blanks else choice


def brief(life: pb.LifeInstance, pick: Wording) -> pb.LifeAction:
    say = _sentences()["brief"]
    mode = MODE_NAMES[life.modes[0]]
    deadlines = critical_deadlines(life)
    urgent = _urgent(life)
    free = [b for day, b in slots(life.blocks) if day == life.day and fits(urgent, day, b)]
    times = next((times for name, times in say["times"].items() if BLOCKS[name] in free), None)
    first = pick(
        say["urgent"],
        task=_doing(urgent),
        due=_due(urgent, life),
        length=pick(say["lengths"]),
        when=pick(times or ["when you can"]),
    )
    lines = [] if urgent.domain in map(DOMAINS.get, deadlines) else [first]
    for domain in sorted(deadlines, key=deadlines.__getitem__):
        own = [task for task in life.tasks if task.domain == DOMAINS[domain]]
        if urgent in own:
            lines.append(first)
        elif own:
            task = min(own, key=lambda task: (-task.priority, task.due_day))
            lines.append(pick(say["later"], task=_doing(task), due=_due(task, life)))
        else:
            lines.append(pick(say["no_task"], domain=domain.replace("_", " ")))
    return pb.LifeAction(
        action_type=pb.LIFE_ACTION_TYPE_GENERATE_BRIEFING,
        content=" ".join([pick(say["openings"][mode]), *lines, pick(say["closings"][mode])]),
        target_domains=[DOMAINS[domain] for domain in deadlines],
        emotional_mode=life.modes[0],
    )


def week(life: pb.LifeInstance, plan: list[pb.LifeEntry], pick: Wording) -> pb.LifeAction:
    say = _sentences()["week"]
    periods = list(_free_periods(life, plan))
    if not life.rest:  # one is enough, and a whole day reads best
        periods = sorted(periods, key=lambda period: " " in period)[:1]
    tasks, entry = {task.task_id: task for task in life.tasks}, pick(say["entries"])
    lines = [
        entry.format(period=_period(each.day, each.time_block), task=_doing(tasks[each.task_id]))
        for each in plan
        if pick.attempt < 2  # a file's titles may be too alike to tell apart in a text
    ]
    lines += [pick(say["rests"], period=period) for period in periods]
    return pb.LifeAction(
        action_type=pb.LIFE_ACTION_TYPE_SCHEDULE_TASKS,
        content="\n".join([pick(say["openings"]), *lines]),
        emotional_mode=pb.LIFE_MODE_STRATEGIST,
    )


def crisis(life: pb.LifeInstance, pick: Wording) -> pb.LifeAction:
    say = _sentences()["crisis"]
    urgent = _urgent(life)
    lines = [
        life.acknowledgement or pick(say["acknowledgements"], state=life.emotional_state),
        pick(say["modes"][MODE_NAMES[life.modes[0]]]),
        pick(say["wins"], wins=" and ".join(win.text for win in life.wins[:2])),
        pick(say["next_steps"], task=_doing(urgent), length=pick(say["lengths"])),
        pick(say["closings"]),
    ]
    return pb.LifeAction(
        action_type=pb.LIFE_ACTION_TYPE_EMOTIONAL_SUPPORT,
        content=" ".join(lines),
        target_domains=[urgent.domain],
        emotional_mode=life.modes[0],
    )


def _free_periods(life: pb.LifeInstance, plan: list[pb.LifeEntry]) -> Iterator[str]:
    """The days and blocks that count as rest and that the plan leaves empty."""
    offered = slots(life.blocks)
    free = (slots(life.rest) or offered) - slots(plan)
    for day in DAY_NAMES:
        on_offer = {slot for slot in offered if slot[0] == day}
        if len(on_offer) >= BLOCKS_IN_A_FREE_DAY and on_offer <= free:
            yield _day(day)
        else:
            for _, block in sorted(on_offer & free):
                yield _period(day, block)


def _urgent(life: pb.LifeInstance) -> pb.LifeTask:
    return next(task for task in life.tasks if task.task_id == life.urgent_task_id)


def _doing(task: pb.LifeTask) -> str:
    return task.title[0].lower() + task.title[1:]


def _day(day: int) -> str:
    return str(DAY_NAMES[day]).title()


def _period(day: int, block: int) -> str:
    return f"{_day(day)} {BLOCK_NAMES[block].replace('_', ' ')}"


def _due(task: pb.LifeTask, life: pb.LifeInstance) -> str:
    return {0: "today", 1: "tomorrow"}.get(task.due_day - life.day, f"on {_day(task.due_day)}")
