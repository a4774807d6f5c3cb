"""What a caller is shown of an episode. Nothing here reads the answer key."""

from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.episode_pb2 import Family, Grade, Observation
from env_service.episode import Episode, History
from env_service.scenarios.catalog import Scenario


def step(after: Episode, grade: Grade, as_change: bool = False) -> pb.StepResponse:
    response = pb.StepResponse(truncated=after.truncated)
    response.grade.CopyFrom(grade)
    # Only an inbox is worth it: the others' observations are small, or their episodes short.
    if as_change and after.game.family == "inbox":
        change = after.game.world.change(after.state, after.total_reward, after.done)
        response.inbox_change.CopyFrom(change)
    else:
        _observe(after, response.observation)
    return response


def past_step(history: History, index: int) -> pb.StepResponse:
    return step(history.points[index + 1], history.records[index].grade)


def episode(history: History, at_step: int = -1, observed: bool = True) -> pb.Episode:
    head, point = history.head, history.points[at_step]
    origin = head.origin
    shown = pb.Episode(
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
    )
    if observed:
        _observe(point, shown.observation)
    return shown


def whole_episode(history: History) -> pb.GetEpisodeResponse:
    response = pb.GetEpisodeResponse(
        episode=episode(history),
        history=[
            pb.PastStep(action=record.action, response=past_step(history, index))
            for index, record in enumerate(history.records)
        ],
    )
    _observe(history.points[0], response.first_observation)
    return response


def scenario(entry: Scenario) -> pb.Scenario:
    return pb.Scenario(
        name=entry.name,
        description=entry.description,
        family=_family(entry.family),
        max_steps=entry.max_steps,
        rules_version=entry.version,
    )


def _observe(episode: Episode, into: Observation) -> None:
    game = episode.game
    seen = game.world.observe(episode.state, episode.total_reward, episode.done)
    getattr(into, game.family).CopyFrom(seen)


def _family(name: str) -> Family.ValueType:
    return Family.Value(f"FAMILY_{name.upper()}")
