"""The environment service's calls. Each is safe to retry, and writes at most once."""

import asyncio
from collections.abc import Collection

import structlog

from deskgym.episode_ids import new_episode_id
from deskgym.errors import EpisodeOver, InvalidRequest, StepConflict
from deskgym.limits import MAX_LISTED_EPISODES
from deskgym.rpc.contract import ENV
from deskgym.service.metrics import Metrics
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.episode_pb2 import SPLIT_TEST, SPLIT_TRAIN, SPLIT_UNSPECIFIED, Instance, Split
from deskgym.v1.log_pb2 import Head, Origin
from env_service import replies
from env_service.episode import History
from env_service.episodes import Episodes, id_taken
from env_service.grader import Grader
from env_service.scenarios.catalog import Catalog
from env_service.scenarios.source import SplitName
from env_service.store.base import FORMAT_VERSION

log = structlog.get_logger()


class EnvServicer:
    contract = ENV
    for_agents: Collection[str] = frozenset(
        {"list_scenarios", "reset", "step", "get_episode", "score", "fork", "close_episode"}
    )

    def __init__(
        self,
        catalog: Catalog,
        episodes: Episodes,
        grader: Grader,
        metrics: Metrics | None,
        log_steps: bool,
    ) -> None:
        self._catalog = catalog
        self._episodes = episodes
        self._grader = grader
        self._metrics = metrics
        self._log_steps = log_steps

    async def check_health(self) -> None:
        await self._episodes.store.sweep()
        if self._metrics:
            self._metrics.live_episodes.set((await self._episodes.store.census(0)).live_episodes)
        await self._grader.identify()

    def list_scenarios(self, _: object, deadline: float) -> pb.ListScenariosResponse:
        return pb.ListScenariosResponse(scenarios=map(replies.scenario, self._catalog.scenarios()))

    async def reset(self, request: pb.ResetRequest, deadline: float) -> pb.ResetResponse:
        scenario = self._catalog.get(request.scenario)
        content = scenario.draw(request.seed, _split_name(request.split))
        head = Head(
            format_version=FORMAT_VERSION,
            origin=Origin(
                scenario=scenario.name, seed=request.seed, split=request.split or SPLIT_TRAIN
            ),
            rules_version=scenario.rules_version,
            scenario_version=scenario.version,
            grader=await self._grader.identity(),
            instance_hash=content.hash,
            instance=content.data,
        )
        history = await self._episodes.start(request.episode_id or new_episode_id(), head)
        response = pb.ResetResponse()
        response.episode.CopyFrom(replies.episode(history, at_step=0))
        return response

    async def step(self, request: pb.StepRequest, deadline: float) -> pb.StepResponse:
        episode_id, index, action = request.episode_id, request.index, request.action
        if index < 0 or not request.HasField("index"):
            raise InvalidRequest("index: give the number of steps taken so far, 0 for the first")
        episode = self._episodes.cached(episode_id, index)
        if episode is None:
            history = await self._episodes.load(episode_id)
            episode = history.latest
            if index != episode.length or episode.done:
                return _repeat(history, request)

        state = episode.advance(action)
        grade = await self._grader.grade(episode, state, deadline)
        after = episode.after(action, state, grade)
        if not await self._episodes.commit(after, action, grade):
            history = await self._episodes.load(episode_id)
            if history.log.serial != episode.serial:  # The id expired, and was used again.
                return await self.step(request, deadline)
            return _repeat(history, request)  # It lost a race.
        if self._log_steps:
            log.debug("stepped", step_id=f"{episode_id}/{index}", reward=grade.reward)
        return replies.step(after, grade, request.accept_change)

    async def get_episode(
        self, request: pb.GetEpisodeRequest, deadline: float
    ) -> pb.GetEpisodeResponse:
        history = await self._episodes.load(request.episode_id)
        if request.include_history:
            return replies.whole_episode(history)
        return pb.GetEpisodeResponse(episode=replies.episode(history))

    async def score(self, request: pb.ScoreRequest, deadline: float) -> pb.ScoreResponse:
        return pb.ScoreResponse(score=(await self._episodes.load(request.episode_id)).latest.score)

    async def fork(self, request: pb.ForkRequest, deadline: float) -> pb.ForkResponse:
        at_step, new_id = request.at_step, request.new_episode_id or new_episode_id()
        if at_step < 0 or not request.HasField("at_step"):
            raise InvalidRequest("at_step: give the number of steps to keep, 0 for none")
        # A retry must find its copy even if the original has been closed since.
        copy = await self._episodes.find(new_id)
        if copy is None:
            original = await self._episodes.load(request.episode_id)
            if at_step > original.latest.length:
                raise InvalidRequest(
                    f"at_step: the episode has taken {original.latest.length} steps, not {at_step}"
                )
            head = original.head
            head.origin.forked_from, head.origin.forked_at = request.episode_id, at_step
            copy = await self._episodes.start(new_id, head, original.log.records[:at_step])
        origin = copy.head.origin
        if not origin.forked_from or (origin.forked_from, origin.forked_at) != (
            request.episode_id,
            at_step,
        ):
            raise id_taken(copy)
        return pb.ForkResponse(episode=replies.episode(copy, at_step))

    async def close_episode(
        self, request: pb.CloseEpisodeRequest, deadline: float
    ) -> pb.CloseEpisodeResponse:
        await self._episodes.close(request.episode_id)
        return pb.CloseEpisodeResponse()

    async def solve(self, request: pb.SolveRequest, deadline: float) -> pb.SolveResponse:
        scenario = self._catalog.get(request.scenario)
        instance = Instance.FromString(scenario.draw(request.seed, _split_name(request.split)).data)
        solution = await self._grader.solve(instance, scenario.rules_version, deadline)
        return pb.SolveResponse(solution=solution)

    async def get_instance(
        self, request: pb.GetInstanceRequest, deadline: float
    ) -> pb.GetInstanceResponse:
        history = await self._episodes.load(request.episode_id)
        return pb.GetInstanceResponse(instance=Instance.FromString(history.head.instance))

    async def list_episodes(
        self, request: pb.ListEpisodesRequest, deadline: float
    ) -> pb.ListEpisodesResponse:
        if not 0 <= request.limit <= MAX_LISTED_EPISODES:
            raise InvalidRequest(f"limit: use 0 to {MAX_LISTED_EPISODES}")
        census = await self._episodes.store.census(request.limit)
        found = await asyncio.gather(*map(self._episodes.find, census.recent))
        return pb.ListEpisodesResponse(
            episodes=[replies.episode(history, observed=False) for history in found if history],
            live_episodes=census.live_episodes,
            total_steps=census.total_steps,
        )

    def list_played(self, request: pb.ListPlayedRequest, deadline: float) -> pb.ListPlayedResponse:
        raise InvalidRequest("this store keeps no list of played episodes")

    async def get_played(
        self, request: pb.GetPlayedRequest, deadline: float
    ) -> pb.GetPlayedResponse:
        return pb.GetPlayedResponse(response=await self.get_episode(request.request, deadline))


def _repeat(history: History, request: pb.StepRequest) -> pb.StepResponse:
    """The answer to a step that is not the episode's next: the stored one, or why there is none."""
    episode, index = history.latest, request.index
    if index < episode.length:
        if history.records[index].action == request.action:
            return replies.past_step(history, index)
        raise StepConflict(
            f"another action already took step {index + 1} of episode {episode.id}: refresh the"
            " episode to go on from where it stands"
        )
    if episode.done:
        raise EpisodeOver(f"episode {episode.id} ended after {episode.length} steps")
    raise StepConflict(
        f"episode {episode.id} has taken {episode.length} steps, so the next index is"
        f" {episode.length}, not {index}"
    )


def _split_name(split: Split.ValueType) -> SplitName:
    if split not in (SPLIT_UNSPECIFIED, SPLIT_TRAIN, SPLIT_TEST):
        raise InvalidRequest("split: use train or test")
    return "test" if split == SPLIT_TEST else "train"
