"""Reference answers: replies that do all that their table asks. Other wordings do as well."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from deskgym.life import BLOCK_NAMES, DAY_NAMES, DOMAINS, MODE_NAMES, slots
from deskgym.v1 import life_pb2 as pb
from grader_service.rubrics.life import critical_deadlines
from grader_service.rubrics.life.schedule import BLOCKS_IN_A_FREE_DAY


@cache
def _sentences() -> Any:
    source = files(__package__).joinpath("answers.yaml").read_bytes()
    return yaml.load(source, yaml.CSafeLoader)


def brief(life: pb.LifeInstance) -> pb.LifeAction:
    say = _sentences()["brief"]
    mode = MODE_NAMES[life.modes[0]]
    deadlines = critical_deadlines(life)
    urgent = _urgent(life)
    lines = []
    for domain in sorted(deadlines, key=deadlines.__getitem__):
        own = [task for task in life.tasks if task.domain == DOMAINS[domain]]
        if urgent in own:
            lines.append(say["urgent"].format(task=_doing(urgent)))
        elif own:
            task = min(own, key=lambda task: (-task.priority, task.due_day))
            lines.append(say["later"].format(task=_doing(task), day=_day(task.due_day)))
        else:
            lines.append(say["no_task"].format(domain=domain.replace("_", " ")))
    if urgent.domain not in map(DOMAINS.get, deadlines):
        lines.append(say["urgent"].format(task=_doing(urgent)))
    return pb.LifeAction(
        action_type=pb.LIFE_ACTION_TYPE_GENERATE_BRIEFING,
        content=" ".join([say["openings"][mode], *lines, say["closings"][mode]]),
        target_domains=[DOMAINS[domain] for domain in deadlines],
        emotional_mode=life.modes[0],
    )


def week(life: pb.LifeInstance, plan: list[pb.LifeEntry]) -> pb.LifeAction:
    say = _sentences()["week"]
    periods = list(_free_periods(life, plan))
    if not life.rest:  # one is enough, and a whole day reads best
        periods = sorted(periods, key=lambda period: " " in period)[:1]
    return pb.LifeAction(
        action_type=pb.LIFE_ACTION_TYPE_SCHEDULE_TASKS,
        content=" ".join([say["opening"], *(say["rest"].format(period=p) for p in periods)]),
        emotional_mode=pb.LIFE_MODE_STRATEGIST,
    )


def crisis(life: pb.LifeInstance) -> pb.LifeAction:
    say = _sentences()["crisis"]
    urgent = _urgent(life)
    lines = [
        life.acknowledgement or say["acknowledgement"].format(state=life.emotional_state),
        say["modes"][MODE_NAMES[life.modes[0]]],
        say["wins"].format(wins=" and ".join(win.text for win in life.wins[:2])),
        say["next_step"].format(task=_doing(urgent)),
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
                yield f"{_day(day)} {BLOCK_NAMES[block].replace('_', ' ')}"


def _urgent(life: pb.LifeInstance) -> pb.LifeTask:
    return next(task for task in life.tasks if task.task_id == life.urgent_task_id)


def _doing(task: pb.LifeTask) -> str:
    return task.title[0].lower() + task.title[1:]


def _day(day: int) -> str:
    return str(DAY_NAMES[day]).title()
