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
    """One episode, as `Client.reset` gives it.

    It sends its steps one at a time, can be pickled, and is closed at the end of a `with` block.
    `observation`, `steps_taken` and `done` are as of its latest step.
    """

    def step(
        self, action: ActionT | Mapping[str, Any], *, answers: Answers | None = None
    ) -> Step[ObservationT]:
        """Takes one action, and waits until its grade is stored.

        A step is taken whole or not at all. After an outage, send the same action again. If the
        step was taken, its first result is given, and it is not taken twice.

        Args:
            action: The family's action, such as a `ToolCall`, or its dict.
            answers: For operators: what models said to this step in an earlier play, from
                `Played.answers`. With any list, even an empty one, the call asks no model.

        Returns:
            The next observation, the reward and the score, and whether the episode has ended.

        Raises:
            InvalidAction: The action is malformed. No step was used.
            EnvironmentFailed: The environment's code crashed or hung. No step was used.
            Unavailable: A service or a judge stayed down for the client's `timeout`.
            EpisodeOver: The episode has ended.
            EpisodeLost: Its process can't be brought back, or `answers` lacks a request.
            StepConflict: Another handle took this step with another action. Call `refresh`.
        """
        return run(self._step(action, answers))

    def finish(self, *, answers: Answers | None = None) -> Step[ObservationT] | None:
        """Says that the agent stops.

        In the `tools` family that is a last step, which ends the episode and gets its final grade.

        Args:
            answers: As for `step`.

        Returns:
            That step. None if the episode has already ended, or is of a typed family.

        Raises:
            DeskgymError: Any error of `step` but `InvalidAction` and `EpisodeOver`.
        """
        return run(self._finish(answers))

    def score(self) -> float:
        """Asks the service for the score as it stands.

        Returns:
            A number within `score_range`, or 0 before the first step.

        Raises:
            EpisodeNotFound: The episode was closed, or has expired.
        """
        return run(self._score())

    def fork(self, at_step: int | None = None, *, labels: Mapping[str, str] | None = None) -> Self:
        """Starts a new episode that has the first steps of this one. No model is asked again.

        Args:
            at_step: How many steps to keep. By default, all that this handle has seen.
            labels: Tags to add to those of this episode. A key that both have gets this value.

        Returns:
            The new episode, which has to be closed too.

        Raises:
            InvalidRequest: The episode has fewer steps than `at_step`, or its scenario
                `refuses_forks`.
        """
        return run(self._fork(at_step, labels))

    def history(self, start: int = 0, stop: int | None = None) -> History[ObservationT, ActionT]:
        """Reads the episode's steps from the service.

        Args:
            start: The index of the first step to read, from 0.
            stop: The index at which to stop. By default, the end.

        Returns:
            The actions, the step that each led to, and the observation before the first of them.

        Raises:
            EpisodeNotFound: The episode was closed, or has expired.
        """
        return run(self._history(start, stop))

    def refresh(self) -> None:
        """Catches up with steps that were taken through another handle.

        Raises:
            EpisodeNotFound: The episode was closed, or has expired.
        """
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
    """Plays episodes on a stack. It connects at its first call.

    Threads can share it, and their calls join into batches. It works in a notebook too.

        with Client("127.0.0.1:50051") as client:
            episode = client.reset("classic/inbox-easy")
            step = episode.step({"type": "reply", "email_id": "e1"})
    """

    def scenarios(self) -> list[Scenario]:
        """Lists everything that can be played.

        Returns:
            A `Scenario` for each, with its tools, its limits and its range of scores.

        Raises:
            Unavailable: The service stayed down for `timeout`. Any call may raise this.
            NotAllowed: The token is wrong. Any call may raise this too.
        """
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
        """Starts an episode. Close it, or use it in a `with` block.

        Args:
            scenario: A name such as `office/level-1`. `NAME@1` pins a version of a class.
            seed: Picks the instance. The same scenario, split and seed give the same one.
            expect: The type that its observations must have, for a type checker to know it.
            options: `split` ("train" or "test"), `episode_id`, `labels` and, for operators,
                `answers`. `ResetOptions` explains each.

        Returns:
            The episode, whose `observation` is the first.

        Raises:
            UnknownScenario: No scenario has that name.
            InvalidRequest: An argument is wrong, or `episode_id` belongs to another episode.
            EnvironmentFailed: The class's `generate` or `start` crashed, or its code is refused.
            Overloaded: The stack had no room for another episode within `timeout`.
        """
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
        """Takes up an episode that any process started, as it stands.

        Args:
            episode_id: Its `id`.
            expect: The type that its observations must have, for a type checker to know it.

        Returns:
            A new handle on that episode.

        Raises:
            EpisodeNotFound: The episode is unknown, was closed, or has expired.
            InvalidRequest: Its observations are not of the type `expect`.
        """
        return Episode(self._connection, expected(run(self._episode(episode_id)), expect))

    def solve(self, scenario: str, seed: int = 0, *, split: Split = "train") -> Solution[Any]:
        """Finds the reference play of an instance. For operators.

        Args:
            scenario: Its name. `Scenario.reference` says whether the play is the best possible.
            seed: Picks the instance.
            split: "train" or "test".

        Returns:
            The play's score, and its actions.

        Raises:
            InvalidRequest: The scenario has no reference play.
            NotAllowed: The token is an agent's.
        """
        return run(self._solve(scenario, seed, split))

    def instance(self, episode_id: str) -> dict[str, Any]:
        """Reads an episode's instance, with its answer key. For operators.

        Args:
            episode_id: The `id` of an open episode.

        Returns:
            The `Instance` message, in protobuf's JSON form.

        Raises:
            EpisodeNotFound: The episode is unknown, was closed, or has expired.
            NotAllowed: The token is an agent's.
        """
        return run(self._instance(episode_id))

    def activity(self, limit: int = 100) -> Activity:
        """Shows what the whole stack is doing. For operators.

        Args:
            limit: How many open episodes to list, up to 1,000.

        Returns:
            The most recent open episodes, and the stack's totals.

        Raises:
            NotAllowed: The token is an agent's.
        """
        return run(self._activity(limit))

    def list_played(
        self,
        cursor: str = "",
        *,
        labels: Mapping[str, str] | None = None,
        without: Collection[str] = (),
        with_total: bool = False,
    ) -> PlayedPage:
        """Lists a page of the episodes that have ended, or were closed and kept. For operators.

        Args:
            cursor: Empty for the first page, and then the last page's.
            labels: Only episodes that have all of these.
            without: Only episodes that have none of these keys among their labels.
            with_total: Also count all such episodes that were ever played, kept or not.

        Returns:
            Their ids, which `played` takes, and the cursor of the next page.

        Raises:
            NotAllowed: The token is an agent's.
        """
        return run(self._list_played(cursor, labels, without, with_total))

    def played(self, episode_id: str, start: int = 0, stop: int | None = None) -> Played[Any, Any]:
        """Reads an episode with its history, even if it was closed and kept. For operators.

        Args:
            episode_id: Its `id`.
            start: The index of the first step to read, from 0.
            stop: The index at which to stop. By default, the end.

        Returns:
            The episode, with what its player said on closing it and what models said to its code.

        Raises:
            EpisodeNotFound: The episode is unknown, or is no longer kept.
            NotAllowed: The token is an agent's.
        """
        return run(self._played(episode_id, start, stop))

    def close(self) -> None:
        """Closes the connections. Episodes stay open, and a later call connects again."""
        run(self._connection.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
