"""An episode in this process, for an author's tests."""

import asyncio
import random
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from deskgym.actions import FINISH, ToolCall
from deskgym.authoring import _play
from deskgym.authoring.definition import definition_of
from deskgym.authoring.draws import instance_key, step_key
from deskgym.authoring.environment import Environment, Exchange, InstanceT, Score, StateT
from deskgym.errors import EpisodeOver, InvalidRequest, quoted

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
    ) -> None:
        self._definition = definition = definition_of(environment)
        if split not in definition.sizes:
            raise InvalidRequest(f"split: unknown value {quoted(split)}: use train or test")
        self._key = instance_key(definition.name, seed, split, definition.sizes[split], "")
        self._is_async = definition.waits
        self._problem, made = self._run(_play.begin(definition, seed, split, self._key))
        self._state = made.tools.first_state.encode()
        self.instructions, self.tools = made.tools.instructions, list(self._problem.offered)
        self.history, self.score, self.done = [], Score(0.0), False

    @property
    def instance(self) -> InstanceT:
        instance: InstanceT = self._problem.instance
        return instance

    @property
    def state(self) -> StateT:
        """A copy of the state as it stands."""
        state: StateT = self._definition.state.load(self._state)
        return state

    def call(self, tool: str, /, **arguments: Any) -> str:
        """Takes a step, and gives its result."""
        return self.step(ToolCall(tool=tool, arguments=arguments)).result

    def step(self, call: ToolCall) -> Exchange:
        """Raises `InvalidAction` for an unknown tool or wrong arguments, which uses no step."""
        self._check_open()
        number, text = len(self.history) + 1, call._to_wire().arguments
        key, is_last = step_key(self._key, number), number == self._definition.cls.max_steps
        outcome = self._run(
            _play.step(
                self._problem, self._state, call.tool, text, key, is_last, lambda: self.history
            )
        )
        self._keep([_play.exchange(call.tool, text, outcome.result, outcome.is_error)], outcome)
        return self.history[-1]

    def finish(self) -> Score:
        """Stops, unless the episode has ended, and gives the final score."""
        if not self.done:
            self.step(FINISH)
        return self.score

    def solve(self) -> Score:
        """Plays the class's `solve` to the end, and gives the final score."""
        self._check_open()
        self._keep(*self._run(_play.solve(self._problem, self._state, self._key, self.history)))
        return self.score

    def _check_open(self) -> None:
        if self.done:
            raise EpisodeOver(f"the episode ended after {len(self.history)} steps")

    def _keep(self, steps: list[Exchange], outcome: _play.Outcome) -> None:
        history = self.history + steps
        done = outcome.ended or len(history) == self._definition.cls.max_steps
        key = step_key(self._key, len(history))
        graded = self._run(_play.grade(self._problem, outcome.state, done, key, lambda: history))
        self.score = Score(*graded)
        self.history, self.done, self._state = history, done, outcome.state

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        callers = random.getstate()  # Each call seeds the global generator.
        try:
            if not self._is_async:
                return _play.run_now(work)
            # In a thread, since a notebook or an async test has a loop running in this one.
            with ThreadPoolExecutor(1) as thread:
                return thread.submit(asyncio.run, work).result()
        finally:
            random.setstate(callers)
