"""An OpenEnv environment as a team would already have it. It knows nothing of Deskgym."""

import random

from openenv.core.env_server import Action, Environment, Observation, State
from pydantic import Field


class GuessAction(Action):
    """Guesses the number."""

    number: int = Field(ge=1, le=20)


class GuessObservation(Observation):
    hint: str
    guesses_left: int


class GuessEnvironment(Environment):
    SUPPORTS_CONCURRENT_SESSIONS = True
    max_steps = 6

    def reset(self, seed=None, episode_id=None, **kwargs):
        self.secret = random.Random(seed).randint(1, 20)
        self.guesses = 0
        return GuessObservation(hint="It is from 1 to 20.", guesses_left=self.max_steps)

    def step(self, action, timeout_s=None, **kwargs):
        self.guesses += 1
        left = self.max_steps - self.guesses
        if action.number == self.secret:
            return GuessObservation(hint="Right.", guesses_left=left, reward=1, done=True)
        hint = "Higher." if action.number < self.secret else "Lower."
        return GuessObservation(hint=hint, guesses_left=left, reward=-0.1, done=left == 0)

    @property
    def state(self):
        return State(step_count=self.guesses)
