"""An OpenEnv class whose reset loads 3 MB of JSON, and that class in a tuned OpenEnv server."""

import gc
import json
import os
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from openenv.core.env_server import Action, Environment, Observation, State, create_fastapi_app

STEPS = 12
# The variable that names the JSON file, which the benchmark writes.
CATALOGUE = "BENCHMARK_CATALOGUE"
_SESSIONS = 4096


class Reprice(Action):
    """Sets the price of a product."""

    product: int
    cents: int


class Said(Observation):
    text: str


class Shop(Environment[Reprice, Said, State]):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def reset(self, seed: int | None = None, **_: Any) -> Said:
        self._products = json.loads(Path(os.environ[CATALOGUE]).read_bytes())
        return self.begin(seed or 0)

    def begin(self, seed: int) -> Said:
        """The part of a reset that comes after the loading."""
        self._budget, self._steps = 1000 + seed % 8000, 0
        return Said.model_construct(metadata={}, text=f"Stay within {self._budget}.", done=False)

    def step(self, action: Reprice, **_: Any) -> Said:
        product = self._products[action.product % len(self._products)]
        product["cents"] = action.cents
        self._steps += 1
        return Said.model_construct(
            metadata={},
            text=f"{product['name']} costs {action.cents}, and {product['stock']} are in stock.",
            done=self._steps == STEPS,
            reward=float(product["cost"] <= action.cents <= self._budget),
        )

    @property
    def state(self) -> State:
        return State(step_count=self._steps)


class OnTheLoop(Shop):
    """OpenEnv would otherwise hand each call to a thread."""

    async def reset_async(self, seed: int | None = None, **_: Any) -> Said:
        return self.reset(seed)

    async def step_async(self, action: Reprice, **_: Any) -> Said:
        return self.step(action)


def tuned() -> FastAPI:
    app = create_fastapi_app(OnTheLoop, Reprice, Said, _SESSIONS)
    gc.freeze()  # as our services do
    gc.set_threshold(50_000, 20, 100)
    return app
