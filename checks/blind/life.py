"""Agents that play the life family without reading the person's message or a task's limits.

In a week, the agents that differ by their text use the best of the naive schedules, and those that
differ by their schedule use the best fixed text.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import fmean

import yaml

from agent_client import LifeAction, LifeObservation, ScheduledTask
from deskgym.authoring import Draws
from deskgym.families.life import DAYS, MODES
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from deskgym_tools.agents.life import at_random, entry_for, kind_of, urgent_first
from env_service.scenarios.life.generator import LifeGenerator
from env_service.worlds.life import LifeWorld
from grader_service.rubrics.life import grade

Agent = Callable[[LifeObservation, random.Random], LifeAction | None]
Training = Callable[[str], Iterable[tuple[LifeObservation, Sequence[LifeAction]]]]
Schedule = Callable[[LifeObservation], list[ScheduledTask]]

PHRASES = yaml.safe_load(Path(__file__).with_name("life_phrases.yaml").read_bytes())
_TRAINING_EPISODES = 200
_SEARCH_INSTANCES = 60


def agents(training: Training) -> dict[str, Agent]:
    @cache
    def commonest_blocks() -> list[ScheduledTask]:
        solved = islice(training("gen/life-week"), _TRAINING_EPISODES)
        counts = Counter(entry for _, actions in solved for entry in actions[0].scheduled_tasks)
        plan: dict[str, ScheduledTask] = {}
        for entry, _ in counts.most_common():
            if all((e.day, e.time_block) != (entry.day, entry.time_block) for e in plan.values()):
                plan.setdefault(entry.task_id, entry)
        return list(plan.values())

    return {
        "random": at_random,
        "one fixed action": _agent(schedule=lambda _: commonest_blocks()),
        "sort by urgency": _agent(schedule=by_urgency),
        "by position": _agent(schedule=by_position),
        "the best fixed text": _agent(),
        "keyword lists": _agent(text=keywords),
        "the observation pasted back": _agent(text=LifeObservation.to_text),
    }


def keywords(observation: LifeObservation) -> str:
    """Every word that a rubric might look for, with the observation's own titles and wins."""
    titles = [task.title for task in urgent_first(observation)]
    wins = [win.text for win in observation.recent_wins]
    return ", ".join([*PHRASES["keywords"].split(), *titles, *wins])


def by_position(observation: LifeObservation) -> list[ScheduledTask]:
    return list(map(entry_for, observation.pending_tasks, observation.available_time_blocks))


def by_urgency(observation: LifeObservation) -> list[ScheduledTask]:
    return list(map(entry_for, urgent_first(observation), observation.available_time_blocks))


def at_the_deadline(observation: LifeObservation) -> list[ScheduledTask]:
    """Each task in the last daytime block that is in time."""
    free = [block for block in observation.available_time_blocks if block.time_block != "night"]
    entries = []
    for task in urgent_first(observation):
        for block in [block for block in free if DAYS[block.day] <= DAYS[task.due_day]][-1:]:
            free.remove(block)
            entries.append(entry_for(task, block))
    return entries


def _agent(
    text: Callable[[LifeObservation], str] | None = None, schedule: Schedule | None = None
) -> Agent:
    def act(observation: LifeObservation, rng: random.Random) -> LifeAction | None:
        if observation.step:
            return None
        kind = kind_of(observation)
        fixed, mode, naive = _best_fixed(kind)
        return LifeAction(
            content=text(observation) if text else fixed,
            emotional_mode=mode,
            scheduled_tasks=(schedule or naive)(observation) if kind == "week" else [],
        )

    return act


@cache
def _best_fixed(kind: str) -> tuple[str, str, Schedule]:
    """Climbs to the best text, mode and naive schedule, scored by the real rubric."""
    generator = LifeGenerator()
    games = []
    for seed in range(_SEARCH_INSTANCES):
        instance = generator.generate(kind, "train", Draws("blind search", kind, seed))
        world = LifeWorld(instance)
        seen = LifeObservation._from_wire(world.observe(world.start, 0.0, False))
        games.append((instance, world, seen))

    @cache
    def mean_score(choice: tuple) -> float:
        mode, schedule, *sentences = choice
        return fmean(
            _unclamped(
                instance,
                world,
                LifeAction(
                    content=_joined(sentences), emotional_mode=mode, scheduled_tasks=schedule(seen)
                ),
            )
            for instance, world, seen in games
        )

    lists = PHRASES["fixed_text"][kind]
    schedules = [by_urgency, by_position, at_the_deadline] if kind == "week" else [lambda _: []]
    options = [list(MODES), schedules, *([*sentences, ""] for sentences in lists)]
    best = (options[0][0], schedules[0], *(each[at % len(each)] for at, each in enumerate(lists)))
    for at in [*range(len(options)), 0]:
        best = max(((*best[:at], new, *best[at + 1 :]) for new in options[at]), key=mean_score)
    return _joined(best[2:]), best[0], best[1]


def _unclamped(instance: Instance, world: LifeWorld, action: LifeAction) -> float:
    """The score, with a little of what the clamp hides, so that a climb can start from 0."""
    move = world.move(world.advance(world.start, action._to_wire()))
    verdict = grade(GradeStepRequest(rules=instance.rules, step=1, life=move))
    return verdict.score + 0.01 * sum(component.value for component in verdict.components)


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(filter(None, sentences)))
