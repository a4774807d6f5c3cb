"""A scenario's actions as tools, for any framework that calls them.

An environment of the `tools` family brings its own. A typed family has one, whose parameters are
the fields of its action. Reset, fork and `episode.finish()` are never tools.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agent_client._async import AsyncEpisode
from agent_client._repairs import Repair
from agent_client._sync import Episode
from agent_client.models.base import Action, Observation
from agent_client.models.results import Step
from agent_client.models.tools import Tool, ToolObservation
from agent_client.offers import OfFamily, offer_of
from agent_client.offers.calls import Call
from agent_client.offers.typed import as_tool_call
from deskgym.actions import ToolCall
from deskgym.errors import EpisodeOver, InvalidAction
from deskgym.images import Image

__all__ = [
    "Call",
    "OfFamily",
    "Repair",
    "ToolResult",
    "acall_tool",
    "as_tool_call",
    "atake_call",
    "call_tool",
    "message_action",
    "read_call",
    "take_call",
    "tool_action",
    "tool_definitions",
    "tools_of",
]

Arguments = str | Mapping[str, Any] | None


@dataclass(frozen=True)
class ToolResult:
    """What a tool call led to."""

    text: str
    """For the model: what changed, or what was wrong with its call. No reward, and no picture."""
    action: Action | None = None
    """The action taken. None if the call was refused."""
    step: Step[Any] | None = None
    """The step taken. None if the call was refused, which uses no step."""
    repairs: tuple[Repair, ...] = ()
    """What had to be put right to read the call."""

    @property
    def parts(self) -> list[str | Image]:
        """`text` with the result's pictures in their places. Without any, it is the one text."""
        seen = self.step.observation if self.step else None
        if isinstance(seen, ToolObservation) and seen.images:
            return seen.message_parts
        return [self.text]


def tools_of(scenario: OfFamily) -> tuple[Tool, ...]:
    """What a model may call. An episode may offer fewer tools than its `Scenario` lists.

    Args:
        scenario: An episode, an observation, a `Scenario`, some `Tool`s, or the name of a typed
            family or of one of its built-in scenarios.

    Raises:
        InvalidRequest: It is any other name.
    """
    return offer_of(scenario).tools


def tool_definitions(scenario: OfFamily) -> list[dict[str, Any]]:
    """OpenAI-style definitions of the tools, ready for `tools=`.

    Args:
        scenario: An episode, or anything else that `tools_of` takes.
    """
    return [{"type": "function", "function": each} for each in offer_of(scenario).functions()]


def read_call(scenario: OfFamily, name: str, arguments: Arguments, *, repair: bool = True) -> Call:
    """Reads a call without taking it.

    The arguments of the `tools` family are checked when the step is taken. In the others, a null
    counts as left out.

    Args:
        scenario: An episode, or anything else that `tools_of` takes.
        name: The tool that the model named.
        arguments: JSON text or a mapping.
        repair: Whether to put right what model servers do to a call.

    Returns:
        The call, with its action or with why it is refused.
    """
    return offer_of(scenario).read_call(str(name), arguments, repair)


def tool_action(
    scenario: OfFamily, name: str, arguments: Arguments, *, repair: bool = True
) -> Action:
    """The action that a call stands for. No step is taken.

    Args:
        scenario: An episode, or anything else that `tools_of` takes.
        name: The tool that the model named.
        arguments: JSON text or a mapping.
        repair: Whether to put right what model servers do to a call.

    Raises:
        InvalidAction: The call is refused. The message is meant for the model.
    """
    return read_call(scenario, name, arguments, repair=repair).accepted()


def message_action(scenario: OfFamily, text: str) -> ToolCall | None:
    """A plain message as a call of the reply tool.

    Args:
        scenario: An episode, or anything else that `tools_of` takes.
        text: What the model said.

    Returns:
        The call, or None if there is no such tool.
    """
    return offer_of(scenario).message_action(text)


def call_tool(
    episode: Episode[Any, Any], name: str, arguments: Arguments, *, repair: bool = True
) -> ToolResult:
    """Takes the step that a model's call stands for.

    Args:
        episode: The episode to play in.
        name: The tool that the model named.
        arguments: JSON text or a mapping.
        repair: Whether to put right what model servers do to a call.

    Returns:
        The result for the model, and the step. A model's mistake is a result with no step.

    Raises:
        DeskgymError: Any error that is not the model's mistake, such as an outage or a crash.
    """
    return take_call(episode, read_call(episode, name, arguments, repair=repair))


async def acall_tool(
    episode: AsyncEpisode[Any, Any], name: str, arguments: Arguments, *, repair: bool = True
) -> ToolResult:
    """Takes the step that a model's call stands for.

    Args:
        episode: The episode to play in.
        name: The tool that the model named.
        arguments: JSON text or a mapping.
        repair: Whether to put right what model servers do to a call.

    Returns:
        The result for the model, and the step. A model's mistake is a result with no step.

    Raises:
        DeskgymError: Any error that is not the model's mistake, such as an outage or a crash.
    """
    return await atake_call(episode, read_call(episode, name, arguments, repair=repair))


def take_call(episode: Episode[Any, Any], call: Call) -> ToolResult:
    """Takes the step of a call that has been read.

    Args:
        episode: The episode to play in.
        call: From `read_call`, or one of a `Reply`'s calls.

    Returns:
        The result for the model, and the step. A model's mistake is a result with no step.

    Raises:
        DeskgymError: Any error that is not the model's mistake, such as an outage or a crash.
    """
    before = episode.observation
    try:
        return _taken(before, call, episode.step(call.accepted()))
    except (InvalidAction, EpisodeOver) as error:
        return _refused(call, error)


async def atake_call(episode: AsyncEpisode[Any, Any], call: Call) -> ToolResult:
    """Takes the step of a call that has been read.

    Args:
        episode: The episode to play in.
        call: From `read_call`, or one of a `Reply`'s calls.

    Returns:
        The result for the model, and the step. A model's mistake is a result with no step.

    Raises:
        DeskgymError: Any error that is not the model's mistake, such as an outage or a crash.
    """
    before = episode.observation
    try:
        return _taken(before, call, await episode.step(call.accepted()))
    except (InvalidAction, EpisodeOver) as error:
        return _refused(call, error)


def _taken(before: Observation, call: Call, step: Step[Any]) -> ToolResult:
    return ToolResult(step.observation.to_text(since=before), call.action, step, call.repairs)


def _refused(call: Call, error: InvalidAction | EpisodeOver) -> ToolResult:
    text = f"Error: {error}. No step was used."
    if isinstance(error, EpisodeOver):  # its own message holds the episode's id
        text = "Error: the episode is over. Make no more tool calls."
    return ToolResult(text, repairs=call.repairs)
