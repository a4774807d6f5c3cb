"""The environment service's calls. Each is safe to retry, and writes at most once."""

import asyncio
from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType

import structlog
from pydantic_core import from_json

from deskgym.actions import are_same_arguments
from deskgym.episode_ids import new_episode_id
from deskgym.errors import (
    EpisodeDamaged,
    EpisodeLost,
    EpisodeNotFound,
    EpisodeOver,
    InvalidAction,
    InvalidRequest,
    StepConflict,
)
from deskgym.labels import checked_labels
from deskgym.limits import (
    MAX_CLOSING_ERROR,
    MAX_CLOSING_RECORD_BYTES,
    MAX_EPISODE_LABELS,
    MAX_FORK_BYTES,
    MAX_LISTED_EPISODES,
)
from deskgym.rpc.contract import ENV
from deskgym.service.errands import has_room, leave_batch, wait_for_room
from deskgym.service.metrics import Metrics
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.episode_pb2 import SPLIT_TRAIN, Action, Closing, Instance
from deskgym.v1.log_pb2 import Head, Holder, Record
from env_service import replies
from env_service.engine import Drawn
from env_service.episode import Episode
from env_service.episodes import Episodes, id_taken
from env_service.grader import Grader
from env_service.holders import Holders
from env_service.live_episodes import LiveEpisodes
from env_service.offer import Offer
from env_service.stored import FORMAT_VERSION, PAGE_BYTES, StoredEpisode
from env_service.workspaces import Workspaces, folders_of

log = structlog.get_logger()

_READ_TOGETHER = 25
_PLAYED_PAGE = 200


class EnvServicer:
    contract = ENV
    for_agents: Collection[str] = frozenset(
        {"list_scenarios", "reset", "step", "get_episode", "score", "fork", "close_episode"}
    )
    for_operators: Mapping[str, str] = MappingProxyType({"reset": "answers", "step": "answers"})
    health_checks: Collection[str] = ()
    in_batches: Collection[str] = frozenset({"reset", "step", "close_episode"})

    def __init__(
        self,
        offer: Offer,
        episodes: Episodes,
        grader: Grader,
        workspaces: Workspaces,
        lives: LiveEpisodes,
        holders: Holders,
        metrics: Metrics | None,
        log_steps: bool,
    ) -> None:
        self._offer = offer
        self._episodes = episodes
        self._grader, self._workspaces = grader, workspaces
        self._lives, self._holders = lives, holders
        self._metrics = metrics
        self._log_steps = log_steps
        self._keep_closed = episodes.store.retention.keep_closed_seconds

    async def check_health(self) -> None:
        await self._episodes.store.sweep()
        await self._workspaces.sweep()
        if self._metrics:
            self._metrics.live_episodes.set((await self._episodes.store.census(0)).live_episodes)
        await self._grader.check_health()

    async def list_scenarios(
        self, request: pb.ListScenariosRequest, deadline: float
    ) -> pb.ListScenariosResponse:
        return pb.ListScenariosResponse(scenarios=await self._offer.scenarios(request.families))

    async def reset(self, request: pb.ResetRequest, deadline: float) -> pb.ResetResponse:
        labels = checked_labels(dict(request.labels)) if request.labels else None
        engine, wanted = self._offer.named(request)
        wanted.episode_id = episode_id = request.episode_id or new_episode_id()
        wanted.answers = _answers_in(request)
        head = Head()
        drawn = await engine.begin(wanted, head, deadline)
        world, origin = drawn.world, head.origin
        head.format_version, head.family = FORMAT_VERSION, replies.FAMILY_NUMBERS[world.family]
        head.instance_hash, head.max_steps = world.hash, world.max_steps
        origin.scenario, origin.seed = wanted.name, wanted.seed
        origin.split = request.split or SPLIT_TRAIN
        if labels:
            origin.labels.update(labels)
        started = await self._episodes.start(episode_id, head, drawn)
        self._lives.on_written(episode_id)
        folder = started[1].world.first_folder
        if folder:  # The engine held it before the log was written. `hold` says why twice.
            await self._workspaces.hold(head.origin.scenario, episode_id, [folder])
        response = pb.ResetResponse()
        replies.episode(*started, response.episode)
        response.episode.is_kept = self._keep_closed > 0
        return response

    async def step(
        self, request: pb.StepRequest, deadline: float, has_turn: bool = False
    ) -> pb.StepResponse:
        """Finds the episode, has its engine play and grade the action, commits, and answers.

        `has_turn` is True only when `_step_at_holder` calls back, with the episode's lock held.
        """
        episode_id, index = request.episode_id, request.index
        if index < 0 or not request.HasField("index"):
            raise InvalidRequest("index: give the number of steps taken so far, 0 for the first")
        episode = self._episodes.cached(episode_id, index)
        if episode is None or not has_room(episode.state_memory):
            episode = None  # While the step waits, the cache must be free to let its state go.
            stored = await self._episodes.load_with_room(episode_id)
            if index != stored.length:
                return await _repeat(stored, request)
            episode = await self._episodes.latest(stored)
            if episode.done:
                return await _repeat(stored, request)
        if episode.holder and not has_turn:
            return await self._step_at_holder(episode.holder, request, deadline)

        record, family = Record(), episode.world.family
        if request.sender:
            record.sender = request.sender
        action = request.action
        record.action.CopyFrom(action)
        given = action.WhichOneof("family")
        if given != family:
            raise InvalidAction(f"action: this episode takes {family} actions, and got {given}")
        state = await self._offer.engines[family].step(
            episode, record, _answers_in(request), deadline
        )
        after = episode.after(record, state)
        # The reply is built before the commit, so that no step is stored which can't be shown.
        response = replies.step(after, record.grade, request.accept_change)
        if not await self._episodes.commit(after, record):
            stored = await self._episodes.load(episode_id)
            if stored.serial != episode.serial:  # The id expired, and was used again.
                await self._episodes.latest(stored)
                return await self.step(request, deadline, has_turn)
            return await _repeat(stored, request)  # Another call committed this step first.
        self._episodes.remember(after)
        if after.done:
            self._lives.end(episode_id)
        if self._log_steps:
            log.debug("stepped", step_id=f"{episode_id}/{index}", reward=record.grade.reward)
        return response

    async def get_episode(
        self, request: pb.GetEpisodeRequest, deadline: float
    ) -> pb.GetEpisodeResponse:
        stored = await self._episodes.load(request.episode_id)
        response = await _shown(stored, await self._episodes.latest(stored), request)
        response.episode.is_kept = self._keep_closed > 0
        return response

    async def score(self, request: pb.ScoreRequest, deadline: float) -> pb.ScoreResponse:
        return pb.ScoreResponse(score=await self._episodes.score(request.episode_id))

    async def fork(self, request: pb.ForkRequest, deadline: float) -> pb.ForkResponse:
        at_step, new_id = request.at_step, request.new_episode_id or new_episode_id()
        if at_step < 0 or not request.HasField("at_step"):
            raise InvalidRequest("at_step: give the number of steps to keep, 0 for none")
        labels = checked_labels(dict(request.labels))
        response = pb.ForkResponse()
        # A retry must find its copy even if the original has been closed since.
        if copy := await self._episodes.find(new_id):
            origin, asked = copy.head.origin, (request.episode_id, at_step)
            if not origin.forked_from or (origin.forked_from, origin.forked_at) != asked:
                raise id_taken(new_id)
            folders = await folders_of(copy, at_step)
            if folders:
                await self._workspaces.hold(origin.scenario, new_id, folders)
            replies.episode(copy.head, await copy.at(at_step), response.episode)
        else:
            original = await self._episodes.load(request.episode_id)
            if original.head.HasField("holder"):
                raise InvalidRequest(
                    f"{original.head.origin.scenario} can't be forked: it is a live environment"
                    " that is not deterministic, so its calls are never run again"
                )
            origin = original.head.origin
            origin.labels.update(labels)
            if len(origin.labels) > 2 * MAX_EPISODE_LABELS:
                raise InvalidRequest(f"labels: a fork has at most {2 * MAX_EPISODE_LABELS} in all")
            replies.episode(*await self._copy(original, at_step, new_id), response.episode)
        response.episode.forked_from = request.episode_id
        response.episode.is_kept = self._keep_closed > 0
        return response

    async def close_episode(
        self, request: pb.CloseEpisodeRequest, deadline: float
    ) -> pb.CloseEpisodeResponse:
        closing = b""
        if request.HasField("closing"):
            closing = _checked(request.closing).SerializeToString()
        await self._episodes.close(request.episode_id, closing if self._keep_closed else b"")
        self._lives.end(request.episode_id)
        return pb.CloseEpisodeResponse()

    async def solve(self, request: pb.SolveRequest, deadline: float) -> pb.SolveResponse:
        engine, wanted = self._offer.named(request)
        return pb.SolveResponse(solution=await engine.solve(wanted, deadline))

    async def get_instance(
        self, request: pb.GetInstanceRequest, deadline: float
    ) -> pb.GetInstanceResponse:
        stored = await self._episodes.load(request.episode_id)
        await wait_for_room((await stored.world()).size)
        return pb.GetInstanceResponse(instance=Instance.FromString(await stored.instance()))

    async def list_episodes(
        self, request: pb.ListEpisodesRequest, deadline: float
    ) -> pb.ListEpisodesResponse:
        if not 0 <= request.limit <= MAX_LISTED_EPISODES:
            raise InvalidRequest(f"limit: use 0 to {MAX_LISTED_EPISODES}")
        census = await self._episodes.store.census(request.limit)
        recent, families = await self._summaries(census.recent), request.families
        return pb.ListEpisodesResponse(
            episodes=[each for each in recent if each.family in families or not families],
            live_episodes=census.live_episodes,
            total_steps=census.total_steps,
        )

    async def list_played(
        self, request: pb.ListPlayedRequest, deadline: float
    ) -> pb.ListPlayedResponse:
        wanted, unwanted = dict(request.labels), set(request.without)

        def is_wanted(labels: Mapping[str, str]) -> bool:
            return wanted.items() <= dict(labels).items() and unwanted.isdisjoint(labels)

        total = await self._episodes.count_played(is_wanted) if request.with_total else None
        ids, cursor, has_more = await self._episodes.store.played(request.cursor, _PLAYED_PAGE)
        if wanted or unwanted:
            ids = [each.id for each in await self._summaries(ids, True) if is_wanted(each.labels)]
        return pb.ListPlayedResponse(
            episode_ids=ids,
            cursor=cursor,
            has_more=has_more,
            total=total,
            keep_closed_seconds=self._keep_closed,
        )

    async def get_played(
        self, request: pb.GetPlayedRequest, deadline: float
    ) -> pb.GetPlayedResponse:
        stored = await self._episodes.load(request.request.episode_id, kept=True)
        response = await _shown(
            stored, await stored.at(stored.length), request.request, with_answers=True
        )
        response.episode.forked_from = stored.head.origin.forked_from
        closing = None if stored.closing is None else Closing.FromString(stored.closing)
        played = pb.GetPlayedResponse(response=response, closing=closing)
        if stored.head.has_fields or stored.head.models:
            made = Instance.FromString(await stored.instance()).tools
            played.fields = made.fields
            played.first_answers.extend(made.answers)
        return played

    async def _step_at_holder(
        self, holder: Holder, request: pb.StepRequest, deadline: float
    ) -> pb.StepResponse:
        """A step of a live episode that can't be replayed, which only one service can take."""
        await leave_batch()
        try:
            if holder.id != self._holders.own.id:
                return await self._holders.pass_on(holder, request, deadline)
            async with self._holders.turn_of(request.episode_id):
                return await self.step(request, deadline, has_turn=True)
        except EpisodeLost:
            # The holder may have committed this step, and died before its answer left.
            stored = await self._episodes.load(request.episode_id)
            if request.index < stored.length:
                return await _repeat(stored, request)
            raise

    async def _copy(
        self, original: StoredEpisode, at_step: int, new_id: str
    ) -> tuple[Head, Episode]:
        """Writes a fork: the original's head and instance, and its first `at_step` records."""
        if at_step > original.length:
            raise InvalidRequest(
                f"at_step: the episode has taken {original.length} steps, not {at_step}"
            )
        world, records, size = await original.world(), [], 0
        async for page in original.pages(0, at_step):
            records += page
            size += sum(map(len, page))
            if size > MAX_FORK_BYTES:
                raise InvalidRequest(f"at_step: a fork copies at most {MAX_FORK_BYTES} bytes")
            if size > PAGE_BYTES:  # The records still to come are likely to be as large as these.
                await wait_for_room(min(MAX_FORK_BYTES, size * at_step // len(records)))
        ended = await original.has_ended_at(at_step)
        head = original.head
        head.origin.forked_from, head.origin.forked_at = original.id, at_step
        head.format_version, head.instance, head.max_steps = FORMAT_VERSION, b"", world.max_steps
        head.family = replies.FAMILY_NUMBERS[world.family]
        await wait_for_room(size + world.size)
        drawn = Drawn(world, await original.instance())
        folders = await folders_of(original, at_step)
        if not folders:
            return await self._episodes.start(new_id, head, drawn, records, ended)
        # The folders are held before and after the log is written. `hold` says why.
        await self._workspaces.hold(head.origin.scenario, new_id, folders)
        started = await self._episodes.start(new_id, head, drawn, records, ended)
        await self._workspaces.hold(head.origin.scenario, new_id, folders)
        return started

    async def _summaries(self, ids: list[str], kept: bool = False) -> Iterable[pb.Episode]:
        async def summary(episode_id: str) -> pb.Episode | None:
            try:
                return await replies.summary(await self._episodes.load(episode_id, kept))
            except (EpisodeNotFound, EpisodeDamaged):  # A damaged episode fails only its own calls.
                return None

        found = []
        for start in range(0, len(ids), _READ_TOGETHER):
            found += await asyncio.gather(*map(summary, ids[start : start + _READ_TOGETHER]))
        return filter(None, found)


async def _shown(
    stored: StoredEpisode,
    latest: Episode,
    request: pb.GetEpisodeRequest,
    with_answers: bool = False,
) -> pb.GetEpisodeResponse:
    response = pb.GetEpisodeResponse()
    size = latest.world.size + latest.state_memory
    if request.include_history:
        # A class's step shows only its result, and a typed family's may show the whole world.
        each_step = latest.state_memory if latest.world.family == "tools" else size
        size = 2 * size + stored.length * each_step
    await wait_for_room(min(size, 3 * PAGE_BYTES))
    replies.episode(stored.head, latest, response.episode)
    if request.include_history:
        await replies.history(stored, request, response, with_answers)
    return response


async def _repeat(stored: StoredEpisode, request: pb.StepRequest) -> pb.StepResponse:
    """The answer to a step that is not the episode's next: the stored one, or why there is none."""
    index, length = request.index, stored.length
    if index < length:
        record = await stored.record(index)
        if _is_same(record.action, request.action) and request.sender in (0, record.sender):
            return replies.step(await stored.at(index + 1), record.grade, as_change=False)
        raise StepConflict(
            f"another action already took step {index + 1} of episode {stored.id}: refresh the"
            " episode to go on from where it stands"
        )
    if (await stored.at(length)).done:
        raise EpisodeOver(f"episode {stored.id} ended after {length} steps")
    raise StepConflict(
        f"episode {stored.id} has taken {length} steps, so the next index is {length}, not {index}"
    )


def _answers_in(request: pb.ResetRequest | pb.StepRequest) -> bytes | None:
    return request.answers.SerializeToString() if request.HasField("answers") else None


def _checked(closing: Closing) -> Closing:
    closing.error = closing.error[:MAX_CLOSING_ERROR]
    record = closing.record.encode()
    if record:
        if len(record) > MAX_CLOSING_RECORD_BYTES:
            raise InvalidRequest(f"record: use at most {MAX_CLOSING_RECORD_BYTES} bytes of JSON")
        try:
            is_object = isinstance(from_json(record), dict)
        except ValueError:
            is_object = False
        if not is_object:
            raise InvalidRequest("record: use a JSON object, nested at most 200 deep")
    return closing


def _is_same(stored: Action, sent: Action) -> bool:
    if stored == sent or not stored.HasField("tools"):
        return stored == sent
    # Another process may write the same arguments with other spaces, or in another order.
    first, second = stored.tools, sent.tools
    return first.tool == second.tool and are_same_arguments(first.arguments, second.arguments)
