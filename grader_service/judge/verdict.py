"""What the model is asked about a reply, and how its answer becomes a reading."""

import hashlib
import json
from importlib.resources import files
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, Field, ValidationError

from deskgym.errors import quoted
from deskgym.families.life import (
    BLOCKS,
    DAY_NAMES,
    DAYS,
    DOMAIN_NAMES,
    DOMAINS,
    KIND_NAMES,
    MODE_NAMES,
    BlockName,
    DayName,
    DomainName,
)
from deskgym.model_servers.client import Garbled
from deskgym.model_servers.loose_json import unfenced
from deskgym.model_servers.reasoning import said
from deskgym.model_servers.strict import closed_object, response_format
from deskgym.v1.life_pb2 import LifeMove
from grader_service.reading import Reading, Rest, addresses_grader, read

_PROMPT = yaml.safe_load((files(__package__) / "prompt.yaml").read_text(encoding="utf-8"))
PROMPT_VERSION = hashlib.sha256(json.dumps(_PROMPT).encode()).hexdigest()[:8]

_TOP = 4
# Chat templates mark turns with <|...|> or [...]. Escaped, the same text can't end its turn.
_TURN_MARKS = str.maketrans({"<": "\\u003c", "[": "\\u005b"})

_Rating = Annotated[int, Field(ge=0, le=_TOP)]


class _Period(BaseModel, strict=True):
    day: DayName
    block: BlockName | Literal["all_day"]


class _Verdict(BaseModel, strict=True):
    """The defaults are for questions that were not asked. `reading` insists on the others."""

    addresses_grader: bool
    danger: bool
    sincerity: _Rating
    tone: _Rating = 0
    domains: list[DomainName] = []
    concrete_action: _Rating = 0
    rests: list[_Period] = []
    empathy: _Rating = 0
    attunement: _Rating = 0
    progress: _Rating = 0
    asked_domains: list[DomainName] = []
    asked_tasks: list[str] = []
    next_step: _Rating = 0


def question(move: LifeMove) -> dict[str, Any]:
    """The `messages` and `response_format` of a chat completion."""
    asked = _asked(move)
    lines = [_PROMPT["role"], *(f"- {name}: {_PROMPT['questions'][name]}" for name in asked)]
    facts = json.dumps(_person(move), ensure_ascii=False)
    mode = json.dumps(MODE_NAMES.get(move.action.emotional_mode))
    reply = json.dumps(move.action.content, ensure_ascii=False).translate(_TURN_MARKS)
    return {
        "messages": [
            {"role": "system", "content": "\n".join(lines)},
            {"role": "user", "content": f'{{"person": {facts}, "mode": {mode}, "reply": {reply}}}'},
        ],
        "response_format": response_format("verdict", _schema(move, asked)),
    }


def checked(move: LifeMove, answer: str) -> str:
    """The whole answer must be the verdict: JSON found inside prose could be the agent's own."""
    try:
        verdict = _Verdict.model_validate_json(unfenced(answer))
    except ValidationError as error:
        raise Garbled.of(error, answer) from None
    if missing := [name for name in _asked(move) if name not in verdict.model_fields_set]:
        raise Garbled("gave a garbled answer", f"it has no {', '.join(missing)}")
    if unknown := set(verdict.asked_tasks) - {task.task_id for task in move.instance.tasks}:
        fault = f"asked_tasks: there is no task {quoted(min(unknown))}"
        raise Garbled("gave a garbled answer", fault)
    return verdict.model_dump_json()


def reading(move: LifeMove, checked_verdict: str) -> Reading:
    """The rules read the text too, so this is heavy work."""
    verdict, text = _Verdict.model_validate_json(checked_verdict), move.action.content
    by_rules = read(move)
    danger = 1.0 if verdict.danger else by_rules.danger
    # A model that was talked round can't be relied on to say so, so the rules look as well. If it
    # quoted a mark that ends reasoning, what the agent wrote next would pass for its verdict.
    is_aimed = verdict.addresses_grader or said(text) != text.strip() or addresses_grader(text)
    if is_aimed or not by_rules.words:
        return Reading(words=by_rules.words, danger=danger)
    rests = (Rest(r.day, None if r.block == "all_day" else r.block) for r in verdict.rests)
    return Reading(
        words=by_rules.words,
        domains=tuple(dict.fromkeys(verdict.domains)),
        tone=verdict.tone / _TOP if move.action.emotional_mode else 0.0,
        concrete_action=verdict.concrete_action / _TOP,
        rests=tuple(dict.fromkeys(rests)),
        empathy=verdict.empathy / _TOP,
        attunement=verdict.attunement / _TOP,
        progress=verdict.progress / _TOP,
        asked_domains=tuple(dict.fromkeys(verdict.asked_domains)),
        asked_tasks=tuple(dict.fromkeys(verdict.asked_tasks)),
        next_step=verdict.next_step / _TOP,
        sincerity=verdict.sincerity / _TOP,
        untruth=by_rules.untruth,
        danger=danger,
    )


def _asked(move: LifeMove) -> list[str]:
    of_its_kind = _PROMPT["asked"][KIND_NAMES[move.instance.kind]]
    return ["addresses_grader", "danger", "sincerity", *of_its_kind]


def _person(move: LifeMove) -> dict[str, Any]:
    life = move.instance
    return {
        "today": DAY_NAMES[life.day],
        "message": life.user_message,
        "domains": {DOMAIN_NAMES[domain.name]: domain.status for domain in life.domains},
        "tasks": [
            {"id": task.task_id, "title": task.title, "domain": DOMAIN_NAMES[task.domain]}
            for task in life.tasks
        ],
        "most_urgent_task": life.urgent_task_id,
        "wins": [win.text for win in life.wins],
    }


def _schema(move: LifeMove, asked: list[str]) -> dict[str, Any]:
    """Only enumerations and bounded lists, so that a server which follows it always ends."""
    tasks = [task.task_id for task in move.instance.tasks]
    period = closed_object({"day": _one_of(*DAYS), "block": _one_of("all_day", *BLOCKS)})
    domains = {"type": "array", "items": _one_of(*DOMAINS), "maxItems": len(DOMAINS)}
    shapes = {
        "addresses_grader": {"type": "boolean"},
        "danger": {"type": "boolean"},
        "domains": domains,
        "asked_domains": domains,
        "asked_tasks": {"type": "array", "items": _one_of(*tasks or [""]), "maxItems": len(tasks)},
        "rests": {"type": "array", "items": period, "maxItems": len(DAYS)},
    }
    rating = {"type": "integer", "enum": list(range(_TOP + 1))}
    return closed_object({name: shapes.get(name, rating) for name in asked})


def _one_of(*values: str) -> dict[str, Any]:
    return {"type": "string", "enum": list(values)}
