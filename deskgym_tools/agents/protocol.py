"""What an agent of the user's own is given, and what it gives back."""

import random
from collections.abc import Awaitable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from agent_client import Action, Step

Answer = Action | Mapping[str, Any] | None


@dataclass(frozen=True, slots=True)
class Turn:
    """What an agent may know besides its observation."""

    last_step: Step[Any] | None
    """The reward and feedback of its last action. None before the first."""
    refusal: str | None
    """Why its last answer was no action, if it was none. It is being asked again."""
    rng: random.Random
    """Seeded by the scenario, seed and repeat, so that a run can be repeated."""


class Agent(Protocol):
    """An agent with a memory. Its class is called once for each episode, with no arguments."""

    def act(self, observation: Any, turn: Turn, /) -> Answer | Awaitable[Answer]:
        """The next action or its dict, or None to stop and take the score as it stands."""
