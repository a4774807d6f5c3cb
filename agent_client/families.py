"""Each family's models, and the scenario names from which a type checker knows the family."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

from pydantic import ValidationError

from agent_client.models.base import Action, Observation
from agent_client.models.inbox import InboxAction, InboxObservation
from agent_client.models.life import LifeAction, LifeObservation
from agent_client.models.tasks import TasksAction, TasksObservation
from agent_client.models.tools import ToolObservation
from deskgym.actions import ToolCall
from deskgym.errors import InvalidAction, quoted

# Those of the typed families.
AnyAction = InboxAction | TasksAction | LifeAction
AnyObservation = InboxObservation | TasksObservation | LifeObservation

ACTIONS: dict[str, type[Action]] = {
    "inbox": InboxAction,
    "tasks": TasksAction,
    "life": LifeAction,
    "tools": ToolCall,
}
OBSERVATIONS: dict[str, type[Observation]] = {
    "inbox": InboxObservation,
    "tasks": TasksObservation,
    "life": LifeObservation,
    "tools": ToolObservation,
}

# fmt: off
InboxScenario = Literal[
    "classic/inbox-easy", "classic/inbox-medium", "classic/inbox-hard",
    "gen/inbox-easy", "gen/inbox-medium", "gen/inbox-hard",
]
TasksScenario = Literal[
    "classic/tasks-easy", "classic/tasks-medium", "classic/tasks-hard",
    "gen/tasks-easy", "gen/tasks-medium", "gen/tasks-hard",
]
LifeScenario = Literal[
    "classic/life-brief", "classic/life-week", "classic/life-crisis",
    "gen/life-brief", "gen/life-week", "gen/life-crisis",
]
ToolScenario = Literal[
    "books/level-1", "books/level-2", "books/level-3", "books/level-4", "books/level-5",
    "office/level-1", "office/level-2", "office/level-3", "office/level-4", "office/level-5",
    "office/level-6", "office/level-7", "office/level-8", "office/level-9", "office/level-10",
    "office/overload",
]
# fmt: on

_TYPED = {"inbox": InboxScenario, "tasks": TasksScenario, "life": LifeScenario}
BUILT_IN: dict[str, str] = {
    name: family for family, names in _TYPED.items() for name in get_args(names)
}

_FAULTS_SHOWN = 4


def checked_action(family: str, action: object) -> Action:
    """A typed action of the family, from one or from its dict. Raises `InvalidAction`."""
    kind = ACTIONS[family]
    if type(action) is kind:
        return action
    if not isinstance(action, dict | kind):
        if not isinstance(action, Mapping):
            raise InvalidAction(
                f"action: this episode takes {kind.__name__} or its dict,"
                f" not {type(action).__name__}"
            )
        action = dict(action)
    try:
        return kind.model_validate(action)
    except ValidationError as error:
        faults = [_fault(kind, fault) for fault in error.errors()[:_FAULTS_SHOWN]]
        raise InvalidAction("; ".join(faults)) from None


def _fault(kind: type[Action], fault: Any) -> str:
    if fault["type"] == "extra_forbidden" and len(fault["loc"]) == 1:
        return f"unknown field {quoted(fault['loc'][0])}: use {', '.join(kind.model_fields)}"
    field = ".".join(str(part)[:40] for part in fault["loc"]) or "action"
    return f"{field}: {fault['msg'].removeprefix('Value error, ')}"
