"""What an evaluation asks of every kind of agent, and the ways in which one can fail."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any, Literal

from pydantic import BaseModel

from agent_client import AsyncEpisode, Observation
from deskgym_tools.agents.baselines import BASELINES
from deskgym_tools.agents.protocol import Turn


class Unparsed(Exception):
    """The agent's fault: what it gave is no action. The message tells it why."""


class ContextOverflow(Exception):
    """The agent's fault: the episode no longer fits in its context."""


class CutShort(Exception):
    """The agent's fault: its program failed or was late. The episode is scored as it stands."""

    def __init__(self, end: Literal["program_failed", "timed_out", "unparsed", "crashed"]) -> None:
        super().__init__(end)
        self.end = end


class Outage(Exception):
    """No answer came, so there is nothing to score."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class Transcript(BaseModel, defer_build=True):
    """A model's side of an episode."""

    messages: list[dict[str, Any]] = []
    """The conversation that it was shown. A refused reply, or call's result, has `weight` 0."""
    replies: list[dict[str, Any]] = []
    """Each reply as the server sent it, reasoning included, with its `finish_reason`."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    repairs: dict[str, int] = {}
    """How often each repair was made. docs/model-servers.md names them."""

    def accepted(self, steps: int) -> list[dict[str, Any]]:
        """The messages up to the reply that took step `steps`, without what was refused."""
        kept: list[dict[str, Any]] = []
        starts = [at for at, each in enumerate(self.messages) if each["role"] == "assistant"]
        for start, end in zip(starts, [*starts[1:], len(self.messages)], strict=True):
            reply, *results = self.messages[start:end]
            if steps > 0 and reply.get("weight") != 0:
                refused = {each["tool_call_id"] for each in results if each.get("weight") == 0}
                calls = [each for each in reply.get("tool_calls", ()) if each["id"] not in refused]
                kept += [reply | {"tool_calls": calls[:steps]} if calls else reply]
                kept += [each for each in results if each.get("weight") != 0]
                steps -= len(calls) or 1
        while kept and kept[-1]["role"] != "assistant":
            kept.pop()
        return self.messages[: starts[0]] + kept if kept else []


class ProgramRun(BaseModel, defer_build=True):
    """What an agent that is a program did besides its steps. docs/harnesses.md has the format."""

    exit_code: int | None = None
    """None if the program was stopped."""
    output: str = ""
    """The end of what it wrote to stdout and stderr."""
    requests: list[dict[str, Any]] = []
    """What it asked the model, for each of the transcript's `replies`."""


class Player(ABC):
    """An agent, for the length of one episode."""

    transcript: Transcript | None = None
    program: ProgramRun | None = None

    def attend(self, episode: AsyncEpisode[Any, Any]) -> AbstractAsyncContextManager[object]:
        """Gives a block that is open for all the agent's turns. Leaving it may raise `Outage`."""
        return nullcontext()

    def refused(self, reason: str) -> bool:
        """Hears that its last answer was no action, and says whether that used up a try."""
        return True

    @abstractmethod
    async def act(self, observation: Observation, turn: Turn) -> object:
        """What should be an action, or None to stop."""


class BaselinePlayer(Player):
    """Plays by one of the `BASELINES`."""

    def __init__(self, name: str) -> None:
        self._choose = BASELINES[name]

    async def act(self, observation: Observation, turn: Turn) -> object:
        """The baseline's action. Raises `SetupError` if it has no rules for this family."""
        return self._choose(observation, turn.rng)


class ReplayPlayer(Player):
    """Takes the given actions, whatever it sees."""

    def __init__(self, actions: Iterable[object]) -> None:
        self._actions = iter(actions)

    async def act(self, observation: Observation, turn: Turn) -> object:
        """The next of its actions, or None after the last."""
        return next(self._actions, None)


def encodable(text: str) -> str:
    """The text without lone surrogates, which no file or request could hold."""
    return text.encode(errors="replace").decode()
