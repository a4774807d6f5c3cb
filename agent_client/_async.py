"""The async client."""

from collections.abc import Collection, Mapping
from typing import Any, Self, Unpack, overload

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


class AsyncEpisode(Handle[ObservationT, ActionT]):
    """One episode. It can be pickled, and sends its steps one at a time."""

    async def step(
        self, action: ActionT | Mapping[str, Any], *, answers: Answers | None = None
    ) -> Step[ObservationT]:
        """Takes a step. After an error it is absent or whole, and the same action settles it."""
        return await self._step(action, answers)

    async def finish(self, *, answers: Answers | None = None) -> Step[ObservationT] | None:
        """Says that the agent stops. In the `tools` family that is a last step, which ends the
        episode and gets its final grade. None if it has ended, or is of another family."""
        return await self._finish(answers)

    async def score(self) -> float:
        """The score as it stands, within `score_range`."""
        return await self._score()

    async def fork(
        self, at_step: int | None = None, *, labels: Mapping[str, str] | None = None
    ) -> Self:
        """Starts a new episode that has the first steps of this one.

        Args:
            at_step: How many steps to keep. By default, all that this handle has seen.
            labels: Tags to add to those of this episode. A key that both have gets this value.

        Raises:
            InvalidRequest: The episode has fewer steps than `at_step`.
        """
        return await self._fork(at_step, labels)

    async def history(
        self, start: int = 0, stop: int | None = None
    ) -> History[ObservationT, ActionT]:
        """Every action so far, or those from index `start` up to `stop`, and what each led to."""
        return await self._history(start, stop)

    async def refresh(self) -> None:
        """Catches up with steps taken through another handle."""
        await self._refresh()

    async def close(
        self, *, error: str | None = None, record: Mapping[str, Any] | None = None
    ) -> None:
        """Frees the episode. Twice is fine, and the first counts.

        On a stack that keeps closed episodes, `deskgym collect` gets both arguments.

        Args:
            error: What broke the play off, as `REASON: MESSAGE`, so that it is not taken for a
                low score. By default it is the error of the last step, if that failed.
            record: What the player saw and was paid, as up to 768 KiB of JSON.

        Raises:
            InvalidRequest: The record is too large, or is not JSON. The episode stays open.
        """
        await self._close(error, record)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        await self._leave_block(error)


class AsyncClient(Calls):
    """Joins concurrent calls into batches by itself, so one client is enough for a process."""

    async def scenarios(self) -> list[Scenario]:
        """Everything that can be played."""
        return await self._scenarios()

    @overload
    async def reset(
        self, scenario: InboxScenario, seed: int = 0, **options: Unpack[ResetOptions]
    ) -> AsyncEpisode[InboxObservation, InboxAction]: ...
    @overload
    async def reset(
        self, scenario: TasksScenario, seed: int = 0, **options: Unpack[ResetOptions]
    ) -> AsyncEpisode[TasksObservation, TasksAction]: ...
    @overload
    async def reset(
        self, scenario: LifeScenario, seed: int = 0, **options: Unpack[ResetOptions]
    ) -> AsyncEpisode[LifeObservation, LifeAction]: ...
    @overload
    async def reset(
        self, scenario: ToolScenario, seed: int = 0, **options: Unpack[ResetOptions]
    ) -> AsyncEpisode[ToolObservation, ToolCall]: ...
    @overload
    async def reset(
        self,
        scenario: str,
        seed: int = 0,
        *,
        expect: type[ObservationT],
        **options: Unpack[ResetOptions],
    ) -> AsyncEpisode[ObservationT, Any]: ...
    @overload
    async def reset(
        self, scenario: str, seed: int = 0, **options: Unpack[ResetOptions]
    ) -> AsyncEpisode[Any, Any]: ...
    async def reset(
        self,
        scenario: str,
        seed: int = 0,
        *,
        expect: type[Observation] | None = None,
        **options: Unpack[ResetOptions],
    ) -> AsyncEpisode[Any, Any]:
        """Starts an episode. `expect` checks, and tells a type checker, its observations' type."""
        episode = await self._reset(scenario, seed, **options)
        return AsyncEpisode(self._connection, expected(episode, expect))

    @overload
    async def episode(
        self, episode_id: str, *, expect: type[ObservationT]
    ) -> AsyncEpisode[ObservationT, Any]: ...
    @overload
    async def episode(self, episode_id: str) -> AsyncEpisode[Any, Any]: ...
    async def episode(
        self, episode_id: str, *, expect: type[Observation] | None = None
    ) -> AsyncEpisode[Any, Any]:
        """An episode that any process started, as it stands."""
        return AsyncEpisode(self._connection, expected(await self._episode(episode_id), expect))

    async def solve(self, scenario: str, seed: int = 0, *, split: Split = "train") -> Solution[Any]:
        """The best score of an instance, and actions that reach it. For operators."""
        return await self._solve(scenario, seed, split)

    async def instance(self, episode_id: str) -> dict[str, Any]:
        """An episode's instance with its answer key, in protobuf's JSON form. For operators."""
        return await self._instance(episode_id)

    async def activity(self, limit: int = 100) -> Activity:
        """The most recent live episodes, and the whole stack's totals. For operators."""
        return await self._activity(limit)

    async def list_played(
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
        return await self._list_played(cursor, labels, without, with_total)

    async def played(
        self, episode_id: str, start: int = 0, stop: int | None = None
    ) -> Played[Any, Any]:
        """An episode with its history, even if it was closed and kept. For operators."""
        return await self._played(episode_id, start, stop)

    async def close(self) -> None:
        """Closes the connections. Episodes stay open, and a later call connects again."""
        await self._connection.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()
