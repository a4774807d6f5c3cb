"""What an episode's handle knows and does. The async and sync handles are thin covers over it."""

import asyncio
from collections.abc import Mapping
from functools import partial
from typing import Any, Generic, Self

from agent_client import _wire
from agent_client._connection import Connection, shared_connection
from agent_client._history import Follower, read_history
from agent_client.crashes import closing_error, is_crash, is_lost_by_crash
from agent_client.models.results import ActionT, Answers, Family, History, ObservationT, Split, Step
from agent_client.scores import ScoreRange
from deskgym.actions import FINISH
from deskgym.episode_ids import new_episode_id
from deskgym.errors import DeskgymError, EpisodeOver, InvalidAction, StepConflict
from deskgym.labels import checked_labels
from deskgym.limits import MAX_CLOSING_ERROR
from deskgym.rpc.tls import Tls
from deskgym.v1 import env_service_pb2 as pb

# The default `timeout` of a client allows for a class with this one.
_USUAL_CLASS_TIMEOUT = 30


class Handle(Generic[ObservationT, ActionT]):
    """The attributes that `Episode` and `AsyncEpisode` share."""

    id: str
    """Any process can take the episode up by it."""
    scenario: str
    """The scenario's name."""
    family: Family
    seed: int
    split: Split
    max_steps: int
    """The steps after which it is truncated."""
    rules_version: str
    """Changes whenever the same seed and actions could give other results."""
    instance_hash: str
    """A hash of the instance's content. Equal hashes mean the same problem."""
    task_hash: str
    """A hash of what `generate` gave. It stays the same when only the opening differs."""
    grader: str
    """The grader that scores the episode."""
    labels: dict[str, str]
    """The tags that it was reset with."""
    forked_at: int | None
    """For a fork, how many steps were copied."""
    is_kept: bool
    """Whether the stack keeps the episode once it is closed, for `deskgym collect`."""
    observation: ObservationT
    """The latest observation that this handle has seen."""
    steps_taken: int
    """The steps that this handle has seen."""
    terminated: bool
    """Whether it ended by its rules."""
    truncated: bool
    """Whether it was cut off: it ran out of steps, or its environment ended it so earlier."""
    sender: int = 0
    """Set it to 64 random bits if others step the episode too.

    Another's step then raises `StepConflict` here even if its action is the same, where it would
    otherwise be taken for this handle's own.
    """
    score_range: ScoreRange
    """The scores that it can get. Its score is 0 before the first step, whatever the range."""
    models: dict[str, str]
    """For each role in which its code asks a model, that model's name at the reset."""
    has_fields: bool
    """Whether its author attached fields to the instance, which an operator's `played` gives."""
    last_crash: DeskgymError | None
    """The latest failure that this handle's action caused, if no step has been taken since."""

    def __init__(self, connection: Connection, episode: pb.Episode) -> None:
        self._connection = connection
        self._turns: dict[asyncio.AbstractEventLoop, asyncio.Lock] = {}
        self.id = episode.id
        self.scenario = episode.scenario
        self.family = _wire.family(episode.family)
        self.seed = episode.seed
        self.split = _wire.split(episode.split)
        self.max_steps = episode.max_steps
        self.instance_hash = episode.instance_hash
        self.task_hash = episode.task_hash
        self.grader = episode.grader
        labels = episode.labels
        self.labels = dict(labels) if labels else {}
        self.forked_at = episode.forked_at if episode.HasField("forked_at") else None
        self.is_kept = episode.is_kept
        self.score_range = _wire.score_range(episode)
        self.models = dict(episode.models) if episode.models else {}
        self.has_fields = episode.has_fields
        self.last_crash = None
        # A tool that hangs must fail as a crash, before the client takes it for an outage.
        self._extra_seconds = 2 * max(0, episode.timeout_seconds - _USUAL_CLASS_TIMEOUT)
        # Why the last step failed, if the fault was not the action's form. `close` passes it on.
        self._failure = ""
        self._catch_up(episode)

    @property
    def done(self) -> bool:
        """Whether the episode has ended, by its rules or by being cut off."""
        return self.terminated or self.truncated

    @property
    def address(self) -> str:
        """The stack's `HOST:PORT`, or those of its replicas with commas between."""
        return self._connection.settings[0]

    @property
    def token(self) -> str | None:
        """The bearer token that this handle sends."""
        return self._connection.settings[1]

    @property
    def tls(self) -> Tls | None:
        """How the connection to the stack is secured. None if it is plain."""
        return self._connection.settings[3]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}: {self.scenario}, {self.steps_taken} steps>"

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_turns": {}, "_connection": self._connection.settings}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state | {"_connection": shared_connection(*state["_connection"])}

    def _turn(self) -> asyncio.Lock:
        """The lock that keeps steps in order.

        Each event loop gets a new one, since a forked worker may inherit a lock that is held.
        """
        loop = asyncio.get_running_loop()
        turn = self._turns.get(loop)
        if turn is None:
            turn = asyncio.Lock()
            self._turns = {loop: turn}
        return turn

    def _catch_up(self, episode: pb.Episode) -> None:
        self._follower = Follower(episode.observation)
        self.observation = self._follower.observation
        self.rules_version = episode.rules_version
        self.steps_taken = episode.steps
        self.terminated, self.truncated = episode.terminated, episode.truncated

    async def _step(self, action: object, answers: Answers | None = None) -> Step[ObservationT]:
        # `steps_taken` goes up only with a response. After an error the next request therefore has
        # the same index, and the service repeats the step if it was stored after all.
        turn = self._turn()
        await turn.acquire()  # This costs half as much as `async with`.
        try:
            request = _wire.step_request(self.id, self.steps_taken, self.family, action)
            if self.sender:
                request.sender = self.sender
            if answers is not None:
                _wire.supply(answers, request)
            response = await self._connection.call("step", request, self.id, self._extra_seconds)
            self.observation = self._follower.after(response)
            if response.corrected_rules:
                first_version = self.rules_version.partition("->")[0]
                self.rules_version = f"{first_version}->{response.corrected_rules}"
            elif response.rules_version:  # Other code than the episode's first took a step.
                self.rules_version = response.rules_version
            step = _wire.step(response, self.observation)
            self.steps_taken = request.index + 1
            self.terminated, self.truncated = step.terminated, step.truncated
            self._failure, self.last_crash = "", None
            return step
        except DeskgymError as error:
            self._note_failure(error)
            raise
        finally:
            turn.release()

    def _note_failure(self, error: DeskgymError) -> None:
        """Remembers a step's error for `last_crash` and for `close`."""
        if is_crash(error):
            self.last_crash = error
        if self.last_crash and is_lost_by_crash(error, self.last_crash):
            self._failure = closing_error(self.last_crash)
        elif not isinstance(error, InvalidAction | EpisodeOver | StepConflict):
            self._failure = closing_error(error)

    async def _finish(self, answers: Answers | None = None) -> Step[ObservationT] | None:
        if self.done or self.family != "tools":
            return None
        return await self._step(FINISH, answers)

    async def _score(self) -> float:
        request = pb.ScoreRequest(episode_id=self.id)
        return float((await self._connection.call("score", request, self.id)).score)

    async def _refresh(self) -> None:
        async with self._turn():
            request = pb.GetEpisodeRequest(episode_id=self.id)
            self._catch_up((await self._connection.call("get_episode", request, self.id)).episode)

    async def _history(self, start: int, stop: int | None) -> History[ObservationT, ActionT]:
        ask = partial(self._connection.call, "get_episode", affinity=self.id)
        return (await read_history(self.id, ask, start, stop))[1]

    async def _fork(self, at_step: int | None, labels: Mapping[str, str] | None) -> Self:
        request = pb.ForkRequest(
            episode_id=self.id,
            at_step=self.steps_taken if at_step is None else _wire.whole("at_step", at_step),
            new_episode_id=new_episode_id(),
            labels=checked_labels(labels or {}),
        )
        response = await self._connection.call("fork", request, request.new_episode_id)
        return type(self)(self._connection, response.episode)

    async def _close(self, error: str | None, record: Mapping[str, Any] | None) -> None:
        request = pb.CloseEpisodeRequest(episode_id=self.id)
        error = error or self._failure
        if self.is_kept and error:
            request.closing.error = error[:MAX_CLOSING_ERROR].encode(errors="replace").decode()
        if self.is_kept and record is not None:
            request.closing.record = _wire.closing_record(record)
        await self._connection.call("close_episode", request, self.id)

    async def _leave_block(self, error: BaseException | None) -> None:
        """Closes the episode. If an exception has left it unfinished, that is its closing error."""
        is_broken_off = error is not None and not self.done and not self._failure
        await self._close(closing_error(error) if error and is_broken_off else None, None)
