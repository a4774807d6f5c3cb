"""The agents that need no model, by name."""

import random
import re
from collections.abc import Callable
from typing import Any

from agent_client import (
    Action,
    InboxObservation,
    LifeObservation,
    Observation,
    TasksObservation,
    ToolCall,
    ToolObservation,
)
from agent_client.families import OBSERVATIONS
from deskgym.errors import SetupError
from deskgym.schemas import draw
from deskgym_tools.agents import inbox, life, tasks

NO_RULES = (
    "the scripted agent has rules only for the inbox, tasks and life scenarios: use --agent random,"
    " optimal, llm or your own"
)

_WORD = re.compile(r"\w(?:[\w@.:/-]{0,80}\w)?")
_MAX_READ = 20_000


def _any_call(observation: ToolObservation, rng: random.Random) -> ToolCall:
    """Its free text is words that it has just seen, so that some calls name a real thing."""
    tool = rng.choice(observation.tools)
    seen = rng.choice((observation.instructions, observation.message or observation.instructions))
    arguments = draw(tool.parameters, rng, _WORD.findall(seen[:_MAX_READ]))
    return ToolCall(tool=tool.name, arguments=arguments or {})


_SCRIPTED: dict[type[Observation], Callable[[Any], Action]] = {
    InboxObservation: inbox.scripted,
    TasksObservation: tasks.scripted,
    LifeObservation: life.scripted,
}
_AT_RANDOM: dict[type[Observation], Callable[[Any, random.Random], Action]] = {
    InboxObservation: inbox.at_random,
    TasksObservation: tasks.at_random,
    LifeObservation: life.at_random,
}


def has_rules(family: str) -> bool:
    """Whether `scripted` can play this family."""
    return OBSERVATIONS[family] in _SCRIPTED


def _scripted(observation: Observation, rng: random.Random) -> Action:
    if type(observation) not in _SCRIPTED:
        raise SetupError(NO_RULES)
    return _SCRIPTED[type(observation)](observation)


BASELINES: dict[str, Callable[[Any, random.Random], Action]] = {
    "scripted": _scripted,
    "random": lambda seen, rng: _AT_RANDOM.get(type(seen), _any_call)(seen, rng),
}
