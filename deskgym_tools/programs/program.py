"""A program, checked and ready to play episodes."""

import math
import os
from dataclasses import dataclass, field

from deskgym.errors import SetupError
from deskgym.extras import needs_extra
from deskgym.supervision import require_unix
from deskgym_tools.agents.llm.settings import ModelAccess
from deskgym_tools.programs.command import command_words
from deskgym_tools.programs.settings import ProgramSettings


@dataclass(frozen=True)
class Program:
    """All that a process needs to run the program. It can be pickled."""

    settings: ProgramSettings
    access: ModelAccess | None
    """How the model's server is reached, if the settings name one."""
    folder: str = field(default_factory=os.getcwd)
    """The folder from which the command's paths start."""

    def check(self) -> None:
        """Raises `SetupError` if the program can't be run on this machine."""
        require_unix()
        with needs_extra("web", "an agent that is a program"):
            import deskgym_tools.programs.play  # noqa: F401
        if not 0 < self.settings.time_limit < math.inf:
            raise SetupError("--time-limit: use a number of seconds above 0")
        command_words(self.settings.command, self.folder)
