"""Plays one episode, and decides whose fault it is when something goes wrong."""

import asyncio
import random
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

from agent_client import (
    Action,
    AsyncClient,
    AsyncEpisode,
    DeskgymError,
    InvalidAction,
    NotAllowed,
    SetupError,
    Step,
    Unavailable,
)
from agent_client._families import ACTIONS
from deskgym_tools.agents import Turn
from deskgym_tools.agents.choice import NewPlayer
from deskgym_tools.agents.player import ContextOverflow, Outage, Player, Unparsed, encodable
from deskgym_tools.evaluation.manifest import Manifest
from deskgym_tools.evaluation.plan import Job
from deskgym_tools.evaluation.record import End, Fault, Record, Refusal, Trace

TRIES = 3
_RECENT_INSTANCES = 256
_CLOSE_SECONDS = 5
_MAX_MESSAGE = 1000

AnyEpisode = AsyncEpisode[Any, Any]


class _Best(NamedTuple):
    score: float
    actions: Sequence[Action]
    trace: Trace


class Referee:
    """Plays the episodes of one run. An error that it raises would spoil every episode."""

    def __init__(self, client: AsyncClient, manifest: Manifest) -> None:
        self._client = client
        self._manifest = manifest
        self._split = manifest.settings.split
        self._best: dict[str, _Best] = {}

    async def play(self, job: Job, new_player: NewPlayer) -> Record:
        record = Record(scenario=job.scenario, seed=job.seed, repeat=job.repeat, split=self._split)
        try:
            async with self._episode(job) as episode:
                self._note_versions(record, episode)
                best_actions: Sequence[Action] = ()
                if self._manifest.has_optimum:
                    record.optimum, best_actions, record.best = await self._best_play(job, episode)
                player = new_player(episode.family, best_actions)
                record.transcript = player.transcript
                await _Sitting(episode, player, record).play_out()
        except (NotAllowed, SetupError):
            raise
        except DeskgymError as error:
            record.fault = record.fault or _fault(error.reason, error)
        except Outage as error:
            record.fault = _fault(error.cause, error)
        return record

    @asynccontextmanager
    async def _episode(self, job: Job) -> AsyncIterator[AnyEpisode]:
        episode = await self._client.reset(job.scenario, job.seed, split=self._split)
        try:
            yield episode
        finally:
            # The result stands either way, and an episode that stays open expires.
            with suppress(DeskgymError, TimeoutError):
                async with asyncio.timeout(_CLOSE_SECONDS):
                    await episode.close()

    def _note_versions(self, record: Record, episode: AnyEpisode) -> None:
        record.family, record.instance_hash = episode.family, episode.instance_hash
        record.rules_version, record.grader = episode.rules_version, episode.grader
        began = self._manifest.scenarios[record.scenario]
        if (began.rules_version, began.grader) != (episode.rules_version, episode.grader):
            raise SetupError(
                f"the stack changed during the run: {record.scenario} had rules"
                f" {began.rules_version} and grader {began.grader}, and now has rules"
                f" {episode.rules_version} and grader {episode.grader}"
            )

    async def _best_play(self, job: Job, episode: AnyEpisode) -> _Best:
        """The solution is played too, since its components show where an agent lost reward."""
        if known := self._best.get(episode.instance_hash):
            return known
        solution = await self._client.solve(job.scenario, job.seed, split=self._split)
        trace = Trace(actions=[_as_dict(action) for action in solution.actions])
        try:
            async with self._episode(job) as twin:
                for action in solution.actions:
                    if not twin.done:
                        step = await twin.step(action)
                        trace.rewards.append(step.reward)
                        trace.components.append(step.components)
        except Unavailable as error:
            if error.reason != "judge_garbled":  # That says nothing of the agent's own text.
                raise
        if len(self._best) >= _RECENT_INSTANCES:
            del self._best[next(iter(self._best))]
        best = _Best(solution.score, solution.actions, trace)
        self._best[episode.instance_hash] = best
        return best


class _Sitting:
    """One agent at one episode."""

    def __init__(self, episode: AnyEpisode, player: Player, record: Record) -> None:
        self._episode = episode
        self._player = player
        self._record = record
        self._last: Step[Any] | None = None
        self._rng = random.Random(f"{record.scenario} {record.split} {record.seed} {record.repeat}")

    async def play_out(self) -> None:
        self._record.observations.append(self._episode.observation.to_text())
        end = None
        while end is None:
            end = await self._take_turn()
        self._record.settle(self._last.score if self._last else await self._episode.score(), end)

    async def _take_turn(self) -> End | None:
        """Takes one step if the agent can name one, and says if and how the episode has ended."""
        refusal = None
        for _ in range(TRIES):
            try:
                turn = Turn(self._last, refusal, self._rng)
                answer = await self._player.act(self._episode.observation, turn)
                return "stopped" if answer is None else await self._step(answer)
            except ContextOverflow:
                return "context_overflow"
            except (Unparsed, InvalidAction) as error:
                refusal = encodable(str(error))
                step = self._episode.steps_taken + 1
                self._record.refusals.append(Refusal(step=step, reason=refusal))
        return "unparsed"

    async def _step(self, answer: Any) -> End | None:
        episode, record = self._episode, self._record
        before, kind = episode.observation, ACTIONS[episode.family]
        try:
            step = self._last = await episode.step(answer)
        except Unavailable as error:
            record.fault = _fault(error.reason, error)
            record.fault.action = _as_dict(kind.model_validate(answer))
            raise
        record.actions.append(_as_dict(kind.model_validate(answer)))
        record.rewards.append(step.reward)
        record.components.append(step.components)
        record.feedback.append(step.feedback)
        record.observations.append(step.observation.to_text(since=before))
        return "terminated" if step.terminated else "truncated" if step.truncated else None


def _as_dict(action: Action) -> dict[str, Any]:
    return action.model_dump(mode="json", exclude_none=True)


def _fault(cause: str, error: Exception) -> Fault:
    return Fault(cause=cause, message=encodable(str(error))[:_MAX_MESSAGE])
