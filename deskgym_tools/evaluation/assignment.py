"""What a process is told so that it can play episodes of a run, here or on another machine."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from agent_client import AsyncClient, Split
from deskgym_tools.agents.choice import AgentChoice
from deskgym_tools.evaluation.episode import EpisodeRunner
from deskgym_tools.evaluation.manifest import STAND_IN, Manifest
from deskgym_tools.evaluation.plan import Job
from deskgym_tools.evaluation.record import Record

Play = Callable[[Job], Awaitable[Record]]


@dataclass(frozen=True)
class Assignment:
    """It can be pickled, secrets included."""

    connection: Mapping[str, Any]
    manifest: Manifest
    split: Split
    agent: AgentChoice
    concurrency: int

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[Play]:
        """Connects to the stack and readies the agent, and gives the function that plays a job."""
        async with (
            AsyncClient(**self.connection) as client,
            self.agent.players(self.concurrency) as new_player,
            AgentChoice(STAND_IN).players(self.concurrency) as new_stand_in,
        ):
            runner, scenarios = EpisodeRunner(client, self.manifest), self.manifest.scenarios
            yield lambda job: runner.play(
                Record(**job._asdict(), split=self.split),
                new_stand_in if scenarios[job.scenario].stand_in else new_player,
            )
