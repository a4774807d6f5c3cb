"""Steps as the page gets them, small enough that it can hold thousands."""

from typing import Any

from agent_client import History, Observation, PlacedImage, Step, ToolObservation
from deskgym_tools.gateway.inputs import Fields

STEPS_IN_A_PAGE = 200
_RESULT_CHARACTERS = 16_000
_PICTURES = {"images", "instruction_images"}
_LEFT_OUT_OF_A_STEP = {"observation": {"instructions", "tools", *_PICTURES}}


def images_at(observation: Observation, step: int) -> tuple[PlacedImage, ...]:
    """The pictures of a step's result or, for step 0, those of the instructions."""
    if not isinstance(observation, ToolObservation):
        return ()
    return observation.images if step else observation.instruction_images


def shown_start(episode_id: str, observation: Observation) -> Fields:
    """The first observation, with each picture's path in the place of its bytes."""
    images = _linked_images(episode_id, observation, 0)
    return observation.model_dump(exclude=_PICTURES) | {"instruction_images": images}


def listed_steps(episode_id: str, history: History[Any, Any], start: int = 0) -> list[Fields]:
    """The steps of a history, which begins after `start` steps. Long results are cut short."""
    listed: list[Fields] = []
    for action, step in zip(history.actions, history.steps, strict=True):
        fields = _shortened(step) | {"action": action.model_dump()}
        number = start + len(listed) + 1
        fields["observation"]["images"] = _linked_images(episode_id, step.observation, number)
        listed.append(fields)
    return listed


def _linked_images(episode_id: str, observation: Observation, step: int) -> list[Fields]:
    return [
        {"offset": image.offset, "path": f"episodes/{episode_id}/images/{step}/{index}"}
        for index, image in enumerate(images_at(observation, step))
    ]


def _shortened(step: Step[Any]) -> Fields:
    fields = step.model_dump(exclude=_LEFT_OUT_OF_A_STEP)
    message = step.observation.message
    fields["observation"]["message"] = message[:_RESULT_CHARACTERS]
    return fields | {"characters_cut": max(0, len(message) - _RESULT_CHARACTERS)}
