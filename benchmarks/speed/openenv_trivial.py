"""The task of `trivial.py`, written for OpenEnv and tuned as `openenv_server.py` is."""

import gc
from typing import Any

from fastapi import FastAPI
from openenv.core.env_server import Action, Environment, Observation, State, create_fastapi_app

from benchmarks.speed.openenv_server import SESSIONS


class Add(Action):
    amount: int


class Said(Observation):
    text: str


class Trivial(Environment[Add, Said, State]):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def reset(self, seed: int | None = None, **_: Any) -> Said:
        self._target, self._total, self._steps = 5 * ((seed or 0) + 1), 0, 0
        return Said.model_construct(metadata={}, text=f"Reach {self._target}.", done=False)

    def step(self, action: Add, **_: Any) -> Said:
        self._total += action.amount
        self._steps += 1
        return Said.model_construct(
            metadata={},
            text=f"The total is {self._total}.",
            done=self._steps == 5,
            reward=float(self._total == self._target),
        )

    async def reset_async(self, seed: int | None = None, **_: Any) -> Said:
        return self.reset(seed)

    async def step_async(self, action: Add, **_: Any) -> Said:
        return self.step(action)

    @property
    def state(self) -> State:
        return State(step_count=self._steps)


def tuned() -> FastAPI:
    app = create_fastapi_app(Trivial, Add, Said, SESSIONS)
    gc.freeze()  # as our services do
    gc.set_threshold(50_000, 20, 100)
    return app
