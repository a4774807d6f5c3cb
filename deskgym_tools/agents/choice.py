"""From `--agent` to a player for each episode."""

import os
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from agent_client import Action, Family
from deskgym.errors import SetupError, quoted
from deskgym.extras import needs_extra
from deskgym_tools.agents.baselines import BASELINES
from deskgym_tools.agents.llm.settings import ModelAccess, ModelSettings
from deskgym_tools.agents.own import OwnPlayer, import_agent
from deskgym_tools.agents.player import BaselinePlayer, Player, ReplayPlayer

NAMES = (*BASELINES, "optimal", "llm", "command")

# It is given the episode's family and, for `optimal` alone to use, the best actions.
NewPlayer = Callable[[Family, Sequence[Action]], Player]


def agent_name(text: str) -> str:
    """`--agent` as it is recorded. Raises `SetupError` for a name that is unknown."""
    name = text.strip()
    if ":" not in name and (name := name.lower()) not in NAMES:
        raise SetupError(f"unknown agent {quoted(text)}: use {', '.join(NAMES)} or module:name")
    return name


@dataclass(frozen=True)
class AgentChoice:
    """All that another process needs to run the agent. It can be pickled."""

    name: str
    model: tuple[ModelSettings, ModelAccess] | None = None
    folder: str = field(default_factory=os.getcwd)

    @property
    def default_concurrency(self) -> int:
        """How many episodes are played at once, unless `--concurrency` says."""
        return 64 if self.name in (*BASELINES, "optimal") else 8

    @asynccontextmanager
    async def players(self, concurrency: int) -> AsyncIterator[NewPlayer]:
        """Opens what the agent's episodes share, and gives a function that makes each one's player.

        Raises:
            SetupError: The agent can't be imported, or its extra is not installed.
        """
        if self.name in BASELINES:
            yield lambda family, best: BaselinePlayer(self.name)
        elif self.name == "optimal":
            yield lambda family, best: ReplayPlayer(best)
        elif self.model:
            with needs_extra("llm", "--agent llm"):
                from deskgym_tools.agents.llm.conversation import ModelPlayer
                from deskgym_tools.agents.llm.server import ModelServer
            settings, access = self.model
            async with ModelServer(settings, access) as server:
                yield lambda family, best: ModelPlayer(server, settings)
        else:
            agent = import_agent(self.name, self.folder)
            threads = ThreadPoolExecutor(concurrency, "agent")
            try:
                yield lambda family, best: OwnPlayer(agent, threads)
            finally:
                threads.shutdown(wait=False, cancel_futures=True)
