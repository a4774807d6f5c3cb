"""An `MCPEnvironment` as a team would already have it. It knows nothing of Deskgym."""

import logging
import random
from typing import Literal

from fastmcp import FastMCP
from fastmcp.exceptions import ToolError
from openenv.core.env_server import MCPEnvironment, Observation, State

Jug = Literal["small", "large"]
LITRES = {"small": 3, "large": 5}


class JugsEnvironment(MCPEnvironment):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self):
        server = FastMCP("jugs")

        @server.tool
        def fill(jug: Jug, full: bool = True) -> dict[str, int]:
            """Fills a jug, or empties it."""
            self.jugs[jug] = LITRES[jug] if full else 0
            return self.jugs

        @server.tool
        def pour(source: Jug, target: Jug) -> dict[str, int]:
            """Pours one jug into the other, until that one is full."""
            if source == target:
                raise ToolError("a jug can't be poured into itself", log_level=logging.DEBUG)
            amount = min(self.jugs[source], LITRES[target] - self.jugs[target])
            self.jugs[source] -= amount
            self.jugs[target] += amount
            return self.jugs

        super().__init__(server)

    def reset(self, seed=None, episode_id=None, **kwargs):
        self.jugs, self.goal = dict.fromkeys(LITRES, 0), random.Random(seed).randint(1, 4)
        return Observation(metadata={"jugs": LITRES, "goal": self.goal})

    async def step_async(self, action, timeout_s=None, **kwargs):
        observation = await super().step_async(action, timeout_s, **kwargs)
        observation.done = self.jugs["large"] == self.goal
        observation.reward = 1.0 if observation.done else -0.05
        return observation

    def _step_impl(self, action, timeout_s=None, **kwargs):
        raise TypeError("call a tool")

    @property
    def state(self):
        return State()
