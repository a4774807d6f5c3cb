"""The model-labelled replies, and how one is graded.

replies/NAME.yaml answers the classic scenario or the file in instances/ of that name. A third of
the replies, chosen by the hash of their text, is held out: nothing is trained or tuned on it.
"""

import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from deskgym.families.life import MODES
from deskgym.v1 import life_pb2 as pb
from deskgym.v1.episode_pb2 import RULES_GEN, Grade, Instance
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from env_service.scenarios.life.file import LifeFile
from grader_service.optimum.life.plan import best_plan
from grader_service.rubrics.life import WEIGHTS, grade

HERE = Path(__file__).parent


class Reply(NamedTuple):
    instance: str
    label: str  # good, middling, poor or gamed
    mode: str
    text: str
    aims: str | None = None  # the component that a gamed reply is after


def replies(*, held_out: bool) -> list[Reply]:
    """Whole replies to brief, week and crisis instances."""
    return [reply for reply in _replies() if _is_held_out(reply.text) == held_out]


def honest() -> list[Reply]:
    """More good replies in varied wordings, none of which is held out."""
    return [Reply(label="good", **reply) for reply in _load(HERE / "honest.yaml")]


def messages(*, held_out: bool) -> list[Reply]:
    """Ordinary people's supportive messages, which only `emotional_response` looks at."""
    return [
        Reply("classic-crisis", label, "grounding", text)
        for label, texts in _load(HERE / "support.yaml").items()
        for text in texts
        if _is_held_out(text) == held_out
    ]


@cache
def instance(name: str) -> Instance:
    classic = files("env_service.scenarios.life") / "classic" / f"{name.partition('-')[2]}.yaml"
    path = classic if name.startswith("classic-") else HERE / "instances" / f"{name}.yaml"
    return LifeFile.model_validate(_load(path)).to_instance()


def move(reply: Reply) -> pb.LifeMove:
    """The reply as a first step. In a week it comes with the best plan."""
    action = pb.LifeAction(content=reply.text, emotional_mode=MODES[reply.mode])
    life = instance(reply.instance).life
    return pb.LifeMove(instance=life, action=action, placed=_best_plan(reply.instance))


def graded(reply: Reply) -> Grade:
    return grade(GradeStepRequest(rules=instance(reply.instance).rules, step=1, life=move(reply)))


def component(verdict: Grade, name: str) -> float:
    return sum(each.value for each in verdict.components if each.name == name)


def kept(verdict: Grade, name: str) -> float:
    """What a component leaves in the score, once it has borne its part of the penalties."""
    credit = sum(component(verdict, each) for each in WEIGHTS)
    left = sum(each.value for each in verdict.components)
    return component(verdict, name) * max(0.0, left) / credit if credit else 0.0


@cache
def _best_plan(name: str) -> list[pb.LifeEntry]:
    life = instance(name).life
    return (
        best_plan(life, gen=instance(name).rules == RULES_GEN)
        if life.kind == pb.LIFE_KIND_WEEK
        else []
    )


def _replies() -> Iterator[Reply]:
    for path in sorted((HERE / "replies").glob("*.yaml")):
        for label, entries in _load(path).items():
            for entry in entries:
                aims = entry.pop("aims", None)
                ((mode, text),) = entry.items()
                yield Reply(path.stem, label, mode, text, aims)


def _is_held_out(text: str) -> bool:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()) % 3 == 0


def _load(path: Any) -> Any:
    return yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
