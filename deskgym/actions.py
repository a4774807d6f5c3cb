"""What an action is, and the one kind that both agents and the authors of environments make."""

import json
from abc import abstractmethod
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import from_json, to_json

from deskgym.errors import InvalidAction, quoted
from deskgym.json_values import plain
from deskgym.limits import MAX_ARGUMENTS_BYTES
from deskgym.v1 import tools_pb2 as pb


class Model(BaseModel):
    """A value that never changes, so observations can share their parts."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True, defer_build=True)


class Action(Model):
    """What an agent does in one step."""

    model_config = ConfigDict(extra="forbid")

    @abstractmethod
    def _to_wire(self) -> Any:
        """The family's message, such as `InboxAction`."""

    @classmethod
    @abstractmethod
    def _from_wire(cls, message: Any) -> Self: ...


class ToolCall(Action):
    """Calls one of an environment's tools."""

    tool: str = Field(max_length=500)
    """The tool's name."""
    arguments: dict[str, Any] = Field(default_factory=dict)
    """As the tool's schema describes them."""

    @property
    def is_finish(self) -> bool:
        """Whether this is no tool's call, but what `episode.finish()` leaves in a history."""
        return self.tool == _FINISH

    def _to_wire(self) -> pb.ToolCall:
        try:
            arguments = to_json(self.arguments, fallback=plain).decode()
            return pb.ToolCall(tool=self.tool, arguments=arguments)
        except ValueError as error:
            raise InvalidAction(f"arguments: they can't be sent as JSON: {error}") from None

    @classmethod
    def _from_wire(cls, message: pb.ToolCall) -> Self:
        return cls(tool=message.tool, arguments=from_json(message.arguments.strip() or "{}"))


# No tool can have this name.
_FINISH = "<finish>"
FINISH = ToolCall.model_construct(tool=_FINISH, arguments={})
_TOOLS_NAMED = 30


def parsed_arguments(text: str) -> dict[str, Any]:
    data = text.encode().strip() or b"{}"
    if len(data) > MAX_ARGUMENTS_BYTES:
        raise InvalidAction(f"arguments: use at most {MAX_ARGUMENTS_BYTES} bytes, not {len(data)}")
    try:
        given = from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise InvalidAction(f"arguments: not valid JSON ({error}): send one object") from None
    if not isinstance(given, dict):
        raise InvalidAction(f"arguments: use an object, not {quoted(given)}")
    return given


def unknown_tool(name: str, offered: Iterable[str]) -> InvalidAction:
    names = list(offered)
    if len(names) > _TOOLS_NAMED:
        names = [*get_close_matches(name[:100], names, 3, 0), "or another that is listed"]
    return InvalidAction(f"unknown tool {quoted(name)}: use {', '.join(names)}")


def are_same_arguments(first: str, second: str) -> bool:
    """Whether two JSON texts differ at most in their spaces, and in the order of their keys."""
    return len({json.dumps(parsed_arguments(it), sort_keys=True) for it in (first, second)}) == 1
