"""What the dashboard's page asks for. These routes are its own, and no promise to others."""

import random
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import BaseModel, Field

from agent_client import (
    EpisodeNotFound,
    History,
    InvalidRequest,
    NotAllowed,
    Played,
    StepConflict,
    Unavailable,
)
from deskgym.errors import quoted
from deskgym_tools.agents.baselines import BASELINES
from deskgym_tools.dashboard.history import STEPS_IN_A_PAGE, images_at, listed_steps, shown_start
from deskgym_tools.gateway import episodes
from deskgym_tools.gateway.callers import Admitted, Caller, Episode
from deskgym_tools.gateway.episodes import Start
from deskgym_tools.gateway.inputs import Fields, Sent, checked

_LISTED = 50
# Every episode that is played here has this label, by which `deskgym collect` leaves it out.
_LABEL = "dashboard"

_Index = Annotated[int, Path(ge=0)]


async def _service_answers(request: Request) -> None:
    """A person should hear of an outage now, and not after a trainer's patience has run out."""
    if await request.app.state.health.status() == "unhealthy":
        raise Unavailable("the environment service does not answer")


router = APIRouter(dependencies=[Depends(_service_answers)])


class _Move(BaseModel):
    """A person's action, or the baseline agent that is to choose one."""

    index: int = Field(ge=0)
    action: Fields | None = None
    agent: str | None = None


class _Fork(BaseModel):
    at_step: int


@router.get("/session")
async def session(caller: Admitted) -> Fields:
    """The caller's role, the scenarios and the baseline agents."""
    scenarios = [found.model_dump(exclude={"tools"}) for found in await caller.client.scenarios()]
    try:
        await caller.client.activity(0)
        role = "operator"
    except NotAllowed:
        role = "agent"
    return {"role": role, "scenarios": scenarios, "agents": list(BASELINES)}


@router.post("/episodes")
async def start(sent: Sent, caller: Admitted) -> Fields:
    """Starts an episode for a person, and gives its id."""
    asked = checked(Start, sent)
    episode = await caller.client.reset(
        asked.scenario, asked.seed, split=asked.split, labels={_LABEL: "play"}
    )
    return {"id": episode.id}


@router.get("/episodes/{episode_id}")
async def show(episode_id: str, caller: Admitted) -> Fields:
    """The episode before its first step."""
    episode, history = await _read(caller, episode_id, 0, 0)
    forked_from = None
    if episode.forked_at is not None:
        with suppress(NotAllowed):
            forked_from = (await caller.client.played(episode_id, stop=0)).forked_from
    return {
        "id": episode.id,
        "scenario": episode.scenario,
        "family": episode.family,
        "seed": str(episode.seed),  # A JavaScript number would round it.
        "split": episode.split,
        "max_steps": episode.max_steps,
        "score_range": episode.score_range.as_json(),
        "labels": episode.labels,
        "forked_at": episode.forked_at,
        "forked_from": forked_from,
        "first_observation": shown_start(episode.id, history.first_observation),
    }


@router.get("/episodes/{episode_id}/steps")
async def steps(episode_id: str, start: Annotated[int, Query(ge=0)], caller: Admitted) -> Fields:
    """A page of steps, and whether the episode is closed or was closed as lost."""
    episode, history = await _read(caller, episode_id, start, start + STEPS_IN_A_PAGE)
    error = episode.error if isinstance(episode, Played) else None
    return {
        "steps": listed_steps(episode.id, history, start),
        "is_lost": bool(error and error.startswith("episode_lost")),
        "has_more": len(history.steps) == STEPS_IN_A_PAGE,
        "is_closed": isinstance(episode, Played),
    }


@router.get("/episodes/{episode_id}/results/{index}")
async def result(episode_id: str, index: _Index, caller: Admitted) -> Fields:
    """The whole of a result that the list of steps cuts short."""
    _, history = await _read(caller, episode_id, index, index + 1)
    if not history.steps:
        raise InvalidRequest(f"the episode has no step {index + 1}")
    return {"message": history.steps[0].observation.message}


@router.get("/episodes/{episode_id}/images/{step}/{index}")
async def image(episode_id: str, step: _Index, index: _Index, caller: Admitted) -> Response:
    """A picture of a step's result or, for step 0, of the instructions."""
    _, history = await _read(caller, episode_id, max(0, step - 1), step)
    observations = (
        [each.observation for each in history.steps] if step else [history.first_observation]
    )
    images = [each for observation in observations for each in images_at(observation, step)]
    if index >= len(images):
        raise InvalidRequest(f"step {step} has no picture {index + 1}")
    return Response(images[index].data, media_type=images[index].media_type)


@router.post("/episodes/{episode_id}/steps")
async def step(episode_id: str, sent: Sent, caller: Admitted) -> Fields:
    """Takes a person's step, or a baseline agent's, in an episode of the dashboard's own."""
    move = checked(_Move, sent)
    episode = await caller.client.episode(episode_id)
    if _LABEL not in episode.labels:
        raise InvalidRequest("a program plays this episode, and it may be part of a run: fork it")
    if move.agent is None:
        await episodes.step(episode, move.action, move.index)
    elif move.agent not in BASELINES:
        raise InvalidRequest(f"agent: unknown {quoted(move.agent)}: use {' or '.join(BASELINES)}")
    elif move.index != episode.steps_taken:
        raise StepConflict(f"index: the episode has taken {episode.steps_taken} steps")
    else:
        await episode.step(BASELINES[move.agent](episode.observation, random.Random()))
    taken = await episode.history(move.index, move.index + 1)
    return {"steps": listed_steps(episode.id, taken, move.index)}


@router.post("/episodes/{episode_id}/forks")
async def fork(episode_id: str, sent: Sent, caller: Admitted) -> Fields:
    """Forks an episode for a person, and gives the fork's id."""
    episode = await caller.client.episode(episode_id)
    copy = await episode.fork(checked(_Fork, sent).at_step, labels={_LABEL: "fork"})
    return {"id": copy.id}


@router.post("/episodes/{episode_id}/best")
async def best(episode_id: str, caller: Admitted) -> Fields:
    """The best play, with the rewards that the services really give it."""
    episode, _ = await _read(caller, episode_id, 0, 0)
    listed = await caller.client.scenarios()
    if any(each.name == episode.scenario and each.refuses_forks for each in listed):
        raise InvalidRequest(f"{episode.scenario} may act on the outside world, so is not replayed")
    solution = await caller.client.solve(episode.scenario, episode.seed, split=episode.split)
    async with await caller.client.reset(
        episode.scenario, episode.seed, split=episode.split, labels={_LABEL: "best"}
    ) as replay:
        # A model may open each play of one task in other words.
        is_same_task = episode.models and replay.task_hash == episode.task_hash
        if replay.instance_hash != episode.instance_hash and not is_same_task:
            raise InvalidRequest(f"{episode.scenario} has changed since this episode began")
        for action in solution.actions:
            if not replay.done:  # A model judge may end it sooner than the solver expects.
                await replay.step(action)
        await replay.finish()
        return {"steps": listed_steps(replay.id, await replay.history())}


@router.get("/activity")
async def activity(caller: Admitted) -> Fields:
    """The stack's totals and its latest open episodes."""
    found = (await caller.client.activity(_LISTED)).model_dump()
    return found | {"episodes": [row | {"seed": str(row["seed"])} for row in found["episodes"]]}


async def _read(
    caller: Caller, episode_id: str, start: int, stop: int
) -> tuple[Episode | Played[Any, Any], History[Any, Any]]:
    """Some steps of an episode. An operator can read a closed one, if the stack keeps those."""
    try:
        episode = await caller.client.episode(episode_id)
        if start >= episode.steps_taken:  # as most polls find
            return episode, History(first_observation=episode.observation, actions=[], steps=[])
        return episode, await episode.history(start, stop)
    except EpisodeNotFound:
        with suppress(NotAllowed):
            played = await caller.client.played(episode_id, start, stop)
            return played, played.history
        raise
