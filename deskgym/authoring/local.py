"""An episode in this process, for an author's tests."""

import asyncio
import contextvars
import json
import weakref
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from deskgym.actions import FINISH, ToolCall
from deskgym.authoring.definition import definition_of
from deskgym.authoring.environment import Environment, Exchange, InstanceT, Score, StateT
from deskgym.authoring.workspace import Workspace
from deskgym.errors import EpisodeOver, InvalidRequest, SetupError, quoted
from deskgym.images import Image
from deskgym.v1.tools_pb2 import ModelAnswers

if TYPE_CHECKING:
    from deskgym.runtime.player import Point
    from deskgym.runtime.workspace.folders import Folders

T = TypeVar("T")


class LocalEpisode(Generic[InstanceT, StateT]):
    """Plays a class as the services would, but with no isolation: its exceptions come to you.

    For a `LiveEnvironment`, use it in a `with` block, which runs `on_close` if the episode is left
    unfinished.
    """

    instructions: str
    """The text that `start` gave."""
    tools: list[str]
    """The names of the tools that are offered."""
    history: list[Exchange]
    """The calls and results so far."""
    score: Score
    """The latest grade. Its value is 0 before the first step."""
    done: bool
    """Whether the episode has ended, in any way."""
    truncated: bool
    """Whether the episode was cut off, and did not end by its rules."""

    def __init__(
        self,
        environment: type[Environment[InstanceT, StateT]],
        seed: int = 0,
        split: str = "train",
        split_secret: str = "",
        *,
        answers: ModelAnswers | None = None,
    ) -> None:
        """Starts an episode.

        Args:
            environment: The class to play.
            seed: Picks the instance.
            split: `train` or `test`.
            split_secret: The stack's `--split-secret`, to get the instances that it gives.
            answers: What models said to `start` in an earlier play, to be used again.

        Raises:
            SetupError: The class has a mistake, or has a workspace and bubblewrap doesn't work.
        """
        # The runtime imports this package, so it can't be imported at the top.
        from deskgym.runtime.live.local import LocalLauncher
        from deskgym.runtime.live.seat import Recovery, Seat
        from deskgym.runtime.play import Care
        from deskgym.runtime.player import Player
        from deskgym.runtime.runner import Runner

        self._definition = definition = definition_of(environment)
        if split not in definition.sizes:
            raise InvalidRequest(f"split: unknown value {quoted(split)}: use train or test")
        seat = None
        if definition.is_live:
            recovery = Recovery.REPLAY if environment.deterministic else Recovery.NONE
            seat = Seat(definition.name, definition.version, LocalLauncher(definition), recovery)
            weakref.finalize(self, seat.close)
        self._folders = self._own_folders(definition.workspace) if definition.workspace else None
        self._player = Player(
            Runner([definition], Care(), self._folders).run,
            definition.name,
            definition.version,
            environment.max_steps,
            definition.sizes,
            reads_history=True,
            secret=split_secret,
            seat=seat,
        )
        self._point = self._run(self._player.begin(seed, split, answers))
        self.instructions, self.tools = self._point.made.instructions, self._point.offered
        self.history, self.score, self.done = [], Score(0.0), False
        self.truncated = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Runs a live environment's `on_close`, unless the episode has ended and it has run."""
        self._player.close()

    @property
    def images(self) -> list[Image]:
        """The pictures of the latest result, or of the instructions before the first step."""
        source = self._point.effects[-1] if self._point.effects else self._point.made
        return [Image(image.data, image.media_type) for image in source.images]

    @property
    def fields(self) -> dict[str, Any]:
        """What `start` has attached to the instance."""
        fields: dict[str, Any] = json.loads(self._point.made.fields or "{}")
        return fields

    @property
    def folder(self) -> Path:
        """A new copy of the workspace's folder as it stands. It lasts as long as this object.

        Raises:
            InvalidRequest: The class has no `Workspace`.
        """
        if self._folders is None:
            raise InvalidRequest(f"{self._definition.name} has no Workspace")
        return self._folders.copy_of(self._point.folder)

    @cached_property
    def instance(self) -> InstanceT:
        """A copy of what `generate` made."""
        instance: InstanceT = self._definition.instance.load(self._point.made.data)
        return instance

    @property
    def state(self) -> StateT:
        """A copy of the state as it stands."""
        state: StateT = self._definition.state.load(self._point.state)
        return state

    def call(self, tool: str, /, **arguments: Any) -> str:
        """Takes a step, as in `episode.call("refund", order="o17")`.

        Args:
            tool: The tool's name.
            arguments: The tool's arguments.

        Returns:
            The text that an agent would get. For a `ToolError`, that is its message.

        Raises:
            InvalidAction: The tool is unknown, or its arguments are wrong. No step is used.
            EpisodeOver: The episode has ended.
        """
        return self.step(ToolCall(tool=tool, arguments=arguments)).result

    def step(self, call: ToolCall, *, answers: ModelAnswers | None = None) -> Exchange:
        """Takes a step, and grades it. `score` then has the grade.

        Args:
            call: The tool and its arguments.
            answers: What models said to this call in an earlier play, to be used again.

        Returns:
            The call, its result, and whether the tool refused.

        Raises:
            InvalidAction: The tool is unknown, or its arguments are wrong. No step is used.
            EpisodeOver: The episode has ended.
        """
        self._check_open()
        sent = call.tool, call._to_wire().arguments
        self._move_to(self._run(self._player.step(self._point, sent, answers)))
        return self.history[-1]

    def finish(self) -> Score:
        """Stops as an agent would, with a last step, unless the episode has ended.

        Returns:
            The final score.
        """
        if not self.done:
            self.step(FINISH)
        return self.score

    def solve(self) -> Score:
        """Plays the class's `solve` from here to the episode's end. Its calls join `history`.

        Returns:
            The final score.

        Raises:
            EpisodeOver: The episode has ended.
            EnvironmentFailed: `solve` has made a call that is not valid.
            NotImplementedError: The class has no `solve`.
        """
        self._check_open()
        self._move_to(self._run(self._player.solve(self._point)))
        return self.score

    def _own_folders(self, workspace: Workspace) -> "Folders":
        from deskgym.runtime.scratch import Scratch
        from deskgym.runtime.workspace.folders import Folders
        from deskgym.runtime.workspace.sandbox import workspace_fault
        from deskgym.runtime.workspace.view import private_paths

        if fault := workspace_fault(workspace):
            raise SetupError(f"{self._definition.name} is refused: {fault}")
        scratch = Scratch()
        weakref.finalize(self, scratch.remove)
        folders = Folders(scratch.path, [self._definition], private_paths([], []))
        weakref.finalize(self, folders.close)
        return folders

    def _check_open(self) -> None:
        if self.done:
            raise EpisodeOver(f"the episode ended after {len(self.history)} steps")

    def _move_to(self, point: "Point") -> None:
        from deskgym.runtime.play import exchange

        self.history = [*self.history, *map(exchange, point.past[len(self.history) :])]
        grade = point.grades[-1]
        self.score = Score(
            grade.score, grade.components, grade.feedback, grade.success, grade.reward
        )
        self._point, self.done, self.truncated = point, point.done, point.truncated

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        from deskgym.runtime.play import run_now
        from deskgym.runtime.seeding import callers_draws_kept

        with callers_draws_kept():
            if not self._definition.waits:
                return contextvars.copy_context().run(run_now, work)
            # In a thread, since a notebook or an async test has a loop running in this one.
            with ThreadPoolExecutor(1) as thread:
                return thread.submit(asyncio.run, work).result()
