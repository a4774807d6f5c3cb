"""Starting, finding and stepping an episode, for callers that hold no handle of their own."""

import secrets
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BaseModel, Field

from agent_client import (
    DeskgymError,
    EnvironmentFailed,
    EpisodeLost,
    InvalidRequest,
    Scenario,
    ScoreRange,
    Split,
    Step,
    StepConflict,
    UnknownScenario,
)
from agent_client.crashes import closing_error
from deskgym.errors import quoted
from deskgym.families.spelling import any_case
from deskgym_tools.gateway import outages
from deskgym_tools.gateway.callers import Caller, Episode
from deskgym_tools.gateway.inputs import Fields


class Start(BaseModel, extra="forbid", use_attribute_docstrings=True):
    """Which episode to start."""

    scenario: str = "classic/inbox-easy"
    """Such as gen/inbox-hard."""
    seed: int = Field(default_factory=lambda: secrets.randbits(32))
    """Picks the instance of a generated scenario. Without it, each reset gives a new one."""
    split: Annotated[Split, any_case(Split)] = "train"
    """The pool that a generated scenario draws on."""
    episode_id: str | None = None
    """An id of your own."""
    labels: dict[str, str] | None = None
    """Tags of your own, which `deskgym collect` selects by."""


class EpisodeAndStep(BaseModel, use_attribute_docstrings=True):
    """Which episode, and which of its steps, a request means."""

    episode_id: str | None = None
    """Without it, this caller's current episode at this base URL, if it may have one."""
    index: Annotated[int, Field(ge=0)] | None = None
    """How many steps came before this one. With it, a step is safe to send again."""


class State(BaseModel, use_attribute_docstrings=True):
    """An episode as it stands."""

    episode_id: str
    step_count: int
    scenario: str
    seed: int
    observation: Fields
    rewards: list[float]
    """Of every step so far."""
    score: float
    score_range: ScoreRange
    """The lowest and the highest score. Null stands for an end that is infinite."""
    done: bool


async def start(caller: Caller, asked: Start) -> Episode:
    """Starts an episode. Raises `InvalidRequest` if its id is that of one with steps."""
    episode = await caller.client.reset(
        asked.scenario,
        asked.seed,
        split=asked.split,
        episode_id=asked.episode_id,
        labels=asked.labels,
    )
    if asked.episode_id:
        # The service takes this for a retry. Our caller would think that it had started afresh.
        await episode.refresh()
        if episode.steps_taken:
            raise InvalidRequest(
                f"episode {episode.id} has taken steps already: use a new episode_id, or none",
                "episode_exists",
            )
    return episode


async def end(episode: Episode) -> float | None:
    """The agent has stopped: gives the last grade, and closes. An outage leaves it open.

    There is no score if the agent stopped because its last step met an outage, or if the episode
    is lost through no crash of its own. A forfeit has none where scores have no lower bound.
    """
    if not episode.done and (outage := outages.last_outage(episode.id)):
        await episode.close(error=outage)
        return None
    try:
        await episode.finish()
        score = await episode.score()
    except DeskgymError as error:
        crash = outages.crash_behind(episode.id, error)
        if crash is None and not isinstance(error, EnvironmentFailed | EpisodeLost):
            raise
        await episode.close(error=closing_error(crash or error))
        return episode.score_range.lowest if crash else None
    await episode.close()
    return score


async def scenario(caller: Caller, name: str) -> Scenario:
    """The scenario of that name. Raises `UnknownScenario`, which suggests the nearest."""
    known = {each.name: each for each in await caller.client.scenarios()}
    if found := known.get(name):
        return found
    nearest = "".join(f": did you mean {n}?" for n in get_close_matches(name, known, 1))
    raise UnknownScenario(f"unknown scenario {quoted(name)}{nearest}")


def of_family(episode: Episode, family: str) -> Episode:
    """The same episode. Raises `InvalidRequest` if it is of another family."""
    if episode.family != family:
        raise InvalidRequest(f"episode_id: {episode.id} plays {episode.scenario}, not {family}")
    return episode


async def rewind(episode: Episode, index: int | None) -> None:
    """Puts the handle before an earlier step. The service answers it as it did then, or refuses."""
    if index is None or index == episode.steps_taken:
        return
    if index > episode.steps_taken:
        raise StepConflict(f"index: the episode has taken {episode.steps_taken} steps")
    history = await episode.history()
    seen = history.steps[index - 1].observation if index else history.first_observation
    episode.steps_taken, episode.observation = index, seen
    episode.terminated = episode.truncated = False


async def step(episode: Episode, action: Any, index: int | None = None) -> Step[Any]:
    """Takes the next step or, with `index`, that step. It raises what `episode.step` does."""
    await rewind(episode, index)
    with outages.noted(episode.id):
        return await episode.step(action)


def explanation(step: Step[Any]) -> Fields:
    """All that a step says besides its observation, its reward and `done`."""
    return step.model_dump(exclude={"observation", "reward", "done"}, exclude_none=True)


async def state(episode: Episode) -> State:
    """Reads the episode's whole history, for `/state`."""
    history = await episode.history()
    latest = history.steps[-1].observation if history.steps else history.first_observation
    return State(
        episode_id=episode.id,
        step_count=len(history.steps),
        scenario=episode.scenario,
        seed=episode.seed,
        observation=latest.model_dump(),
        rewards=[past.reward for past in history.steps],
        score=history.steps[-1].score if history.steps else 0.0,
        score_range=episode.score_range,
        done=latest.done,
    )
