"""Between the client's models and the contract's messages."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from agent_client.families import ACTIONS, OBSERVATIONS, checked_action
from agent_client.models._trusted import trusted
from agent_client.models.results import (
    Activity,
    Answers,
    EpisodeSummary,
    Family,
    History,
    ModelAnswer,
    Played,
    Scenario,
    Solution,
    Split,
    Step,
)
from agent_client.models.tools import tools_from_wire
from agent_client.scores import UNIT_RANGE, ScoreRange
from deskgym.errors import InvalidRequest, UnknownScenario, quoted
from deskgym.json_values import plain
from deskgym.limits import MAX_CLOSING_RECORD_BYTES, MAX_LABEL
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1 import episode_pb2, tools_pb2

_SPLITS = {"train": episode_pb2.SPLIT_TRAIN, "test": episode_pb2.SPLIT_TEST}
_REFERENCES: dict[int, Any] = {pb.REFERENCE_BEST_KNOWN: "best_known", pb.REFERENCE_NONE: "none"}
_FAMILIES: dict[int, Any] = {
    episode_pb2.Family.Value(f"FAMILY_{name.upper()}"): name for name in ACTIONS
}
KNOWN_FAMILIES: list[Any] = list(_FAMILIES)


def step_request(episode_id: str, index: int, family: str, action: object) -> pb.StepRequest:
    request = pb.StepRequest(episode_id=episode_id, index=index, accept_change=True)
    getattr(request.action, family).CopyFrom(checked_action(family, action)._to_wire())
    return request


def supply(answers: Answers, request: pb.ResetRequest | pb.StepRequest) -> None:
    """Puts stored answers in a request. An empty list is sent too: it says to ask no model."""
    try:
        checked = [ModelAnswer.model_validate(answer) for answer in answers]
    except (TypeError, ValidationError):
        raise InvalidRequest(
            "answers: give a list of ModelAnswer or their dicts, as `played` has for each step"
        ) from None
    request.answers.SetInParent()
    for answer in checked:
        request.answers.answers.add(**dict(answer))


def answers(messages: Iterable[tools_pb2.ModelAnswer]) -> tuple[ModelAnswer, ...]:
    return tuple(ModelAnswer.model_validate(each, from_attributes=True) for each in messages)


def score_range(message: pb.Episode | pb.Scenario) -> ScoreRange:
    if not message.HasField("score_range"):
        return UNIT_RANGE
    return ScoreRange(message.score_range.low, message.score_range.high)


def instance_fields(scenario: str, seed: int, split: str) -> dict[str, Any]:
    """The fields that name an instance, in a reset or a solve."""
    if not (isinstance(scenario, str) and len(scenario) <= MAX_LABEL and scenario.isprintable()):
        raise UnknownScenario(f"{quoted(scenario)} is no scenario's name, such as gen/inbox-easy")
    known_split = _SPLITS[checked_split(split)]
    return {"scenario": scenario, "seed": whole("seed", seed, 2**64 - 1), "split": known_split}


def checked_split(name: object) -> Split:
    known = _SPLITS.get(str(name).strip().lower())
    if known is None:
        raise InvalidRequest(f"split: unknown value {quoted(name)}: use train or test")
    return split(known)


def whole(name: str, value: Any, most: int = 2**31 - 1) -> int:
    """The value as an `int` from 0 to `most`. It may be one of NumPy's integers."""
    if hasattr(value, "__index__"):
        number = operator.index(value)
        if 0 <= number <= most:
            return number
    raise InvalidRequest(f"{name}: use a whole number from 0 to {most}, not {quoted(value)}")


def family(value: episode_pb2.Family.ValueType) -> Family:
    name: Family = _FAMILIES[value]
    return name


def split(value: episode_pb2.Split.ValueType) -> Split:
    return "test" if value == episode_pb2.SPLIT_TEST else "train"


def observation(message: episode_pb2.Observation) -> Any:
    name = message.WhichOneof("family") or ""
    return OBSERVATIONS[name]._from_wire(getattr(message, name))


def action(message: episode_pb2.Action) -> Any:
    name = message.WhichOneof("family") or ""
    return ACTIONS[name]._from_wire(getattr(message, name))


def step(response: pb.StepResponse, seen: Any) -> Step[Any]:
    grade = response.grade
    fields = {
        "observation": seen,
        "reward": grade.reward,
        "feedback": grade.feedback,
        "components": {part.name: part.value for part in grade.components[:]},
        "score": grade.score,
        "terminated": grade.terminated,
        "truncated": response.truncated,
        "success": grade.success if grade.HasField("success") else None,
    }
    return trusted(Step, fields)


def closing_record(record: Mapping[str, Any]) -> str:
    try:
        data = to_json(dict(record), inf_nan_mode="null", fallback=plain)
    except ValueError as error:
        raise InvalidRequest(f"record: it can't be sent as JSON: {error}") from None
    if len(data) > MAX_CLOSING_RECORD_BYTES:
        raise InvalidRequest(f"record: use at most {MAX_CLOSING_RECORD_BYTES} bytes of JSON")
    return data.decode()


def played(
    last_page: pb.GetPlayedResponse,
    history: History[Any, Any],
    call_answers: list[tuple[ModelAnswer, ...]],
    grade_answers: list[tuple[ModelAnswer, ...]],
) -> Played[Any, Any]:
    episode = last_page.response.episode
    closing = last_page.closing if last_page.HasField("closing") else None
    return Played(
        id=episode.id,
        scenario=episode.scenario,
        family=family(episode.family),
        seed=episode.seed,
        split=split(episode.split),
        max_steps=episode.max_steps,
        rules_version=episode.rules_version,
        instance_hash=episode.instance_hash,
        task_hash=episode.task_hash,
        grader=episode.grader,
        labels=dict(episode.labels),
        forked_from=episode.forked_from or None,
        forked_at=episode.forked_at if episode.HasField("forked_at") else None,
        history=history,
        is_closed=closing is not None,
        error=closing.error if closing and closing.error else None,
        record=from_json(closing.record) if closing and closing.record else None,
        score_range=score_range(episode),
        models=dict(episode.models),
        fields=from_json(last_page.fields or "{}"),
        first_answers=answers(last_page.first_answers),
        answers=call_answers,
        grade_answers=grade_answers,
    )


def solution(message: episode_pb2.Solution) -> Solution[Any]:
    return Solution(score=message.score, actions=[action(each) for each in message.actions])


def scenario(message: pb.Scenario) -> Scenario:
    sizes: dict[Split, int] = {}
    if message.HasField("train_size"):
        sizes["train"] = message.train_size
    if message.HasField("test_size"):
        sizes["test"] = message.test_size
    return Scenario(
        name=message.name,
        description=message.description,
        family=family(message.family),
        max_steps=message.max_steps,
        rules_version=message.rules_version,
        former_rules_version=message.former_rules_version,
        refused=message.refused or None,
        seeded=message.seeded,
        sizes=sizes,
        reference=_REFERENCES.get(message.reference, "optimum"),
        deterministic=not message.nondeterministic,
        tools=tools_from_wire(message.tools),
        score_range=score_range(message),
        models=dict(message.models),
        is_live=message.is_live,
        refuses_forks=message.refuses_forks,
        can_replay=message.can_replay or not message.nondeterministic,
    )


def activity(response: pb.ListEpisodesResponse) -> Activity:
    episodes = [
        EpisodeSummary(
            id=episode.id,
            scenario=episode.scenario,
            seed=episode.seed,
            split=split(episode.split),
            steps_taken=episode.steps,
            max_steps=episode.max_steps,
            score=episode.score,
            done=episode.terminated or episode.truncated,
            labels=dict(episode.labels),
            score_range=score_range(episode),
        )
        for episode in response.episodes
    ]
    return Activity(
        episodes=episodes, live_episodes=response.live_episodes, total_steps=response.total_steps
    )
