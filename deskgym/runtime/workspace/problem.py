"""An instance of a class that has a `Workspace`."""

from typing import cast

from deskgym.authoring.environment import Moment
from deskgym.authoring.workspace import OPEN_WORKSPACE
from deskgym.runtime.play import AnyEnvironment, Problem
from deskgym.runtime.workspace.opened import OpenedFolder


class ProblemWithFolder(Problem):
    """Its calls run inside `Folders.opened`."""

    def enter(self, state: bytes, moment: Moment) -> AnyEnvironment:
        env = super().enter(state, moment)
        # On the object itself, it is also found by threads that the author's code starts.
        vars(env)[self.definition.workspace_attribute] = _opened()
        return env

    def put_back_files(self) -> None:
        _opened().put_back()

    def keep_files(self) -> bytes:
        return _opened().keep()


def _opened() -> OpenedFolder:
    return cast(OpenedFolder, OPEN_WORKSPACE.get())
