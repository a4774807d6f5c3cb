"""The `tools` family: any environment that is written as a class with tools."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Self

from agent_client.models._trusted import trusted
from agent_client.models.base import Model, Observation
from deskgym.images import Image, PlacedImage, parts_of
from deskgym.v1 import tools_pb2 as pb


class Tool(Model):
    """Something that an agent can call."""

    name: str
    description: str
    parameters: dict[str, Any]
    """The JSON Schema of its arguments. Episodes share it, so copy it before you change it."""
    reply_argument: str | None = None
    """If set, a model's plain message is a call of this tool, with the text as this argument."""

    def __hash__(self) -> int:
        return hash(self.name)


class ToolObservation(Observation):
    """The task, the tools, and the result of the last call as `message`."""

    tools: tuple[Tool, ...]
    is_error: bool
    """Whether the tool refused the last call, which still used a step."""
    images: tuple[PlacedImage, ...] = ()
    """The pictures in `message`."""
    instruction_images: tuple[PlacedImage, ...] = ()
    """The pictures in `instructions`."""

    @property
    def message_parts(self) -> list[str | Image]:
        """The last call's result, as texts and pictures in their author's order."""
        return parts_of(self.message, self.images)

    @property
    def instruction_parts(self) -> list[str | Image]:
        """The instructions, as texts and pictures in their author's order."""
        return parts_of(self.instructions, self.instruction_images)

    def to_text(self, since: Self | None = None) -> str:
        """The instructions and the last result, or with `since` the result alone. No pictures."""
        if since is not None:
            return self.message
        return "\n\n".join(filter(None, (self.instructions, self.message)))

    def to_parts(self, since: Self | None = None) -> list[str | Image]:
        """The texts and pictures of the instructions and the last result, in order.

        Args:
            since: An earlier observation of the same episode, to get the result alone.

        Returns:
            Without a picture, just the one text that `to_text` gives.
        """
        if since is None and (self.images or self.instruction_images):
            return self.instruction_parts + self.message_parts
        return self.message_parts if self.images else [self.to_text(since)]

    @classmethod
    def _from_wire(cls, message: pb.ToolObservation, earlier: Self | None = None) -> Self:
        """After a step, the instructions and the tools are those of an earlier observation."""
        fields = {
            "instructions": earlier.instructions if earlier else message.instructions,
            "message": message.message,
            "step": message.step,
            "max_steps": message.max_steps,
            "done": message.done,
            "tools": earlier.tools if earlier else tools_from_wire(message.tools),
            "is_error": message.is_error,
            "images": _placed(message.images) if message.images else (),
            "instruction_images": (
                earlier.instruction_images if earlier else _placed(message.instruction_images)
            ),
        }
        return trusted(cls, fields)


def _placed(images: Sequence[pb.Image]) -> tuple[PlacedImage, ...]:
    return tuple(
        PlacedImage(data=image.data, media_type=image.media_type, offset=image.offset)
        for image in images
    )


def tools_from_wire(messages: Sequence[pb.Tool]) -> tuple[Tool, ...]:
    """The client's models of the contract's `Tool` messages."""
    return tuple([_tool(message.SerializeToString()) for message in messages[:]])


# Every episode of a scenario brings the same tools.
@lru_cache(4096)
def _tool(data: bytes) -> Tool:
    message = pb.Tool.FromString(data)
    return Tool(
        name=message.name,
        description=message.description,
        parameters=json.loads(message.parameters),
        reply_argument=message.reply_argument or None,
    )
