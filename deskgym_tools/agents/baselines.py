"""The agents that need no model, by name."""

import random
from collections.abc import Callable
from types import ModuleType
from typing import Any

from agent_client import Action, InboxObservation, LifeObservation, Observation, TasksObservation
from deskgym_tools.agents import inbox, life, tasks

_FAMILIES: dict[type[Observation], ModuleType] = {
    InboxObservation: inbox,
    TasksObservation: tasks,
    LifeObservation: life,
}

BASELINES: dict[str, Callable[[Any, random.Random], Action]] = {
    "scripted": lambda seen, rng: _FAMILIES[type(seen)].scripted(seen),
    "random": lambda seen, rng: _FAMILIES[type(seen)].at_random(seen, rng),
}
