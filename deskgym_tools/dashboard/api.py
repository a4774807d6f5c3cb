"""What the dashboard's page asks for. These routes are its own, and no promise to others."""

import random

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel

from agent_client import InvalidRequest, NotAllowed, Unavailable
from deskgym.errors import quoted
from deskgym_tools.agents.baselines import BASELINES
from deskgym_tools.gateway import episodes
from deskgym_tools.gateway.callers import Admitted, Episode
from deskgym_tools.gateway.episodes import Start, Which
from deskgym_tools.gateway.inputs import Fields, Sent, checked

_LISTED = 50


async def _service_answers(request: Request) -> None:
    """A person should hear of an outage now, and not after a trainer's patience has run out."""
    if await request.app.state.health.status() == "unhealthy":
        raise Unavailable("the environment service does not answer")


router = APIRouter(dependencies=[Depends(_service_answers)])


class _Move(Which):
    """A person's action, or the baseline agent that is to choose one."""

    action: Fields | None = None
    agent: str | None = None


class _Fork(BaseModel):
    at_step: int


@router.get("/session")
async def session(caller: Admitted) -> Fields:
    scenarios = await caller.client.scenarios()
    try:
        await caller.client.activity(0)
        role = "operator"
    except NotAllowed:
        role = "agent"
    return {"role": role, "scenarios": scenarios, "agents": list(BASELINES)}


@router.post("/episodes")
async def start(sent: Sent, caller: Admitted) -> Fields:
    return {"id": (await episodes.start(caller, checked(Start, sent))).id}


@router.get("/episodes/{episode_id}")
async def show(episode_id: str, caller: Admitted) -> Fields:
    return await _whole(await caller.client.episode(episode_id))


@router.post("/episodes/{episode_id}/steps")
async def step(episode_id: str, sent: Sent, caller: Admitted) -> Fields:
    move = checked(_Move, sent)
    episode = await caller.client.episode(episode_id)
    if move.agent is None:
        await episodes.step(episode, move.action, move.index)
    elif move.agent not in BASELINES:
        raise InvalidRequest(f"agent: unknown {quoted(move.agent)}: use {' or '.join(BASELINES)}")
    elif move.index == episode.steps_taken and not episode.done:
        await episode.step(BASELINES[move.agent](episode.observation, random.Random()))
    return await _whole(episode)


@router.post("/episodes/{episode_id}/forks")
async def fork(episode_id: str, sent: Sent, caller: Admitted) -> Fields:
    episode = await caller.client.episode(episode_id)
    return {"id": (await episode.fork(checked(_Fork, sent).at_step)).id}


@router.post("/episodes/{episode_id}/best")
async def best(episode_id: str, caller: Admitted) -> Fields:
    """The best play, with the rewards that the services really give it."""
    episode = await caller.client.episode(episode_id)
    solution = await caller.client.solve(episode.scenario, episode.seed, split=episode.split)
    async with await caller.client.reset(
        episode.scenario, episode.seed, split=episode.split
    ) as replay:
        if replay.instance_hash != episode.instance_hash:
            raise InvalidRequest(f"{episode.scenario} has changed since this episode began")
        for action in solution.actions:
            if not replay.done:  # A model judge may end it sooner than the solver expects.
                await replay.step(action)
        return await _whole(replay)


@router.get("/activity")
async def activity(caller: Admitted) -> Fields:
    found = (await caller.client.activity(_LISTED)).model_dump()
    return found | {"episodes": [row | {"seed": str(row["seed"])} for row in found["episodes"]]}


async def _whole(episode: Episode) -> Fields:
    history = await episode.history()
    return {
        "id": episode.id,
        "scenario": episode.scenario,
        "family": episode.family,
        "seed": str(episode.seed),  # A JavaScript number would round it.
        "split": episode.split,
        "max_steps": episode.max_steps,
        "first_observation": history.first_observation.model_dump(),
        "steps": [
            step.model_dump() | {"action": action.model_dump()}
            for action, step in zip(history.actions, history.steps, strict=True)
        ],
    }
