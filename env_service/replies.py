"""What a caller is shown of an episode. Nothing here reads the answer key."""

from typing import Any

from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.episode_pb2 import Family, Grade
from env_service.episode import Episode, History
from env_service.scenarios.catalog import Scenario


def observation(episode: Episode) -> Any:
    """The fields of an `Observation`. A message of its own would only be copied once more."""
    game = episode.game
    return {game.family: game.world.observe(episode.state, episode.total_reward, episode.done)}


def step(after: Episode, grade: Grade) -> pb.StepResponse:
    return pb.StepResponse(observation=observation(after), grade=grade, truncated=after.truncated)


def step_as_change(after: Episode, grade: Grade) -> pb.StepResponse:
    """Only an inbox is worth it: the others' observations are small, or their episodes short."""
    if after.game.family != "inbox":
        return step(after, grade)
    change = after.game.world.change(after.state, after.total_reward, after.done)
    return pb.StepResponse(inbox_change=change, grade=grade, truncated=after.truncated)


def past_step(history: History, index: int) -> pb.StepResponse:
    return step(history.points[index + 1], history.records[index].grade)


def episode(history: History, at_step: int = -1, observed: bool = True) -> pb.Episode:
    head, point = history.head, history.points[at_step]
    origin = head.origin
    return pb.Episode(
        id=point.id,
        scenario=origin.scenario,
        family=_family(point.game.family),
        seed=origin.seed,
        split=origin.split,
        rules_version=head.scenario_version,
        instance_hash=head.instance_hash,
        grader=head.grader,
        steps=point.length,
        max_steps=point.game.max_steps,
        score=point.score,
        terminated=point.terminated,
        truncated=point.truncated,
        observation=observation(point) if observed else None,
    )


def whole_episode(history: History) -> pb.GetEpisodeResponse:
    return pb.GetEpisodeResponse(
        episode=episode(history),
        first_observation=observation(history.points[0]),
        history=[
            pb.PastStep(action=record.action, response=past_step(history, index))
            for index, record in enumerate(history.records)
        ],
    )


def scenario(entry: Scenario) -> pb.Scenario:
    return pb.Scenario(
        name=entry.name,
        description=entry.description,
        family=_family(entry.family),
        max_steps=entry.max_steps,
        rules_version=entry.version,
    )


def _family(name: str) -> Family.ValueType:
    return Family.Value(f"FAMILY_{name.upper()}")
