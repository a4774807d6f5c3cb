"""A model's calls and replies, as they were read."""

from dataclasses import dataclass
from typing import Literal

from agent_client._repairs import Repair
from agent_client.models.base import Action
from deskgym.errors import InvalidAction

Form = Literal["tools", "json", "schema", "prose"]

NO_ACTION = "the reply holds no action"


@dataclass(frozen=True)
class Call:
    """A model's tool call, as it was read."""

    action: Action | None
    """What it stands for. None if it is refused."""
    error: str | None = None
    """Why it is refused, in words for the model."""
    repairs: tuple[Repair, ...] = ()
    """What had to be put right to read it."""
    id: str | None = None
    """The server's id for the call, if it came in a reply that has one."""
    name: str = ""
    """The tool that it names, or the start of a name that no tool has."""

    def accepted(self) -> Action:
        """Its action. Raises `InvalidAction`, in words meant for the model, if it is refused."""
        if self.action is None:
            raise InvalidAction(self.error or "")
        return self.action


@dataclass(frozen=True)
class Reply:
    """A reply, as it was read. With no calls and no error, the model has stopped."""

    text: str
    """What it says, without its reasoning."""
    calls: tuple[Call, ...] = ()
    """To take in order. A typed family takes one step for each reply, so it has at most one."""
    error: str | None = None
    """Why the whole reply is refused, in words for the model. It then has no calls."""
    source: Literal["tool_calls", "text", "message"] = "tool_calls"
    """Where its calls stood: in `tool_calls`, written in its text, or as a plain message."""

    @property
    def repairs(self) -> tuple[Repair, ...]:
        """What had to be put right to read all of its calls."""
        return tuple(repair for call in self.calls for repair in call.repairs)
