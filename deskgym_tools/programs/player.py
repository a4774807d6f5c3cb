"""`--agent command`: a program as an evaluation's player."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from agent_client import Action, AsyncEpisode, Observation
from agent_client.tools import read_call
from deskgym_tools.agents.choice import AgentChoice, NewPlayer
from deskgym_tools.agents.player import Player, ProgramRun, Transcript
from deskgym_tools.agents.protocol import Turn
from deskgym_tools.programs.program import Program
from deskgym_tools.programs.recording import Recording

if TYPE_CHECKING:
    from deskgym_tools.programs.play import Play


class ProgramPlayer(Player):
    """Gives the program's tool calls as its actions, so that a run records them as any others."""

    program: ProgramRun
    _play: "Play"

    def __init__(self, program: Program) -> None:
        self._runs = program
        self.program = ProgramRun()
        self.transcript = Transcript() if program.access else None

    @asynccontextmanager
    async def attend(self, episode: AsyncEpisode[Any, Any]) -> AsyncIterator[None]:
        """Runs the program for the length of the block. See `play.playing` for its errors."""
        from deskgym_tools.programs.play import playing

        recording = Recording()
        try:
            async with playing(self._runs, episode, self.program, recording) as self._play:
                yield
                self._play.answer()
        finally:
            if self.transcript:
                recording.write_into(self.transcript)

    async def act(self, observation: Observation, turn: Turn) -> Action | None:
        """Answers the call that took the last step, and waits for the program's next call."""
        self._play.answer()
        waiting = await self._play.next_call()
        if waiting is None:
            return None
        call = read_call(observation, waiting.name, waiting.arguments)
        if self.transcript:
            for repair in call.repairs:
                self.transcript.repairs[repair] = self.transcript.repairs.get(repair, 0) + 1
        return call.accepted()

    def refused(self, reason: str) -> bool:
        """Passes the reason on. It uses up no try, since the program decides when to give up."""
        self._play.answer(f"Error: {reason}. No step was used.")
        return False


@dataclass(frozen=True)
class ProgramChoice(AgentChoice):
    """All that another process needs to run `--agent command`. It can be pickled."""

    program: Program = field(kw_only=True)

    @asynccontextmanager
    async def players(self, concurrency: int) -> AsyncIterator[NewPlayer]:
        """Gives the maker of each episode's player. Raises `SetupError` if none could run here."""
        self.program.check()
        yield lambda family, best: ProgramPlayer(self.program)
