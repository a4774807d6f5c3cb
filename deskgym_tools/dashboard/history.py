"""Steps as the page gets them, small enough that it can hold thousands."""

from typing import Any

from agent_client import History, Step
from deskgym_tools.gateway.inputs import Fields

STEPS_IN_A_PAGE = 200
_RESULT_CHARACTERS = 16_000
_SAME_IN_EVERY_STEP = {"observation": {"instructions", "tools"}}


def listed_steps(history: History[Any, Any]) -> list[Fields]:
    return [
        _shortened(step) | {"action": action.model_dump()}
        for action, step in zip(history.actions, history.steps, strict=True)
    ]


def _shortened(step: Step[Any]) -> Fields:
    fields = step.model_dump(exclude=_SAME_IN_EVERY_STEP)
    message = step.observation.message
    fields["observation"]["message"] = message[:_RESULT_CHARACTERS]
    return fields | {"characters_cut": max(0, len(message) - _RESULT_CHARACTERS)}
