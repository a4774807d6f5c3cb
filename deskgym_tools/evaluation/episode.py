"""Plays one episode, and decides whose fault it is when something goes wrong."""

import asyncio
import random
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, NamedTuple

from agent_client import (
    Action,
    AsyncClient,
    AsyncEpisode,
    DeskgymError,
    InvalidAction,
    ModelAnswer,
    NotAllowed,
    SetupError,
    Step,
    Unavailable,
    UnknownScenario,
)
from agent_client.crashes import CALL_FAILED, IDLE_TRIES, closing_error, is_crash, is_lost_by_crash
from agent_client.families import checked_action
from deskgym.actions import FINISH
from deskgym_tools.agents import Turn
from deskgym_tools.agents.choice import NewPlayer
from deskgym_tools.agents.player import (
    ContextOverflow,
    CutShort,
    Outage,
    Player,
    Unparsed,
    encodable,
)
from deskgym_tools.evaluation.manifest import Manifest, models_text
from deskgym_tools.evaluation.record import End, Fault, Record, Refusal, Trace, as_dict, end_of

# `deskgym collect` leaves out episodes with this label: no agent plays them.
OWN_LABEL = "deskgym"
_RECENT_INSTANCES = 256
_CLOSE_SECONDS = 5
_MAX_MESSAGE = 4000

AnyEpisode = AsyncEpisode[Any, Any]


class _Best(NamedTuple):
    score: float
    actions: Sequence[Action]
    trace: Trace


class EpisodeRunner:
    """Plays the episodes of one run. An error that it raises would spoil every episode."""

    def __init__(self, client: AsyncClient, manifest: Manifest) -> None:
        self._client = client
        self._manifest = manifest
        self._best: dict[tuple[str, str], _Best] = {}

    async def play(
        self, record: Record, new_player: NewPlayer, earlier: Record | None = None
    ) -> Record:
        """Plays an episode. A failure that concerns only this episode leaves it unscored.

        Args:
            record: Says which episode it is. It is filled in, and given back.
            new_player: Makes the agent.
            earlier: A play whose models' answers are used again. Only `grade` then asks a model,
                so `solve` is not run.

        Raises:
            SetupError: The stack's rules, grader or models are no longer those of the run.
            NotAllowed: The token was refused.
        """
        try:
            async with self._episode(record, answers=_answers(earlier, 0)) as episode:
                record.note_versions(episode)
                self._check_versions(episode)
                best_actions: Sequence[Action] = ()
                if earlier is None:
                    self._check_models(episode)
                    best_actions = await self._note_best_play(record, episode)
                player = new_player(episode.family, best_actions)
                record.transcript, record.program = player.transcript, player.program
                async with self._noting_fields_and_answers(record, episode):
                    await _EpisodeInPlay(episode, player, record, earlier).play_out()
                self._check_versions(episode)  # Other code may have taken over meanwhile.
        except UnknownScenario as error:
            raise SetupError(f"the stack changed during the run: {error}") from None
        except DeskgymError as error:
            if isinstance(error, NotAllowed | SetupError) or error.reason == "judge_refused":
                raise
            record.leave_unscored(_fault(error.reason, error))
        except Outage as error:
            record.leave_unscored(_fault(error.cause, error))
        record.take_images_out_of_messages()
        return record

    @asynccontextmanager
    async def _noting_fields_and_answers(
        self, record: Record, episode: AnyEpisode
    ) -> AsyncIterator[None]:
        """Reads them after the play, since a stack may keep nothing of a closed episode.

        Like the optimum, they need an operator's token.
        """

        async def read() -> None:
            if self._manifest.has_optimum and (episode.models or episode.has_fields):
                played = await self._client.played(episode.id, stop=None if episode.models else 0)
                record.note_fields_and_answers(played)

        try:
            yield
        except (DeskgymError, Outage):  # They help to find the cause, and must not hide it.
            with suppress(DeskgymError, TimeoutError):
                async with asyncio.timeout(_CLOSE_SECONDS):
                    await read()
            raise
        await read()

    @asynccontextmanager
    async def _episode(
        self,
        record: Record,
        labels: Mapping[str, str] | None = None,
        answers: list[ModelAnswer] | None = None,
    ) -> AsyncIterator[AnyEpisode]:
        episode = await self._client.reset(
            self._pinned(record), record.seed, split=record.split, labels=labels, answers=answers
        )
        cause = None
        try:
            yield episode
        except BaseException as error:  # So that `collect` gives it no score either.
            cause = _closing_error(error)
            raise
        finally:
            # The result stands either way, and an episode that stays open expires.
            with suppress(DeskgymError, TimeoutError):
                async with asyncio.timeout(_CLOSE_SECONDS):
                    await episode.close(error=cause)

    def _pinned(self, record: Record) -> str:
        """Names the code that the run began with, though the stack may have loaded newer code."""
        return f"{record.scenario}@{self._manifest.scenarios[record.scenario].rules_version}"

    def _check_versions(self, episode: AnyEpisode) -> None:
        began = self._manifest.scenarios[episode.scenario]
        if (began.rules_version, began.grader) != (episode.rules_version, episode.grader):
            raise SetupError(
                f"the stack changed during the run: {episode.scenario} had rules"
                f" {began.rules_version} and grader {began.grader}, and now has rules"
                f" {episode.rules_version} and grader {episode.grader}"
            )

    def _check_models(self, episode: AnyEpisode) -> None:
        began = self._manifest.scenarios[episode.scenario].models
        if began != episode.models:
            raise SetupError(
                f"the stack changed during the run: {episode.scenario} asked the models"
                f" {models_text(began)}, and now asks {models_text(episode.models)}"
            )

    async def _note_best_play(self, record: Record, episode: AnyEpisode) -> Sequence[Action]:
        """Gives its actions, if the run can know them."""
        reference = self._manifest.scenarios[record.scenario].reference
        if not self._manifest.has_optimum or reference == "none":
            return ()
        record.optimum, actions, record.best = await self._best_play(record, episode)
        return actions

    async def _best_play(self, record: Record, episode: AnyEpisode) -> _Best:
        """The solution is played too, since its components show where an agent lost reward."""
        key = record.scenario, episode.instance_hash
        if known := self._best.get(key):
            return known
        solution = await self._client.solve(self._pinned(record), record.seed, split=record.split)
        trace = Trace(actions=[as_dict(action) for action in solution.actions])
        try:
            if self._manifest.scenarios[record.scenario].deterministic:
                async with self._episode(record, {OWN_LABEL: "reference"}) as twin:
                    await _replay(solution.actions, twin, trace)
        except Unavailable as error:
            if error.reason != "judge_garbled":  # That says nothing of the agent's own text.
                raise
        if len(self._best) >= _RECENT_INSTANCES:
            del self._best[next(iter(self._best))]
        best = self._best[key] = _Best(solution.score, solution.actions, trace)
        return best


def _answers(earlier: Record | None, step: int) -> list[ModelAnswer] | None:
    """None lets the environment ask its models, and an empty list does not."""
    return None if earlier is None else earlier.answers_to(step)


async def _replay(actions: Sequence[Action], episode: AnyEpisode, trace: Trace) -> None:
    last = None
    for action in actions:
        if not episode.done:
            step = await episode.step(action)
            trace.add_grade(step, last, episode.family)
            last = step
    if closing := await episode.finish():
        trace.actions.append(as_dict(FINISH))
        trace.add_grade(closing, last, episode.family)


class _Crashed(Exception):
    """The environment failed on the agent's action, which used no step."""


class _LostByCrash(Exception):
    """A crash that the agent caused has cost a live episode its process."""


class _EpisodeInPlay:
    """Asks an agent for each step, and records what comes of it."""

    def __init__(
        self, episode: AnyEpisode, player: Player, record: Record, earlier: Record | None
    ) -> None:
        self._earlier = earlier
        self._episode = episode
        self._player = player
        self._record = record
        self._last: Step[Any] | None = None
        self._rng = random.Random(f"{record.scenario} {record.split} {record.seed} {record.repeat}")

    async def play_out(self) -> None:
        self._record.begin(self._episode.observation)
        try:
            end = None
            async with self._player.attend(self._episode):
                while end is None:
                    end = await self._take_turn()
            await self._finish()
        except (_Crashed, _LostByCrash):
            self._record.forfeit()
        else:
            self._record.settle(self._last, end)

    async def _finish(self) -> None:
        before = self._episode.observation
        with self._noting_failure_of(FINISH):
            closing = await self._episode.finish(answers=self._next_answers())
        if closing:
            self._note(FINISH, before, closing)

    def _next_answers(self) -> list[ModelAnswer] | None:
        return _answers(self._earlier, self._episode.steps_taken + 1)

    async def _take_turn(self) -> End | None:
        """Takes one step if the agent can name one, and says if and how the episode has ended."""
        refusal, tries = None, 0
        while tries < IDLE_TRIES:
            try:
                turn = Turn(self._last, refusal, self._rng)
                answer = await self._player.act(self._episode.observation, turn)
                return "stopped" if answer is None else await self._step(answer)
            except ContextOverflow:
                return "context_overflow"
            except CutShort as cut:
                return cut.end
            except (Unparsed, InvalidAction) as error:
                refusal = encodable(str(error))
                step = self._episode.steps_taken + 1
                self._record.refusals.append(Refusal(step=step, reason=refusal))
            except _Crashed:
                refusal = CALL_FAILED
            tries += self._player.refused(refusal)
        return "crashed" if refusal == CALL_FAILED else "unparsed"

    async def _step(self, answer: object) -> End | None:
        action, before = checked_action(self._episode.family, answer), self._episode.observation
        with self._noting_failure_of(action):
            step = await self._episode.step(action, answers=self._next_answers())
        self._note(action, before, step)
        return end_of(action, step)

    @contextmanager
    def _noting_failure_of(self, action: Action) -> Iterator[None]:
        """Records a crash, and raises `_Crashed`. Any other failure becomes the episode's fault."""
        try:
            yield
        except InvalidAction:
            raise
        except DeskgymError as error:
            fault = _fault(error.reason, error)
            if is_crash(error):
                self._record.add_crash(fault.cause, fault.message, action)
                raise _Crashed from None
            if is_lost_by_crash(error, self._episode.last_crash):
                raise _LostByCrash from None
            fault.action = as_dict(action)
            self._record.fault = fault
            raise

    def _note(self, action: Action, before: Any, step: Step[Any]) -> None:
        self._record.add_step(action, before, step, self._last)
        self._last = step


def _closing_error(error: BaseException) -> str:
    if isinstance(error, Outage):  # Its own text may quote a server's answer, and so a key.
        return f"{error.cause}: the agent gave no answer"
    # A crash that gets this far was in `solve` or in the best play, and is no action's doing.
    if is_crash(error):
        return f"reference_failed: {error}"
    return closing_error(error)


def _fault(cause: str, error: Exception) -> Fault:
    return Fault(cause=cause, message=encodable(str(error))[:_MAX_MESSAGE])
