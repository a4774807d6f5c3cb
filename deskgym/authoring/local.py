"""An episode in this process, for an author's tests."""

import asyncio
import contextvars
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from deskgym.actions import FINISH, ToolCall
from deskgym.authoring.definition import definition_of
from deskgym.authoring.environment import Environment, Exchange, InstanceT, Score, StateT
from deskgym.errors import EpisodeOver, InvalidRequest, quoted

if TYPE_CHECKING:
    from deskgym.runtime.player import Point

T = TypeVar("T")


class LocalEpisode(Generic[InstanceT, StateT]):
    """Plays a class as the services would, but with no isolation: its exceptions come to you."""

    instructions: str
    tools: list[str]
    """The names of the tools that are offered."""
    history: list[Exchange]
    score: Score
    """The latest grade. Its value is 0 before the first step."""
    done: bool

    def __init__(
        self,
        environment: type[Environment[InstanceT, StateT]],
        seed: int = 0,
        split: str = "train",
        split_secret: str = "",
    ) -> None:
        """Starts an episode.

        Args:
            environment: The class to play.
            seed: Picks the instance.
            split: `train` or `test`.
            split_secret: The stack's `--split-secret`, to get the instances that it gives.
        """
        # The runtime imports this package, so it can't be imported at the top.
        from deskgym.runtime.play import Care
        from deskgym.runtime.player import Player
        from deskgym.runtime.runner import Runner

        self._definition = definition = definition_of(environment)
        if split not in definition.sizes:
            raise InvalidRequest(f"split: unknown value {quoted(split)}: use train or test")
        self._player = Player(
            Runner([definition], Care()).run,
            definition.name,
            definition.version,
            environment.max_steps,
            definition.sizes,
            reads_history=True,
            secret=split_secret,
        )
        self._point = self._run(self._player.begin(seed, split))
        self.instructions, self.tools = self._point.made.instructions, self._point.offered
        self.history, self.score, self.done = [], Score(0.0), False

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
        """Takes a step, and gives its result."""
        return self.step(ToolCall(tool=tool, arguments=arguments)).result

    def step(self, call: ToolCall) -> Exchange:
        """Raises `InvalidAction` for an unknown tool or wrong arguments, which uses no step."""
        self._check_open()
        arguments = call._to_wire().arguments
        self._move_to(self._run(self._player.step(self._point, (call.tool, arguments))))
        return self.history[-1]

    def finish(self) -> Score:
        """Stops, unless the episode has ended, and gives the final score."""
        if not self.done:
            self.step(FINISH)
        return self.score

    def solve(self) -> Score:
        """Plays the class's `solve` to the end, and gives the final score."""
        self._check_open()
        self._move_to(self._run(self._player.solve(self._point)))
        return self.score

    def _check_open(self) -> None:
        if self.done:
            raise EpisodeOver(f"the episode ended after {len(self.history)} steps")

    def _move_to(self, point: "Point") -> None:
        from deskgym.runtime.play import exchange

        self.history = [*self.history, *map(exchange, point.past[len(self.history) :])]
        grade = point.grades[-1]
        self.score = Score(grade.score, grade.components, grade.feedback, grade.success)
        self._point, self.done = point, point.done

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        from deskgym.runtime.play import run_now
        from deskgym.runtime.seeding import callers_draws_kept

        with callers_draws_kept():
            if not self._definition.waits:
                return contextvars.copy_context().run(run_now, work)
            # In a thread, since a notebook or an async test has a loop running in this one.
            with ThreadPoolExecutor(1) as thread:
                return thread.submit(asyncio.run, work).result()
