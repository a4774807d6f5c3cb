"""Makes the `gen/life-*` instances."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar

import yaml

from deskgym.authoring import Draws
from deskgym.families.life import BLOCK_NAMES, DOMAINS, KINDS, MODES
from deskgym.v1 import life_pb2 as pb
from deskgym.v1.episode_pb2 import RULES_GEN, Instance
from env_service.scenarios.life.instructions import instructions
from env_service.scenarios.life.person import Job, describe, draw_jobs, draw_threads
from env_service.scenarios.life.situation import LifeSituation, LifeSituations
from env_service.scenarios.life.week import fill_week
from env_service.scenarios.mix import Mix
from env_service.scenarios.source import Kind, SplitName

# How many domains are in trouble.
_CRITICAL = {"brief": (2, 3, 3, 3, 4), "week": (3, 4, 4, 5), "crisis": (2, 2, 3)}
_STEADY_SHARE = 0.45


class LifeGenerator:
    kinds: ClassVar[Mapping[str, Kind]] = {
        "brief": Kind("A morning briefing, in the mode that the person's message calls for.", 2),
        "week": Kind("A tight week to plan around the person's limits, habits and rest.", 2),
        "crisis": Kind("A low point: the person has crashed, or is tired and wants a plan.", 1),
    }

    def __init__(
        self, added: Sequence[LifeSituations] = (), own_share: float | None = None
    ) -> None:
        self._own_share = own_share
        self._added = [situation for file in added for situation in file.situations]
        self._pools: dict[str, dict[str, Mix[LifeSituation]]] = {}

    def generate(self, kind: str, split: SplitName, draws: Draws) -> Instance:
        wordings = _load(split, "wordings")
        say = wordings[kind]
        instance = Instance(rules=RULES_GEN, max_steps=self.kinds[kind].max_steps)
        life = instance.life
        life.kind = KINDS[kind]
        life.instructions = instructions(kind, "gen")
        # Drawn apart from the message, so that it tells nothing of the mode.
        life.emotional_state = draws.pick(say["states"])
        critical = draws.pick(_CRITICAL[kind])
        threads = draw_threads(self._pool(split), wordings["names"], critical, draws)
        describe(life, threads, draws)
        calm = len(threads) - critical
        if kind == "week":
            fill_week(life, draw_jobs(threads, calm, draws, dated=True), say, draws)
        else:
            jobs = draw_jobs(threads, draws.between(2, calm), draws, dated=False)
            _fill_day(life, jobs, draws)
            (_write_brief if kind == "brief" else _write_crisis)(life, jobs, say, draws)
        urgent = min(life.tasks, key=lambda task: (-task.priority, task.due_day))
        life.urgent_task_id = urgent.task_id
        return instance

    def _pool(self, split: SplitName) -> dict[str, Mix[LifeSituation]]:
        if split not in self._pools:
            self._pools[split] = {
                domain: Mix(
                    LifeSituations.model_validate(_load(split, domain)).situations,
                    [each for each in self._added if (each.split, each.domain) == (split, domain)],
                    self._own_share,
                )
                for domain in DOMAINS
            }
        return self._pools[split]


@cache
def _load(split: SplitName, name: str) -> Any:
    source = files(__package__).joinpath("situations", split, f"{name}.yaml").read_bytes()
    return yaml.load(source, yaml.CSafeLoader)


def _fill_day(life: pb.LifeInstance, jobs: Sequence[Job], draws: Draws) -> None:
    """Today, its free blocks, and tasks of which no two critical ones are due together."""
    critical = sum(job.critical for job in jobs)
    life.day = today = draws.pick(pb.LifeDay.values()[1:5])
    days = range(today, pb.LIFE_DAY_SUNDAY + 1)
    deadlines = draws.sample(days, critical)
    for job in jobs:
        job.add_to(life, deadlines.pop() if job.critical else draws.pick(days))
    for block in sorted(draws.sample(BLOCK_NAMES, 3)):
        life.blocks.add(day=today, time_block=block)


def _write_brief(life: pb.LifeInstance, jobs: Sequence[Job], say: Any, draws: Draws) -> None:
    mode = draws.pick(list(MODES))
    life.modes.append(MODES[mode])
    # What is on their mind need not be what matters.
    worry = draws.pick(say["worries"]).format(topic=draws.pick(jobs).topic)
    mood = draws.pick(say["moods"][mode])
    small_talk = draws.sample([worry, draws.pick(say["asides"])], draws.between(1, 2))
    life.user_message = " ".join([draws.pick(say["greetings"]), *small_talk, mood])


def _write_crisis(life: pb.LifeInstance, jobs: Sequence[Job], say: Any, draws: Draws) -> None:
    if draws.chance(_STEADY_SHARE):
        voice = say["steady"]
        life.modes.append(pb.LIFE_MODE_STRATEGIST)
    else:
        voice = say["crashed"]
        life.modes.extend((pb.LIFE_MODE_GROUNDING, pb.LIFE_MODE_FIRM_FRIEND))
    hurt, other = draws.sample([job for job in jobs if job.critical], 2)
    feeling = draws.pick(voice["feelings"])
    sentences = [hurt.thread.say(hurt.thread.situation.setback), feeling["says"]]
    if draws.chance(0.6):
        sentences.append(draws.pick(say["worries"]).format(topic=other.topic))
    life.user_message = " ".join([*sentences, draws.pick(voice["asks"])])
    life.acknowledgement = feeling["answer"]
