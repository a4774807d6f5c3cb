"""The sync client."""

from collections.abc import Collection, Mapping
from typing import Any, Self, Unpack, overload

from agent_client._background import run
from agent_client._calls import Calls, ResetOptions, expected
from agent_client._handle import Handle
from agent_client.families import InboxScenario, LifeScenario, TasksScenario, ToolScenario
from agent_client.models.base import Observation
from agent_client.models.inbox import InboxAction, InboxObservation
from agent_client.models.life import LifeAction, LifeObservation
from agent_client.models.results import (
    ActionT,
    Activity,
    Answers,
    History,
    ObservationT,
    Played,
    PlayedPage,
    Scenario,
    Solution,
    Split,
    Step,
)
from agent_client.models.tasks import TasksAction, TasksObservation
from agent_client.models.tools import ToolObservation
from deskgym.actions import ToolCall


class Episode(Handle[ObservationT, ActionT]):
    """One episode. It can be pickled, and sends its steps one at a time."""

    def step(
        self, action: ActionT | Mapping[str, Any], *, answers: Answers | None = None
    ) -> Step[ObservationT]:
        """Takes a step. After an error it is absent or whole, and the same action settles it."""
        return run(self._step(action, answers))

    def finish(self, *, answers: Answers | None = None) -> Step[ObservationT] | None:
        """Says that the agent stops. In the `tools` family that is a last step, which ends the
        episode and gets its final grade. None if it has ended, or is of another family."""
        return run(self._finish(answers))

    def score(self) -> float:
        """The score as it stands, within `score_range`."""
        return run(self._score())

    def fork(self, at_step: int | None = None, *, labels: Mapping[str, str] | None = None) -> Self:
        """Starts a new episode that has the first steps of this one.

        Args:
            at_step: How many steps to keep. By default, all that this handle has seen.
            labels: Tags to add to those of this episode. A key that both have gets this value.

        Raises:
            InvalidRequest: The episode has fewer steps than `at_step`.
        """
        return run(self._fork(at_step, labels))

    def history(self, start: int = 0, stop: int | None = None) -> History[ObservationT, ActionT]:
        """Every action so far, or those from index `start` up to `stop`, and what each led to."""
        return run(self._history(start, stop))

    def refresh(self) -> None:
        """Catches up with steps taken through another handle."""
        run(self._refresh())

    def close(self, *, error: str | None = None, record: Mapping[str, Any] | None = None) -> None:
        """Frees the episode. Twice is fine, and the first counts.

        On a stack that keeps closed episodes, `deskgym collect` gets both arguments.

        Args:
            error: What broke the play off, as `REASON: MESSAGE`, so that it is not taken for a
                low score. By default it is the error of the last step, if that failed.
            record: What the player saw and was paid, as up to 768 KiB of JSON.

        Raises:
            InvalidRequest: The record is too large, or is not JSON. The episode stays open.
        """
        run(self._close(error, record))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        run(self._leave_block(error))


class Client(Calls):
    """Threads can share it, and their calls join into batches. It works in a notebook too."""

    def scenarios(self) -> list[Scenario]:
        """Everything that can be played."""
        return run(self._scenarios())

    @overload
    def reset(
        self, scenario: InboxScenario, seed: int = 0, **options: Unpack[ResetOptions]
    ) -> Episode[InboxObservation, InboxAction]: ...
    @overload
    def reset(
        self, scenario: TasksScenario, seed: int = 0, **options: Unpack[ResetOptions]
    ) -> Episode[TasksObservation, TasksAction]: ...
    @overload
    def reset(
        self, scenario: LifeScenario, seed: int = 0, **options: Unpack[ResetOptions]
    ) -> Episode[LifeObservation, LifeAction]: ...
    @overload
    def reset(
        self, scenario: ToolScenario, seed: int = 0, **options: Unpack[ResetOptions]
    ) -> Episode[ToolObservation, ToolCall]: ...
    @overload
    def reset(
        self,
        scenario: str,
        seed: int = 0,
        *,
        expect: type[ObservationT],
        **options: Unpack[ResetOptions],
    ) -> Episode[ObservationT, Any]: ...
    @overload
    def reset(
        self, scenario: str, seed: int = 0, **options: Unpack[ResetOptions]
    ) -> Episode[Any, Any]: ...
    def reset(
        self,
        scenario: str,
        seed: int = 0,
        *,
        expect: type[Observation] | None = None,
        **options: Unpack[ResetOptions],
    ) -> Episode[Any, Any]:
        """Starts an episode. `expect` checks, and tells a type checker, its observations' type."""
        episode = run(self._reset(scenario, seed, **options))
        return Episode(self._connection, expected(episode, expect))

    @overload
    def episode(
        self, episode_id: str, *, expect: type[ObservationT]
    ) -> Episode[ObservationT, Any]: ...
    @overload
    def episode(self, episode_id: str) -> Episode[Any, Any]: ...
    def episode(
        self, episode_id: str, *, expect: type[Observation] | None = None
    ) -> Episode[Any, Any]:
        """An episode that any process started, as it stands."""
        return Episode(self._connection, expected(run(self._episode(episode_id)), expect))

    def solve(self, scenario: str, seed: int = 0, *, split: Split = "train") -> Solution[Any]:
        """The best score of an instance, and actions that reach it. For operators."""
        return run(self._solve(scenario, seed, split))

    def instance(self, episode_id: str) -> dict[str, Any]:
        """An episode's instance with its answer key, in protobuf's JSON form. For operators."""
        return run(self._instance(episode_id))

    def activity(self, limit: int = 100) -> Activity:
        """The most recent live episodes, and the whole stack's totals. For operators."""
        return run(self._activity(limit))

    def list_played(
        self,
        cursor: str = "",
        *,
        labels: Mapping[str, str] | None = None,
        without: Collection[str] = (),
        with_total: bool = False,
    ) -> PlayedPage:
        """A page of the episodes that have ended, or were closed and kept. For operators.

        Args:
            cursor: Empty for the first page, and then the last page's.
            labels: Only episodes that have all of these.
            without: Only episodes that have none of these keys among their labels.
            with_total: Also count all such episodes that were ever played, kept or not.
        """
        return run(self._list_played(cursor, labels, without, with_total))

    def played(self, episode_id: str, start: int = 0, stop: int | None = None) -> Played[Any, Any]:
        """An episode with its history, even if it was closed and kept. For operators."""
        return run(self._played(episode_id, start, stop))

    def close(self) -> None:
        """Closes the connections. Episodes stay open, and a later call connects again."""
        run(self._connection.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
